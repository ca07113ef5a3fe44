"""Reads off one run of the teacher's solution what each `<solution>` in a scenario stands for."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from typing import cast

from grader._errors import UsageError
from grader._session.folders import file_left
from grader._session.transcript import Transcript, as_typed

from . import amounts
from .placeholders import filled
from .player import ExamplePlayer
from .runs import Example, ExampleRun
from .script import FileCheck, ScriptedTurn
from .values import as_expected
from .written_files import lines_of

_Answers = Iterator[tuple[str, str]]  # each with its name


def answers_in(solution: ExamplePlayer, plan: Example) -> dict[str, str]:
    """Raises `UsageError` if the solution cannot give one. It is run only if something is asked of it."""
    reader = _AnswerReader(solution, plan)
    return dict(reader.of_conversation() if plan.call is None else reader.of_calls(plan.call))


class _AnswerReader:
    def __init__(self, solution: ExamplePlayer, plan: Example) -> None:
        self._solution, self._plan = solution, plan
        self._asked = {f"<{name}>": name for name in plan.script.asked_of_solution}

    def of_conversation(self) -> _Answers:
        for number, turn in enumerate(self._plan.script.runs[self._plan.run]):
            if self._asks(turn):
                spans = [reply.span for reply in self._run.turns[number : number + 1]]
                yield from self._of_text(turn, self._said(n for span in spans for n in span))
            yield from self._of_files(turn.files)

    def of_calls(self, part: int) -> _Answers:
        for number, call in enumerate(self._plan.script.calls_of(part)):
            if call.returns in self._asked or self._asks(call.prints):
                if number >= len(self._run.calls):
                    name = self._run.ending.undefined or call.function
                    raise UsageError(f"the solution has no function called `{name}`.")
                seen = self._run.calls[number]
                if call.returns in self._asked:
                    if seen.result.returned is None:
                        raise UsageError(f"`{seen.code}` never returns in the solution.")
                    yield self._asked[call.returns], as_expected(seen.result)
                yield from self._of_text(call.prints, self._said(seen.span))
            yield from self._of_files(call.files)

    def _of_files(self, checks: Iterable[FileCheck]) -> _Answers:
        for check in checks:
            if check.digest in self._asked or self._asks(check.contents):
                name = filled(check.name, dict(self._plan.values))
                if not (file := file_left(self._run, name)):
                    raise UsageError(f"the solution does not write `{name}`.")
                if check.digest in self._asked:
                    yield self._asked[check.digest], file.digest
                if self._asks(check.contents):
                    yield from self._of_text(
                        check.contents, list(filter(None, map(str.strip, lines_of(file))))
                    )

    def _of_text(self, turn: ScriptedTurn, lines: Sequence[str]) -> _Answers:
        for how, text in turn.checks:
            if text in self._asked:
                if how == "number":
                    parts = amounts.numbers_in("\n".join(lines))[-1:]
                else:
                    parts = list(lines[-1:] if how == "last_line" else lines)
                yield self._asked[text], "\n".join(parts)

    def _asks(self, turn: ScriptedTurn) -> bool:
        return any(text in self._asked for _, text in turn.checks)

    def _said(self, numbers: Iterable[int]) -> list[str]:
        """Its prompts are left out, as students word their own."""
        run = self._run
        prompts = {line for each in run.questions for line in (each.line, run.worded_at(each))}
        return [text for n in numbers if n not in prompts and (text := run.lines[n].strip())]

    @cached_property
    def _run(self) -> Transcript:
        game = self._solution.play(self._plan)
        if game.ending.failed and game.verdict.sightings:
            ending, setup = game.ending, game.setup
            given = setup.call.lines if setup.call else (*setup.given.arguments, *map(as_typed, game.answers))
            typed = ", ".join(f"`{line}`" for line in given) or "nothing"
            why = f"{ending.error} on line {ending.line}" if ending.error else f"the limit on {ending.kind}"
            raise UsageError(f"the solution is stopped by {why}, given {typed}.")
        return cast(ExampleRun, game.record).transcript
