// Starts the two Pythons, and passes the page's requests to `grader/_browser/session.py`.

const report = self.postMessage.bind(self);
const realFetch = self.fetch.bind(self);
const LONGEST_GAP_MS = 500;
let session, machine;

// The time for which the present game has run. A page cannot ask how much of the processor it has had.
class GameClock {
  constructor() {
    this.restart();
  }

  restart() {
    this.milliseconds = 0;
    this.last = performance.now();
  }

  // A running Python reads it all the time, so a long gap is a closed laptop or a frozen tab.
  read() {
    const before = this.last;
    this.last = performance.now();
    return (this.milliseconds += Math.min(this.last - before, LONGEST_GAP_MS));
  }

  without(waiting) {
    this.read();
    try {
      return waiting();
    } finally {
      this.last = performance.now();
    }
  }
}

// What `grader/_runner/embedded.py` calls a Machine.
class Machine {
  constructor(computer) {
    this.computer = computer;
    this.stuckAt = [];
    this.games = 0;
    this.failure = null; // after one, this machine is not to be trusted
  }

  notingFailure(work) {
    try {
      return work();
    } catch (error) {
      this.failure = error;
      throw error;
    }
  }

  load(...details) {
    report({ at: null }); // none of the program runs yet, so a slow computer is not taken for a stuck game
    return this.notingFailure(() => this.computer.load(...details));
  }

  play(...details) {
    try {
      return this.notingFailure(() => this.computer.play(...details));
    } finally {
      report({ games: ++this.games });
    }
  }

  note(site, typed) {
    report({ at: [site, typed] });
    return this.stuckAt.some((place) => place[0] === site && place[1] === typed);
  }
}

async function decoded(base64) {
  return Uint8Array.fromBase64 ? new Response(Uint8Array.fromBase64(base64)) : realFetch(`data:;base64,${base64}`);
}

const base64Of = (bytes) => bytes.toBase64?.() ?? btoa(latin1(bytes));

async function unpacked(base64) {
  const { body } = await decoded(base64);
  return new Uint8Array(await new Response(body.pipeThrough(new DecompressionStream("gzip"))).arrayBuffer());
}

async function start(files, settings) {
  const moduleOf = async (name) => import(`data:text/javascript;base64,${base64Of(await unpacked(files[name]))}`);
  const all = (...names) => names.map((name) => unpacked(files[name]));
  const [wasm, { loadPyodide }, { default: create }, library, image, inside] = await Promise.all([
    unpacked(files["pyodide.asm.wasm"]).then((bytes) => WebAssembly.compile(bytes)),
    ...["pyodide.mjs", "pyodide.asm.mjs"].map(moduleOf),
    ...all("library.zip", "program.image", "inside.tar"),
  ]);
  const runtime = { create, wasm, library, image, loadPyodide, settings: settings.runtime };
  const computer = await Computer.create(runtime, settings.limits, new GameClock());
  untar(computer.files, inside, "/grader");
  machine = new Machine(computer);
  // The browser optimises code that has been busy, on another processor. That can go on while the rest starts.
  computer.python.restore(image);
  computer.python.run("for n in range(40_000): [str(n), {n: n}]");
  const [gradersImage, ...archives] = await Promise.all(all("grader.image", "grader.tar", "own.tar"));
  const python = await startGradersPython(runtime, archives, { _loadSnapshot: gradersImage });
  session = python.pyimport("grader._browser.session").Session(machine, settings.seed, (first) => report({ first }));
}

function answer({ action, values, stuckAt }) {
  machine.stuckAt = stuckAt;
  machine.games = 0;
  const reply = JSON.parse(session[action](...values));
  if (machine.failure) throw machine.failure;
  return reply;
}

self.onmessage = async ({ data }) => {
  try {
    if (data.files) {
      await start(data.files, data.settings);
      report({ started: true });
    } else {
      report({ reply: answer(data) });
    }
  } catch (error) {
    report({ failure: String(error?.message ?? error).trim().split("\n").pop(), detail: String(error?.stack ?? error) });
  }
};
