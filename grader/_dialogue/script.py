"""A scenario, as frozen values. Its texts are templates, which one example at a time fills in."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import Any, Literal, NamedTuple

from .inputs import Input, Values
from .placeholders import as_python, filled, names_in, tidied, value_of

How = Literal["says", "never", "line", "last_line", "exactly", "asks"]
Then = Literal["", "asks again", "ends"]
SECRET = "secret"


class TextCheck(NamedTuple):
    how: How
    text: str


@dataclass(frozen=True)
class ScriptedTurn:
    """A line that is typed, and what must come in reply. The first turn types nothing."""

    typed: str | None
    checks: tuple[TextCheck, ...] = ()
    then: Then = ""

    def filled(self, values: Values) -> "ScriptedTurn":
        named = dict(values)
        checks = []
        for how, template in self.checks:
            text = filled(template, named)
            parts = [text] if how == "exactly" else list(filter(str.strip, text.split("\n")))
            checks += [TextCheck(how, part) for part in parts or [""]]
        return ScriptedTurn(self.typed and filled(self.typed, named), tuple(checks), self.then)


@dataclass(frozen=True)
class FunctionCall:
    call: str
    returns: str

    @property
    def function(self) -> str:
        return self.call.partition("(")[0]

    def filled(self, values: Values) -> "FunctionCall":
        named = dict(values)
        return FunctionCall(
            tidied(as_python(self.call, named)), repr(value_of(as_python(self.returns, named)))
        )


@dataclass(frozen=True)
class Secret:
    """The random number that the program has chosen by some turn."""

    turn: int
    numbers: range
    is_any: bool  # the scenario holds for every one of the numbers


@dataclass(frozen=True)
class Script:
    name: str
    turns: tuple[ScriptedTurn, ...]  # none, if it only calls functions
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

    @property
    def checks(self) -> Iterator[TextCheck]:
        return (check for turn in self.turns for check in turn.checks)

    def conversation(self, values: Values) -> tuple[ScriptedTurn, ...]:
        return tuple(turn.filled(values) for turn in self.turns)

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
