import re

from grader.checks import check, expect

# No story has these words already, and none of them changes when it gains an ending.
WORDS = [
    start + end for end in ("orb", "imp", "unk", "ast", "eld") for start in ("z", "bl", "sn", "gr", "fl", "v")
]
FEWEST = 5
# "Press Enter to start" wants no answer, but "Type a noun and press Enter" does.
PAUSE = re.compile(r"(^|[.!?(\[]) *\W*(please )?(press|hit) \W?(enter|return|any key)", re.IGNORECASE)


def answer_for(number, tries, numbers_first):
    """A new answer for each question. One that is asked again may want another kind of answer."""
    word, figure = WORDS[number % len(WORDS)] + "o" * (number // len(WORDS)), str(23 + number)
    likeliest = [figure, word] if numbers_first else [word, figure]
    kinds = [*likeliest, "2", word + "ing", word + "ly", word + "s", "yes", "y"]
    return kinds[tries % len(kinds)]


def answered(start, is_over=lambda run, answers: False):
    """A run with its questions answered, and the answers. If a word crashes it, numbers are tried."""
    for numbers_first in (False, True):
        run, answers, tries, last_question = start(), [], 0, None
        while not run.raised and run.asks and not is_over(run, answers):
            question = run.prompt.replace(answers[-1], "") if answers else run.prompt
            tries = tries + 1 if question == last_question else 0
            is_a_pause = PAUSE.search(question) and not tries
            answers.append("" if is_a_pause else answer_for(len(answers), tries, numbers_first))
            last_question = question
            run.type(answers[-1])
        if not run.raised:
            return run, answers
    run = start()
    run.type(*answers)  # this time, the crash counts
    return run, answers


def was_refused(program, answers, place):
    """Whether the function gets to its end just as well without this answer."""
    call = program.call("mad_lib")
    for answer in answers[:place] + answers[place + 1 :]:
        if call.raised or not call.asks:
            return False
        call.type(answer)
    return not call.raised and not call.asks


def found_in(text, answers):
    return [answer for answer in answers if answer and answer in text.lower()]


@check(points=20, name="mad_lib asks five or more questions", hint="Are the questions inside mad_lib()?")
def enough_questions(program):
    call, answers = answered(lambda: program.call("mad_lib"))
    taken = found_in(f"{call.returned} {call.text}", answers)
    for place, answer in enumerate(answers):
        if answer and answer not in taken and not was_refused(program, answers, place):
            taken.append(answer)
    call.expect_ends()
    expect(len(taken) >= FEWEST, seen=f"It asked {len(taken)}.", wanted="It must ask five or more.")


@check(
    points=46,
    name="mad_lib returns a story with every answer in it",
    hint="Which variable holds that answer? Is it in the story, and does it still hold it by then?",
)
def every_answer_is_used(program):
    call, answers = answered(lambda: program.call("mad_lib"))
    story, refused = call.returned_as(str), None
    expect(answers, seen="It asked nothing, so its story has no answers in it.")
    for place, answer in enumerate(answers):
        is_a_choice = refused == place - 1 and answer in ("2", "yes", "y")  # such as which story to tell
        if answer in story.lower() or is_a_choice:
            continue
        if was_refused(program, answers, place):
            refused = place
        else:
            call.expect_ends()
            expect(False, seen=f"The answer `{answer}` is not in the story.", wanted="Every answer must be.")


@check(points=18, hint="Does the program call mad_lib(), and print what it returns?")
def the_program_prints_the_story(program):
    run, answers = answered(program.run, is_over=lambda run, answers: len(found_in(run.text, answers)) > 2)
    if not answers:
        run.expect_asks()
    shown = found_in(run.text, answers)
    expect(len(shown) >= min(2, len(answers)), seen="It printed no story.", wanted="It must print the story.")
