// Deno's side of `process.py`: one student's sandbox. A message is a letter, a length, and that many bytes.
//
// Once the runtime is read, the process has no permission left, and the global objects that Deno lets anyone
// use are gone. It never returns to the event loop, so nothing that waits, such as an import, can finish.

const { stdin, stdout, exit, permissions } = Deno;
const threadCpuUsage = process.threadCpuUsage;
const KEPT_GLOBALS = new Set(`globalThis undefined NaN Infinity Object Function Array Number Boolean String Symbol
  BigInt Date Promise RegExp JSON Math Map Set WeakMap Proxy Reflect Error TypeError RangeError ArrayBuffer Atomics
  DataView Uint8Array Int8Array Uint16Array Int16Array Uint32Array Int32Array BigUint64Array BigInt64Array
  Float32Array Float64Array TextDecoder TextEncoder isNaN isFinite parseInt performance crypto`.split(/\s+/));

function readExactly(count) {
  const bytes = new Uint8Array(count);
  for (let at = 0; at < count; ) at += stdin.readSync(bytes.subarray(at)) ?? exit(0); // the grader has gone
  return bytes;
}

function receive() {
  const head = readExactly(5);
  return [String.fromCharCode(head[0]), readExactly(head[1] << 24 | head[2] << 16 | head[3] << 8 | head[4])];
}

function send(letter, text) {
  const size = text.length;
  const bytes = bytesOf(letter + String.fromCharCode(size >> 24, size >> 16 & 255, size >> 8 & 255, size & 255) + text);
  for (let at = 0; at < bytes.length; ) at += stdout.writeSync(bytes.subarray(at));
}

const fromJson = (bytes) => JSON.parse(new TextDecoder().decode(bytes));

function processorMs() {
  const { user, system } = threadCpuUsage();
  return (user + system) / 1000;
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
    return latin1(receive()[1]);
  };
  while (true) {
    const [letter, bytes] = receive();
    if (letter === "F") {
      const end = bytes.indexOf(0);
      writeFile(computer.files, new TextDecoder().decode(bytes.subarray(0, end)), bytes.subarray(end + 1));
    } else if (letter === "L") {
      send(".", computer.load(...fromJson(bytes)));
    } else {
      computer.onWrite = letter === "H" ? () => send(">", computer.takeWritten()) : null; // by hand
      send(".", computer.play(...fromJson(bytes), respond));
    }
  }
}

const [folder, limits] = Deno.args;
const runtime = { ...readRuntime(folder), image: Deno.readFileSync(`${folder}/program.image`) };
poseAsAWebWorker();
const computer = await Computer.create(runtime, JSON.parse(limits), new GameClock(processorMs, Infinity), { emscripten_get_now });
copyInside(folder, computer);
giveUpEverything();
serve(computer);
