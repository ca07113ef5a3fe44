"""Mends a copy of a program, one mistake at a time."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial

from grader._investigate.edits.catalogue import Stock
from grader._investigate.edits.chains import Chain, Link
from grader._investigate.edits.copies import Copy
from grader._investigate.edits.outline import Outline
from grader._model.assignment import Assignment
from grader._model.evidence import Cause, Game, Location, Mistake
from grader._model.exercise import Inquiry
from grader._model.faults import Fault
from grader._model.running import Bench, Runner
from grader._source import Source

from .aims import Aim
from .benches import TrialBench
from .loading import made_to_load
from .panel import STEPS, Panel, spread
from .proof import Prover
from .search import Search
from .spectrum import placeholder
from .stage import Stage

_FOR_A_MISTAKE, _IN_ALL = 1300, 5000  # games
_CALLS_FOR_A_GAME = 2  # a call is quicker than a game, and with a solution there is more to try
_FOR_LESS = 200  # games for a search that aims at less, or tries again
_LONG = 100  # lines; a longer program has more places to try, and gets half as many games again
_MOST_SWEEPS = 3  # for one search
_LONGEST_CHAIN = 4
_LONGEST_UNTESTED = 2  # with few games, and no solution to answer more, a longer chain may only fit those
_FEW_GAMES = 20
_WITNESSES, _MANY_WITNESSES = 3, 12  # games that stand for a cause
_LARGEST = 5000  # nodes of its syntax tree: four times a usual program


@dataclass(frozen=True)
class Mend:
    """The edits for one mistake."""

    before: Copy
    after: Copy
    links: tuple[Link, ...]
    causes: tuple[Cause, ...]  # all that they end


class Mender:
    def __init__(
        self,
        stage: Stage,
        runner: Runner,
        assignment: Assignment,
        inquire: Callable[[Bench], Inquiry],
        solution: str = "",
    ) -> None:
        """`solution` is the text of the teacher's program, if that may lend edits and answer new inputs."""
        self.stage = self._start = stage
        self._exercise, self._source = assignment.exercise, Source(stage.copy.text)
        self._solution = Outline(Copy.of(solution)) if solution else None
        self._bench = TrialBench(runner, assignment.limits, stage.copy, STEPS[0])
        self._prover = Prover(runner, self._bench, assignment, inquire, asks_solution=bool(solution))
        self._placeholders: dict[Cause, Location | None] = {}
        self._deciding_tests: dict[Cause, Location | None] = {}
        self._given_up: dict[str | Aim, Stage] = {}  # where each subject or aim was last searched in vain

    def mend(self, mistake: Mistake, others: Sequence[Cause]) -> list[Mend]:
        """The edits that end it, and any that were found with them for the `others`. `stage` moves on."""
        if not 0 < len(self._source.nodes) <= _LARGEST or mistake.fault.instance not in self.stage.instances:
            return []
        aims = self._aims(mistake)
        for aim in aims:
            key, games, longest = aim.subject or aim, _FOR_A_MISTAKE, self._longest_chain(mistake)
            if self._given_up.get(key) is self.stage:
                continue
            if key in self._given_up:
                games = _FOR_LESS
            if aim is not aims[0]:
                games, longest = _FOR_LESS, 1
            if chain := self._search(mistake, aim, games, longest):
                ended = [other for other in others if self.stage.is_free_of(other)]
                return list(self._shared_out(chain, [mistake.cause, *ended]))
            self._given_up[key] = self.stage
        return []

    def is_enough(self, mend: Mend, cause: Cause) -> bool:
        """Whether these edits alone put right the games that showed the cause."""
        chain = Chain.at(self._start.copy).with_only(mend.links)
        return chain is not None and self._test_of(cause, _MANY_WITNESSES)(chain.copy)

    def make_it_load(self) -> list[Mend] | None:
        """The last edits to a copy whose functions are all right, if it needs any. None if none will do."""
        stage = self.stage
        if not all(game.setup.call for game in stage.games):
            return []
        if not (chain := made_to_load(stage.copy, self._bench)):
            return None
        if not chain.links:
            return []
        if any(game.verdict.sightings for game in self._replayed(stage.games, chain.copy)):
            return None
        self.stage = replace(stage, copy=chain.copy)
        return [Mend(stage.copy, chain.copy, chain.links, ())]

    def unwritten_part(self, cause: Cause) -> Location | None:
        """For a cause that was searched in vain: a `pass` that stands where its games need code."""
        return self._placeholders.get(cause)

    def deciding_test(self, cause: Cause) -> Location | None:
        """For a cause that was searched in vain: the one test that goes the wrong way in its games."""
        return self._deciding_tests.get(cause)

    def passes_whole(self, cause: Cause) -> bool:
        """Whether a case that showed the cause has nothing at all wrong with it, with every edit so far."""
        if cause.program_fault or not any(game.verdict.sightings for game in self.stage.games):
            return True
        if subject := cause.showable[0].game.subject:
            return self.stage.passes_whole(subject)
        games = sorted((each.game for each in cause.showable), key=lambda game: len(game.verdict.sightings))
        replayed = self._replayed(games[:_WITNESSES], self.stage.copy)
        return any(not game.verdict.sightings for game in replayed)

    def _aims(self, mistake: Mistake) -> list[Aim]:
        """First the whole of its function or scenario, if it has one. Then the fault alone."""
        game, kinds = mistake.game, self._exercise.kinds
        alone = Aim(mistake.fault, kinds)
        if not game or not game.subject or mistake.cause.program_fault:
            return [alone]
        if kinds[mistake.fault.kind].harm == "slip" and not game.setup.call:
            return [alone]
        return [Aim(mistake.fault, kinds, game.subject), alone]

    def _longest_chain(self, mistake: Mistake) -> int:
        if mistake.cause.program_fault:
            return 1
        is_tested = self._solution or len(self.stage.games) > _FEW_GAMES
        return _LONGEST_CHAIN if is_tested else _LONGEST_UNTESTED

    def _search(self, mistake: Mistake, aim: Aim, games: int, longest: int) -> Chain | None:
        """The first chain that is proved. `stage` moves on to it."""
        stage = self.stage
        if self._bench.games >= _IN_ALL:
            return None
        if self._solution and mistake.game and mistake.game.setup.call:
            games *= _CALLS_FOR_A_GAME
        elif len(self._source.lines) > _LONG:
            games += games // 2
        panel = Panel(stage, self._bench, aim, mistake.game if stage is self._start else None)
        search = Search(stage, self._bench, panel, partial(self._stock, mistake.game), longest)
        last_sweep = self._prover.sweeps + _MOST_SWEEPS
        for found in search.chains(games) if panel.failing or mistake.cause.program_fault else ():
            chain = found.shortest(panel.passes).narrowest(panel.passes)
            if after := self._prover.proved(stage, panel, chain.copy):
                self.stage = after
                return chain
            if self._prover.sweeps == last_sweep:
                break
        self._placeholders.setdefault(mistake.cause, self._placeholder(search))
        if not self._deciding_tests.get(mistake.cause):
            self._deciding_tests[mistake.cause] = search.deciding_test()
        return None

    def _stock(self, game: Game | None, fault: Fault) -> Stock:
        """What edits can draw on to mend a fault, in a game like this one."""
        miss = self._exercise.word(fault.kind, fault, [fault], self._source).near_miss
        function = game.subject if game and game.setup.call else ""
        return Stock(self._exercise.vocabulary(fault), miss, function, self._solution)

    def _placeholder(self, search: Search) -> Location | None:
        line = placeholder(self._source, search.spectrum)
        return Location(line, columns=(0, len(self._source.lines[line - 1]))) if line else None

    def _shared_out(self, chain: Chain, causes: list[Cause]) -> Iterator[Mend]:
        """Each cause takes the edits that its own games need. One that needs no more joins the one before."""
        parts: list[tuple[Chain, list[Cause]]] = []
        for cause in causes:
            taken = parts[-1][0].links if parts else ()
            needed = chain.shortest(self._test_of(cause), keeping=taken) if len(causes) > 1 else chain
            in_order = chain.with_only(dict.fromkeys((*taken, *needed.links)))
            if in_order and len(in_order.links) > len(taken):
                parts.append((in_order, [cause]))
            else:
                parts[-1][1].append(cause)
        # What is left over is needed only by games that no finding shows.
        links = tuple(dict.fromkeys((*parts[-1][0].links, *chain.links)))
        parts[-1] = Chain(chain.start, links, chain.copy), parts[-1][1]
        earlier = Chain.at(chain.start)
        for part, ended in parts:
            yield Mend(earlier.copy, part.copy, part.links[len(earlier.links) :], tuple(ended))
            earlier = part

    def _test_of(self, cause: Cause, witnesses: int = _WITNESSES) -> Callable[[Copy], bool]:
        """Tells whether a copy is as right as the present stage, in a few games that showed the cause."""
        games = spread([witness.game for witness in cause.showable], witnesses)

        def is_mended(copy: Copy) -> bool:
            sightings = (each for game in self._replayed(games, copy) for each in game.verdict.sightings)
            return bool(games) and all(each.fault.instance in self.stage.instances for each in sightings)

        return is_mended

    def _replayed(self, games: Sequence[Game], copy: Copy) -> Iterator[Game]:
        for game in games:
            self._bench.copy = copy
            if after := self._start.inquiry.again(game, self._bench):
                yield after
