// The grader's own Python. It is Pyodide with its bridge to JavaScript, started from an image of its memory.

const HOME = "https://runtime.invalid/";
const SITE = "/site";
const LINKED_FROM = 20000; // in the table of functions, which is shorter than this in any browser

// `runtime` is as `WalledPython` takes it, with `loadPyodide`. `archives` are tars of files for SITE.
async function startGradersPython(runtime, archives, options) {
  // Pyodide asks for two files, and gets them from here. Nothing else can be asked for.
  globalThis.fetch = async (url) => new Response(String(url).endsWith(".zip") ? runtime.library : "");
  WebAssembly.instantiateStreaming = async (_, imports) => {
    return { module: runtime.wasm, instance: await WebAssembly.instantiate(runtime.wasm, imports) };
  };
  const createPyodideModule = async (settings) => {
    settings.preRun.push((module) => {
      module.FS.mkdirTree(SITE);
      for (const archive of archives) untar(module.FS, archive, SITE);
    });
    const module = await runtime.create({ ...settings, onRuntimeInitialized() { linkCompiledModule(this); } });
    const { restoreSnapshot } = module.API;
    module.API.restoreSnapshot = (image) => {
      module.growMemory(image.length);
      return keepingTrampoline(module, () => restoreSnapshot(image));
    };
    return module;
  };
  const { info, compiled } = runtime.settings;

  // An image holds addresses of msgspec's code, so that is linked first, and at the same place in any browser.
  function linkCompiledModule(module) {
    module.wasmTable.grow(LINKED_FROM - module.wasmTable.length);
    module.loadDynamicLibrary(`${SITE}/${compiled}`, { global: false, nodelete: true }, {});
  }

  return runtime.loadPyodide({
    indexURL: HOME,
    packageBaseUrl: HOME,
    createPyodideModule,
    lockFileContents: { info, packages: {} },
    jsglobals: {},
    env: { PYTHONHASHSEED: "0", PYTHONINSPECT: "", HOME: SITE },
    ...options,
  });
}

// Plain tar, as the page's builder writes it. Python's own `tarfile` would take longer to import.
function untar(system, archive, folder) {
  const decoder = new TextDecoder();
  const text = (start, length) => decoder.decode(archive.subarray(start, start + length)).split("\0")[0];
  for (let at = 0; at < archive.length && text(at, 100); ) {
    const path = [folder, text(at + 345, 155), text(at, 100)].filter(Boolean).join("/"); // a long one is in two parts
    const size = parseInt(text(at + 124, 12), 8);
    writeFile(system, path, archive.subarray(at + 512, at + 512 + size));
    at += 512 + Math.ceil(size / 512) * 512;
  }
}
