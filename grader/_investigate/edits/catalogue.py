"""Offers every edit that could be made to a copy, the likeliest first."""

import heapq
import math
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from itertools import chain, count

from grader._model.exercise import Vocabulary
from grader._model.results import NearMiss

from .additions import addition_families
from .conversions import conversion_edits
from .copies import Candidate, Family
from .expressions import condition_edits, expression_edits
from .guards import first_value_edits, guard_edits
from .lending import lent_edits
from .outline import Outline
from .refusals import refusal_edits
from .repeats import with_repeats
from .returns import result_edits
from .statements import far_fetched_edits, statement_edits
from .values import value_edits

_FOR_CROWDING, _A_CROWD = 0.4, 8


@dataclass(frozen=True)
class Stock:
    """What edits can draw on, apart from the program itself."""

    words: Vocabulary
    miss: NearMiss | None = None
    function: str = ""  # that the failing games call
    solution: Outline | None = None


def ranked_edits(
    outline: Outline, stock: Stock, doubts: Mapping[int, float], promise: Mapping[int, float]
) -> Iterator[tuple[float, Candidate]]:
    """Each with its price: its own cost, and the doubt that the mistake is on its line.

    `doubts` has only the lines that ran. A line's `promise` is taken off, and may grow as edits are tried.
    Each edit offered makes the next on its line dearer, so that no line takes all the turns. A family is
    not worked out until its cheapest edit could be next.
    """
    families = _priced(_families(outline, stock), doubts)
    waiting: dict[int, list[tuple[float, int, Candidate]]] = defaultdict(list)  # a heap for each line
    offered: Counter[int] = Counter()
    order = count()

    def next_price(line: int) -> float:
        return (
            waiting[line][0][0] - promise.get(line, 0) + _FOR_CROWDING * math.log1p(offered[line] / _A_CROWD)
        )

    while True:
        price, line = min(
            ((next_price(line), line) for line in waiting if waiting[line]), default=(math.inf, 0)
        )
        if families and families[-1][0] <= price:
            for candidate in families.pop()[1].edits():
                near = [doubts[each] for each in candidate.needs if each in doubts]
                if near or not candidate.needs:
                    entry = candidate.cost + min(near, default=0), next(order), candidate
                    heapq.heappush(waiting[candidate.line], entry)
        elif price == math.inf:
            return
        else:
            offered[line] += 1
            yield price, heapq.heappop(waiting[line])[2]


def _priced(families: Iterator[Family], doubts: Mapping[int, float]) -> list[tuple[float, Family]]:
    """Those that can matter, each with the least price of its edits. The cheapest is last."""
    priced = []
    for family in families:
        near = [doubts[line] for line in family.needs or doubts if line in doubts]
        if near or not family.needs:
            priced.append((family.least_cost + min(near, default=0), family))
    return sorted(priced, key=lambda pair: -pair[0])


def _families(outline: Outline, stock: Stock) -> Iterator[Family]:
    words, solution = stock.words, stock.solution

    def in_place() -> Iterator[Candidate]:
        values = value_edits(outline, words, stock.miss)
        return with_repeats(
            chain(values, expression_edits(outline), conversion_edits(outline, words)), outline.lines
        )

    yield Family(0, in_place)
    yield Family(0, lambda: result_edits(outline, stock.function))
    yield Family(0, lambda: statement_edits(outline, words))
    yield from addition_families(outline, words)
    yield Family(1.2, lambda: first_value_edits(outline))
    yield Family(1.6, lambda: refusal_edits(outline))
    yield Family(1.2, lambda: guard_edits(outline, for_calls=bool(stock.function)))
    yield Family(2, lambda: condition_edits(outline))
    yield Family(3, lambda: far_fetched_edits(outline))
    if solution:
        yield Family(0 if stock.function else 2, lambda: lent_edits(outline, solution, stock.function))
