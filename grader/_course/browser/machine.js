// The second Python, which runs the student's program. It stands in for an operating system:
// putting saved memory back is a fork, and throwing through the WebAssembly stack is an exit.

const EXIT = Symbol("exit");
const SIGINT = 2;
const SCRATCH = "/scratch";
const LONGEST_GAP_MS = 500;

function latin1(bytes) {
  let text = "";
  for (let at = 0; at < bytes.length; at += 8192) text += String.fromCharCode(...bytes.subarray(at, at + 8192));
  return text;
}

const bytesOf = (text) => Uint8Array.from(text, (character) => character.charCodeAt(0));

// The time for which the present game has run: its limit, and what Python is told of the processor.
// It starts from 0 in each game, since `time.process_time()` overflows at 2 ** 31 microseconds, or 36 minutes.
class GameClock {
  constructor() {
    this.restart();
  }

  restart() {
    this.milliseconds = 0;
    this.resume();
  }

  // Leaves out the time since the last reading.
  resume() {
    this.last = performance.now();
  }

  // A running Python reads it all the time, so a long gap is a closed laptop or a frozen tab.
  read() {
    const before = this.last;
    this.resume();
    return (this.milliseconds += Math.min(this.last - before, LONGEST_GAP_MS));
  }
}

class Computer {
  constructor(python, memoryLimit, clock) {
    this.clock = clock;
    this.module = python._module;
    this.files = python.FS;
    this.written = this.typed = "";
    this.deadline = Infinity;
    this.saved = {};
    this.addDevices();
    this.limitMemory(memoryLimit);
    const computer = this;
    python.setInterruptBuffer({
      get 0() {
        if (clock.read() < computer.deadline) return 0;
        computer.deadline += 250;
        return SIGINT;
      },
      set 0(_) {},
    });
    this.run("import sys; sys.path[0] = '/grader'; import inside.embedded");
    this.blank = this.save();
    this.firstFree = this.files.streams.length;
  }

  addDevices() {
    const add = (path, number, operations) => {
      this.files.registerDevice(this.files.makedev(90, number), operations);
      this.files.mkdev(path, this.files.makedev(90, number));
    };
    add("/dev/exit", 0, { write() { throw EXIT; } });
    add("/dev/game", 1, {
      write: (stream, memory, start, length) => {
        this.written += latin1(new Uint8Array(memory.buffer, memory.byteOffset + start, length));
        return length;
      },
      read: (stream, memory, start, length) => {
        if (!this.typed) this.typed = this.nextLine();
        const part = bytesOf(this.typed.slice(0, length));
        this.typed = this.typed.slice(length);
        memory.set(part, start);
        return part.length;
      },
    });
    for (const descriptor of [0, 1, 2]) this.files.close(this.files.getStream(descriptor));
    for (const flags of ["r", "w", "w"]) this.files.open("/dev/game", flags);
    this.files.mkdirTree(SCRATCH);
    this.files.chdir(SCRATCH);
  }

  limitMemory(bytes) {
    const { module } = this;
    const grow = WebAssembly.Memory.prototype.grow;
    WebAssembly.Memory.prototype.grow = function (pages) {
      if (this.buffer === module.HEAPU8.buffer && this.buffer.byteLength + pages * 65536 > bytes) throw new RangeError();
      return grow.call(this, pages);
    };
  }

  // An error in the grader has to pass through the program's Python, so it is kept for `play` to throw.
  nextLine() {
    this.clock.read();
    try {
      return this.respond(this.takeWritten());
    } catch (error) {
      this.gradersError = error;
      throw EXIT;
    } finally {
      this.clock.resume();
    }
  }

  takeWritten() {
    const written = this.written;
    this.written = "";
    return written;
  }

  // Returns whether Python is still in one piece.
  run(code) {
    const { module } = this;
    const stack = module.stackSave();
    try {
      const text = module.stackAlloc(code.length + 1);
      module.HEAPU8.set(bytesOf(code + "\0"), text);
      return module._PyRun_SimpleString(text) === 0;
    } catch {
      return false; // it exited, or overflowed the browser's stack
    } finally {
      module.stackRestore(stack);
    }
  }

  save() {
    return this.module.HEAPU8.slice(0, this.module._sbrk(0));
  }

  restore(memory) {
    this.module.HEAPU8.set(memory);
    this.typed = this.written = "";
  }

  closeFrom(first) {
    for (const stream of this.files.streams.slice(first)) if (stream) this.files.close(stream);
    this.files.streams.length = Math.min(first, this.files.streams.length);
  }

  // Each path in the program's folder, with the time when it was last written if it is a file.
  listing(folder = SCRATCH) {
    const { files } = this;
    return files.readdir(folder).slice(2).flatMap((name) => {
      const path = `${folder}/${name}`;
      const { mode, mtime } = files.lstat(path);
      return files.isDir(mode) ? [path, ...this.listing(path)] : [`${path} ${mtime.getTime()}`];
    });
  }

  // Leaves only the program's files in its folder, and returns whether there was anything else.
  tidy() {
    const { files } = this;
    const remove = (path) => {
      if (!files.isDir(files.lstat(path).mode)) return files.unlink(path);
      files.chmod(path, 0o700);
      for (const name of files.readdir(path).slice(2)) remove(`${path}/${name}`);
      files.rmdir(path);
    };
    files.chdir(SCRATCH);
    if (this.isTidy()) return false;
    files.readdir(SCRATCH).slice(2).forEach(remove);
    for (const [name, data] of Object.entries(JSON.parse(this.folder))) {
      const path = `${SCRATCH}/${name}`;
      files.mkdirTree(path.slice(0, path.lastIndexOf("/")));
      files.writeFile(path, bytesOf(data));
      files.utime(path, 1000, 1000); // long ago, so that any write shows
    }
    this.tidyListing = this.listing().join("\n");
    return true;
  }

  isTidy() {
    try {
      return this.listing().join("\n") === this.tidyListing;
    } catch {
      return false; // the program made a folder that cannot be read
    }
  }

  // `folder` is JSON: each of the program's files by its path.
  load(mode, folder, config) {
    if (this.folder !== folder || this.files.streams.length > 200) {
      this.closeFrom(this.firstFree);
      this.saved = {};
      this.folder = folder;
      this.tidyListing = null;
      this.tidy();
    }
    this.restore(this.blank);
    this.files.writeFile("/grader/config", bytesOf(config));
    this.clock.restart();
    this.run("inside.embedded.start('/grader/config')");
    this.saved[mode] = this.save();
    this.running = mode;
    return this.takeWritten();
  }

  play(mode, seconds, respond) {
    if (this.running !== mode) this.restore(this.saved[mode]);
    const open = this.files.streams.length;
    this.respond = respond;
    this.gradersError = null;
    this.clock.restart();
    this.deadline = 1000 * seconds;
    const whole = this.run("import sys; sys.play_next()");
    this.deadline = Infinity;
    const written = this.takeWritten();
    const leftFiles = this.tidy();
    this.running = whole && !leftFiles && !this.typed ? mode : null;
    if (!this.running) this.closeFrom(open);
    if (this.gradersError) throw this.gradersError;
    return leftFiles && mode === "shared" ? "" : written;
  }
}

// What `grader/_runner/embedded.py` calls a Machine.
class Machine {
  constructor(computer, report) {
    this.computers = [computer];
    this.report = report;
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

  load(mode, hashSeed, folder, config) {
    this.report({ at: null }); // none of the program runs yet, so a slow computer is not taken for a stuck game
    return this.notingFailure(() => this.computers[hashSeed]?.load(mode, folder, config));
  }

  play(mode, hashSeed, seconds, respond) {
    try {
      return this.notingFailure(() => this.computers[hashSeed].play(mode, seconds, respond));
    } finally {
      this.report({ games: ++this.games });
    }
  }

  note(site, typed) {
    this.report({ at: [site, typed] });
    return this.stuckAt.some((place) => place[0] === site && place[1] === typed);
  }
}
