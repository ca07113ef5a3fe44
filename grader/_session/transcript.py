"""One run of a program, as a person at the keyboard would have seen it. Lines are numbered from 0."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import islice
from typing import NamedTuple

from msgspec import Struct

from grader._model.results import Line
from grader._model.running import END_OF_INPUT, CallResult, Ending, Question, Setup

_WORD = re.compile(r"[^\W\d_]{2,}")
_MOST_BLANKS = 10  # for each line with text


class Printed(NamedTuple):
    text: str  # with its spaces evened out
    number: int
    is_prompt: bool


@dataclass(frozen=True)
class Turn:
    """A line of the conversation, and all that followed it up to the next question that is no aside."""

    typed: str | None  # None for the first turn
    span: range  # the numbers of its lines
    printed: Sequence[str]
    prompts: Sequence[int]  # the lines at which the program waited
    site: int | None  # of the question that ends it; None if the program ended

    @cached_property
    def lines(self) -> list[Printed]:
        """The lines that are not blank."""
        found = []
        for number, line in zip(self.span, self.printed, strict=True):
            if text := " ".join(line.split()):
                found.append(Printed(text, number, number in self.prompts))
        return found

    @property
    def texts(self) -> list[str]:
        """What the program said, without its prompts."""
        return [line.text for line in self.lines if not line.is_prompt]

    @property
    def prompt(self) -> str:
        return " ".join(last_words(self.printed).split())

    @property
    def question(self) -> tuple[int | None, str]:
        """What it ends by asking. That is the same when only the figures in it differ."""
        return self.site, words_in(self.prompt)


class CallSeen(NamedTuple):
    """One line of a run's `Calls`, and what came of it."""

    code: str
    result: CallResult
    span: range  # the numbers of the lines that it printed
    printed: str  # with its prompts, and without what was typed at them


class Transcript(Struct, frozen=True, dict=True):
    setup: Setup
    lines: tuple[str, ...]
    questions: tuple[Question, ...]
    typed: Mapping[int, str]  # for a line, what was typed at its end
    ending: Ending

    @property
    def answers(self) -> tuple[str, ...]:
        """Everything that was typed. With `setup`, it is enough to repeat the run."""
        return tuple(self.typed.values())

    @property
    def conversation(self) -> list[Question]:
        return [question for question in self.questions if question.part == "conversation"]

    @cached_property
    def turns(self) -> list[Turn]:
        """The run from the end of its opening. There is always at least one turn."""
        turns: list[Turn] = []
        typed, start, prompts = None, 0, []
        for line, site, part in self.questions:
            prompts.append(line)
            if part == "conversation":
                turns.append(Turn(typed, range(start, line + 1), self.lines[start : line + 1], prompts, site))
                typed = self.typed.get(line)
            if part != "aside":
                start, prompts = line + 1, []
        if self.ending.kind != "stopped" or not turns:
            turns.append(Turn(typed, range(start, len(self.lines)), self.lines[start:], prompts, None))
        return turns

    @property
    def last(self) -> Turn:
        return self.turns[-1]

    def worded_at(self, question: Question) -> int:
        """The line that words a question. With a bare input(), that is the one above."""
        line = question.line
        is_bare = not any(map(str.isalnum, self.lines[line]))
        return line - 1 if is_bare and line and line - 1 not in self.typed else line

    def wording(self, question: Question) -> str:
        return self.lines[self.worded_at(question)]

    def are_alike(self, one: Question, other: Question) -> bool:
        """Whether two questions come from one place in the program, or have just the same words."""
        wording = self.wording(one)
        return one.site == other.site or (wording != "" and wording == self.wording(other))

    @cached_property
    def calls(self) -> list[CallSeen]:
        """Those that were begun. Each starts on a new line, under its own text."""
        codes = self.setup.call.lines if self.setup.call else ()
        starts = [-1]
        for code, _ in zip(codes, self.ending.calls, strict=False):
            later = range(starts[-1] + 1, len(self.lines))
            starts.append(next((n for n in later if self.lines[n] == f">>> {code}"), len(self.lines)))
        seen = []
        stops = [*starts[2:], len(self.lines)]
        for code, result, start, stop in zip(codes, self.ending.calls, starts[1:], stops, strict=False):
            printed = "\n".join(self.lines[start + 1 : stop]).removesuffix("\n")
            seen.append(CallSeen(code, result, range(start + 1, stop), printed))
        return seen

    def shown_lines(self) -> tuple[Line, ...]:
        typed = {number: as_typed(line) for number, line in self.typed.items()}
        return tuple(Line(text, typed.get(number)) for number, text in enumerate(self.lines))

    def shown_calls(self) -> tuple[Line, ...]:
        """The calls as Python's shell would show them. What the program printed first is beside the point."""
        lines, shown = self.shown_lines(), []
        for call in self.calls:
            printed = list(lines[call.span.start : call.span.stop])
            if printed[-1:] == [Line("")]:
                printed.pop()  # it only leads to the next call
            shown += [Line(f">>> {call.code}"), *printed]
            is_last = call is self.calls[-1]
            if call.result.crash and not (is_last and self.ending.failed):
                shown.append(Line(f"{call.result.crash.error}: {call.result.crash.message}".rstrip(": ")))
            elif call.result.returned is not None and (is_last or call.result.returned != "None"):
                shown += map(Line, call.result.returned.split("\n"))
        return tuple(shown) or lines


def as_typed(line: str) -> str:
    return "Ctrl-D" if line == END_OF_INPUT else line


def first_lines(lines: Sequence[str], most: int) -> Sequence[str]:
    """Up to so many that are not blank. A program may clear the screen with a hundred blank ones."""
    if len(lines) <= most:
        return lines
    with_text = (number for number, line in enumerate(lines[: _MOST_BLANKS * most]) if line.strip())
    return lines[: next(islice(with_text, most, None), _MOST_BLANKS * most)]


def last_words(lines: Sequence[str]) -> str:
    """The last line with a word in it, since a bare "> " takes its question from the line above."""
    return next((line for line in reversed(lines) if words_in(line)), "")


@lru_cache(maxsize=4096)
def words_in(line: str) -> str:
    """A line without its figures, capitals and punctuation."""
    return " ".join(_WORD.findall(line[:300].lower()))
