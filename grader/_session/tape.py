"""Writes the tapes by which a run's random draws are changed.

A run with `Setup.record` ends with the `draws` that it made. The next run, with the same seed and a `Tape`,
makes the same draws up to the tape's start, and from there on what the tape says.
"""

from collections.abc import Sequence
from dataclasses import replace
from operator import itemgetter

from grader._model.running import Bench, Cue, CueKind, Path, Pile, Setup, Tape

from .probing import Probe
from .transcript import Transcript

_OTHER_CLOCKS = (1, 2)
_MOST_CUED = 52  # no run takes more items from a pile, and each cue costs time to send


def clock_seeds(bench: Bench, run: Transcript) -> tuple[int, ...]:
    """The lines that seed from the clock, found by repeating the run at other times and in a new Python."""
    lines: set[int] = set()
    for clock in _OTHER_CLOCKS:
        other = Probe(bench, replace(run.setup, clock=clock, hash_seed=clock), run.answers).transcript.ending
        lines.update(line for line, _ in set(run.ending.seeds) - set(other.seeds))
    return tuple(sorted(lines))


def at_share(share: float, draws: int) -> Tape:
    """The first so many draws each land `share` of the way through their own range, whatever that is."""
    return Tape(cues=(Cue("any", share),) * draws)


def along(paths: Sequence[Path], kind: CueKind, start: int) -> Tape:
    """The draws from `start` on take these paths in turn, in a program that may remove what it has taken."""
    last_turn = {}  # for the way to each option, the last path that goes by it
    for path, turn in sorted({path: turn for turn, path in enumerate(paths)}.items(), key=itemgetter(1)):
        for step in range(len(path)):
            last_turn[path[: step + 1]] = turn
    branches: dict[Path, int] = {}
    cues = []
    for turn, path in enumerate(paths[:_MOST_CUED]):
        for step, (option, options) in enumerate(path):
            branch = branches.setdefault(path[:step], len(branches))
            cues.append(Cue(kind, option, options, branch, is_last=last_turn[path[: step + 1]] == turn))
    return Tape(start, tuple(cues))


def in_order(pile: Pile, order: Sequence[int], seed: int, secret: bool = False) -> Setup:
    """A run in which the pile's items are in this order: by moving them, or else by a tape."""
    if pile.way == "list" or pile.way == "lists":
        return Setup(seed, pile=pile, order=tuple(order), secret=secret)
    if pile.way == "keys":
        places = sorted(range(len(order)), key=order.__getitem__)
        tape = Tape(pile.moment, tuple(Cue("fraction", (place + 0.5) / len(order)) for place in places))
    else:
        tape = along([pile.paths[index] for index in order], pile.way, pile.moment)
    return Setup(seed, tape, secret=secret)
