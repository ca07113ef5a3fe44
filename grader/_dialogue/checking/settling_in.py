"""Finds out which of a program's questions are the student's own, and which variable is its secret.

As for scenarios, a guess at either is tried on the first case of a few checks, and is kept only if they then
go better. A program that passes those cases as it stands is asked nothing more.
"""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import TYPE_CHECKING, NamedTuple

from grader._dialogue.extras import Guesser
from grader._dialogue.runs import Example, ExampleRun
from grader._dialogue.script import Script, ScriptedTurn
from grader._model.evidence import Game
from grader._model.faults import Verdict
from grader._source import Source

from .campaigns import record_of
from .cases import Venue
from .check_faults import InCheck
from .choices import Chooser
from .luck import Luck
from .playing_a_case import ErrorInCheck, play
from .secret_words import SecretNotFound

if TYPE_CHECKING:
    from .cases import AnyCheck

_MOST_CHECKS, _MOST_ROUNDS, _MOST_HOLDERS = 6, 3, 4


class _Audition(NamedTuple):
    venue: Venue
    games: list[Game]

    @property
    def wrong(self) -> list[Game]:
        return [game for game in self.games if game.verdict.sightings]

    def is_better_than(self, other: "_Audition") -> bool:
        """Whether more cases go right, or else each that goes wrong gets further."""
        if len(self.games) != len(other.games):
            return False
        if len(self.wrong) != len(other.wrong):
            return len(self.wrong) < len(other.wrong)
        pairs = zip(self.games, other.games, strict=True)
        return all(
            record_of(ours).met > record_of(theirs).met for ours, theirs in pairs if ours in self.wrong
        )


def settled_in(venue: Venue, checks: Sequence["AnyCheck"], source: Source, strict: bool) -> Venue:
    talks = _audition(venue, checks)
    checks = [record_of(game).case.check for game in talks.games if not game.setup.call][:_MOST_CHECKS]
    best = _Audition(venue, [game for game in talks.games if record_of(game).case.check in checks])
    for _ in range(_MOST_ROUNDS):
        if not best.wrong or any(game.ending.runaway for game in best.games):
            break
        tried = (_audition(other, checks) for other in _guesses(best, source, strict))
        if not (better := next((each for each in tried if each.is_better_than(best)), None)):
            break
        best = better
    return best.venue


def _audition(venue: Venue, checks: Sequence["AnyCheck"]) -> _Audition:
    games: list[Game] = []
    for check in checks:
        if venue.bench.spent or any(game.ending.runaway for game in games):
            break
        with suppress(ErrorInCheck, SecretNotFound):  # the campaign will meet it again
            games.append(play(venue, check, Chooser(), Luck()))
    return _Audition(venue, games)


def _guesses(best: _Audition, source: Source, strict: bool) -> Iterator[Venue]:
    venue = best.venue
    for holder in range(venue.holder + 1, min(venue.finder.most_holders, _MOST_HOLDERS)):
        yield replace(venue, holder=holder)
    if not strict:
        guesser, games = Guesser(venue.bench, source), [_as_a_scenarios(game) for game in best.wrong]
        for guesses in (guesser.at_the_end(venue.asides, games), guesser.on_the_way(venue.asides, games)):
            yield from (replace(venue, asides=asides) for asides in guesses)


def _as_a_scenarios(game: Game) -> Game:
    """The same run, as if a scenario had typed its lines."""
    run = record_of(game).transcript
    values = tuple((f"line {number}", turn.typed or "") for number, turn in enumerate(run.turns[1:]))
    turns = (ScriptedTurn(None), *(ScriptedTurn(f"<{name}>") for name, _ in values))
    sightings = tuple(
        each._replace(fault=each.fault.fault)
        for each in game.verdict.sightings
        if isinstance(each.fault, InCheck)
    )
    record = ExampleRun(Example(Script("", turns, (), (values,)), values), run, "")
    return replace(game, record=record, verdict=Verdict(sightings))
