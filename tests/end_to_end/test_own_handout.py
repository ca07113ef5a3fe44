"""`grader init --from`, and what a teacher and their students then do with the assignment."""

import re
import shutil
import zipfile

import pytest
from browser import chromium, page  # noqa: F401
from check_page import build, check, in_short, needs_runtime, open_page
from conftest import PROGRAMS, edited, graded, write_class
from own_handouts import (
    STARTER,
    check_right_and_wrong_programs,
    finished_starter,
    learn,
    solution,
    with_hands_sorted,
)

pytestmark = pytest.mark.slow

FORMAT = "letters"
SOLUTION = solution(FORMAT)
DRAWS_ON_17 = edited("total(dealer) < 17:", "total(dealer) <= 17:", source=SOLUTION)
ALWAYS_HITS = (PROGRAMS / "corpus/programs/blackjack_marisol_eckhardt.py").read_text(encoding="utf-8")


@pytest.fixture(scope="module")
def learnt(tmp_path_factory):
    return learn(FORMAT, tmp_path_factory.mktemp("learnt"))


@pytest.fixture
def course(learnt, tmp_path):
    return shutil.copytree(learnt[0], tmp_path / "course")


def test_it_says_what_it_learnt_and_that_the_solution_passes(learnt):
    said = " ".join(learnt[1].split())

    assert "`hit` to hit, `stay` to stand." in said
    assert "A hand is written QH 5C" in said
    assert "The dealer draws below 17" in said
    assert "On that bust, also: `BUST!`" in said
    assert "the solution gets 100 out of 100" in said


def test_right_programs_pass_and_each_bug_is_named(course):
    check_right_and_wrong_programs(FORMAT, course)


@pytest.mark.thorough
@pytest.mark.parametrize("name", [FORMAT, "tuples"])
def test_sorted_hands_are_right_though_they_hide_which_card_was_face_down(name, course, tmp_path_factory):
    if name != FORMAT:  # that one shows none of the dealer's cards until the end
        course, _ = learn(name, tmp_path_factory.mktemp(name))
    rising, falling = (with_hands_sorted(finished_starter(course), sign) for sign in (1, -1))
    wrong = edited("count(dealer) < STANDS_ON", "count(dealer) <= STANDS_ON", source=rising)
    programs = {"ada_abel": rising, "ben_baker": falling, "cy_cole": wrong}

    results = graded(write_class(course / "class", programs), cwd=course)

    said = [[finding["seen"] for finding in results[f"blackjack_{who}.py"]["findings"]] for who in programs]
    assert said == [[], [], ["Your dealer had 17 and took another card."]]


def test_no_line_of_the_solutions_play_is_in_the_course_or_a_bundle(grader, course):
    assert grader("bundle", "students", cwd=course).returncode == 0
    assert grader("bundle", "gradescope", cwd=course).returncode == 0
    contents = [path.read_bytes() for path in course.rglob("*") if path.is_file()]
    with zipfile.ZipFile(next(course.glob("*.zip"))) as bundle:
        contents += map(bundle.read, bundle.namelist())
    code = [line.strip().encode() for line in SOLUTION.splitlines() if "total(" in line]

    assert len(code) > 5 and any(b"hit or stay?" in content for content in contents)
    assert [line for line in code if any(line in content for content in contents)] == []


def test_a_student_is_shown_the_mistake_in_the_handouts_own_terms_and_can_replay_it(grader, course):
    write_class(course, {"ada_abel": DRAWS_ON_17})

    said = grader("check", cwd=course).stdout
    code = re.search(r"grader replay \S+ (\S+)", said)[1]
    replayed = grader("replay", "blackjack_ada_abel.py", code, input="stay\n", cwd=course).stdout

    assert "Your dealer takes a card on exactly 17." in said
    assert "while total(dealer) <= 17:" in said and "type: `stay`" in said
    assert re.search(r"Printed +(Hand for dealer: .*)", said)[1] in replayed


def test_the_reference_plays_in_the_handouts_words(grader, course):
    said = grader("play", "--deal", "10h-4c-5s/10d-8d", input="stand\nhit\nstay\n", cwd=course).stdout

    assert said.count("The only answers are 'hit' and 'stay'.") == 1
    assert said.splitlines()[-3:] == ["Hand for player: 10H 4C 5S", "total: 19", "You win!"]


def test_the_untouched_starter_is_known_as_that(grader, course):
    assert "starter" in grader("check", STARTER, cwd=course).stdout.splitlines()[2]


def test_a_rule_that_the_format_cannot_show_is_said_to_be_off(grader, course):
    settings = course / "assignment" / "assignment.yaml"
    text = settings.read_text(encoding="utf-8")
    settings.write_text(re.sub(r" +(- \"total:|count:|aces: \d).*\n", "", text), encoding="utf-8")
    write_class(
        course / "class", {"ada_abel": edited('    print(f" total: {total(hand)}")\n', "", source=SOLUTION)}
    )

    (result,) = graded("class", cwd=course).values()

    assert "The rule `count` is off, as the status shows no count." in grader("scenarios", cwd=course).stdout
    assert result["score"] == result["max_score"]
    assert {"count", "aces"}.isdisjoint(rule["rule"] for rule in result["rules"])


@pytest.mark.parametrize(
    ("source", "reason", "shown"),
    [
        (edited('"Q": 10', '"Q": 12', source=SOLUTION), "A count goes wrong when the hand has a Q", "> |"),
        (
            edited("deck.pop())\n        show", "deck.pop)\n        show", source=SOLUTION),
            "TypeError",
            "stay? hit",
        ),
        (
            edited("total(dealer) > 21 or ", "", source=SOLUTION),
            "your program said `Dealer wins.`",
            "> | Dealer wins.",
        ),
        (ALWAYS_HITS, "still asks for a move after the player has stood", "'stand'? stand"),
        ("LIMIT = 21  # Blackjack\nprint('Not yet')\n", "prints the same every time", "| Not yet"),
    ],
    ids=["inconsistent", "crashes", "wrong result", "always hits", "no game"],
)
def test_a_solution_that_cannot_be_learnt_is_shown_and_nothing_is_written(
    grader, tmp_path, source, reason, shown
):
    (tmp_path / "solution.py").write_text(source, encoding="utf-8")

    run = grader("init", "course", "--from", "solution.py")

    assert run.returncode == 2
    assert reason in run.stdout + run.stderr and shown in run.stdout
    assert [path.name for path in tmp_path.iterdir()] == ["solution.py"]


@pytest.mark.thorough
def test_a_line_that_is_left_out_when_the_dealer_busts_is_learnt(grader, tmp_path):
    shorter = '    if total(dealer) <= 21:\n        show("player", player)\n    print(result)'
    source = edited('    show("player", player)\n    print(result)', shorter, source=SOLUTION)
    (tmp_path / "solution.py").write_text(source, encoding="utf-8")

    run = grader("init", "course", "--from", "solution.py", "--exact-wording")

    assert run.returncode == 0
    assert "dealer_bust:\n    -" in (tmp_path / "course/assignment/assignment.yaml").read_text(
        encoding="utf-8"
    )


@pytest.mark.thorough
def test_a_dealer_whose_newest_card_is_shown_first_is_understood(grader):
    run = grader("init", "course", "--from", PROGRAMS / "corpus/programs/blackjack_wendell_okafari.py")

    assert run.returncode == 0 and "The dealer draws below 17" in run.stdout


@needs_runtime
@pytest.mark.thorough
def test_the_browser_agrees_with_the_command(chromium, course):  # noqa: F811
    write_class(course / "class", {"ada_abel": DRAWS_ON_17})
    (result,) = graded("class", cwd=course, lines=True).values()

    tab = open_page(chromium, build(course))

    assert check(tab, DRAWS_ON_17, "blackjack_ada_abel.py") == in_short(result)
    assert result["score"] < 100 and "Push." in tab.content()
