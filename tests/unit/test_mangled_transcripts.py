"""The referee returns a verdict whatever a program prints. Edited copies print the strangest things."""

import random
import re
from collections import defaultdict
from functools import cache
from types import SimpleNamespace

import pytest
from test_referee import kinds, outputs, role

from grader._blackjack.deals.player import Player
from grader._blackjack.deals.sweep import sweep
from grader._blackjack.referee.judging import judge
from grader._exercises import load_assignment
from grader._model.running import Ending, Setup
from grader._session.talking import talk
from grader._source import Source

GAMES = 400
ENDINGS = [Ending("exited")] * 6 + [Ending("crash", 3, "IndexError"), Ending("cpu"), Ending("output")]
WAITS = "\0"  # stands between what is printed before a prompt and after it


@cache
def printed(spec, plan):
    return WAITS.join(outputs(spec, plan)).replace(WAITS, f"\n{WAITS}\n").split("\n")


def place_in(lines, rng):
    """Half the time at the edge of a block, so that whole blocks move too."""
    edges = [n + step for n, line in enumerate(lines) if line.startswith("---") for step in (0, 1)]
    return rng.choice(edges) if edges and rng.random() < 0.5 else rng.randrange(len(lines) + 1)


def mangle(lines, other, rng):
    """Change a stretch of lines in one way. `other` is another game's."""
    start = place_in(lines, rng)
    end = start + rng.choice([0, 1, 1, 2, 8, 20])
    borrowed = other[place_in(other, rng) :][: rng.choice([1, 2, 10, 30])]
    stretch = lines[start:end]
    by_label = {line.partition(":")[0]: line for line in stretch}
    lines[start:end] = rng.choice(
        [
            [],
            stretch * 2,
            stretch[::-1],
            borrowed,
            stretch + borrowed,
            [by_label.get(line.partition(":")[0], line) for line in borrowed],
            [line for line in stretch + other if line != WAITS],
            [line.swapcase() for line in stretch],
            [line[: rng.randrange(len(line) + 1)] for line in stretch],
            [re.sub(r"\d+", lambda _: str(rng.randint(-1, 30)), line) for line in stretch],
            [re.sub(r"\[\[.*\]\]", rng.choice(["[]", "None", "[[1, 'clubs']]"]), line) for line in stretch],
        ]
    )


@cache
def kinds_of_game(spec):
    """The sweep's plans by their moves, so that a split or a win on the deal comes as often as any."""
    plans = defaultdict(list)
    for plan, _ in sweep(spec.rules).games:
        is_natural = bool(spec.rules.natural(plan.deal.player[:2]))
        plans[is_natural, frozenset(plan.moves).intersection(spec.rules.moves)].append(plan)
    return list(plans.values())


def mangled_game(spec, rng):
    plan, another = (rng.choice(rng.choice(kinds_of_game(spec))) for _ in range(2))
    lines = list(printed(spec, plan))
    for _ in range(rng.randint(1, 4)):
        mangle(lines, printed(spec, another), rng)
    *asked, last = "\n".join(lines).replace(f"\n{WAITS}\n", WAITS).split(WAITS)

    def play(setup, answer):
        is_finished = all(answer(part, 0) is not None for part in asked)
        return last, rng.choice(ENDINGS) if is_finished else Ending("stopped")

    player = Player(spec, plan, role)
    return player.reader.finish(talk(SimpleNamespace(play=play), Setup(), player))


@pytest.mark.parametrize("name", ["classic", "milestone-1", "casino"])
def test_any_mangled_transcript_gets_a_verdict_that_can_be_put_into_words(name):
    exercise, rng = load_assignment(name).exercise, random.Random(1)
    seen = set()

    for _ in range(GAMES):
        transcript = mangled_game(exercise.spec, rng)
        for sighting in judge(transcript).verdict.sightings:
            assert sighting.line is None or sighting.line < len(transcript.lines)
            assert exercise.word(sighting.fault.kind, sighting.fault, [sighting.fault], Source("")).message
            seen.add(sighting.fault.kind)

    assert len(seen) > 10  # so the mangling reaches many parts of the referee


def test_a_second_hand_that_appears_after_a_blackjack_is_a_card_that_was_not_asked_for():
    casino = load_assignment("casino").exercise.spec
    shown = "Your count: 21\nDealer's hand: [['9'"
    second = "Your second hand: [['2', 'clubs'], ['3', 'clubs']]\nYour second count: 5\n"
    edits = (shown, shown.replace("\n", f"\n{second}"), "Blackjack, you won!", "You won!")

    assert "unasked-card" in kinds("A-K/9-8", *edits, played_by=casino)
