// Deno runs this as the page is built. It saves an image of the grader's Python, with the work of starting done.

const { args: [folder, output], writeFileSync, exit } = Deno;
const names = Array.from(readDirSync(folder), (entry) => entry.name).sort();
const read = (name) => readFileSync(`${folder}/${name}`);

poseAsAWebWorker();
stopClocksAndChance();
const { loadPyodide } = await import("./pyodide.mjs");
const runtime = { ...readRuntime(folder), loadPyodide, settings: JSON.parse(latin1(read("settings.json"))) };
const options = { _makeSnapshot: true, _loadSnapshot: names.includes("earlier.image") ? read("earlier.image") : undefined };
const python = await startGradersPython(runtime, names.filter((name) => name.endsWith(".tar")).map(read), options);
python.runPython(latin1(read("script.py")));
wipeFreeMemory(python._module);
const { HEAPU8, _emscripten_stack_get_end, _emscripten_stack_get_base } = python._module;
HEAPU8.fill(0, _emscripten_stack_get_end(), _emscripten_stack_get_base()); // so that it packs well
writeFileSync(`${folder}/${output}`, python.makeMemorySnapshot());
exit(0);
