// Deno's side of `process.py`: one student's sandbox. A message is a letter, a length, and that many bytes.
//
// Once the runtime is read, the process has no permission left, and the global objects that Deno lets anyone
// use are gone. It never returns to the event loop, so nothing that waits, such as an import, can finish.

const { stdin, stdout, exit, permissions } = Deno;
const threadCpuUsage = process.threadCpuUsage;
const SHORT_GAME_MS = 10;
const KEPT_GLOBALS = new Set(`globalThis undefined NaN Infinity Object Function Array Number Boolean String Symbol
  BigInt Date Promise RegExp JSON Math Map Set WeakMap Proxy Reflect Error TypeError RangeError ArrayBuffer Atomics
  DataView Uint8Array Int8Array Uint16Array Int16Array Uint32Array Int32Array BigUint64Array BigInt64Array
  Float32Array Float64Array TextDecoder TextEncoder isNaN isFinite parseInt performance crypto`.split(/\s+/));

// Nearly every message fits in this, and making an array for each would cost more than a short game does.
const buffer = new Uint8Array(1 << 16);
const head = new DataView(buffer.buffer);
const HEAD_BYTES = 5;
let unread = "";

function take(count) {
  while (unread.length < count) unread += latin1(buffer.subarray(0, stdin.readSync(buffer) ?? exit(0))); // the grader has gone
  const taken = unread.slice(0, count);
  unread = unread.slice(count);
  return taken;
}

function receive() {
  const start = take(HEAD_BYTES);
  return [start[0], take([1, 2, 3, 4].reduce((size, at) => size * 256 + start.charCodeAt(at), 0))];
}

function send(letter, text) {
  const size = HEAD_BYTES + text.length;
  head.setUint8(0, letter.charCodeAt(0));
  head.setUint32(1, text.length);
  const bytes = size <= buffer.length ? buffer : new Uint8Array(size);
  bytes.set(buffer.subarray(0, HEAD_BYTES));
  copyText(text, bytes, HEAD_BYTES);
  for (let at = 0; at < size; ) at += stdout.writeSync(bytes.subarray(at, size));
}

function processorMs() {
  const { user, system } = threadCpuUsage();
  return (user + system) / 1000;
}

// The time that the present game has had of the processor, so a busy machine does not use it up.
// That is slow to ask for, and most games are over so soon that the time of day will do.
class ProcessorClock {
  restart() {
    this.began = performance.now();
    this.usedBefore = null;
  }

  read() {
    const passed = performance.now() - this.began;
    if (passed < SHORT_GAME_MS) return passed;
    this.usedBefore ??= processorMs();
    return SHORT_GAME_MS + processorMs() - this.usedBefore;
  }

  without(waiting) {
    return waiting();
  }
}

// Python sleeps by asking this over and over.
const nap = new Int32Array(new SharedArrayBuffer(4));
function emscripten_get_now() {
  Atomics.wait(nap, 0, 0, 1);
  return performance.now();
}

function giveUpEverything() {
  permissions.revokeSync({ name: "read" });
  for (const name of Object.getOwnPropertyNames(globalThis)) if (!KEPT_GLOBALS.has(name)) delete globalThis[name];
}

function serve(computer) {
  const respond = (written) => {
    send("?", written);
    return receive()[1];
  };
  while (true) {
    const [letter, text] = receive();
    if (letter === "F") {
      const end = text.indexOf("\0");
      writeFile(computer.files, JSON.parse(text.slice(0, end)), bytesOf(text.slice(end + 1)));
    } else if (letter === "L") {
      send(".", computer.load(...JSON.parse(text)));
    } else {
      computer.onWrite = letter === "H" ? () => send(">", computer.takeWritten()) : null; // by hand
      send(".", computer.play(...JSON.parse(text), respond));
    }
  }
}

const [folder, limits] = Deno.args;
const runtime = { ...readRuntime(folder), image: Deno.readFileSync(`${folder}/program.image`) };
poseAsAWebWorker();
const computer = await Computer.create(runtime, JSON.parse(limits), new ProcessorClock(), { emscripten_get_now });
copyInside(folder, computer);
giveUpEverything();
serve(computer);
