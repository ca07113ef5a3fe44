// What a student gives the page. Each kind has:
//   name      what to call it
//   read()    a copy of it as it is now, or a `CannotRead` that says what to do
// A copy is a list of files as plain data, which only the worker looks into.

const MOST_BYTES = 6_000_000; // the grader's own limits are lower, and it has the words for them
const MOST_FILES = 100;

class CannotRead extends Error {}

async function copyOf(file) {
  if (file.size > MOST_BYTES && /\.zip$/i.test(file.name)) throw new CannotRead(`${file.name} is too big. Give this page the files in it.`);
  // In Firefox a slice ends at the size that the file had when it was chosen.
  const part = file.size > MOST_BYTES ? file.slice(0, MOST_BYTES) : file;
  const bytes = new Uint8Array(await part.arrayBuffer());
  let data = "";
  for (let at = 0; at < bytes.length; at += 8192) data += String.fromCharCode(...bytes.subarray(at, at + 8192));
  return [{ name: file.name, data }];
}

const isSameCopy = (one, other) => JSON.stringify(one) === JSON.stringify(other);

// `getFile` gives a `File`. Firefox reads one afresh each time. Chrome refuses once it has been saved again.
function givenOnDisk(name, getFile) {
  const read = async () => {
    try {
      return await copyOf(await getFile());
    } catch (error) {
      if (error instanceof CannotRead) throw error;
      throw new CannotRead(`${name} has changed or moved, or is not a file that can be read. Choose your file again.`);
    }
  };
  return { name, read };
}

const givenHandle = (handle) => givenOnDisk(handle.name, () => handle.getFile());
const givenFile = (file) => givenOnDisk(file.name, () => file);

// A program with its helpers and data. The grader works out which is the main one.
async function givenTogether(parts) {
  if (parts.length > MOST_FILES) throw new CannotRead(`That was over ${MOST_FILES} files. Give only those that your program needs.`);
  const each = await Promise.all(parts);
  if (each.length === 1) return each[0];
  const read = async () => (await Promise.all(each.map((part) => part.read()))).flat();
  return { name: `your ${each.length} files`, read };
}

function givenText(codeBox, nameBox) {
  return {
    get name() {
      return nameBox.value;
    },
    read: () => copyOf(new File([codeBox.value], nameBox.value)),
  };
}

// Call it during the drop: afterwards the items are gone.
async function givenDropped(item) {
  const file = item.getAsFile();
  const handle = await item.getAsFileSystemHandle?.().catch(() => null);
  return handle?.kind === "file" ? givenHandle(handle) : givenFile(file);
}
