"""The random numbers under which a check is tried: plain seeds, and tapes that steer towards rare draws.

A password that is picked from one pool lacks a digit only now and then, but always if every pick is the
lowest. Only the numbers that `random` gives are chosen, so each of these runs could happen by chance.
"""

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import islice, product
from typing import NamedTuple

from grader._model.running import NO_TAPE, Cue, CueKind, RandomDraw, Tape
from grader._session.tape import at_share

_LOWEST, _HIGHEST = 1e-12, 1 - 1e-12
_SHARES = (_LOWEST, _HIGHEST, *(step / 8 + 0.001 for step in range(1, 8)))
_MOST_STEERED = 100  # draws of one run
_MOST_COMBINATIONS = 64
_MOST_OPTIONS = 100  # of one draw that are each tried
_MOST_BY_OPTION = 130  # tapes
_CUES: dict[str, tuple[CueKind, ...]] = {
    "pick": ("pick",),
    "shuffle": ("first of a shuffle", "last of a shuffle"),
    "fraction": (),
}


class Luck(NamedTuple):
    seed: int = 0  # added to the assignment's
    tape: Tape = NO_TAPE
    clock: int = 0  # any other than 0 also gives sets another order

    @property
    def is_steered(self) -> bool:
        return self.tape != NO_TAPE


def steered(runs: Sequence[Sequence[RandomDraw]]) -> list[Luck]:
    """Lucks for a program that made these draws in some runs, the likeliest to matter first.

    No more draws are steered than one of those runs made. After that they are fair again, so a loop that
    tries until it succeeds comes to an end.
    """
    longest = max(runs, key=len, default=())[:_MOST_STEERED]
    if not longest:
        return []
    tapes = [at_share(share, len(longest)) for share in _SHARES]
    by_option = islice(_each_option(longest), _MOST_BY_OPTION)
    tapes[2:2] = _every_combination(longest) or [*_one_apart(len(longest)), *by_option]
    return [Luck(seed, tape) for seed, tape in enumerate(dict.fromkeys(tapes))]


def _every_combination(draws: Sequence[RandomDraw]) -> list[Tape]:
    """For a few picks, such as two dice."""
    counts = [draw.options for draw in draws]
    if any(draw.kind != "pick" for draw in draws) or math.prod(counts) > _MOST_COMBINATIONS:
        return []
    answers = [[Cue("any", (place + 0.5) / count) for place in range(count)] for count in counts]
    return [Tape(cues=cues) for cues in product(*answers)]


def _one_apart(count: int) -> Iterator[Tape]:
    """The first draw, which may be a length, is at one end of its range, and the rest are at the other."""
    for first, rest in ((_LOWEST, _HIGHEST), (_HIGHEST, _LOWEST)):
        yield Tape(cues=(Cue("any", first), *at_share(rest, count - 1).cues))


def _each_option(draws: Sequence[RandomDraw]) -> Iterator[Tape]:
    """Every draw of one sort, such as each roll of a die, takes the same option. The others are fair."""
    sorts = Counter((draw.kind, draw.options) for draw in draws)
    for (kind, options), times in sorts.most_common():
        for option in range(0, options, max(1, math.ceil(options / _MOST_OPTIONS))):
            for cue in _CUES[kind]:
                yield Tape(cues=(Cue(cue, option, options),) * times)
