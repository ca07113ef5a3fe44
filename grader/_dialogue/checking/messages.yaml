# What a student is told for each fault that only a check finds, in the order in which they are best fixed.
# A check's own `hint` takes the place of the one for `unmet` and `bad-pick`.

wrong-kind:
  rule: checks
  message: "`{function}` returns the wrong kind of value."
  seen: "`{call}` returned `{returned}`."
  wanted: It must return {wanted}.
  hint: Text, numbers and lists are different kinds, even where they look alike.
no-such-item:
  rule: checks
  message: "`{function}` can return a value that is not one of those to choose from."
  seen: "`{call}` returned `{returned}`."
  wanted: Its answer is used to look something up, and there is nothing at `{returned}`.
  hint: Work out all that it can return.

no-pick:
  rule: checks
  message: The grader did not find {what} in your program.
  seen: By the time that it needed one, it had not picked one.
  wanted: It must pick {wanted} at random, and keep it in a variable.
  hint: Does the program get as far as picking it? The random module can pick an item of a list.
never-varies:
  rule: checks
  message: "{What} is the same every time."
  seen: It was `{value}` in all {runs} runs.
  wanted: It must differ from run to run.
  hint: Where does it come from? The random module can pick it.
seeded-pick:
  rule: checks
  message: Your program seeds its randomness with a fixed value, so {what} never changes.
  seen: It was `{value}` in all {runs} runs.
  wanted: It must differ from run to run.
  hint: A fixed seed is handy while testing. Does the finished program need it?
bad-pick:
  rule: checks
  message: "{What} is not always as it should be."
  seen: In one run it was `{value}`. {flaw}
  wanted: It must {wanted}.
  hint: Work out all that your program can pick, however unlikely.

unmet:
  rule: checks
  message: Your program does not pass the check "{scenario}".
  seen: "{seen}"
  wanted: "{wanted}"
  hint: Follow your program through this run. Where does it first do something that you did not mean?

never-comes-up:
  rule: checks
  message: "{What} is never `{value}`."
  seen: It did not come up in {runs} runs, which included the ends of your random range.
  wanted: It must be able to be {wanted}.
  hint: Work out all that your program can pick.
