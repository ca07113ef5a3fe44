// Stands in for an operating system around the Python that runs a student's program:
// putting saved memory back is a fork, and throwing through the WebAssembly stack is an exit.

const SIGINT = 2;
const ASKS_FOR_A_GLANCE = 4; // at the time of day, which is cheaper than a game's clock
const LOOK_MS = 50; // between looks at a game's clock
const SIGNAL_AGAIN_MS = 250;
const GRACE_MS = 2000; // for a game that takes no notice of the signal

class Computer {
  // `runtime` is as `WalledPython` takes it, with the `image` of a Python that has started, if there is one yet.
  // `limits` are the bytes of { memory, file, output }. `clock` can `restart`, `read` a game's milliseconds, and run
  // something `without` counting it. It starts from 0 in each game, since `time.process_time()` overflows in 36 minutes.
  static async create(runtime, limits, clock, imports) {
    const computer = Object.assign(new Computer(), { limits, clock, written: "", typed: "", deadline: Infinity, asked: 0, nextLook: 0 });
    const system = { memory: limits.memory, processorMs: () => clock.read(), signal: () => computer.signal(), imports };
    computer.python = await WalledPython.create(runtime, system);
    computer.files = computer.python.files;
    computer.folder = new Folder(computer.files);
    computer.addTerminal();
    computer.terminal = computer.files.streams.slice();
    computer.started = new Map(runtime.image ? [[0, runtime.image]] : []); // an image for each hash seed
    computer.loaded = new Map();
    return computer;
  }

  addTerminal() {
    const { files } = this;
    files.registerDevice(files.makedev(90, 1), {
      write: (stream, memory, start, length) => {
        if (this.written.length + length > this.limits.output) throw new Stop("output");
        this.written += latin1(new Uint8Array(memory.buffer, memory.byteOffset + start, length));
        this.onWrite?.();
        return length;
      },
      read: (stream, memory, start, length) => {
        if (!this.typed) this.typed = this.nextLine();
        const part = this.typed.slice(0, length);
        this.typed = this.typed.slice(length);
        copyText(part, memory, start);
        return part.length;
      },
    });
    files.mkdev("/dev/game", files.makedev(90, 1));
    for (const descriptor of [0, 1, 2]) files.close(files.getStream(descriptor));
    for (const flags of ["r", "w", "w"]) files.open("/dev/game", flags);
  }

  // Python asks this every few steps.
  signal() {
    if (++this.asked % ASKS_FOR_A_GLANCE) return 0;
    const now = performance.now();
    if (now < this.nextLook) return 0;
    this.nextLook = now + LOOK_MS;
    const used = this.clock.read();
    if (used > this.deadline + GRACE_MS) throw new Stop("cpu");
    if (used < this.deadline + this.signals * SIGNAL_AGAIN_MS || this.deadline === Infinity) return 0;
    this.signals += 1;
    return SIGINT;
  }

  // An error in the grader has to pass through the program's Python, so it is kept for `play` to throw.
  nextLine() {
    if (!this.respond) return "";
    try {
      return this.clock.without(() => this.respond(this.takeWritten()));
    } catch (error) {
      this.gradersError = error;
      throw new Stop("broke");
    }
  }

  takeWritten() {
    const written = this.written;
    this.written = "";
    return written;
  }

  // The image of a Python with the grader's hooks imported. Python takes its hash seed only as it starts.
  startedWith(hashSeed) {
    if (!this.started.has(hashSeed)) {
      this.reopen(this.terminal);
      this.python.start(hashSeed);
      const failed = this.python.run("import sys; sys.path.insert(0, '/grader'); import inside.embedded");
      if (failed) throw new Error(`Python could not start: ${this.takeWritten().trim() || failed}`);
      this.started.set(hashSeed, this.python.save());
    }
    return this.started.get(hashSeed);
  }

  restore({ image, streams }) {
    this.python.restore(image);
    this.reopen(streams);
    this.typed = this.written = "";
  }

  // Have just these files open, whatever the last game opened or closed.
  reopen(streams) {
    this.files.streams = streams.slice();
    streams.forEach((stream, descriptor) => stream && (stream.fd = descriptor));
  }

  // Gets a Python ready for a program's games, under a `name` that `play` then takes. Both give the outcome on a
  // line, and then what was written. `contents` is JSON: each of the program's files by its path.
  load(name, hashSeed, contents, config) {
    if (this.folder.fill(contents)) this.loaded.clear();
    this.running = null;
    this.restore({ image: this.startedWith(hashSeed), streams: this.terminal });
    this.files.writeFile("/grader/config", bytesOf(config));
    this.clock.restart();
    const outcome = this.folder.limited(this.limits, () => this.python.run("inside.embedded.start('/grader/config')"));
    this.folder.tidy();
    this.loaded.set(name, { image: this.python.save(), streams: this.files.streams.slice() });
    if (!outcome) this.running = name;
    return `${outcome}\n${this.takeWritten()}`;
  }

  // `request` is typed first.
  play(name, seconds, request, respond) {
    if (this.running !== name) this.restore(this.loaded.get(name));
    Object.assign(this, { respond, typed: request, gradersError: null, deadline: 1000 * seconds, signals: 0 });
    this.clock.restart();
    let outcome = this.folder.limited(this.limits, () => this.python.callInSys("play_next"));
    Object.assign(this, { respond: null, deadline: Infinity });
    if (this.folder.tidy()) outcome ||= "left files";
    this.running = outcome || this.typed ? null : name;
    if (this.gradersError) throw this.gradersError;
    return `${outcome}\n${this.takeWritten()}`;
  }
}
