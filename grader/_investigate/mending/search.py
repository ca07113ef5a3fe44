"""Looks for the cheapest chain of edits that the panel has nothing against.

An edit that helps without being enough becomes a foothold, from which further edits are tried. Each foothold
has a handicap, which is lower the fewer games it leaves wrong. The next trial is always the one whose
handicap and price add up to least, so one unlikely edit and two likely ones get their turns alike.
"""

import heapq
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from itertools import count, islice

from grader._investigate.edits.catalogue import Stock, ranked_edits
from grader._investigate.edits.chains import Chain
from grader._investigate.edits.conditions import joined_edits
from grader._investigate.edits.copies import Candidate
from grader._investigate.edits.outline import Outline
from grader._model.evidence import Game, Location
from grader._model.faults import Fault

from .benches import TrialBench
from .panel import Panel
from .pivots import Pivot, find_pivots, sole_pivot
from .spectrum import Spectrum
from .stage import Stage

_MOST_STALLS = 3
_BEFORE_PIVOTS = 100  # games; by then most searches are over
_BEFORE_JOINING = 30  # steps for the simpler edits to a pivot, which have just become cheaper
_MOST_PIVOTS, _MOST_FOR_A_PIVOT = 3, 90  # the second is in edits
_SECOND_OPINIONS = 2  # failing games to ask, where the first cannot say
_TOO_MUCH_BORROWED = 0.75  # of the solution's function: that would be its answer, and not the student's
_MOST_BROKEN = 2  # games that were right, for an edit that is built on
# Taken off the price of every edit to a line, once one there has done this to a failing game.
_PUT_IT_RIGHT, _CHANGED_IT = 1.2, 0.7
# These add up to a foothold's handicap.
_FOR_AN_EDIT, _FOR_ITS_COST = 0.4, 0.2
_FOR_AN_EDIT_TO_ONE_FAULT = 0.7  # one fault seldom needs two edits, as a whole function often does
_FOR_ALL_STILL_WRONG = 1.4
_FOR_EACH_RIVAL = 0.35  # an earlier foothold that left no more games wrong
_FOR_ANOTHER_GAME = 1.2  # starting from the last failing game, in case the first needs two edits at once
_BEFORE_WEIGHING = 0.8  # a guess at the rest, until the panel has been played


@dataclass(eq=False)
class _Foothold:
    chain: Chain
    handicap: float
    lead: Game | None = None  # the game that the next edit must take further
    edits: Iterator[tuple[float, Candidate]] | None = None
    upcoming: Candidate | None = None
    promise: dict[int, float] = field(default_factory=dict)  # by line


class Search:
    def __init__(
        self, stage: Stage, bench: TrialBench, panel: Panel, stock_for: Callable[[Fault], Stock], longest: int
    ) -> None:
        """`longest` is the most edits in a chain."""
        self._stage, self._bench, self._stock_for, self._longest = stage, bench, stock_for, longest
        self.panel = panel
        self.spectrum = Spectrum(panel, stage.copy, stock_for(panel.aim.fault).words.clues)
        self._queue: list[tuple[float, int, _Foothold]] = []
        self._order = count()
        self._helped = {hash(stage.copy.lines)}
        self._rivals: Counter[int] = Counter()  # footholds, by how many games they leave wrong
        self._pivots: list[Pivot] = []

    def chains(self, games: int) -> Iterator[Chain]:
        """Those that pass the panel, until about so many games are played. The caller may refute them."""
        bench, failing, start = self._bench, self.panel.failing, Chain.at(self._stage.copy)
        first = _Foothold(start, 0, failing[0] if failing else None)
        self._wait(0, first)
        if self.panel.aim.subject and len(failing) > 1:
            self._wait(_FOR_ANOTHER_GAME, _Foothold(start, _FOR_ANOTHER_GAME, failing[-1]))
        last = bench.games + games
        for chain in self._trials(first):
            if chain and self.panel.passes(chain.copy):
                before_proof = bench.games
                yield chain
                last += bench.games - before_proof
            if bench.games >= last or bench.stalls >= _MOST_STALLS:
                return

    def deciding_test(self) -> Location | None:
        """After a search in vain: the one test that goes the wrong way, if the games single one out."""
        if not (test := sole_pivot(self._pivots, self._outline, self.panel)):
            return None
        line = self._stage.copy.origin(test.lineno)
        return Location(line, fact="The test on this line decides that.")

    @cached_property
    def _outline(self) -> Outline:
        return Outline(self._stage.copy)

    def _trials(self, first: _Foothold) -> Iterator[Chain | None]:
        """One step of the search at a time, with the chain that it made if that helps."""
        due = self._bench.games + _BEFORE_PIVOTS
        while self._queue and self._bench.games < due:
            yield self._step()
        yield from self._at_the_pivots(first)
        while self._queue:
            yield self._step()

    def _step(self) -> Chain | None:
        foothold = heapq.heappop(self._queue)[2]
        if foothold.chain.links and not foothold.lead:
            self._weigh(foothold)
            return None
        chain = self._try_next(foothold)
        if chain and len(chain.links) < self._longest and self._can_build_on(chain, foothold.lead):
            handicap = self._handicap(chain)
            self._wait(handicap + _BEFORE_WEIGHING, _Foothold(chain, handicap))
        return chain

    def _at_the_pivots(self, first: _Foothold) -> Iterator[Chain | None]:
        """Each test on which the mistake turns gains a part. These edits are not built on."""
        if not first.lead or self._is_of_the_whole_program:
            return
        copy, outline = self._stage.copy, self._outline
        doubts = self.spectrum.doubts(outline, copy, first.lead)
        self._pivots = list(find_pivots(outline, copy, self.panel, doubts))
        for pivot in self._pivots:
            first.promise[pivot.test.lineno] = _PUT_IT_RIGHT
        for _ in range(_BEFORE_JOINING if self._pivots else 0):
            yield self._step() if self._queue else None
        for pivot in self._pivots[:_MOST_PIVOTS]:
            for candidate in joined_edits(outline, pivot.test, pivot.value)[:_MOST_FOR_A_PIVOT]:
                chain = first.chain.then(candidate)
                yield chain if self.panel.puts_right(chain.copy, first.lead) else None

    @property
    def _is_of_the_whole_program(self) -> bool:
        instance = self.panel.aim.fault.instance
        return any(each.fault.instance == instance for each in self._stage.exploration.faults)

    def _wait(self, price: float, foothold: _Foothold) -> None:
        heapq.heappush(self._queue, (price, next(self._order), foothold))

    def _try_next(self, foothold: _Foothold) -> Chain | None:
        """The chain with its next edit, if that helps."""
        candidate = foothold.upcoming
        foothold.edits = foothold.edits or self._edits_from(foothold)
        if following := next(foothold.edits, None):
            price, foothold.upcoming = following
            self._wait(foothold.handicap + price, foothold)
        if not candidate:
            return None
        chain = foothold.chain.then(candidate)
        if sum(link.candidate.borrows for link in chain.links) >= _TOO_MUCH_BORROWED:
            return None
        if hash(chain.copy.lines) in self._helped or not self._helps(foothold, chain):
            return None
        self._helped.add(hash(chain.copy.lines))
        return chain

    def _helps(self, foothold: _Foothold, chain: Chain) -> bool:
        panel, fault = self.panel, self.panel.aim.fault
        if self._is_of_the_whole_program:
            self._bench.copy = chain.copy
            if self._stage.inquiry.still_has(fault, self._bench):
                return False
        if not (lead := foothold.lead):
            return True
        before, after = (panel.effect(each.copy, lead) for each in (foothold.chain, chain))
        if after.verdict == "unknown":
            # An edit to the deal upsets a stacked game, but not one that is left to chance.
            others = (panel.effect(chain.copy, game).verdict for game in panel.failing[:_SECOND_OPINIONS])
            return next((verdict for verdict in others if verdict != "unknown"), "") == "sound"
        line = chain.links[-1].candidate.line
        if after.goes_as_before(lead):
            foothold.promise[line] = _PUT_IT_RIGHT
        elif after.headway == before.headway and after.fault != before.fault:
            foothold.promise.setdefault(line, _CHANGED_IT)
        return after.verdict == "sound" or after.headway > before.headway

    def _can_build_on(self, chain: Chain, lead: Game | None) -> bool:
        """Not if it helps only by turning the game into another."""
        if not lead:
            return False
        effect = self.panel.effect(chain.copy, lead)
        return effect.verdict == "wrong" or effect.goes_as_before(lead)

    def _edits_from(self, foothold: _Foothold) -> Iterator[tuple[float, Candidate]]:
        copy, game = foothold.chain.copy, foothold.lead
        fault = self.panel.effect(copy, game).fault if game else None
        if game and foothold.chain.links:
            game = self.panel.replayed(copy, game, trace=True)
        outline = Outline(copy) if foothold.chain.links else self._outline
        stock = self._stock_for(fault or self.panel.aim.fault)
        doubts = self.spectrum.doubts(outline, copy, game)
        return ranked_edits(outline, stock, doubts, foothold.promise)

    def _weigh(self, foothold: _Foothold) -> None:
        """Play the whole panel, and put it back in the queue by how much it helps."""
        panel, start, copy = self.panel, self._stage.copy, foothold.chain.copy
        if any(panel.effect(copy, game).verdict == "unknown" for game in panel.failing):
            return  # it keeps games from being set up, so nothing can be built on it
        broken = list(islice(panel.harmed_by(copy), _MOST_BROKEN + 1))
        if len(broken) > _MOST_BROKEN:
            return
        wrong = [game for game in panel.failing if panel.effect(copy, game).verdict == "wrong"] + broken
        if not wrong:
            return
        rivals = sum(number for left, number in self._rivals.items() if left <= len(wrong))
        self._rivals[len(wrong)] += 1
        foothold.lead = wrong[0]
        further = sum(
            panel.effect(copy, game).headway > panel.effect(start, game).headway
            for game in wrong
            if game not in broken
        )
        share_left = (len(wrong) - further / 2) / len(panel.failing)
        foothold.handicap += _FOR_ALL_STILL_WRONG * share_left + _FOR_EACH_RIVAL * rivals
        self._wait(foothold.handicap, foothold)

    def _handicap(self, chain: Chain) -> float:
        for_an_edit = _FOR_AN_EDIT if self.panel.aim.subject else _FOR_AN_EDIT_TO_ONE_FAULT
        return sum(for_an_edit + _FOR_ITS_COST * link.candidate.cost for link in chain.links)
