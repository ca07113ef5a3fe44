"""Games that share a process must come out as they do in fresh ones."""

import sys
from pathlib import Path

import pytest
from conftest import PLAIN, edited
from model_programs import typing

from grader._batch.job import grade, new_job
from grader._investigate.investigation import investigate
from grader._model.running import Limits, Program, Setup
from grader._model.submission import Submission
from grader._runner.choose import find_host, open_drivers

pytestmark = pytest.mark.slow

# Each shows a wrong count once it has played some games, which no fresh process has.
MISCOUNTS = edited("str(player_count)", "str(player_count + (games > AFTER))")
KEEPS_STATE = {
    "a module": "games = random.games = getattr(random, 'games', 0) + 1",
    "a file": "open('games', 'a').write('x')\ngames = len(open('games').read())",
    "builtins": "import builtins\ngames = builtins.games = getattr(builtins, 'games', 0) + 1",
    "a thread": (
        "import threading, time\nthreading.Thread(target=time.sleep, args=[99], daemon=True).start()\n"
        "games = threading.active_count() - 1"
    ),
    "the environment": "import os\nos.environ['N'] = os.getenv('N', '') + 'x'\ngames = len(os.environ['N'])",
    "a class of a module": "games = random.Random.games = getattr(random.Random, 'games', 0) + 1",
}
SWALLOWS = """
while True:
    try:
        while True:
            try:
                {}
            except:
                continue
    except BaseException:
        pass
    finally:
        print("still here")
"""


def submission(source):
    return Submission("blackjack_ada.py", "blackjack_ada.py", "Ada", "# Ada Lovelace\n" + source)


def keeping_state(place, after):
    return edited(
        "import random", f"import random\n{KEEPS_STATE[place]}", "AFTER", str(after), source=MISCOUNTS
    )


def with_and_without_reuse(source, assignment):
    jobs = (new_job(assignment, no_reuse=off) for off in (False, True))
    return [grade(submission(source), job) for job in jobs]


def opened(source, limits=Limits()):  # noqa: B008 (it is frozen)
    return open_drivers(Program("program.py", source), limits, find_host())


@pytest.mark.parametrize("place", KEEPS_STATE)
def test_state_that_a_program_keeps_costs_it_nothing(place):
    shared, fresh = with_and_without_reuse(keeping_state(place, after=1), "milestone-1")

    assert shared == fresh
    assert shared.score == 100


def test_state_that_shows_only_after_the_last_sample_costs_nothing():
    result = grade(submission(keeping_state("a class of a module", after=250)), new_job())

    assert result.games > 260
    assert (result.score, result.findings) == (100, ())


def test_state_cannot_hide_a_mistake():
    source = keeping_state("a class of a module", after=1).replace("games > 1", "games == 1")
    shared, fresh = with_and_without_reuse(source, "milestone-1")

    assert shared == fresh
    assert [finding.rule for finding in shared.findings] == ["count"]


@pytest.mark.parametrize(
    "source",
    [
        "import random\nrandom.Random.games = 1",
        "import random\nrandom.shuffle.__func__.games = 1",
        "import random\nrandom._os.path.games = 1",
        "import random\nsetattr(getattr(random, '_o' + 's'), 'games', 1)",
        "import logging\nlogging.getLogger().setLevel(5)",
        "import json\njson.decoder.BACKSLASH['q'] = 'games'",
        "import sys\nsys.setrecursionlimit(555)",
        "input.games = 1",
    ],
)
def test_state_is_noticed_in_the_game_that_leaves_it_however_deep_it_lies(source):
    with opened(source) as (_, shared):
        assert shared.play(Setup(), typing([]))[1].kind == "killed"


def test_ordinary_use_of_modules_leaves_no_state():
    source = """
import collections, dataclasses, enum, os, random, re, sys, time, typing
Suit = enum.Enum("Suit", "clubs hearts")
@dataclasses.dataclass
class Hand:
    cards: typing.List[int]
print(Hand(random.sample(range(9), 2)), collections.Counter("aa"), re.match("h|s", "hit"), time.time())
os.system("clear")
print(hasattr(sys.stdout, "games"))
sys.stdout.games = 1
"""
    with opened(source) as (_, shared):
        games = [shared.play(Setup(), typing([])) for _ in range(2)]

    assert [(tail.strip()[-5:], ending.kind) for tail, ending in games] == [("False", "exited")] * 2


def test_a_program_that_swallows_every_exception_gets_the_same_result():
    source = edited("deck)\n\nwhile True:", "deck)\n" + SWALLOWS.format("input('Move? ')") + "while True:")
    shared, fresh = with_and_without_reuse(source, "milestone-1")

    assert shared == fresh
    assert shared.score == 100


@pytest.mark.parametrize(
    ("statement", "kind"),
    [
        ("input()", "stopped"),
        ("spins = 1", "cpu"),
        ("print('x' * 9999)", "output"),
        ("os._exit(0)", "exited"),
    ],
)
def test_no_except_keeps_a_game_going_or_costs_the_process(statement, kind):
    with opened("import os\nprint(os.getpid())" + SWALLOWS.format(statement)) as (_, shared):
        outputs = []
        for _ in range(3):
            tail, ending = shared.play(Setup(), lambda text, _: outputs.append(text))
            outputs.append(tail)
            assert ending.kind == kind

    assert len({text.split()[0] for text in outputs if text}) == 1
    assert "still here" not in "".join(outputs)


@pytest.mark.parametrize(
    "source",
    [
        "input()\nexit()",
        "import sys\nprint(sys.stdin.read(1))",
        "import io, sys\nsys.stdout = io.TextIOWrapper(sys.stdout.buffer, 'utf-8')\nprint(input())",
        "import atexit\natexit.register(print, 'bye')\ninput()",
        "import random\nrandom.seed(5)\nprint(random.random(), input())",
        "import time\ntime.sleep(60)\nprint(time.time(), 'seen' in globals())\nseen = 1",
        "class Card:\n    def __del__(self):\n        while True: print('gone')\ncard = Card()",
        "import sys\nsys.stdout.shell.write('red')\nsys.stdout.close()",
        "import msvcrt\nprint(msvcrt.kbhit())",
        "def deal():\n    return [][0]\ndeal()",
    ],
)
def test_each_game_starts_as_the_first_did(source):
    def played(driver):
        tail, ending = driver.play(Setup(seed=3), typing(["hit me"]))
        return tail, ending.kind, ending.frames, ending.seeds

    with opened(source) as (fresh, shared):
        assert [played(shared) for _ in range(3)] == [played(fresh)] * 3


def test_a_game_that_is_stuck_where_no_step_is_counted_is_killed():
    with opened("if input():\n    sum(range(10**12))", Limits(cpu_seconds=0.3)) as (_, shared):
        assert shared.play(Setup(), typing(["hang"]))[1].kind == "wall"
        assert shared.play(Setup(), typing([""]))[1].kind == "exited"


@pytest.mark.skipif(sys.platform != "linux", reason="counts threads in /proc")
def test_the_shared_process_has_no_thread_or_child_of_its_own():
    def look(text, _):
        seen.append([(task / "children").read_text() for task in Path("/proc", text, "task").iterdir()])

    seen = []
    with opened("import os\ninput(os.getpid())") as (_, shared):
        shared.play(Setup(), look)
        shared.play(Setup(), look)
    assert seen == [[""], [""]]


class Recorder:
    def __init__(self, driver):
        self.driver, self.orders = driver, []

    def play(self, setup, answer):
        self.orders.append(setup.order)
        return self.driver.play(setup, answer)


@pytest.mark.parametrize("source", [PLAIN, edited('"It\'s a tie!"', '"You won!"')], ids=["right", "faulty"])
def test_scenarios_are_played_afresh_and_a_hidden_one_nowhere_else(tmp_path, source):
    deal = "deal: {player: [10, 9], dealer: [10, 9]}, moves: [stand]"
    (tmp_path / "assignment.yaml").write_text("extends: classic")
    (tmp_path / "secret.yaml").write_text(f"{{name: Secret, {deal}, hidden: true}}")
    job, ada = new_job(str(tmp_path)), submission(source)

    with open_drivers(Program(ada.name, ada.source), job.assignment.limits, job.host) as drivers:
        fresh, shared = map(Recorder, drivers)
        evidence = investigate(ada, job.assignment, fresh, 0, shared)

    scenarios = {name: each.game.setup.order for name, each in evidence.exploration.scenarios.items()}
    assert scenarios["Secret"] not in shared.orders
    assert {*scenarios.values(), *(each.game.setup.order for each in evidence.mistakes)} <= {*fresh.orders}
    assert len(fresh.orders) < len(shared.orders) / 5


def test_what_a_secret_game_writes_cannot_be_read_from_the_shared_process():
    source = (
        "import os\nif path := input():\n    print(open(path).read())\nopen('cards', 'w').write('aces')\n"
    )
    with opened(source + "input(os.path.abspath('cards'))") as (fresh, shared):

        def during_the_secret_game(text, _):
            if text:
                seen.append(shared.play(Setup(), typing([text])))
            return ""

        seen = []
        fresh.play(Setup(secret=True), during_the_secret_game)

    assert [(tail, ending.error) for tail, ending in seen] == [("", "PermissionError")]
