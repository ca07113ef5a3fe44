"""The session layer on real processes. Each driver must give the same transcripts."""

import os
from contextlib import ExitStack
from dataclasses import replace
from itertools import islice

import pytest
from conftest import PLAIN

from grader._batch.job import grade, new_job
from grader._investigate.budget import BudgetedRunner
from grader._model.running import Cue, Limits, Pile, Program, Setup, Tape
from grader._model.submission import Submission
from grader._runner.choose import find_host, open_drivers
from grader._session.answers import on_offer, to_go_on, to_leave
from grader._session.probing import Probe
from grader._session.tape import along, at_share, in_order
from grader._source import Source

# One program, so that each driver starts once. The first line typed chooses the part to run.
PROGRAM = r"""
import heapq, random

def chat():
    print("\033[1mHello\033[0m")
    input("Press Enter")
    print("What is your name?")
    name = input("> ")
    input("Press Enter")
    print("Bye,  ", name)

def menu():
    while (choice := input("1) Play 2) Quit: ")) != "2":
        print("Played")

def gate():
    while input("Password? ") != "sesame":
        print("No")
    int(input("Stake: "))
    print("In")

def nags():
    while True:
        input("Again")

def hangs():
    if input("Well? ") == "b":
        while True:
            print("Round and round")

def draws():
    global secret
    secret = random.randint(1, 100)
    cards = list("abcde")
    random.shuffle(cards)
    print(secret, cards[-1], random.random(), random.choices("wxyz")[0])

def take(how):
    left = set("abcd")
    for _ in range(4):
        left.remove(item := how(list(left)))
        print(item, end="")

def until_new(left):
    while (item := random.choice("abcd")) not in left:
        pass
    return item

def shuffled(items):
    random.shuffle(items)
    return items

def heap():
    keyed = [(random.random(), item) for item in "abcd"]
    print(*(item for _, item in heapq.nsmallest(4, keyed)), sep="", end="")

def suits():
    left = {"x": [1, 2], "y": [1, 2]}
    for _ in range(4):
        suit = random.choice([suit for suit in left if left[suit]])
        print(suit, left[suit].pop(random.randrange(len(left[suit]))), sep="", end="")

def retries():
    first = second = random.randint(1, 6)
    while second == first:
        second = random.randint(1, 6)
    print(first, second)

eval(input())
"""
SOURCE = Source(PROGRAM)
LIMITS = Limits(cpu_seconds=1, output_kb=4)
needs_fork = pytest.mark.skipif(not hasattr(os, "fork"), reason="needs the fork driver")
DRIVERS = [
    pytest.param("fork", marks=needs_fork),
    pytest.param("shared", marks=needs_fork),
    pytest.param("portable", marks=pytest.mark.slow),
]


class Counting(BudgetedRunner):
    runs = 0

    def play(self, setup, answer):
        self.runs += 1
        return super().play(setup, answer)


@pytest.fixture(scope="module", params=DRIVERS)
def driver(request):
    host = find_host(driver="portable" if request.param == "portable" else "fork")
    with ExitStack() as stack:
        fresh, shared = stack.enter_context(open_drivers(Program("program.py", PROGRAM), LIMITS, host))
        yield shared if request.param == "shared" else fresh


@pytest.fixture
def start(driver):
    """A probe at the beginning of one part of the program."""
    return lambda part, setup=None, **more: Probe(Counting(driver, LIMITS), setup or Setup(), (part,), **more)


def printed(probe):
    return "\n".join(probe.transcript.last.printed)


def test_a_transcript_has_what_a_person_would_see_and_what_was_typed(start):
    run = start("chat()").then("", "Ada", "").transcript

    assert [(line.text, line.typed) for line in run.shown_lines()[1:]] == [
        ("Hello", None),
        ("Press Enter", ""),
        ("What is your name?", None),
        ("> ", "Ada"),
        ("Press Enter", ""),
        ("Bye,   Ada", None),
    ]
    assert (run.answers, run.ending.kind) == (("chat()", "", "Ada", ""), "exited")
    assert run.wording(run.conversation[1]) == run.turns[1].prompt == "What is your name?"


def test_a_run_stops_at_the_first_question_with_no_line_left(start):
    run = start("chat()").then("").transcript

    assert (run.ending.kind, run.last.typed, run.last.prompt) == ("stopped", "", "What is your name?")


def test_asides_are_answered_within_a_turn(start):
    first, _, last = start("chat()").then("", "Ada").transcript.conversation

    run = start("chat()", asides={first.site: ("",), last.site: ("",)}).then("Ada").transcript

    assert [(turn.typed, turn.texts) for turn in run.turns] == [
        (None, ["Hello", "What is your name?"]),
        ("Ada", ["Bye, Ada"]),
    ]
    assert first.site != last.site and run.are_alike(first, last)


def test_an_aside_may_have_another_answer_when_it_comes_back(start):
    menu = start("menu()").transcript.last.site

    run = start("menu()", asides={menu: ("1", "2")}).transcript

    assert (run.answers[1:], run.ending.kind) == (("1", "2"), "exited")


def test_an_aside_that_never_ends_becomes_a_question(start):
    site = start("nags()").transcript.last.site

    run = start("nags()", asides={site: ("",)}, patience=3).transcript

    assert (run.answers[1:], run.ending.kind) == (("", "", ""), "stopped")


def test_a_moment_is_played_once_however_often_it_is_asked_for(start):
    here = start("chat()")

    assert here.then("").transcript is here.then("").transcript
    assert here.bench.runs == 1


def test_the_answer_to_a_pause_does_not_matter_and_a_name_does(start):
    pause = start("chat()")

    assert not pause.tells_apart(["", "hit", "7"], printed)
    assert pause.then("").tells_apart(["Ada", "Bo"], lambda after: printed(after.then("")))


def test_a_way_past_several_questions_is_found_with_words_from_the_source(start):
    ways = start("gate()").explore(lambda lines: to_go_on(lines, SOURCE), depth=2)

    assert next(way.typed for way in ways if printed(way) == "In") == ("sesame", "1")


def test_a_question_that_is_asked_again_is_not_followed_up(start):
    ways = start("nags()").explore(lambda _: "ab", depth=5)

    assert [way.typed for way in islice(ways, 9)] == [("a",), ("b",)]


def test_the_way_out_of_a_menu_is_found(start):
    ways = start("menu()").explore(lambda lines: to_leave(lines, SOURCE))

    assert next(way.typed for way in ways if way.transcript.ending.kind == "exited") == ("2",)


def test_no_more_answers_are_tried_after_one_that_runs_away(start):
    ways = list(start("hangs()").explore(lambda _: "abc"))

    assert [way.transcript.ending.kind for way in ways] == ["exited", "output"]
    assert len(ways[-1].transcript.last.printed) == 60


def test_recording_changes_no_draw(start):
    recorded = start("draws()", Setup(5, record=True))
    secret, _, fraction, letter = printed(recorded).split()
    ending = recorded.transcript.ending

    assert printed(recorded) == printed(start("draws()", Setup(5)))
    assert [draw[:2] for draw in ending.draws] == [
        ("pick", 100),
        ("shuffle", 5),
        ("fraction", 0),
        ("pick", 4),
    ]
    assert [ending.draws[n].value for n in (0, 2, 3)] == [
        int(secret) - 1,
        float(fraction),
        "wxyz".index(letter),
    ]
    assert dict(ending.numbers)[".secret"] == int(secret)


def test_recorded_draws_replay_under_another_seed(start):
    recorded = start("draws()", Setup(5, record=True))
    kinds = {"shuffle": "last of a shuffle"}
    cues = [
        Cue(kinds.get(kind, kind), value, options)
        for kind, options, value in recorded.transcript.ending.draws
    ]
    cues = [
        cue._replace(value=int(cue.value), branch=n) if cue.options else cue for n, cue in enumerate(cues)
    ]

    assert printed(start("draws()", Setup(6))) != printed(recorded)
    assert printed(start("draws()", Setup(6, Tape(cues=tuple(cues))))) == printed(recorded)


def test_a_tape_changes_nothing_before_its_start(start):
    before = printed(start("draws()", Setup(5))).split()

    after = printed(start("draws()", Setup(5, Tape(2, (Cue("fraction", 0.25),))))).split()

    assert after[:3] == [*before[:2], "0.25"]


@pytest.mark.parametrize(("share", "wanted"), [(0, "1 a 0 w"), (0.5, "51 c 0.5 y"), (0.999, "100 e 0.999 z")])
def test_a_share_sets_any_kind_of_draw(start, share, wanted):
    assert printed(start("draws()", Setup(tape=at_share(share, 4)))) == wanted


@pytest.mark.parametrize(
    ("part", "way"),
    [
        ("take(random.choice)", "pick"),
        ("take(until_new)", "pick"),
        ("take(lambda left: random.sample(left, 1)[0])", "pick"),
        ("take(lambda left: random.choices(left, range(1, len(left) + 1))[0])", "pick"),
        ("take(lambda left: shuffled(left)[0])", "first of a shuffle"),
        ("take(lambda left: shuffled(left)[-1])", "last of a shuffle"),
        ("take(lambda left: sorted(left)[int(random.random() * len(left))])", "fraction"),
        ("heap()", "keys"),
    ],
)
def test_items_come_in_the_chosen_order_however_they_are_drawn(start, part, way):
    pile = Pile(0, tuple("abcd"), way=way, paths=tuple(((n, 4),) for n in range(4)))

    assert printed(start(part, in_order(pile, (2, 0, 3, 1), seed=0))) == "cadb"


def test_a_path_of_two_draws_allows_for_options_that_have_run_out(start):
    paths = [((suit, 2), (rank, 2)) for suit, rank in [(0, 1), (0, 0), (1, 1), (1, 0)]]

    assert printed(start("suits()", Setup(tape=along(paths, "pick", 0)))) == "x2x1y2y1"


def test_a_cue_that_does_not_fit_leaves_the_draw_to_chance(start):
    unfit = Tape(cues=(Cue("pick", 3, options=52),))

    assert printed(start("draws()", Setup(5, unfit))) == printed(start("draws()", Setup(5)))


@pytest.mark.parametrize(("lean", "first"), [("low", "1"), ("high", "6")])
def test_a_lean_lets_a_retry_end(start, lean, first):
    one, other = printed(start("retries()", Setup(tape=Tape(lean=lean)))).split()

    assert one == first != other


def test_a_tape_is_gone_by_the_next_run(start):
    before = printed(start("draws()", Setup(5)))

    assert printed(start("draws()", Setup(5, Tape(lean="high")))) != before
    assert printed(start("draws()", Setup(5))) == before


@pytest.mark.parametrize(
    ("lines", "first"),
    [
        (["Your name?", "> "], "Sam"),
        (["Ready (y/n)? "], "y"),
        (["Want to see the rules? "], "no"),
        (["Go"], ""),
    ],
)
def test_wording_puts_the_answers_in_order_and_rules_none_out(lines, first):
    answers = to_go_on(lines, Source(""))

    assert answers[0] == first
    assert {"", "yes", "y", "1", "no"} <= set(answers)


def test_the_choices_on_the_screen_come_before_those_in_the_source():
    offered = on_offer(["(T)wist or (S)tick? "], Source("if move == 'carta' or move == 7: pass"))

    assert offered[:7] == ["t", "s", "twist", "or", "stick", "carta", "7"]


@pytest.mark.slow
def test_a_flood_before_the_deal_is_not_taken_for_endless_questions():
    name = "blackjack_maren_tolliver.py"
    job = new_job("classic")
    job = replace(job, assignment=replace(job.assignment, find_lines=False))
    source = PLAIN.replace("import random", 'import random\nprint("$" * 3_000_000)')

    result = grade(Submission(name, name, "Maren Tolliver", source), job)

    assert [finding.kind for finding in result.findings] == ["output"]
