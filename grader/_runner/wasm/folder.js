// A program's folder. It is in memory, like every file that its Python can see.

const MOST_NEW_FILES = 1000; // in a game

class Folder {
  constructor(files) {
    this.files = files;
    this.contents = "{}"; // JSON: each of the program's files by its path
    this.room = null;
    files.mkdirTree(SCRATCH);
    files.chdir(SCRATCH);
    this.countWrites();
  }

  // Files lie outside Python's memory, so its limit does not cover them.
  countWrites() {
    const { files } = this;
    const system = files.filesystems.MEMFS;
    const take = (bytes, count) => {
      if (this.room && ((this.room.bytes -= bytes) < 0 || (this.room.files -= count) < 0)) throw new files.ErrnoError(ERRNO.noSpace);
    };
    const grow = (node, size) => {
      if (this.room && size > node.usedBytes && size > this.room.each) throw new files.ErrnoError(ERRNO.tooLarge);
      take(Math.max(0, size - node.usedBytes), 0);
    };
    const { resizeFileStorage } = system;
    system.resizeFileStorage = (node, size) => {
      grow(node, size);
      return resizeFileStorage(node, size);
    };
    const { write } = system.ops_table.file.stream;
    system.ops_table.file.stream.write = (stream, bytes, start, length, position, canOwn) => {
      grow(stream.node, position + length);
      return write(stream, bytes, start, length, position, canOwn);
    };
    const { createNode } = system;
    system.createNode = (...details) => {
      take(0, 1);
      return createNode(...details);
    };
  }

  limited(limits, work) {
    this.room = { each: limits.file, bytes: limits.memory / 4, files: MOST_NEW_FILES };
    try {
      return work();
    } finally {
      this.room = null;
    }
  }

  // Returns whether these are other files than it had.
  fill(contents) {
    if (contents === this.contents && this.tidyListing) return false;
    this.contents = contents;
    this.tidyListing = null;
    return this.tidy();
  }

  // Leaves only the program's files, and returns whether there was anything else.
  tidy() {
    const { files } = this;
    if (this.isTidy()) return false;
    files.chdir("/");
    if (files.analyzePath(SCRATCH).exists) this.empty(SCRATCH);
    files.mkdirTree(SCRATCH);
    files.chdir(SCRATCH);
    for (const [name, data] of Object.entries(JSON.parse(this.contents))) writeFile(files, `${SCRATCH}/${name}`, bytesOf(data));
    this.tidyListing = this.listing().join("\n");
    return true;
  }

  empty(folder) {
    const { files } = this;
    files.chmod(folder, 0o700);
    for (const name of files.readdir(folder).slice(2)) {
      const path = `${folder}/${name}`;
      if (files.isDir(files.lstat(path).mode)) {
        this.empty(path);
        files.rmdir(path);
      } else {
        files.unlink(path);
      }
    }
  }

  isTidy() {
    try {
      this.files.chdir(SCRATCH);
      return this.listing().join("\n") === this.tidyListing;
    } catch {
      return false; // the program made a folder that cannot be read
    }
  }

  // Each path, with the time when it was last written if it is a file.
  listing(folder = SCRATCH) {
    const { files } = this;
    return files.readdir(folder).slice(2).flatMap((name) => {
      const path = `${folder}/${name}`;
      const { mode, mtime } = files.lstat(path);
      return files.isDir(mode) ? [path, ...this.listing(path)] : [`${path} ${mode} ${mtime.getTime()}`];
    });
  }
}
