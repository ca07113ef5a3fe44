"""Offers every edit that could be made to a copy, the likeliest first."""

import heapq
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from itertools import chain, count

from grader._model.exercise import Vocabulary
from grader._model.results import NearMiss

from .additions import addition_edits
from .conversions import conversion_edits
from .copies import Candidate
from .expressions import condition_edits, expression_edits
from .guards import guard_edits
from .lending import lent_edits
from .outline import Outline
from .repeats import with_repeats
from .returns import misnamed_function_edits, result_edits
from .statements import far_fetched_edits, statement_edits
from .values import value_edits

_Family = Callable[[], Iterable[Candidate]]


@dataclass(frozen=True)
class Stock:
    """What edits can draw on, apart from the program itself."""

    words: Vocabulary
    miss: NearMiss | None = None
    function: str = ""  # that the failing games call
    solution: Outline | None = None


def ranked_edits(
    outline: Outline, stock: Stock, doubts: Mapping[int, float]
) -> Iterator[tuple[float, Candidate]]:
    """Each with its price: its own cost, and the doubt that the mistake is on its line.

    `doubts` has only the lines that ran. A family is not worked out until its cheapest edit could be next.
    """
    least_doubt = min(doubts.values(), default=0)
    families = sorted(_families(outline, stock, frozenset(doubts)), key=lambda family: -family[0])
    waiting: list[tuple[float, int, Candidate]] = []
    order = count()
    while waiting or families:
        if families and (not waiting or families[-1][0] + least_doubt <= waiting[0][0]):
            for candidate in families.pop()[1]():
                near = [doubts[line] for line in candidate.needs if line in doubts]
                if near or not candidate.needs:
                    heapq.heappush(waiting, (candidate.cost + min(near, default=0), next(order), candidate))
        else:
            price, _, candidate = heapq.heappop(waiting)
            yield price, candidate


def _families(outline: Outline, stock: Stock, ran: frozenset[int]) -> Iterator[tuple[float, _Family]]:
    """Each with about the least that its edits cost."""
    words, solution = stock.words, stock.solution

    def in_place() -> Iterator[Candidate]:
        values = value_edits(outline, words, stock.miss)
        return with_repeats(
            chain(values, expression_edits(outline), conversion_edits(outline, words)), outline.lines
        )

    has_placeholder = any(outline.lines[line - 1].strip().startswith("pass") for line in ran)
    yield 0, in_place
    yield 0, lambda: chain(result_edits(outline), misnamed_function_edits(outline, stock.function))
    yield 0, lambda: statement_edits(outline, words)
    yield 0 if has_placeholder else 1.8, lambda: addition_edits(outline, words, ran)
    yield 2.2, lambda: guard_edits(outline)
    yield 2.5, lambda: condition_edits(outline)
    yield 3, lambda: far_fetched_edits(outline)
    if solution:
        yield 0 if stock.function else 2, lambda: lent_edits(outline, solution, stock.function)
