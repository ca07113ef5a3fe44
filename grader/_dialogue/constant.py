"""Finds a program, or a function, that gives one answer whatever it is given.

Such an answer is right now and then by luck, which is no evidence. So nothing is earned by it.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple, cast

from grader._model.evidence import Game
from grader._model.faults import Situation

from .rules import WORDING, situation
from .runs import ExampleRun
from .script import Script

_LONGEST_QUOTED = 80


class _Answer(NamedTuple):
    script: Script
    wanted: object
    given: str
    quoted: str  # the same, without any prompt
    is_right: bool


@dataclass(frozen=True)
class ConstantAnswer:
    function: str  # empty for the program's own replies
    quoted: str
    scripts: frozenset[Script]  # all that ask for it
    unearned: frozenset[Situation]
    is_an_error: bool = False

    @property
    def note(self) -> str:
        if self.is_an_error:
            return f"`{self.function}` raised an error every time. Where that is right, it earns no points."
        if not self.quoted:
            return "Your program never printed a reply. Where that happens to be right, it earns no points."
        is_short = len(self.quoted) <= _LONGEST_QUOTED and "\n" not in self.quoted
        quoted = f", `{self.quoted}`" if is_short else ""
        who = (
            f"`{self.function}` returned the same value"
            if self.function
            else "Your program gave the same reply"
        )
        return f"{who} every time{quoted}. Where that happens to be right, it earns no points."


def constant_answers(games: Sequence[Game]) -> list[ConstantAnswer]:
    by_function: dict[str, list[_Answer]] = defaultdict(list)
    for game in games:
        for function, answer in _answers_in(game):
            by_function[function].append(answer)
    found = []
    for function, answers in by_function.items():
        given, wanted = {each.given for each in answers}, {each.wanted for each in answers}
        if len(given) == 1 and len(wanted) > 1 and not all(each.is_right for each in answers):
            scripts = frozenset(each.script for each in answers)
            unearned = frozenset(_unearned(function, scripts, games))
            found.append(ConstantAnswer(function, answers[0].quoted, scripts, unearned))
    return found + list(_constant_errors(games))


def _constant_errors(games: Sequence[Game]) -> Iterator[ConstantAnswer]:
    """The functions that raise an error whatever they are given, where only some calls should."""
    runs: dict[str, list[ExampleRun]] = defaultdict(list)
    for run in (cast(ExampleRun, game.record) for game in games):
        if run.plan.call is not None and not run.plan.script.calls_share_a_run:
            runs[run.plan.script.calls[run.plan.call].function].append(run)
    for function, own in runs.items():
        should_raise = {bool(run.plan.script.calls[run.plan.call or 0].raises) for run in own}
        if len(should_raise) > 1 and all(
            any(call.raised for call in run.transcript.ending.calls) for run in own
        ):
            scripts = frozenset(run.plan.script for run in own)
            yield ConstantAnswer(function, "", scripts, frozenset(_unearned(function, scripts, games)), True)


def _unearned(function: str, scripts: frozenset[Script], games: Sequence[Game]) -> Iterator[Situation]:
    """A program keeps its points for asking and ending if that, at least, depends on what is typed."""
    rules = ["functions"] if function else ["replies"]
    if not function:
        yield WORDING
        if len({len(game.questions) for game in games if not game.setup.call}) == 1:
            rules.append("questions")
    for rule in rules:
        yield from (situation(rule, script) for script in scripts)


def _answers_in(game: Game) -> Iterator[tuple[str, _Answer]]:
    """Each with the function that gave it, if one did. A reply counts if a scenario checks it."""
    run = cast(ExampleRun, game.record)
    script, values = run.plan.script, run.plan.values
    if game.ending.failed or not (script.turns or script.calls):
        return
    is_right = not any(each.situation.rule in ("replies", "functions") for each in game.verdict.sightings)
    if run.plan.call is not None:
        call, *others = run.plan.calls
        if others or not call.returns or call.answers:
            return  # its value follows from more than its arguments
        if game.ending.calls and (returned := game.ending.calls[0].returned) is not None:
            yield call.function, _Answer(script, call.returns, returned, returned, is_right)
        return
    turns = script.conversation(values, len(run.earlier))
    for number, (turn, reply) in enumerate(zip(turns, run.transcript.turns, strict=False)):
        if (number or script.surroundings.is_input) and any(how != "asks" for how, _ in turn.checks):
            printed = "\n".join(line.text for line in reply.lines)
            yield "", _Answer(script, turn.checks, printed, "\n".join(reply.texts), is_right)
