"""The panel, the spectrum, the mender and grading past a typo, on a tiny program.

They need traces and edited copies, so the real runner plays it.
"""

from contextlib import ExitStack
from dataclasses import replace
from functools import partial

import pytest
from model_programs import edit

from grader._dialogue.faults import SecretNeverPicked
from grader._exercises import load_assignment
from grader._investigate.budget import BudgetedRunner
from grader._investigate.edits.chains import Chain
from grader._investigate.edits.copies import Candidate, Copy, Hunk
from grader._investigate.edits.outline import Outline
from grader._investigate.investigation import investigate
from grader._investigate.mending.aims import Aim
from grader._investigate.mending.benches import CopyRunner, TrialBench
from grader._investigate.mending.keeping import keeps_the_work
from grader._investigate.mending.mender import Mend, Mender
from grader._investigate.mending.panel import STEPS, Panel
from grader._investigate.mending.pivots import find_pivots, sole_pivot
from grader._investigate.mending.pointing import location_of
from grader._investigate.mending.spectrum import Spectrum, placeholder
from grader._investigate.mending.stage import Stage
from grader._investigate.sharing import Sharing
from grader._investigate.typos.grading_past import examine
from grader._model.evidence import Exploration, ProgramFault
from grader._model.running import Limits, Program, Setup
from grader._model.submission import Submission
from grader._runner.choose import find_host, open_drivers
from grader._source import Source, SourceFile, files_in

PRICES = """\
def price(age):
    if age < 12:
        return 5
    if age >= 65:
        return 6
    return 9
"""
ASKING = """\
age = int(input("Age: "))
print("It costs", price(age))
"""
RIGHT = PRICES + ASKING
SCENARIOS = """\
name: Children
examples: [{age: 3}, {age: 11}]
steps: [{type: <age>, says: costs 5}]
---
name: Adults
examples: [{age: 12}, {age: 30}, {age: 64}]
steps: [{type: <age>, says: costs 9}]
---
name: The old
examples: [{age: 65}, {age: 66}, {age: 90}]
steps: [{type: <age>, says: costs 6}]
"""


@pytest.fixture(scope="module")
def assignment(tmp_path_factory):
    folder = tmp_path_factory.mktemp("tickets")
    settings = "kind: dialogue\ntitle: Tickets\nfile_name: tickets_<name>.py\n"
    (folder / "assignment.yaml").write_text(settings, encoding="utf-8")
    (folder / "scenarios.yaml").write_text(SCENARIOS, encoding="utf-8")
    return load_assignment(str(folder))


def hand_in(source, prices=None):
    helpers = (SourceFile("prices.py", prices),) if prices else ()
    main = "from prices import price\n" + source if prices else source
    return Submission("tickets_ada.py", "tickets_ada.py", "Ada", main, helpers=helpers)


def runners(source):
    return open_drivers(Program("tickets_ada.py", source), Limits(), find_host())


@pytest.fixture(scope="module")
def panel_for(assignment):
    """The panel for a program's first mistake."""
    with ExitStack() as stack:

        def panel(source):
            runner, submission = Sharing(*stack.enter_context(runners(source))), hand_in(source)
            inquiry = assignment.exercise.open_inquiry(BudgetedRunner(runner, Limits()), submission, 0)
            stage = Stage(Copy.of(source), inquiry, inquiry.explore(assignment.scenarios))
            fault = next(each.fault for game in stage.games for each in game.verdict.sightings)
            bench = TrialBench(runner, Limits(), stage.copy, STEPS[0])
            return Panel(stage, bench, Aim(fault, assignment.exercise.kinds), None)

        yield panel


DEAR_FOR_THE_OLD = edit(RIGHT, "return 6", "return 7")


@pytest.fixture(scope="module")
def panel(panel_for):
    return panel_for(DEAR_FOR_THE_OLD)


def ages(games):
    return sorted(int(game.answers[0]) for game in games)


def test_the_panel_holds_games_that_show_the_mistake_and_games_that_do_not(panel):
    assert ages(panel.failing) == [65, 66, 90]
    assert ages(panel.passing) == [3, 11, 12, 30, 64]


@pytest.mark.parametrize(
    ("changes", "wrong"),
    [
        (("return 7", "return 8"), [65, 66, 90]),
        (("return 7", "return 6", ">= 65", "> 65"), [65]),
        (("return 7", "return 6", "return 9", "return 6"), [12, 30, 64]),
        (("return 7", "return 6", "return 5", "return 5 / 0"), [3, 11]),
        (("return 7", "while age:\n            age += 1"), [65, 66, 90]),
    ],
    ids=["no help", "helps in some games", "wrong elsewhere", "crashes elsewhere", "hangs"],
)
def test_the_panel_refuses_an_edit_that_is_no_mend(panel, changes, wrong):
    copy = Copy.of(edit(DEAR_FOR_THE_OLD, *changes))

    assert not panel.passes(copy)
    assert ages(panel.wrong_on(copy)) == wrong


def test_the_panel_passes_the_mend(panel):
    assert panel.passes(Copy.of(RIGHT))


def test_the_line_that_runs_only_in_failing_games_is_the_likeliest(panel):
    copy = Copy.of(DEAR_FOR_THE_OLD)
    spectrum = Spectrum(panel, copy, clues=())

    assert spectrum.doubt(5) < spectrum.doubt(4) < spectrum.doubt(2) < spectrum.doubt(3)
    assert {3, 6}.isdisjoint(spectrum.doubts(Outline(copy), copy, panel.failing[0]))


def test_a_test_is_as_likely_as_the_branch_that_it_chose(panel):
    copy = Copy.of(DEAR_FOR_THE_OLD)

    doubts = Spectrum(panel, copy, clues=()).doubts(Outline(copy), copy, panel.failing[0])

    assert doubts[4] == doubts[5] < doubts[2]


@pytest.mark.parametrize(
    ("changes", "found", "line"),
    [
        ((">= 65", "== 0"), [(4, True)], 4),
        (("< 12", "< 99"), [(2, False)], 2),
        (
            ("age >= 65", "is_old(age)", "def price", "def is_old(n): return n > 99\ndef price"),
            [(1, True), (5, True)],
            1,
        ),
        (("age >= 65", "is_old(age)", "def price", "def is_old(n): pass\ndef price"), [(5, True)], None),
        (("return 6", "return 7"), [], None),
    ],
    ids=[
        "never true",
        "always true",
        "in a function that it calls",
        "only passes on an answer",
        "no test is to blame",
    ],
)
def test_the_test_that_decides_a_mistake_is_found_by_forcing_it(panel_for, changes, found, line):
    copy = Copy.of(edit(RIGHT, *changes))
    panel, outline = panel_for(copy.text), Outline(copy)

    pivots = list(find_pivots(outline, copy, panel, dict.fromkeys(range(1, 8), 0)))

    assert sorted((each.test.lineno, each.value) for each in pivots) == found
    assert getattr(sole_pivot(pivots, outline, panel), "lineno", None) == line


def test_a_pass_is_a_placeholder_unless_it_is_a_branch_that_right_games_take(panel_for):
    source = edit(
        RIGHT, "return 6", "pass", "    if age < 12:", "    if age > 0:\n        pass\n    if age < 12:"
    )

    spectrum = Spectrum(panel_for(source), Copy.of(source), clues=())

    assert placeholder(Source(source), spectrum) == 7


def test_a_pass_beside_other_statements_is_no_placeholder(panel_for):
    source = edit(RIGHT, "return 6", "pass\n        return 7")

    assert placeholder(Source(source), Spectrum(panel_for(source), Copy.of(source), clues=())) is None


def test_a_crash_in_a_copy_is_told_by_the_students_line_numbers():
    source = "a = 1\nb = 2\nprint(c)"
    copy = Copy(("print(c)",), origins=(3,))

    with runners(source) as (fresh, _):
        _, ending = CopyRunner(fresh, Limits(), copy, STEPS[0]).play(Setup(trace=True), lambda *_: None)

    assert (ending.error, ending.line, ending.trace) == ("NameError", 3, ((3,),))


def test_the_mender_moves_on_to_the_copy_with_the_proved_edit(assignment):
    submission, quick = hand_in(DEAR_FOR_THE_OLD), replace(assignment, find_lines=False)
    inquire = partial(assignment.exercise.open_inquiry, submission=submission, seed=0)
    with runners(DEAR_FOR_THE_OLD) as (fresh, shared):
        [mistake] = investigate(submission, quick, fresh, 0, shared).mistakes
        inquiry = inquire(BudgetedRunner(shared, Limits()))
        stage = Stage(Copy.of(DEAR_FOR_THE_OLD), inquiry, inquiry.explore(assignment.scenarios))
        mender = Mender(stage, shared, assignment, inquire)

        mends = mender.mend(mistake, others=())

    location = location_of(mends[0], mends, Source(DEAR_FOR_THE_OLD))
    assert (location.line, location.columns, location.edit.summary) == (5, (15, 16), "7 to 6")
    assert (mender.stage.copy.text, mender.stage.instances) == (RIGHT, set())


def test_an_edit_that_takes_back_an_earlier_one_does_not_give_the_line():
    def rewriting(line, text):
        return Candidate(1, "", (Hunk(line, line, [(line, text)]),), line, (0, 1))

    earlier = Chain.at(Copy.of("a = 1\nb = 2")).then(rewriting(1, "a = 7")).copy
    chain = Chain.at(earlier).then(rewriting(1, "a = 1")).then(rewriting(2, "b = 3"))
    mend = Mend(earlier, chain.copy, chain.links, ())

    assert location_of(mend, [mend], Source("a = 1\nb = 2")).line == 2


def mended(submission, assignment):
    """For each mistake: its place, and the lines that its edit writes."""
    with runners(submission.code) as (fresh, shared):
        evidence = investigate(submission, assignment, fresh, 0, shared)
    place, found = Source(submission.code).place, {}
    for location in (mistake.location for mistake in evidence.mistakes):
        found[place(location.line)] = [line.text.strip() for line in location.edit.lines if line.sign == "+"]
    return found


def test_two_bugs_get_an_edit_each(assignment):
    source = edit(RIGHT, "return 5", "return 5 + None", ">= 65", "> 65")

    assert mended(hand_in(source), assignment) == {("", 3): ["return 5"], ("", 4): ["if age >= 65:"]}


@pytest.mark.slow
def test_with_no_edit_that_works_the_test_that_decides_it_is_named(assignment):
    source = edit(RIGHT, "age >= 65", "str(age) == 'old'")

    with runners(source) as (fresh, shared):
        [mistake] = investigate(hand_in(source), assignment, fresh, 0, shared).mistakes

    assert (mistake.location.line, mistake.location.edit) == (4, None)


def test_a_bug_in_a_helper_is_mended_in_that_file(assignment):
    submission = hand_in(ASKING, edit(PRICES, "< 12", "<= 12"))

    assert mended(submission, assignment) == {("prices.py", 2): ["if age < 12:"]}


@pytest.fixture
def examined(assignment):
    return partial(examine, assignment=replace(assignment, find_lines=False), open_runners=runners, seed=0)


def test_typos_in_two_files_are_mended_and_the_rest_is_graded_on_the_copy(examined):
    submission = hand_in(
        edit(ASKING, "print", "pirnt"), edit(PRICES, "< 12:", "< 12", "return 6", "return 7")
    )

    evidence = examined(submission)

    main, prices = files_in(evidence.typos.mended)
    assert main.source.endswith(ASKING) and prices.source == edit(PRICES, "return 6", "return 7")
    assert evidence.typos.mistakes[0].location.hint == "In prices.py, line 2 needs a colon at its end."
    assert [cause.rule for cause in evidence.causes] == ["replies"]


def test_a_block_with_no_body_is_named_and_not_mended(examined):
    evidence = examined(hand_in(ASKING, "def price(age):\n    while True:\n\n\nprint(price(1))\n"))

    assert evidence.typos is None
    assert evidence.mistakes[0].location.hint.startswith("The `while` on line 2 of prices.py has no body.")


def test_a_name_is_not_mended_if_its_line_still_crashes(examined):
    evidence = examined(hand_in("def prices(a, b):\n    return 0\nprint(price(int(input())))\n"))

    assert evidence.typos is None


def test_of_two_ways_to_mend_a_typo_the_one_that_works_is_taken(examined):
    evidence = examined(hand_in(edit(RIGHT, '"It costs", ', '"It costs" ')))

    assert (evidence.typos.mended, evidence.causes) == (RIGHT, ())


def test_a_name_in_doubt_is_not_mended_if_the_program_is_then_still_wrong(examined):
    source = edit(DEAR_FOR_THE_OLD, "age = int", "age1 = int", "price(age))", "price(age2))")

    evidence = examined(hand_in(source))

    assert evidence.typos is None
    assert [cause.kind for cause in evidence.causes] == ["crash"]


@pytest.mark.parametrize(
    ("body", "is_kept"),
    [
        (PRICES.replace("return 6", "return 7 - 1"), True),
        (PRICES.replace(":\n", ":\n    return 5 if age < 12 else 6 if age > 64 else 9\n", 1), False),
        ("def price(age):\n    return 5 if age < 12 else 6 if age > 64 else 9\n", False),
    ],
    ids=["edited", "never reached", "replaced"],
)
def test_an_edit_that_throws_the_students_work_away_is_no_mend(panel, body, is_kept):
    before = Copy.of(DEAR_FOR_THE_OLD)
    after = before.changed([Hunk(1, 6, [(min(n, 6), text) for n, text in enumerate(body.splitlines(), 1)])])

    assert panel.passes(after)
    assert keeps_the_work(before, after, panel) == is_kept


def test_an_edit_may_not_change_a_fault_of_the_whole_program_without_ending_it():
    def stage(*faults):
        return Stage(Copy.of(""), None, Exploration(faults=tuple(map(ProgramFault, faults))))

    never_100, never_99 = (SecretNeverPicked(1, 100, number) for number in ("100", "99"))

    assert stage(never_100).is_no_worse_than(stage(never_100), set())
    assert stage().is_no_worse_than(stage(never_100), set())
    assert not stage(never_99).is_no_worse_than(stage(never_100), set())
