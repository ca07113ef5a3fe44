"""Finds out, by experiment, which of a program's questions are extras and where it keeps its secret.

A guess at either is tried on a few of the scenarios, and kept only if more of them then go right. A program
that gets those right as it stands is asked nothing more.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple, cast

from grader._model.evidence import Game
from grader._model.running import Setup
from grader._session.probing import Asides
from grader._source import Source

from . import faults, outcomes, readings
from .draws import Reading
from .extras import Guesser
from .player import ExamplePlayer
from .runs import Example, ExampleRun, plainest, shows
from .script import Script

_MOST_SCENARIOS, _MOST_ROUNDS, _MOST_GUESSES = 8, 4, 8


class _Trial(NamedTuple):
    player: ExamplePlayer
    games: list[Game]

    @property
    def unmet(self) -> int:
        return sum(cast(ExampleRun, game.record).unmet for game in self.games)

    @property
    def wrong_runs(self) -> int:
        return sum(cast(ExampleRun, game.record).unmet > 0 for game in self.games)

    @property
    def shortfall(self) -> tuple[int, int]:
        """Orders guesses at extras. Whole runs come first: a program read rightly may break more checks."""
        return self.wrong_runs, self.unmet

    def only_hides(self, before: "_Trial") -> bool:
        """Whether its new extras put no run right, and look like questions of the handout's.

        Answering one of those leaves a line of the scenario over, or keeps one from crashing the program.
        Nor is there a sign of an extra where some runs go right and the rest only have a wrong reply.
        """
        if self.wrong_runs < before.wrong_runs:
            return False
        broken = {each.situation.rule for game in before.games for each in game.verdict.sightings}
        if before.wrong_runs < len(before.games) and broken == {"replies"}:
            return True
        crashed = [game for game in before.games if game.ending.kind == "crash" and game.questions]
        crashed_at = {game.questions[-1].site for game in crashed} - before.player.extras.keys()
        ends_early = all(shows(game, faults.EndsEarly) for game in self.games)
        return ends_early or not crashed_at.isdisjoint(self.player.extras)

    @property
    def handouts_questions(self) -> set[int]:
        """The sites that took a scenario's own lines, on the way to a reply that it asked for and got."""
        sites: set[int] = set()
        for run in (cast(ExampleRun, game.record) for game in self.games):
            turns = enumerate(run.plan.script.turns)
            replied = [number for number, turn in turns if any(how != "never" for how, _ in turn.checks)]
            if replied and not run.unmet:
                sites.update(question.site for question in run.transcript.conversation[: replied[-1]])
        return sites

    @property
    def is_final(self) -> bool:
        """Runs that run away are costly, and a program may have only a few."""
        return not self.unmet or any(game.ending.runaway for game in self.games)


def calibrate(
    player: ExamplePlayer, scripts: Sequence[Script], source: Source, strict: bool
) -> ExamplePlayer:
    talks = [script for script in scripts if script.turns]
    talks = [script for script in talks if not script.hidden] or talks
    if not talks:
        return player
    # Those that hold for any secret can be played on the most programs.
    talks.sort(key=lambda script: not (script.secret and script.secret.is_any))
    # The first example of a range is its end, which a program may not reach.
    plans = [
        Example(script, script.examples[len(script.examples) // 2]) for script in talks[:_MOST_SCENARIOS]
    ]
    guesser = Guesser(player.bench, source)
    calibrator = _Calibrator([plan for plan in plans if _opens(player, plan)] or plans, talks, guesser)
    best = calibrator.without_leftovers(calibrator.with_its_secret(player))
    for _ in range(0 if strict else _MOST_ROUNDS):
        better = calibrator.with_more_extras(best)
        if better is best:
            break
        best = better
    shown = (game for game in best.games if not game.hidden)
    return replace(best.player, lead_in=next((game.answers for game in shown), ()))


def _opens(player: ExamplePlayer, plan: Example) -> bool:
    """Nothing can be learnt from a scenario that fails before it needs its secret."""
    return not (
        plan.script.secret
        and player.run_opening(plan, Setup(player.seed, secret=plan.script.hidden)).ending.failed
    )


@dataclass(frozen=True)
class _Calibrator:
    plans: list[Example]
    scripts: list[Script]
    guesser: Guesser

    def with_its_secret(self, player: ExamplePlayer) -> _Trial:
        widest = min((plan for plan in self.plans if plan.script.secret), key=plainest, default=None)
        if not widest:
            return self._try(player)
        player = replace(player, later=())
        draws = player.draws(widest.script, widest.values)
        if not readings.likely(draws):
            late = replace(player, later=self._guesses())
            later = late.draws(widest.script, widest.values)
            if len(later.by_seed[0].draws) > len(draws.by_seed[0].draws) and readings.varying(later):
                player, draws = late, later
        likely = readings.likely(draws)
        trials = []
        for reading in (*likely, *readings.unlikely(draws, self.guesser.source)):
            trials.append(self._try(replace(player, reading=reading)))
            if not trials[-1].unmet:
                return trials[-1]
            if trials[-1].is_final:
                break
        best = min(trials[: len(likely)] or trials, key=lambda trial: trial.unmet)
        if not best.is_final and (matched := outcomes.matched(player, draws, self.scripts)):
            best = min(self._try(replace(player, reading=matched)), best, key=lambda trial: trial.unmet)
        return best if best.player.reading.label else self._if_it_matters(best, player)

    def without_leftovers(self, trial: _Trial) -> _Trial:
        """What a program saves for its next run may have been handed in too, full of the student's tests."""
        keeping = next((script for script in self.scripts if script.later), None)
        if not keeping or trial.is_final:
            return trial
        ending = trial.player.play(Example(keeping, keeping.examples[0])).ending
        if not (saved := tuple(file.name for file in ending.files)):
            return trial
        cleared = self._try(replace(trial.player, leftovers=saved))
        return cleared if cleared.shortfall < trial.shortfall else trial

    def _guesses(self) -> tuple[str, ...]:
        """What the scenarios type once there is a secret."""
        lines = (
            turn.typed or ""
            for plan in self.plans
            if plan.script.secret
            for turn in plan.script.conversation(plan.values)[plan.script.secret.turn + 1 :]
        )
        return tuple(dict.fromkeys(lines))[:_MOST_GUESSES]

    def _if_it_matters(self, fixed: _Trial, player: ExamplePlayer) -> _Trial:
        """A fixed number is the secret only if a scenario goes right with it, and another does worse."""
        number = fixed.player.reading.shift
        others = (self._try(replace(player, reading=Reading("", n))) for n in (number - 2, number + 2))
        runs = (cast(ExampleRun, game.record) for game in fixed.games)
        secrets = (run.plan.script.secret for run in runs if not run.unmet)
        fits = any(secret and len(secret.numbers) > 1 for secret in secrets)
        if fits and all(other.unmet > fixed.unmet for other in others):
            return fixed
        return self._try(replace(player, reading=readings.NOWHERE))

    def with_more_extras(self, trial: _Trial) -> _Trial:
        """Each guess is finished off before it is compared, or the wrong question may pass for the last."""
        best = self._with_its_end(trial)
        guesses = () if best.is_final else self.guesser.on_the_way(trial.player.extras, trial.games)
        for tried in self._trials(trial, guesses):
            finished = self._with_its_end(tried)
            if finished.shortfall < best.shortfall and not finished.only_hides(trial):
                best = finished
            if best.is_final:
                break
        return best

    def _with_its_end(self, trial: _Trial) -> _Trial:
        guesses = () if trial.is_final else self.guesser.at_the_end(trial.player.extras, trial.games)
        return min((trial, *self._trials(trial, guesses)), key=lambda each: each.unmet)

    def _trials(self, trial: _Trial, guesses: Iterable[Asides]) -> Iterator[_Trial]:
        for extras in guesses:
            if trial.player.bench.spent:
                return
            if trial.handouts_questions.isdisjoint(extras):
                yield self.with_its_secret(replace(trial.player, extras=extras))

    def _try(self, player: ExamplePlayer) -> _Trial:
        games: list[Game] = []
        for plan in self.plans:
            is_costly = games and games[-1].ending.runaway
            games.append(games[-1] if is_costly else player.play(plan))
        return _Trial(player, games)
