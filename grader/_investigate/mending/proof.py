"""Puts a copy that has passed the panel to games that the search never saw."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property

from grader._investigate.budget import BudgetedRunner
from grader._investigate.edits.copies import Copy
from grader._model.assignment import Assignment
from grader._model.evidence import Game
from grader._model.exercise import Answered, Doubt, Inquiry, Scripted
from grader._model.faults import Situation
from grader._model.running import Bench, Runner

from .benches import CopyRunner, TrialBench
from .keeping import keeps_the_work
from .panel import STEPS, Panel, spread
from .stage import Stage

_MORE_STEPS = 8  # times what the panel needed, for a game of the sweep
_FRESH_SEEDS = 10
_FAILING, _PASSING = 30, 60  # games of the sweep that are played again, where that may settle it


@dataclass
class Prover:
    runner: Runner
    bench: TrialBench
    assignment: Assignment
    inquire: Callable[[Bench], Inquiry]
    asks_solution: bool  # the teacher's solution may answer new inputs
    sweeps: int = 0

    def proved(self, stage: Stage, panel: Panel, copy: Copy) -> Stage | None:
        """The next stage, if the copy holds up. If it does not, the panel gains games that say why."""
        if not keeps_the_work(stage.copy, copy, panel):
            return None
        if panel.refutes(copy, [game for game in self._unseen(stage, panel, copy) if game.verdict.sightings]):
            return None
        if self._may_be_whole(stage, panel, copy):
            sample = self._sample(stage, panel, copy)
            if panel.refutes(copy, [game for game in sample if game and game.verdict.sightings]):
                return None
            if after := self._whole(stage, copy, sample):
                return after
        after = self._explore(copy, Doubt(_doubtful(stage), lambda game: bool(panel.sighting_in(game))))
        if self._is_gone(panel, after, stage) and after.is_no_worse_than(stage, self._required):
            return after
        others = stage.instances - {panel.aim.fault.instance}
        suspects = [g for g in after.games if panel.sighting_in(g) or _instances(g) - others]
        panel.refutes(copy, spread(suspects, _FAILING))
        return None

    @cached_property
    def _required(self) -> set[Situation]:
        rules = self.assignment.exercise.rules.values()
        return {each for rule in rules for each in rule.situations if each not in rule.hidden}

    def _unseen(self, stage: Stage, panel: Panel, copy: Copy) -> Iterator[Game]:
        """On the copy: games with seeds that no other has, and inputs near the teacher's own."""
        by_chance = [game for game in stage.games if game.record.by_chance and not game.record.is_long]
        for number, game in enumerate(spread(by_chance, _FRESH_SEEDS), 1):
            reseeded = replace(game, setup=replace(game.setup, seed=game.setup.seed + number))
            if after := panel.replayed(copy, reseeded):
                yield after
        if self.asks_solution and isinstance(stage.inquiry, Answered):
            self.bench.copy = copy
            yield from stage.inquiry.near_cases(self.bench)

    def _may_be_whole(self, stage: Stage, panel: Panel, copy: Copy) -> bool:
        """Whether a sample of the sweep could do. A teacher's own scenarios are always played in full."""
        exercise = self.assignment.exercise
        rules = (exercise.rules[exercise.kinds[each.fault.kind].rule] for each in stage.exploration.faults)
        if isinstance(exercise, Scripted) or not all(rule.from_file for rule in rules):
            return False
        games = (panel.effect(copy, game).game for game in panel.games)
        return all(game and not game.verdict.sightings for game in games)

    def _sample(self, stage: Stage, panel: Panel, copy: Copy) -> list[Game | None]:
        """The panel and more of the stage's games, on the copy. It stops at one that is not faultless."""
        passing = [game for game in stage.games if not game.verdict.sightings and not game.record.is_long]
        sample = [panel.effect(copy, game).game for game in panel.games]
        in_the_panel = {(game.setup, game.answers) for game in panel.games}
        for game in (*_doubtful(stage), *spread(passing, _PASSING)):
            if (game.setup, game.answers) in in_the_panel:
                continue
            after = panel.replayed(copy, game)
            if after and not after.verdict.sightings and not after.verdict.held >= game.verdict.held:
                after = None  # the edit has changed its cards, so it shows nothing about the game that it was
            sample.append(after)
            if not after or after.verdict.sightings:
                break
        return sample

    def _whole(self, stage: Stage, copy: Copy, sample: list[Game | None]) -> Stage | None:
        """A last stage, if the sample has no fault and leaves no situation untried."""
        games = tuple(game for game in sample if game and not game.verdict.sightings)
        held = stage.exploration.held.union(*(game.verdict.held for game in games))
        if len(games) < len(sample) or not self._required <= held:
            return None
        return Stage(copy, stage.inquiry, replace(stage.exploration, games=games, held=held, faults=()))

    def _is_gone(self, panel: Panel, after: Stage, before: Stage) -> bool:
        """A fault of the whole program also goes when the edit leaves nothing to judge."""
        exercise, fault = self.assignment.exercise, panel.aim.fault
        if fault.instance in after.instances or any(map(panel.sighting_in, after.games)):
            return False
        if any(each.fault.instance == fault.instance for each in before.exploration.faults):
            return after.exploration.held.issuperset(
                exercise.rules[exercise.kinds[fault.kind].rule].situations
            )
        return True

    def _explore(self, copy: Copy, doubt: Doubt) -> Stage:
        self.sweeps += 1
        limits = self.assignment.limits
        runner = CopyRunner(self.runner, limits, copy, min(_MORE_STEPS * self.bench.steps, STEPS[-1]))
        inquiry = self.inquire(BudgetedRunner(runner, limits))
        visible = [each for each in self.assignment.scenarios if not each.hidden]
        exploration = inquiry.explore_briefly(visible, doubt)
        self.bench.games += runner.games
        return Stage(copy, inquiry, exploration)


def _doubtful(stage: Stage) -> list[Game]:
    """A game for each way in which the stage goes wrong, and a spread of the others that do."""
    failing = [game for game in stage.games if game.verdict.sightings]
    each_way = {(s.fault.instance, s.situation): game for game in failing for s in game.verdict.sightings}
    return list(dict.fromkeys((*each_way.values(), *spread(failing, _FAILING))))


def _instances(game: Game) -> set[object]:
    return {sighting.fault.instance for sighting in game.verdict.sightings}
