// What a student gives the page. Each kind has:
//   name      what to call it
//   isLive    whether `read` follows the student's later edits
//   read()    a copy of it as it is now, or a `CannotRead` that says what to do
// A copy is plain data, which only the worker looks into.

const MOST_BYTES = 2_000_000; // the grader's own limit is lower, and has the words for it

class CannotRead extends Error {}

async function copyOf(file) {
  const bytes = new Uint8Array(await file.slice(0, MOST_BYTES).arrayBuffer());
  let data = "";
  for (let at = 0; at < bytes.length; at += 8192) data += String.fromCharCode(...bytes.subarray(at, at + 8192));
  return { name: file.name, data };
}

const isSameCopy = (one, other) => JSON.stringify(one) === JSON.stringify(other);

function givenHandle(handle) {
  const read = async () => {
    try {
      return await copyOf(await handle.getFile());
    } catch {
      throw new CannotRead(`${handle.name} has been moved or renamed, or cannot be read. Choose it again.`);
    }
  };
  return { name: handle.name, isLive: true, read };
}

// A browser gives no way to read such a file once it is saved again, but trying shows that it was.
function givenFile(file) {
  let first;
  const read = async () => {
    const copy = await copyOf(file).catch(() => null);
    first ??= copy;
    if (!first) throw new CannotRead(`${file.name} cannot be read. Choose your .py file, not a folder.`);
    if (!isSameCopy(copy, first)) throw new CannotRead(`${file.name} has changed since you chose it. Choose it again.`);
    return copy;
  };
  return { name: file.name, isLive: false, read };
}

function givenText(codeBox, nameBox) {
  return {
    get name() {
      return nameBox.value;
    },
    isLive: true,
    read: () => copyOf(new File([codeBox.value], nameBox.value)),
  };
}

// Call it during the drop: afterwards the items are gone.
async function givenDrop(items) {
  if (items.length > 1) throw new CannotRead("That was more than one file. Drop only your program.");
  const file = items[0].getAsFile();
  const handle = await items[0].getAsFileSystemHandle?.().catch(() => null);
  return handle?.kind === "file" ? givenHandle(handle) : givenFile(file);
}
