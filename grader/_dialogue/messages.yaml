# What a student is told for each kind of fault, in the order in which they are best fixed.
# A scenario's own `hint` takes the place of the one here.

never-asks:
  rule: questions
  message: Your program ends without asking anything.
  seen: It came to its end without waiting for anything to be typed.
  wanted: It must ask a question with input().
  hint: Follow your program from the top. Does it reach an input()?

no-secret:
  rule: random
  message: The grader found no secret number in your program.
  seen: By the time that it needed one, it held no random number from {low} to {high}.
  wanted: It must pick one at random, and keep it in a variable.
  hint: Does the program get as far as picking it? The random module can pick a whole number between two others.
same-secret:
  rule: random
  message: Your secret number is the same every time.
  seen: It was {number} in every run.
  wanted: It must be picked at random, from {low} to {high}.
  hint: Where does the number come from? The random module can pick it.
seeded-secret:
  rule: random
  message: Your program seeds its randomness with a fixed value, so the secret never changes.
  seen: It was {number} in every run.
  wanted: It must differ from run to run.
  hint: A fixed seed is handy while testing. Does the finished program need it?
secret-changes:
  rule: replies
  message: Your secret number changes while the program runs.
  seen: It began as {secret}, and{when} it was {now}.
  wanted: The number is picked once, and then stays the same.
  hint: Look at each line that gives it a value. Which of them runs after the first guess?

no-function:
  rule: functions
  message: Your program has no function called `{function}`.
  seen: The grader tried `{call}`, and that name was not defined.
  wanted: Define `{function}` with `def`, at the left margin.
  hint: Its `def` must have just that name, and Python must get to it.
no-name:
  rule: functions
  message: Your program has nothing called `{function}`.
  seen: The grader tried `{call}`, and that name was not defined.
  wanted: Define `{function}` at the left margin.
  hint: It must have just that name, capitals too, and Python must get to it.
call-fails:
  rule: functions
  message: "`{call}` does not work."
  seen: "It failed with `{returned}`."
  wanted: Your code must have all that this line uses, and take the values that it gives.
  hint: Compare your names and `def` lines with the handout's. A method's first parameter is `self`.
wrong-arguments:
  rule: functions
  message: "`{function}` does not take the values that it should."
  seen: "`{call}` failed: {returned}"
  wanted: It must have one parameter for each of those values.
  hint: Compare its `def` line with the handout's.
function-asks:
  rule: functions
  message: "`{function}` asks a question."
  seen: "`{call}` waited for something to be typed."
  wanted: It must work from its parameters{and_outcome}.
  hint: Ask outside the function, and pass the answers in.
function-exits:
  rule: functions
  message: "`{function}` ends the whole program."
  seen: "`{call}` never returned."
  wanted: It must {outcome}.
  hint: Use `return` to leave a function.
returns-nothing:
  rule: functions
  message: "`{function}` can give back `None`, in place of an answer."
  seen: "`{call}` returned `None`."
  wanted: It must {outcome}.
  hint: Follow that call line by line. What does it give back at the end?
wrong-return:
  rule: functions
  message: '`{function}` returns the wrong value in "{scenario}".'
  seen: "`{call}` returned `{returned}`."
  wanted: It must {outcome}.
  hint: Follow that call line by line. Where does it first do something that you did not mean?
wrong-value:
  rule: functions
  message: '`{call}` gives the wrong value in "{scenario}".'
  seen: "`{call}` gave `{returned}`."
  wanted: It must {outcome}.
  hint: Follow the lines from the first one. What should each of them change, and what does it change?
not-raised:
  rule: functions
  message: '`{function}` does not raise an error in "{scenario}".'
  seen: "`{call}` {returned}."
  wanted: It must {outcome}.
  hint: What should be checked first? `raise` gives an error to the code that made the call.
wrong-error:
  rule: functions
  message: "`{function}` raises the wrong kind of error."
  seen: "`{call}` raised `{returned}`."
  wanted: It must {outcome}.
  hint: Is this case checked for before the line that fails?
changes-argument:
  rule: functions
  message: "`{function}` changes a value that it was given."
  seen: "`{call}` left `{wanted}` as `{returned}`."
  wanted: It must leave what it is given as it was.
  hint: A list or a dictionary is not copied when it is passed in. Which line changes it?
asks-too-often:
  rule: functions
  message: '`{function}` asks once too often in "{scenario}".'
  seen: "`{call}` asked again after {returned}."
  wanted: It must accept that answer.
  hint: Which answers should end the asking?
asks-too-seldom:
  rule: functions
  message: '`{function}` stops asking too soon in "{scenario}".'
  seen: "`{call}` {returned}."
  wanted: It must ask a question there.
  hint: What should bring it to an input() then?
wrong-print:
  rule: functions
  message: '`{function}` prints the wrong thing in "{scenario}".'
  seen: "`{call}` {returned}."
  wanted: What it prints must {wanted}.
  hint: Follow that call line by line. What does each print() show?
misspelt-print:
  rule: functions
  harm: slip
  message: Some text that `{function}` prints is not quite as in the handout.
  seen: "`{call}` printed `{returned}`."
  wanted: It must be `{wanted}`.
  hint: Compare the two character by character.
wrong-type:
  rule: functions
  harm: slip
  message: "`{function}` returns the right answer as the wrong kind of value."
  seen: "`{call}` returned `{returned}`."
  wanted: It must return `{wanted}` itself.
  hint: Text, numbers, and True or False are different kinds, even where they look alike.

ends-early:
  rule: questions
  message: Your program ends too soon in "{scenario}".
  seen: "{setting}It ended{when}."
  wanted: It must ask another question there.
  hint: What should bring the program back to an input() after that answer?
keeps-asking:
  rule: questions
  message: Your program does not end when it should in "{scenario}".
  seen: "{setting}It asked another question{when}."
  wanted: It must end there.
  hint: What should stop the asking, and does that happen this time?
wrong-prompt:
  rule: questions
  message: Your program asks the wrong question in "{scenario}".
  seen: "{setting}It asked with {shown}{when}."
  wanted: It must ask with `{wanted}`.
  hint: Should that question come next, and is it worded as in the handout?
not-said:
  rule: replies
  message: Your program does not say `{wanted}` when it should.
  seen: "{setting}It printed {shown}{when}."
  wanted: In "{scenario}", it must say `{wanted}` there.
  hint: Follow your program with the same input. What should make it say that?
said:
  rule: replies
  message: Your program says `{wanted}` when it should not.
  seen: "{setting}It printed {shown}{when}."
  wanted: In "{scenario}", it must not say `{wanted}` there.
  hint: Follow your program with the same input. What should keep it from saying that?
no-such-line:
  rule: replies
  message: A line is wrong or missing in "{scenario}".
  seen: "{setting}It printed {shown}{when}."
  wanted: It must print the line `{wanted}` there.
  hint: Follow your program with the same input. Where does it first do something that you did not mean?
wrong-last-line:
  rule: replies
  message: Your program's last line is wrong in "{scenario}".
  seen: "{setting}{closing}"
  wanted: The last line must be `{wanted}`.
  hint: Follow your program with the same input. Where does it first do something that you did not mean?
not-as-described:
  rule: replies
  message: Your program's reply is wrong in "{scenario}".
  seen: "{setting}It printed {shown}{when}."
  wanted: It must print {described} there.
  hint: Follow your program with the same input. Where does it first do something that you did not mean?
extra-line:
  rule: replies
  message: Your program prints a line too many in "{scenario}".
  seen: "{setting}It printed {shown}{when}."
  wanted: Only the handout's lines may be printed there.
  hint: Should that be printed this time?
wrong-exit:
  rule: questions
  message: Your program ends in the wrong way in "{scenario}".
  seen: It ended with the exit status {status}{when}.
  wanted: It must end with {wanted}.
  hint: The status is 0 unless sys.exit() is given something. A message gives 1, and a number gives that number.

no-file:
  rule: files
  message: Your program does not write `{file}` in "{scenario}".
  seen: "{found}"
  wanted: That file must be there when the program ends.
  hint: Does the program get to the line that opens the file for writing, and is the name the same?
unwanted-file:
  rule: files
  message: Your program leaves `{file}` behind in "{scenario}".
  seen: "{found}"
  wanted: There must be no such file when the program ends.
  hint: Opening a file for writing makes it, even if nothing is written.
wrong-file:
  rule: files
  message: '`{file}` holds the wrong thing in "{scenario}".'
  seen: "{found}"
  wanted: It must {wanted}.
  hint: Run your program, and open the file. Which lines wrote to it, and how was it opened?

must-not-use:
  rule: source
  message: Your program uses {thing}.
  seen: The grader read your code, and found it on {place}.
  wanted: This assignment must be done without it.
  hint: How could you do the same with what the handout allows?
must-use:
  rule: source
  message: Your program does not use {thing}.
  seen: The grader read your code, and did not find it.
  wanted: This assignment must be done with it.
  hint: Which part of the work does the handout ask you to do that way?

too-few-tests:
  rule: tests
  message: You have too few tests.
  seen: "{found}"
  wanted: There must be at least {wanted}.
  hint: pytest runs each function whose name starts with `test_`, in a file whose name starts with `test_`.
failing-test:
  rule: tests
  message: Your tests do not pass with {module}.
  seen: "{found}"
  wanted: Every test must pass with it.
  hint: Work out by hand what the handout asks for in that case. Is that what the test expects?
missed-bug:
  rule: tests
  message: Your tests miss a mistake in "{scenario}".
  seen: "{found}"
  wanted: At least one test must fail with it.
  hint: Which part of the handout do your tests not try yet?

out-of-range:
  rule: range
  message: Your secret number can be {number}.
  seen: The grader tried the ends of your random range, and one run had {number}.
  wanted: It must be a whole number from {low} to {high}.
  hint: Work out the smallest and the largest number that your program can pick.
never-picked:
  rule: range
  message: Your secret number can never be {number}.
  seen: The grader tried the whole of your random range, and no run had {number}.
  wanted: Any number from {low} to {high} must be possible, both ends included.
  hint: Work out the smallest and the largest number that your program can pick.
not-after-opening:
  rule: range
  message: After {opening}, your secret number is not picked from {low} to {high}.
  seen: It is picked at random in other runs, so the mistake is in how these answers are taken.
  wanted: After them, it must be able to be any whole number from {low} to {high}, and no other.
  hint: Does your program accept an answer that it should refuse, or refuse one that it should accept?
secret-not-set:
  rule: range
  message: Your secret number could not be made {secret}.
  seen: Your program never picked {secret}, so this could not be tried.
  wanted: Any number in the range must be possible.
  hint: Look at how the number is picked.
given-away:
  rule: secret
  message: Your program gives the secret number away.
  seen: "{setting}It printed {shown}{when}."
  wanted: The number must not be shown there.
  hint: Is a print left over from testing?

misspelt:
  rule: wording
  harm: slip
  message: Some text is not quite as in the handout.
  seen: Your program printed {shown}.
  wanted: It must be `{wanted}`.
  hint: Compare the two character by character.
not-last:
  rule: wording
  harm: slip
  message: Your program prints more after `{wanted}`.
  seen: Its last line was {shown}.
  wanted: The last line must be `{wanted}`.
  hint: Move that print above it, or take it out.
