"""One way to use a solution, and what came of it.

A `Subject` is what is tested: the program's conversation, or one function. It has a `Slot` for each thing
that it is given, which is a question, a parameter or the command's arguments. An `Entry` fills a slot.
"""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from functools import cached_property
from typing import Literal, NamedTuple, Protocol

from grader._model.running import Bench, Calls, Given, Part, Setup
from grader._session.talking import talk
from grader._session.transcript import Transcript, last_words, words_in

from .clues import Clues
from .forms import MISTAKES
from .phrasing import Phrasing

MOST_ENTRIES = 12
DATE = datetime(2030, 6, 15, 12)  # for a solution that asks what day it is
_MOST_LINES, _LONGEST_LINE = 60, 200  # of output that a teacher would still read
_FLOOD_LINES = 20


@dataclass(frozen=True)
class Slot:
    key: str
    kind: Literal["line", "arguments", "text", "number", "value"]  # the last three are parameters
    name: str = field(default="", compare=False)  # for a teacher
    screen: tuple[str, ...] = field(default=(), compare=False)  # what is printed up to a question


ARGUMENTS = Slot("", "arguments", "arguments")


class Entry(NamedTuple):
    slot: Slot
    text: str  # as it is typed; for a `value`, as Python writes it
    oddity: str = (
        ""  # what is unusual about it. A right program need not handle that, unless the solution does.
    )
    is_key: bool = False  # the solution knows it by name, as it does a choice from a menu

    @property
    def is_a_mistake(self) -> bool:
        """Whether a solution would complain of it. Other unusual entries get an answer."""
        return self.oddity in MISTAKES

    @property
    def code(self) -> str:
        return repr(self.text) if self.slot.kind == "text" else self.text


# Given the next slot and the entries so far: what to put there, or None to stop.
Chooser = Callable[[Slot, Sequence[Entry]], Entry | None]


class Subject(Protocol):
    @property
    def clues(self) -> Clues: ...

    @property
    def phrasing(self) -> Phrasing: ...

    @property
    def function(self) -> str:
        """Empty for the conversation."""

    def run(self, bench: Bench, choose: Chooser, seed: int = 0) -> "Case": ...


@dataclass(frozen=True, eq=False)
class Case:
    subject: Subject
    entries: tuple[Entry, ...]
    transcript: Transcript

    @property
    def texts(self) -> tuple[str, ...]:
        return tuple(entry.text for entry in self.entries)

    @property
    def oddities(self) -> list[str]:
        return [entry.oddity for entry in self.entries if entry.oddity]

    @property
    def has_ended(self) -> bool:
        return self.transcript.ending.kind == "exited"

    def asks_again_after(self, place: int) -> bool:
        return [entry.slot for entry in self.entries[place + 1 : place + 2]] == [self.entries[place].slot]

    @cached_property
    def lines(self) -> frozenset[int]:
        """Of the source, that it ran."""
        return frozenset(line for stretch in self.transcript.ending.trace for line in stretch)

    @cached_property
    def path(self) -> frozenset[object]:
        """Its lines, with what tells apart the ways through one line: the words printed, or a yes or no."""
        worded = {self.subject.phrasing.parts_of(line, self.texts).words for line in self.transcript.lines}
        results = (call.returned or "" for call in self.transcript.ending.calls)
        verdicts = {text for text in results if self.subject.phrasing.is_verdict(text)}
        return self.lines | verdicts | (set() if self.subject.function else worded)

    @cached_property
    def outcome(self) -> object:
        """All that could be checked."""
        ending = self.transcript.ending
        for call in self.transcript.calls:
            changed = [each.after for each in call.result.arguments if each.after != each.before]
            return ending.kind, call.printed, call.result.returned, call.result.raised, changed
        return ending.kind, self.transcript.lines, ending.status, ending.files

    @cached_property
    def is_sound(self) -> bool:
        """Whether the solution coped, and gave no more than a teacher would read."""
        ending = self.transcript.ending
        texts = [*self.transcript.lines, *(call.returned or "" for call in ending.calls)]
        if ending.failed or len(texts) > _MOST_LINES or any(len(text) > _LONGEST_LINE for text in texts):
            return False
        if not self.subject.function:
            return True
        if not ending.calls:
            return False
        if crash := ending.calls[0].crash:
            return self.subject.phrasing.raises_on(crash.line)
        return ending.calls[0].returned is not None

    def again(self, bench: Bench, seed: int = 0) -> "Case":
        return self.subject.run(bench, following(self.entries), seed)


def _date_for(clues: Clues) -> datetime | None:
    return DATE if clues.mentions("today", "now") else None


def strict_slots(cases: Iterable[Case]) -> set[Slot]:
    """Those that one good answer settles. If such a question is asked again, the answer was refused."""
    found = set()
    for case in cases:
        slots = [entry.slot for entry in case.entries]
        for entry in case.entries:
            if case.has_ended and slots.count(entry.slot) == 1 and not entry.is_key:
                found.add(entry.slot)
    return found


def following(entries: Sequence[Entry]) -> Chooser:
    """These entries in turn, whatever is asked."""
    return lambda slot, given: entries[len(given)] if len(given) < len(entries) else None


@dataclass(frozen=True, eq=False)
class WholeProgram:
    clues: Clues
    phrasing: Phrasing

    function = ""

    def run(self, bench: Bench, choose: Chooser, seed: int = 0) -> Case:
        entries: list[Entry] = []
        if self.clues.mentions("argv", "parse_args") and (first := choose(ARGUMENTS, entries)):
            entries.append(first)
        arguments = tuple(entries[0].text.split()) if entries else ()

        def typist(printed: list[str], site: int) -> tuple[str | None, Part]:
            entry = (
                choose(self._slot(printed, site, entries), entries) if len(entries) < MOST_ENTRIES else None
            )
            if entry:
                entries.append(entry)
            return entry and entry.text, "conversation"

        given = Given(arguments, date=_date_for(self.clues), reports_files=self.clues.writes_files)
        transcript = talk(bench, Setup(seed, trace=True, record=True, given=given), typist, _FLOOD_LINES)
        return Case(self, tuple(entries), transcript)

    def _slot(self, printed: list[str], site: int, entries: list[Entry]) -> Slot:
        """A question is known by its words, since a function that calls itself asks from ever new sites."""
        prompt = printed[-1] if printed else ""
        words = words_in(self.phrasing.parts_of(prompt, [entry.text for entry in entries]).template)
        name = self.clues.variable_for(prompt)
        if len(name) < 3 or not name.isascii():
            name = words_in(last_words(printed)).rpartition(" ")[2]
        return Slot(words or str(site), "line", name if name.isascii() and name else "answer", tuple(printed))


@dataclass(frozen=True, eq=False)
class OneFunction:
    function: str
    slots: tuple[Slot, ...]
    clues: Clues
    phrasing: Phrasing
    lead_in: tuple[str, ...] = ()  # gets the program as far as its definitions

    def run(self, bench: Bench, choose: Chooser, seed: int = 0) -> Case:
        entries: list[Entry] = []
        for slot in self.slots:
            entry = choose(slot, entries)
            assert entry
            entries.append(entry)
        code = f"{self.function}({', '.join(entry.code for entry in entries)})"
        calls = Calls((code,), self.lead_in, goes_on=True, watches_arguments=True)
        setup = Setup(seed, trace=True, record=True, call=calls, given=Given(date=_date_for(self.clues)))
        return Case(self, tuple(entries), talk(bench, setup, lambda *_: (None, "conversation"), _FLOOD_LINES))
