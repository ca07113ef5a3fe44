"""Every kind of fault in a dialogue. A type's tag is its key in messages.yaml."""

from collections.abc import Hashable
from dataclasses import dataclass

from grader._model.faults import Fault


class InScenario(Fault, frozen=True):
    scenario: str
    order: int  # the scenario's, among the assignment's
    move: str | None  # what was last typed
    secret: int | None

    @property
    def instance(self) -> Hashable:
        return self.kind, self.scenario

    @property
    def precedence(self) -> int:
        return self.order


# Asking and ending


class NeverAsks(InScenario, frozen=True, tag="never-asks"): ...


class EndsEarly(InScenario, frozen=True, tag="ends-early"): ...


class KeepsAsking(InScenario, frozen=True, tag="keeps-asking"):
    printed: str
    is_silent: bool = False  # it printed nothing but the question


class WrongExit(InScenario, frozen=True, tag="wrong-exit"):
    status: int
    wanted: str  # completes "It must end with ..."


def ignores_an_answer(fault: Fault) -> bool:
    """An account of any other answer that gets no reply but the next question."""
    return isinstance(fault, KeepsAsking) and fault.is_silent


class AboutText(InScenario, frozen=True):
    printed: str
    wanted: str
    then_asks: bool = False  # the turn ended in a question


class WrongPrompt(AboutText, frozen=True, tag="wrong-prompt"): ...


# Replies


class WrongWords(AboutText, frozen=True):
    @property
    def instance(self) -> Hashable:
        return self.kind, self.wanted


class NotSaid(WrongWords, frozen=True, tag="not-said"): ...


class Said(WrongWords, frozen=True, tag="said"): ...


def is_not_said(fault: Fault) -> bool:
    """An account of the words that stand in its place."""
    return isinstance(fault, NotSaid)


class WrongLine(AboutText, frozen=True):
    @property
    def signature(self) -> Hashable:
        return self.instance  # each scenario is about a mistake of its own


class NoSuchLine(WrongLine, frozen=True, tag="no-such-line"): ...


class WrongLastLine(WrongLine, frozen=True, tag="wrong-last-line"): ...


class NotAsDescribed(WrongLine, frozen=True, tag="not-as-described"):
    described: str = ""


class ExtraLine(AboutText, frozen=True, tag="extra-line"): ...


class Slip(AboutText, frozen=True):
    @property
    def instance(self) -> Hashable:
        return self.kind, "".join(filter(str.isalpha, self.wanted))  # each text is typed by itself


class Misworded(Slip, frozen=True, tag="misspelt"):
    literal: str = ""  # the text in the source that is to blame

    @property
    def signature(self) -> Hashable:
        return self.kind, self.literal

    @property
    def instance(self) -> Hashable:
        return self.signature

    @property
    def topic(self) -> Hashable:
        return self.literal


class NotLast(Slip, frozen=True, tag="not-last"): ...


@dataclass(frozen=True)
class SameAs:
    """An account of a fault by another, which the same turn of the same run shows."""

    fault: Fault

    def __call__(self, fault: Fault) -> bool:
        return fault == self.fault


# Functions


class AboutCall(InScenario, frozen=True):
    function: str
    call: str
    returned: str
    wanted: str
    difference: str  # a sentence, where the two are hard to tell apart
    outcome: str = ""  # it completes "It must ...", where that is not to return `wanted`

    @property
    def signature(self) -> Hashable:
        return self.kind, self.function

    @property
    def instance(self) -> Hashable:
        return self.kind, self.function, self.scenario

    @property
    def topic(self) -> Hashable:
        return self.function


class NoFunction(AboutCall, frozen=True, tag="no-function"):
    @property
    def instance(self) -> Hashable:
        return self.kind, self.function


class WrongArguments(AboutCall, frozen=True, tag="wrong-arguments"): ...


class FunctionAsks(AboutCall, frozen=True, tag="function-asks"): ...


class FunctionExits(AboutCall, frozen=True, tag="function-exits"): ...


class ReturnsNothing(AboutCall, frozen=True, tag="returns-nothing"): ...


class WrongReturn(AboutCall, frozen=True, tag="wrong-return"):
    @property
    def signature(self) -> Hashable:
        return self.instance


class WrongType(AboutCall, frozen=True, tag="wrong-type"): ...


class NoName(NoFunction, frozen=True, tag="no-name"):
    """It is a class or a variable that is missing."""


class CallFails(AboutCall, frozen=True, tag="call-fails"):
    """The line itself fails, as for a method that is not there."""


class AboutOneCase(AboutCall, frozen=True):
    @property
    def signature(self) -> Hashable:
        return self.instance


class WrongValue(AboutOneCase, frozen=True, tag="wrong-value"):
    """Any of the lines before it may be the cause."""

    @property
    def topic(self) -> Hashable:
        return None


class NotRaised(AboutOneCase, frozen=True, tag="not-raised"): ...


class WrongError(AboutCall, frozen=True, tag="wrong-error"):
    source_line: int | None = None

    @property
    def own_line(self) -> int | None:
        return self.source_line


class ChangesArgument(AboutCall, frozen=True, tag="changes-argument"): ...


class AsksTooOften(AboutOneCase, frozen=True, tag="asks-too-often"): ...


class AsksTooSeldom(AboutOneCase, frozen=True, tag="asks-too-seldom"): ...


class WrongPrint(AboutOneCase, frozen=True, tag="wrong-print"): ...


class MiswordedPrint(AboutCall, frozen=True, tag="misspelt-print"): ...


@dataclass(frozen=True)
class WrongFunctionIn:
    """An account of a wrong reply: the function behind it is wrong in the same scenario."""

    scenario: str

    def __call__(self, fault: Fault) -> bool:
        return isinstance(fault, WrongReturn | ReturnsNothing) and fault.scenario == self.scenario


# Files


class AboutFile(InScenario, frozen=True):
    file: str
    found: str  # a sentence
    wanted: str

    @property
    def instance(self) -> Hashable:
        return self.kind, self.file, self.scenario


class NoFile(AboutFile, frozen=True, tag="no-file"): ...


class UnwantedFile(AboutFile, frozen=True, tag="unwanted-file"): ...


class WrongFile(AboutFile, frozen=True, tag="wrong-file"):
    @property
    def signature(self) -> Hashable:
        return self.instance


# The source, and the student's own tests


class AboutSource(InScenario, frozen=True):
    thing: str
    source_line: int | None = None

    @property
    def signature(self) -> Hashable:
        return self.kind, self.thing

    @property
    def topic(self) -> Hashable:
        return self.thing

    @property
    def own_line(self) -> int | None:
        return self.source_line


class MustUse(AboutSource, frozen=True, tag="must-use"): ...


class MustNotUse(AboutSource, frozen=True, tag="must-not-use"): ...


class AboutTests(InScenario, frozen=True):
    module: str  # such as "a right jar.py"
    found: str = ""  # a sentence
    wanted: str = ""
    source_line: int | None = None  # if the test is in the main file

    @property
    def instance(self) -> Hashable:
        return self.signature

    @property
    def topic(self) -> Hashable:
        return self.signature

    @property
    def own_line(self) -> int | None:
        return self.source_line


class TooFewTests(AboutTests, frozen=True, tag="too-few-tests"): ...


class FailingTest(AboutTests, frozen=True, tag="failing-test"):
    advice: str = ""  # in place of the usual hint

    @property
    def signature(self) -> Hashable:
        return self.kind, self.module


class MissedBug(AboutTests, frozen=True, tag="missed-bug"):
    @property
    def signature(self) -> Hashable:
        return self.kind, self.scenario


def is_failing_test(fault: Fault) -> bool:
    """An account of a bug that is missed: the test that would catch it may be the one that is wrong."""
    return isinstance(fault, FailingTest)


# The secret


class GivenAway(InScenario, frozen=True, tag="given-away"):
    printed: str

    @property
    def instance(self) -> Hashable:
        return self.kind


class SecretChanges(InScenario, frozen=True, tag="secret-changes"):
    now: str

    @property
    def instance(self) -> Hashable:
        return self.kind


@dataclass(frozen=True)
class ChangeIn:
    """An account of anything that goes wrong once the secret is picked."""

    scenario: str

    def __call__(self, fault: Fault) -> bool:
        return isinstance(fault, SecretChanges) and fault.scenario == self.scenario


class NotSet(InScenario, frozen=True, tag="secret-not-set"): ...


class AboutRange(Fault, frozen=True):
    low: int
    high: int
    number: str


class NoSecret(AboutRange, frozen=True, tag="no-secret"): ...


class SameSecret(AboutRange, frozen=True, tag="same-secret"): ...


class SeededSecret(AboutRange, frozen=True, tag="seeded-secret"):
    source_line: int

    @property
    def own_line(self) -> int:
        return self.source_line


class OutOfRange(AboutRange, frozen=True, tag="out-of-range"): ...


class SecretNeverPicked(AboutRange, frozen=True, tag="never-picked"): ...


class NotAfterOpening(AboutRange, frozen=True, tag="not-after-opening"):
    opening: str
