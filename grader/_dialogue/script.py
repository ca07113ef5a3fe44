"""A scenario, as frozen values. Its texts are templates, which one example at a time fills in."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import Any, Literal, NamedTuple

from grader._model.running import Given
from grader._source import SourceFile

from .code_lines import subject_of, tidied_line
from .inputs import Input, Values
from .placeholders import as_python, filled, names_in, value_of
from .surroundings import Surroundings

How = Literal[
    "says", "never", "line", "last_line", "exactly", "asks", "number", "one_of", "matches", "length", "shows"
]
Then = Literal["", "asks again", "ends"]
SECRET = "secret"
AS_ONE_TEXT = ("exactly", "one_of", "shows")  # their lists are kept as the lines of one text


class TextCheck(NamedTuple):
    how: How
    text: str


@dataclass(frozen=True)
class ScriptedTurn:
    """A line that is typed, and what must come in reply. The first turn types nothing.

    What a file must hold, and what a call must print, are also written as a turn that types nothing.
    """

    typed: str | None
    checks: tuple[TextCheck, ...] = ()
    then: Then = ""
    within: str = ""  # how far its numbers may be off
    in_words: str = ""  # what its pattern means
    exit: str = ""  # the status that it must end with: a number, or "error" for any but 0
    raises: str = ""  # the error that must end it
    files: tuple["FileCheck", ...] = ()  # once it has ended

    def filled(self, values: Values) -> "ScriptedTurn":
        named = dict(values)
        checks = []
        for how, template in self.checks:
            if how == "matches":
                text = filled(template, {name: re.escape(value) for name, value in values})
            else:
                text = filled(template, named)
            parts = [text] if how in AS_ONE_TEXT else list(filter(str.strip, text.split("\n")))
            checks += [TextCheck(how, part) for part in parts or [""]]
        return replace(
            self,
            typed=self.typed and filled(self.typed, named),
            checks=tuple(checks),
            in_words=self.in_words and filled(self.in_words, named),
            exit=self.exit and filled(self.exit, named),
            files=tuple(file.filled(values) for file in self.files),
        )


NOTHING_ASKED = ScriptedTurn(None)


@dataclass(frozen=True)
class FileCheck:
    name: str
    contents: ScriptedTurn = NOTHING_ASKED
    digest: str = ""  # SHA-256
    exists: bool = True

    def filled(self, values: Values) -> "FileCheck":
        name, digest = filled(self.name, dict(values)), filled(self.digest, dict(values))
        return replace(self, name=name, contents=self.contents.filled(values), digest=digest)


@dataclass(frozen=True)
class FunctionCall:
    """One line of Python, and what must come of it. What is left empty is not checked."""

    call: str
    returns: str = ""
    result: ScriptedTurn = NOTHING_ASKED  # other checks of what it returns, and its tolerance
    raises: str = ""
    prints: ScriptedTurn = NOTHING_ASKED
    answers: tuple[str, ...] = ()  # typed at its questions
    unchanged: bool = False  # it must leave its arguments alone
    files: tuple[FileCheck, ...] = ()

    @property
    def function(self) -> str:
        return subject_of(self.call)

    def filled(self, values: Values) -> "FunctionCall":
        named = dict(values)
        return replace(
            self,
            call=tidied_line(as_python(self.call, named)),
            returns=self.returns and repr(value_of(as_python(self.returns, named))),
            result=self.result.filled(values),
            prints=self.prints.filled(values),
            answers=tuple(filled(answer, named) for answer in self.answers),
            files=tuple(file.filled(values) for file in self.files),
        )


@dataclass(frozen=True)
class LaterRun:
    """The program is started again, and finds the files that it left."""

    turns: tuple[ScriptedTurn, ...]
    surroundings: Surroundings


class SourceRule(NamedTuple):
    how: Literal["uses", "never_uses", "only_imports"]
    things: tuple[str, ...]  # to use one of them is enough


@dataclass(frozen=True)
class StudentTests:
    """What the student's own tests must do."""

    module: str  # the name of the file that they test
    right: SourceFile | None = None  # the teacher's, with which all must pass; None for the student's own
    faulty: SourceFile | None = None  # with which one must fail
    at_least: int = 1  # test functions


class Part(NamedTuple):
    """One of the things that are played for each example."""

    call: int | None = None  # which of the calls, or 0 for all if they share a run; None for anything else
    run: int = 0  # which of the conversation's


@dataclass(frozen=True)
class Secret:
    """The random number that the program has chosen by some turn."""

    turn: int
    numbers: range
    is_any: bool  # the scenario holds for every one of the numbers


@dataclass(frozen=True)
class Script:
    name: str
    turns: tuple[ScriptedTurn, ...]  # of its first run; none, if it has no conversation
    calls: tuple[FunctionCall, ...]
    examples: tuple[Values, ...]
    secret: Secret | None = None
    inputs: tuple[Input, ...] = ()  # that its examples were made up from
    asked_of_solution: tuple[str, ...] = ()  # the values that the teacher's solution supplies
    hint: str = ""
    hidden: bool = False
    order: int = 0  # among the assignment's scenarios
    label: str = ""  # its name, as a student may see it
    written: dict[str, Any] = field(default_factory=dict, compare=False)
    surroundings: Surroundings = field(default_factory=Surroundings)
    later: tuple[LaterRun, ...] = ()
    calls_share_a_run: bool = False
    source_rules: tuple[SourceRule, ...] = ()  # a scenario with these, or with `tests`, has nothing else
    tests: StudentTests | None = None

    @property
    def runs(self) -> list[tuple[ScriptedTurn, ...]]:
        """The turns of each run of its conversation."""
        return [self.turns, *(run.turns for run in self.later)] if self.turns else []

    @property
    def parts(self) -> list[Part]:
        if self.source_rules or self.tests:
            return [Part()]
        calls = 1 if self.calls_share_a_run else len(self.calls)
        return [Part(None, n) for n in range(len(self.runs))] + [Part(n) for n in range(calls)]

    @property
    def checks(self) -> Iterator[TextCheck]:
        return (check for turns in self.runs for turn in turns for check in turn.checks)

    @property
    def file_checks(self) -> list[FileCheck]:
        of_calls = [file for call in self.calls for file in call.files]
        return [file for turns in self.runs for file in turns[-1].files] + of_calls

    @property
    def names_given(self) -> set[str]:
        """The values on which its runs depend, as against those that are only expected of them."""
        texts = [turn.typed or "" for turns in self.runs for turn in turns]
        texts += [call.call for call in self.calls]
        for each in (self.surroundings, *(run.surroundings for run in self.later)):
            texts += [*(each.arguments or ()), each.date]
            texts += [text for file in each.files for text in file]
            texts += [text for address, reply, _ in each.network for text in (address, reply)]
        return {name for text in texts for name in names_in(text)} | ({SECRET} if self.secret else set())

    def conversation(self, values: Values, run: int = 0) -> tuple[ScriptedTurn, ...]:
        return tuple(turn.filled(values) for turn in (self.later[run - 1].turns if run else self.turns))

    def calls_of(self, part: int) -> tuple[FunctionCall, ...]:
        """Those that are made in one run."""
        return self.calls if self.calls_share_a_run else self.calls[part : part + 1]

    def given(self, values: Values) -> Given:
        """What its first run, and each run of its calls, finds around it."""
        return self.surroundings.given(values, reports_files=bool(self.later or self.file_checks))

    def typed_first(self, values: Values) -> tuple[str, ...]:
        """The lines that are typed before its secret is picked."""
        return tuple(turn.typed or "" for turn in self.opening(values)[1:])

    def opening(self, values: Values) -> tuple[ScriptedTurn, ...]:
        """The turns that lead up to its secret, and of those only what is true of any."""
        assert self.secret
        return tuple(
            replace(turn, checks=tuple(c for c in turn.checks if SECRET not in names_in(c.text))).filled(
                values
            )
            for turn in self.turns[: self.secret.turn + 1]
        )

    def suits(self, number: int) -> bool:
        """Whether all that it works out from this secret lies within the range."""
        assert self.secret
        typed = (turn.typed for turn in self.turns if turn.typed and names_in(turn.typed) == {SECRET})
        texts = (filled(template, {SECRET: str(number)}) for template in typed)
        return all(int(text) in self.secret.numbers for text in texts if re.fullmatch(r"-?\d+", text))


def with_secret(values: Values, number: int) -> Values:
    return tuple((dict(values) | {SECRET: str(number)}).items())


def secret_in(values: Values) -> int:
    return int(dict(values)[SECRET])
