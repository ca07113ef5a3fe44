"""The faults that only a check finds, and the wrapper by which any fault counts against a check.

A type's tag is its key in messages.yaml.
"""

from collections.abc import Hashable

from grader._model.faults import Fault

RULE = "checks"
PREFIX = "check-"


class InCheck(Fault, frozen=True):
    """A fault that a check found. It has that fault's words, and comes under the rule `checks`."""

    fault: Fault
    check: str
    order: int  # the check's, among the assignment's scenarios
    function: str  # that was being called, if one was
    setting: str = ""  # a sentence on what the program had picked
    is_steered: bool = False

    @property
    def kind(self) -> str:
        return PREFIX + self.fault.kind

    @property
    def signature(self) -> Hashable:
        return self.kind, self.fault.signature

    @property
    def instance(self) -> Hashable:
        return self.kind, self.fault.instance

    @property
    def topic(self) -> Hashable:
        return self.function or self.fault.topic

    @property
    def precedence(self) -> int:
        return self.order

    @property
    def own_line(self) -> int | None:
        return self.fault.own_line


class Unmet(Fault, frozen=True, tag="unmet"):
    """An `expect` was false. The words are the teacher's."""

    scenario: str
    place: int  # the line of checks.py, as a check may look for several mistakes
    seen: str
    wanted: str
    is_about_a_value: bool = False  # the check had just read what a call returned

    @property
    def signature(self) -> Hashable:
        return self.scenario, self.place


class AboutValue(Fault, frozen=True):
    function: str
    call: str
    returned: str
    wanted: str = ""

    @property
    def signature(self) -> Hashable:
        return self.function


class WrongKind(AboutValue, frozen=True, tag="wrong-kind"): ...


class NoSuchItem(AboutValue, frozen=True, tag="no-such-item"): ...


class AboutPick(Fault, frozen=True):
    what: str  # such as "the word"
    value: str
    wanted: str = ""

    @property
    def signature(self) -> Hashable:
        return self.what


class BadPick(AboutPick, frozen=True, tag="bad-pick"):
    flaw: str = ""  # a sentence, if the value does not speak for itself

    @property
    def signature(self) -> Hashable:
        return self.what, self.wanted


class NoPick(AboutPick, frozen=True, tag="no-pick"): ...


class OverManyRuns(AboutPick, frozen=True):
    """No one run shows it."""

    runs: int = 0


class NeverVaries(OverManyRuns, frozen=True, tag="never-varies"):
    @property
    def signature(self) -> Hashable:
        return None


class SeededPick(NeverVaries, frozen=True, tag="seeded-pick"):
    source_line: int = 0

    @property
    def own_line(self) -> int:
        return self.source_line


class NeverComesUp(OverManyRuns, frozen=True, tag="never-comes-up"): ...
