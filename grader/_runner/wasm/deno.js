// What every script for Deno begins with.

import { runInThisContext } from "node:vm";

const { readFileSync, readDirSync } = Deno;

// As a script, not a module: with no cache, Deno takes a third of a sandbox's start to look through a module.
function readCreate(folder) {
  const text = new TextDecoder().decode(readFileSync(`${folder}/pyodide.asm.mjs`));
  const body = text.replaceAll("import.meta.url", '""');
  return runInThisContext(`"use strict"; (${body.slice(0, body.lastIndexOf("export default"))})`);
}

function readRuntime(folder, library = "library.zip") {
  const wasm = new WebAssembly.Module(readFileSync(`${folder}/pyodide.asm.wasm`));
  return { create: readCreate(folder), wasm, library: readFileSync(`${folder}/${library}`) };
}

function copyInside(folder, computer) {
  for (const name of Array.from(readDirSync(`${folder}/inside`), (entry) => entry.name).sort()) {
    writeFile(computer.files, `/grader/inside/${name}`, readFileSync(`${folder}/inside/${name}`));
  }
}

// Pyodide would take Deno for Node.js, and give Python its files, sockets and shell.
function poseAsAWebWorker() {
  delete globalThis.process;
  delete globalThis.Deno;
  globalThis.WorkerGlobalScope = Object;
}

// For the scripts that make images: the same inputs are to give the same bytes.
function stopClocksAndChance() {
  Date.now = () => 1e12;
  performance.now = () => 0;
  crypto.getRandomValues = (bytes) => bytes.fill(1);
  Object.defineProperty(globalThis, "navigator", { value: { userAgent: "WebAssembly", language: "C" } });
}

// What was freed would make an image half as large again, once it is packed.
function wipeFreeMemory({ _calloc, _free, _sbrk }) {
  const [taken, top] = [[], _sbrk(0)];
  for (let size = 1 << 20; size > 8; size = Math.floor(size * 0.8)) {
    do taken.push(_calloc(size, 1));
    while (taken.at(-1) + size < top);
    _free(taken.pop());
  }
  taken.forEach((address) => _free(address));
}
