// Makes what a program's Python starts from. Neither step runs any code of a student's.

const { args: [folder, output], writeFileSync, exit } = Deno;
const NO_LIMITS = { memory: Infinity, file: Infinity, output: Infinity };

poseAsAWebWorker();
stopClocksAndChance();
const runtime = readRuntime(folder, output === "library.zip" ? "python_stdlib.zip" : "library.zip");
const computer = await Computer.create(runtime, NO_LIMITS, { read: () => 0 });
if (output === "library.zip") {
  computer.python.start(0);
  if (computer.python.run(latin1(readFileSync(`${folder}/compiling.py`)))) throw new Error(computer.takeWritten());
  writeFileSync(`${folder}/library.zip`, computer.files.readFile("/library.zip"));
} else {
  copyInside(folder, computer);
  computer.startedWith(0);
  wipeFreeMemory(computer.python.module);
  writeFileSync(`${folder}/program.image`, computer.python.save());
}
exit(0);
