// What a student gives the page. Each kind has:
//   name      what to call it
//   read()    a copy of it as it is now, or a `CannotRead` that says what to do
// A copy is plain data, which only the worker looks into.

const MOST_BYTES = 2_000_000; // the grader's own limit is lower, and has the words for it

class CannotRead extends Error {}

async function copyOf(file) {
  // In Firefox a slice ends at the size that the file had when it was chosen.
  const part = file.size > MOST_BYTES ? file.slice(0, MOST_BYTES) : file;
  const bytes = new Uint8Array(await part.arrayBuffer());
  let data = "";
  for (let at = 0; at < bytes.length; at += 8192) data += String.fromCharCode(...bytes.subarray(at, at + 8192));
  return { name: file.name, data };
}

const isSameCopy = (one, other) => JSON.stringify(one) === JSON.stringify(other);

// `getFile` gives a `File`. Firefox reads one afresh each time. Chrome refuses once it has been saved again.
function givenOnDisk(name, getFile) {
  const read = async () => {
    try {
      return await copyOf(await getFile());
    } catch {
      throw new CannotRead(`${name} has changed or moved, or is not a file that can be read. Choose your file again.`);
    }
  };
  return { name, read };
}

const givenHandle = (handle) => givenOnDisk(handle.name, () => handle.getFile());
const givenFile = (file) => givenOnDisk(file.name, () => file);

function givenText(codeBox, nameBox) {
  return {
    get name() {
      return nameBox.value;
    },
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
