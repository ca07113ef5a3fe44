// Starts the Python that runs a student's program, and walls it in.
//
// WebAssembly can reach only the functions that it is given. This Python is Pyodide's, started without
// Pyodide's bridge to JavaScript, and it is given only files in memory, a clock and random bytes.

const LIBRARY = "/lib/python314.zip";
const SCRATCH = "/scratch";
const PROCESSOR_CLOCKS = [2, 3]; // as WASI numbers them: the process's and the thread's
const ERRNO = { tooLarge: 22, noSpace: 51, notPermitted: 63 }; // as WASI numbers them
const ENVIRONMENT = {
  PYTHONHOME: "/", PYTHONUTF8: "1", LANG: "C.UTF-8", HOME: SCRATCH, TMPDIR: SCRATCH,
  TERM: "xterm", COLUMNS: "80", LINES: "24", USER: "student", LOGNAME: "student",
};
const FILE_CALLS = `openat fcntl64 ioctl faccessat chdir fchdir chmod fchmod fchmodat2 dup dup3 fdatasync fstat64
  stat64 lstat64 newfstatat ftruncate64 truncate64 getcwd getdents64 mkdirat readlinkat unlinkat rmdir renameat
  utimensat fchown32 poll getuid32_js umask_js`;
const OTHER_CALLS = `fd_close fd_read fd_write fd_pread fd_pwrite fd_seek fd_sync fd_fdstat_get _try_fcntl64
  clock_res_get clock_time_get emscripten_date_now emscripten_get_now _tzset_js _localtime_js _gmtime_js _mktime_js
  _timegm_js random_get environ_sizes_get environ_get emscripten_get_heap_max emscripten_resize_heap
  _emscripten_get_progname _Py_emscripten_runtime _PyEM_TrampolineCall_JS __hiwire_deduplicate_new
  ffi_closure_alloc_js ffi_closure_free_js ffi_prep_closure_loc_js ffi_call_js`;
const ALLOWED = new Set([...FILE_CALLS.split(/\s+/).map((call) => `__syscall_${call}`), ...OTHER_CALLS.split(/\s+/)]);

// Emscripten would spend a quarter of the start on linking thousands of functions that only compiled packages call.
const CALLED = `malloc calloc free sbrk clearenv putenv Py_InitializeEx PyRun_SimpleString PyObject_CallNoArgs
  PySys_GetObject`.split(/\s+/);
const isCalledFromHere = ([name, value]) => typeof value !== "function" || CALLED.includes(name) || /^(__wasm|_?emscripten)_|promising/.test(name);

// Thrown through Python's stack, where no `except:` can catch it. `outcome` is for `embedded.py` to read.
class Stop {
  constructor(outcome) {
    this.outcome = outcome;
  }
}

function latin1(bytes) {
  let text = "";
  for (let at = 0; at < bytes.length; at += 8192) text += String.fromCharCode.apply(null, bytes.subarray(at, at + 8192));
  return text;
}

function copyText(text, bytes, start) {
  for (let at = 0; at < text.length; at++) bytes[start + at] = text.charCodeAt(at);
  return bytes;
}

const bytesOf = (text) => copyText(text, new Uint8Array(text.length), 0);

function writeFile(files, path, bytes) {
  files.mkdirTree(path.slice(0, path.lastIndexOf("/")));
  files.writeFile(path, bytes, { canOwn: true });
  files.utime(path, 1000, 1000); // long ago, so that any write shows
}

// Python notes the address of a helper that only some browsers can have, so an image must not bring its own.
function keepingTrampoline(module, restore) {
  const word = (module.__PyRuntime + module.HEAP32[module.__PyEM_EMSCRIPTEN_TRAMPOLINE_OFFSET / 4]) / 4;
  const own = module.HEAP32[word];
  const result = restore();
  module.HEAP32[word] = own;
  return result;
}

class WalledPython {
  // `runtime` is { create, wasm, library }. `system` is { processorMs, signal, memory }, and may have `imports`.
  static async create(runtime, system) {
    const python = new WalledPython();
    const instantiateWasm = (imports, done) => {
      python.wallIn(imports.env, system);
      const noAddresses = new Proxy({}, { get: () => new WebAssembly.Global({ value: "i32", mutable: true }) });
      WebAssembly.instantiate(runtime.wasm, { ...imports, "GOT.func": noAddresses }).then(({ exports }) => {
        done({ exports: Object.fromEntries(Object.entries(exports).filter(isCalledFromHere)) }, runtime.wasm);
      });
    };
    const API = { config: {}, runtimeEnv: {} };
    const module = await runtime.create({ API, instantiateWasm, noInitialRun: true, preRun: [], thisProgram: "python" });
    Object.assign(python, { module, files: module.FS });
    python.files.mkdirTree("/lib/python3.14/lib-dynload");
    writeFile(python.files, LIBRARY, runtime.library);
    python.unstarted = python.save();
    return python;
  }

  wallIn(imports, system) {
    const { clock_time_get, emscripten_resize_heap } = imports;
    const stopper = (outcome) => () => { throw new Stop(outcome); };
    const exit = (status) => { throw new Stop(`exit ${status & 255}`); };
    const own = {
      exit,
      proc_exit: exit,
      _abort_js: stopper("broke"),
      __syscall_socket: () => -ERRNO.notPermitted,
      _maybe_poll_async: () => null,
      _Py_CheckEmscriptenSignals_Helper: system.signal,
      emscripten_resize_heap: (bytes) => bytes >>> 0 <= system.memory && emscripten_resize_heap(bytes),
      clock_time_get: (clock, precision, address) => {
        if (!PROCESSOR_CLOCKS.includes(clock)) return clock_time_get(clock, precision, address);
        this.module.HEAP64[address >>> 3] = BigInt(Math.round(system.processorMs() * 1e6));
        return 0;
      },
      ...system.imports,
    };
    for (const name of [...Object.keys(imports), "Jsv_GetError_import", "JsvError_Check"]) {
      const given = imports[name];
      if (name in own || !ALLOWED.has(name)) imports[name] = Object.assign(own[name] ?? stopper(`walled ${name}`), { sig: given?.sig });
    }
  }

  start(hashSeed) {
    const { module } = this;
    this.restore(this.unstarted);
    module._clearenv();
    for (const [name, value] of Object.entries({ ...ENVIRONMENT, PYTHONHASHSEED: hashSeed })) {
      module._putenv(this.text(`${name}=${value}`, module._malloc));
    }
    module._Py_InitializeEx(1);
    module.HEAP8[module._Py_EMSCRIPTEN_SIGNAL_HANDLING] = 1;
  }

  text(value, allocate) {
    const address = allocate(value.length + 1);
    copyText(value + "\0", this.module.HEAPU8, address);
    return address;
  }

  // Both give "" if Python is still in one piece, and otherwise how it stopped.
  run(code) {
    return this.enter(code, (text) => this.module._PyRun_SimpleString(text) === 0);
  }

  callInSys(name) {
    return this.enter(name, (text) => this.module._PyObject_CallNoArgs(this.module._PySys_GetObject(text)) !== 0);
  }

  enter(text, work) {
    const { module } = this;
    const stack = module.stackSave();
    try {
      return work(this.text(text, module.stackAlloc)) ? "" : "exit 1";
    } catch (error) {
      return error instanceof Stop ? error.outcome : "broke"; // as when the engine's own stack is full
    } finally {
      module.stackRestore(stack);
    }
  }

  // An image is all of memory but the stack, which is empty between calls, and is most of it.
  save() {
    const { HEAPU8, _emscripten_stack_get_end, _emscripten_stack_get_base, _sbrk } = this.module;
    const [low, high] = [_emscripten_stack_get_end(), _emscripten_stack_get_base()];
    const image = HEAPU8.slice(high - low, _sbrk(0));
    image.set(HEAPU8.subarray(0, low));
    return image;
  }

  restore(image) {
    const { module } = this;
    const [low, high] = [module._emscripten_stack_get_end(), module._emscripten_stack_get_base()];
    keepingTrampoline(module, () => {
      module.HEAPU8.set(image.subarray(0, low));
      module.HEAPU8.set(image.subarray(low), high);
    });
  }
}
