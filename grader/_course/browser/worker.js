// Starts the two Pythons, and passes the page's requests to `grader/_browser/session.py`.

const report = self.postMessage.bind(self);
const realFetch = self.fetch.bind(self);
const HOME = "https://runtime.invalid/";
const PROCESSOR_CLOCKS = [2, 3]; // as WASI numbers them: the process's and the thread's
const gameClock = new GameClock();
let files, session, machine;

async function unpacked(base64) {
  const packed = await realFetch(`data:;base64,${base64}`);
  return new Response(packed.body.pipeThrough(new DecompressionStream("gzip"))).arrayBuffer();
}

async function moduleOf(name) {
  return import(`data:text/javascript;base64,${files[name]}`);
}

// One Python, whose processor time is `gameClock`.
async function instantiate(wasm, imports) {
  const system = imports.wasi_snapshot_preview1;
  const clock_time_get = (clock, precision, address) => {
    if (!PROCESSOR_CLOCKS.includes(clock)) return system.clock_time_get(clock, precision, address);
    const nanoseconds = BigInt(Math.round(gameClock.read() * 1e6));
    new DataView(instance.exports.memory.buffer).setBigUint64(address >>> 0, nanoseconds, true);
    return 0;
  };
  const instance = await WebAssembly.instantiate(wasm, { ...imports, wasi_snapshot_preview1: { ...system, clock_time_get } });
  return { module: wasm, instance };
}

async function start(settings) {
  const [wasm, library, grader, inside, { loadPyodide }, { default: createPyodideModule }] = await Promise.all([
    unpacked(files["pyodide.asm.wasm"]).then((bytes) => WebAssembly.compile(bytes)),
    unpacked(files["python_stdlib.zip"]),
    unpacked(files["grader.tar"]),
    unpacked(files["inside.tar"]),
    moduleOf("pyodide.mjs"),
    moduleOf("pyodide.asm.mjs"),
  ]);
  // Pyodide asks for two files, and gets them from here. Nothing else can be asked for.
  self.fetch = async (url) => new Response(String(url).endsWith(".zip") ? library : "");
  WebAssembly.instantiateStreaming = (_, imports) => instantiate(wasm, imports);
  const startPython = (hashSeed, options) => loadPyodide({
    indexURL: HOME,
    packageBaseUrl: HOME,
    createPyodideModule,
    lockFileContents: { info: settings.runtime, packages: {} },
    jsglobals: {},
    env: { PYTHONHASHSEED: String(hashSeed), PYTHONINSPECT: "", HOME: "/scratch", TERM: "xterm", USER: "student" },
    ...options,
  });
  const computer = async (hashSeed, options) => {
    const python = await startPython(hashSeed, options);
    untar(python.FS, inside, "/grader");
    return new Computer(python, settings.memory, gameClock);
  };
  // Starting compiles much of the standard library, so the second Python is a copy of the first.
  const python = await startPython(0, { _makeSnapshot: true });
  machine = new Machine(await computer(0, { _loadSnapshot: python.makeMemorySnapshot() }), report);
  machine.addComputer = async () => machine.computers.push(await computer(1));
  untar(python.FS, grader, "/site");
  python.runPython("import gc, os, sys; gc.disable(); sys.path[0] = '/site'; os.chdir('/site')");
  session = python.pyimport("grader._browser.session").Session(machine, settings.seed, (first) => report({ first }));
  session.prepare(settings.assignments[0]);
  python.runPython("gc.freeze(); gc.set_threshold(500_000); gc.enable()");
}

// Plain tar, as the page's builder writes it. Python's own `tarfile` would take longer to import.
function untar(system, archive, folder) {
  const text = (start, length) => new TextDecoder().decode(new Uint8Array(archive, start, length)).split("\0")[0];
  for (let at = 0; at < archive.byteLength && text(at, 100); ) {
    const path = [folder, text(at + 345, 155), text(at, 100)].filter(Boolean).join("/"); // a long one is in two parts
    const size = parseInt(text(at + 124, 12), 8);
    system.mkdirTree(path.slice(0, path.lastIndexOf("/")));
    system.writeFile(path, new Uint8Array(archive, at + 512, size));
    at += 512 + Math.ceil(size / 512) * 512;
  }
}

async function answer({ action, values, stuckAt }) {
  machine.stuckAt = stuckAt;
  machine.games = 0;
  const reply = JSON.parse(session[action](...values));
  if (machine.failure) throw machine.failure;
  if (!reply.again) return reply;
  await machine.addComputer();
  return answer({ action, values, stuckAt });
}

self.onmessage = async ({ data }) => {
  try {
    if (data.files) {
      files = data.files;
      await start(data.settings);
      report({ started: true });
    } else {
      report({ reply: await answer(data) });
    }
  } catch (error) {
    report({ failure: String(error?.message ?? error).trim().split("\n").pop(), detail: String(error?.stack ?? error) });
  }
};
