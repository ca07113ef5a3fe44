# What a student is told of the faults that any program can have. An exercise's own rank between the two parts.

syntax:
  rule: runs
  harm: spoils
  message: Python cannot read your program.
  seen: "{error}: {detail}"
  wanted: Python has to read the whole file before it runs any of it.
  hint: "{advice}"
crash:
  rule: runs
  harm: spoils
  message: Your program crashed with {an_error}{when}.
  seen: "{error}: {detail}"
  wanted: A {run} must reach its result without an error.
  hint: "{advice}"
cpu:
  rule: runs
  harm: spoils
  message: Your program kept running{when}{where}.
  seen: It was stopped after using more than its time for one {run}.
  wanted: Every loop must come to an end.
  hint: "{advice}"
output:
  rule: runs
  harm: spoils
  message: Your program kept printing{when}{where}.
  seen: It was stopped after printing far more than a {run} needs.
  wanted: Every loop must come to an end.
  hint: "{advice}"
memory:
  rule: runs
  harm: spoils
  message: Your program ran out of memory{when}{where}.
  seen: It was stopped after using far more memory than a {run} needs.
  wanted: A {run} needs only {needs}.
  hint: What does your program build that gets so large?
wall:
  rule: runs
  harm: spoils
  message: Your program stopped responding{when}.
  seen: It did not ask for input, and it did not end.
  wanted: Read each {entry} with input(), and let the program end after the result.
  hint: Look for something other than input() that waits.
prompts:
  rule: runs
  harm: spoils
  message: Your program kept asking questions.
  seen: It was stopped after asking far more often than a {run} needs.
  wanted: The {run} must get under way, and come to an end.
  hint: Which answer lets it finish?
killed:
  rule: runs
  harm: spoils
  message: Your program brought Python itself down{when}.
  seen: Python stopped with {error}.
  wanted: A {run} must reach its result without an error.
  hint: Take out anything that reaches beneath Python, such as ctypes or a raised recursion limit.

---
file-name:
  rule: file-name
  message: Your file does not have the right name.
  seen: It is called `{name}`.
  wanted: It must be {right_name}.
  hint: Use Save As, and check the spelling, the small letters and the ending.
name-comment:
  rule: name-comment
  message: The first line of your file is not a comment with your name.
  seen: The first line is {first}.
  wanted: It should be like `# Ada Lovelace`.
  hint: The comment goes above everything else, even the imports.
no-todo:
  rule: no-todo
  message: A TODO comment is still in your file.
  seen: "TODO is on line {lines}."
  wanted: No TODO comment may be left when you hand in.
  hint: If the job is done, delete the comment.
