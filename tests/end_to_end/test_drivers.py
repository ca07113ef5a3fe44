"""Single games through the runner's own interface. Each driver must give the same output and ending."""

import os
import sys
from contextlib import ExitStack

import pytest
from conftest import PLAIN, edited, graded, rules_broken, write_class

from grader._errors import GraderError
from grader._model.running import Limits, Program, Setup
from grader._runner.choose import find_host, open_driver

pytestmark = pytest.mark.slow

CAN_FORK = hasattr(os, "fork")
needs_fork = pytest.mark.skipif(not CAN_FORK, reason="needs the fork driver")
SMALL = Limits(cpu_seconds=0.2, output_kb=4, prompts=5)
ASKS = "input('Move? ')\n"
# The hooks cover `os`, so this writes straight to the terminal.
RAW = "import posix\n"
DRAWS_ON_17 = edited("dealer_count < 17", "dealer_count <= 17")
SCENARIOS = """
{name: Hit and stand, deal: {player: [10, 4, 5], dealer: [10, 8]}, moves: [hit, stand]}
---
{name: The dealer on 17, deal: {player: [10, 8], dealer: [10, 7]}, moves: [stand]}
---
{name: Pizza, deal: {player: [10, 9], dealer: [10, 8]}, moves: [pizza, stand]}
"""


@pytest.fixture(params=[pytest.param("fork", marks=needs_fork), "portable"])
def driver_name(request):
    return request.param


def opened(source, driver_name, limits=SMALL):
    return open_driver(Program("program.py", source), limits, find_host(driver=driver_name))


def play(driver, moves=(), **setup):
    """The text before each prompt and after the last, and the ending. It stops when the moves run out."""
    texts, to_type = [], iter(moves)

    def answer(text, ignored):
        texts.append(text)
        return next(to_type, None)

    tail, ending = driver.play(Setup(**setup), answer)
    return [*texts, tail], ending


def test_each_move_reaches_the_program_in_every_game(driver_name):
    with opened("for _ in range(2):\n    print('Got', input('Move? '))", driver_name) as driver:
        for _ in range(2):
            texts, ending = play(driver, ["hit", "piña"])

            assert texts == ["Move? ", "Got hit\nMove? ", "Got piña\n"]
            assert ending.kind == "exited"


def test_a_line_longer_than_the_terminal_holds_arrives_whole(driver_name):
    with opened("print(len(input()))", driver_name, Limits()) as driver:
        assert play(driver, ["x" * 200_000])[0] == ["", "200000\n"]


@pytest.mark.parametrize(
    ("after_the_move", "kind", "line"),
    [
        ("1 / 0", "crash", 2),
        ("while True:\n    moves = 1", "cpu", 2),
        ("while True:\n    print('x' * 70)", "output", 2),
        ("while True:\n    input()", "prompts", None),
    ],
)
def test_a_game_that_goes_wrong_after_a_move_does_not_spoil_the_next(driver_name, after_the_move, kind, line):
    with opened(ASKS + after_the_move, driver_name) as driver:
        _, ending = play(driver, ["hit"] * 9)
        texts, next_ending = play(driver)

    assert (ending.kind, ending.line) == (kind, line)
    assert (texts, next_ending.kind) == (["Move? ", ""], "stopped")


def test_a_program_that_waits_for_ever_after_a_move_keeps_its_output(driver_name):
    source = ASKS + "print('Thinking'); input()\nimport threading; threading.Event().wait()"
    with opened(source, driver_name, Limits(wall_seconds=2)) as driver:
        texts, ending = play(driver, ["hit", ""])

    assert (texts, ending.kind) == (["Move? ", "Thinking\n", ""], "wall")


@needs_fork
@pytest.mark.parametrize(
    ("source", "kind", "error"),
    [("posix._exit(3)", "exited", ""), ("import ctypes; ctypes.string_at(1)", "killed", "SIGSEGV")],
)
def test_a_process_that_goes_without_a_word_is_noticed(driver_name, source, kind, error):
    with opened(f"{RAW}{ASKS}posix.write(1, b'Last words')\n{source}", driver_name, Limits()) as driver:
        for _ in range(2):
            texts, ending = play(driver, ["hit"])

            assert (texts, ending.kind, ending.error) == (["Move? ", "Last words"], kind, error)


@needs_fork
def test_a_flood_that_goes_round_the_hooks_is_cut_off(driver_name):
    with opened(
        RAW + "while True:\n    posix.write(1, b'x' * 4096)", driver_name, Limits(output_kb=4)
    ) as driver:
        [tail], ending = play(driver)

    assert (len(tail), ending.kind) == (4096, "output")


@needs_fork
def test_what_follows_a_games_last_message_does_not_reach_the_next_game():
    ends_early = r"""posix.write(1, b'\x00\x1e{"ending":{"kind":"exited"}}\n')"""
    source = f"{RAW}{ASKS}{ends_early}\nwhile True:\n    posix.write(1, b'late')"
    with opened(source, "fork") as driver:
        play(driver, ["hit"])

        assert play(driver)[0] == ["Move? ", ""]


@pytest.mark.skipif(sys.platform != "linux", reason="only on Linux does a game die with its parent")
def test_the_death_of_the_warm_process_is_the_graders_failure():
    with opened(ASKS + ASKS, "fork") as driver:

        def kill_it(text, ignored):
            driver._process.kill()
            driver._process.wait()
            return "hit"

        with pytest.raises(GraderError, match="died"):
            driver.play(Setup(), kill_it)


@pytest.mark.skipif(sys.platform != "linux", reason="macOS cannot poll a terminal")
def test_games_are_played_on_descriptors_too_high_for_select():
    import resource

    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    if hard < 2048:
        pytest.skip("this system allows no such descriptor")
    with ExitStack() as stack:
        resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, 2048), hard))
        stack.callback(resource.setrlimit, resource.RLIMIT_NOFILE, (soft, hard))
        for _ in range(1024):
            stack.callback(os.close, os.open(os.devnull, os.O_RDONLY))
        driver = stack.enter_context(opened("print(input())", "fork"))

        assert [play(driver, [move])[0] for move in ("hit", "stand")] == [["", "hit\n"], ["", "stand\n"]]


def test_a_hash_seed_holds_for_that_one_game(driver_name):
    with opened("print(hash(input()))", driver_name) as driver:
        hashes = [play(driver, ["hit"], hash_seed=seed)[0][-1] for seed in (0, 1, 2, 1, 0)]

    assert len(set(hashes)) == 3
    assert hashes == hashes[::-1]


@needs_fork
@pytest.mark.parametrize("source", [PLAIN, DRAWS_ON_17], ids=["right", "faulty"])
def test_both_drivers_play_the_same_seeded_games(source):
    def games(driver_name):
        with opened(source, driver_name, Limits()) as driver:
            played = [play(driver, ["pizza", "hit", "stand"], seed=seed) for seed in range(6)]
        assert {ending.kind for _, ending in played} == {"exited"}
        return [texts for texts, _ in played]

    assert games("portable") == games("fork")


@needs_fork
def test_both_drivers_give_a_class_the_same_results(tmp_path):
    # The portable driver starts a Python for each game. To keep this quick, both programs hang in the
    # last scenario, which uses up their budget before the sweep.
    hang = (
        '    elif move == "stand":',
        '    while move == "pizza":\n        card = 0\n    if move == "stand":',
    )
    (tmp_path / "course").mkdir()
    (tmp_path / "course" / "assignment.yaml").write_text(
        "inherit_scenarios: false\nlimits: {cpu_seconds: 0.5, runaway_games: 1}"
    )
    (tmp_path / "course" / "scenarios.yaml").write_text(SCENARIOS)
    sources = {"stands": edited(*hang), "draws": edited(*hang, source=DRAWS_ON_17)}
    options = (write_class(tmp_path / "class", sources), "--assignment", "course")

    fork, portable = (graded(*options, "--driver", name, cwd=tmp_path) for name in ("fork", "portable"))

    assert portable == fork
    stands, draws = portable["blackjack_stands.py"], portable["blackjack_draws.py"]
    assert [scenario["status"] for scenario in stands["scenarios"]] == ["passed", "passed", "failed"]
    assert [scenario["status"] for scenario in draws["scenarios"]] == ["passed", "failed", "failed"]
    assert [finding["kind"] for finding in stands["findings"]] == ["cpu"]
    assert "dealer-turn" in rules_broken(draws)
