"""Holds what a program printed in one turn against that turn's checks."""

import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from grader._session.transcript import Transcript

from . import amounts, descriptions, faults
from .literals import Literals
from .matching import holds, is_nearly, is_padded, near_part
from .script import How, ScriptedTurn, TextCheck


class Miss(NamedTuple):
    kind: type[faults.AboutText]
    line: int | None
    printed: str
    wanted: str
    literal: str = ""  # of the source, if it is to blame for a misspelling
    described: str = ""  # what was wanted, where that is no one text

    @property
    def demand(self) -> str:
        """It completes "The text must ..."."""
        if self.described:
            return f"have {self.described}"
        return _DEMANDS.get(self.kind, "have `{}`").format(self.wanted)


_DEMANDS: dict[type[faults.AboutText], str] = {
    faults.Said: "not have `{}`",
    faults.NoSuchLine: "have the line `{}`",
    faults.WrongLastLine: "end with the line `{}`",
    faults.NotLast: "end with the line `{}`",
    faults.ExtraLine: "not have that line",
}


@dataclass
class Reply:
    """What was printed in one turn. Its methods give None for a check that it passes."""

    transcript: Transcript
    span: range
    turn: ScriptedTurn
    literals: Literals

    def __post_init__(self) -> None:
        texts = {n: _plain(self.transcript.lines[n]) for n in self.span}
        self._texts = {n: text for n, text in texts.items() if text}
        self._questions = [each for each in self.transcript.questions if each.line in self.span]
        self.asks = any(question.part == "conversation" for question in self._questions)
        waiting = {question.line for question in self._questions}
        self._said = [n for n in self._texts if n not in waiting]
        self._forbidden = [text for how, text in self.turn.checks if how == "never" and text]
        self._matched = -1  # lines are looked for in order

    def miss(self, check: TextCheck) -> Miss | None:
        if not check.text and check.how != "exactly":
            return None  # this example expects nothing here
        if check.how in descriptions.HOWS:
            return self._described(check)
        judges = {
            "says": self._says,
            "never": self._never,
            "line": self._line,
            "last_line": self._last_line,
            "exactly": self._exactly,
            "asks": self._asks,
        }
        judge, text = judges[check.how], _plain(check.text)
        for tolerated in self._tolerated(check.how, text):
            miss = judge(tolerated)
            if not miss or issubclass(miss.kind, faults.Slip):
                return miss
            if check.how == "exactly":
                return miss  # it names a line that is wrong, and not one that is only rounded another way
        return judge(text)

    def _tolerated(self, how: How, text: str) -> list[str]:
        """The text, with the program's own numbers wherever those are near enough."""
        within, printed = self.turn.within, list(self._texts.values())
        if not within or how == "never":
            return []
        if how != "exactly":
            return list(dict.fromkeys(amounts.as_printed(text, line, within) for line in printed))
        lines = []
        for wanted in filter(None, map(str.strip, text.split("\n"))):
            fitting = (line for line in printed if amounts.as_printed(wanted, line, within) == line)
            lines.append(next(fitting, wanted))
            if lines[-1] in printed:
                printed.remove(lines[-1])
        return ["\n".join(lines)]

    def _described(self, check: TextCheck) -> Miss | None:
        """A check that describes the text, and does not quote it."""
        # A last question may follow the answer whose length is asked for.
        lines = self._said if check.how == "length" else self._plain_lines()
        if descriptions.fits([self._texts[n] for n in lines], check, self.turn):
            return None
        with_numbers = [n for n in self._said if check.how == "number" and amounts.numbers_in(self._texts[n])]
        line = next(reversed(with_numbers or self._said), None)
        return self._at(faults.NotAsDescribed, line, "")._replace(
            described=descriptions.words(check, self.turn)
        )

    def _says(self, text: str) -> Miss | None:
        lines = self._plain_lines()
        if holds(" ".join(self._texts[n] for n in lines), text):
            return None
        for n in lines:
            part = None if self._is_forbidden(n) else near_part(self._texts[n], text)
            if part and (slip := self._slip(n, text, part)):
                return slip
        return self._at(faults.NotSaid, next(filter(self._is_forbidden, self._texts), self._first), text)

    def _never(self, text: str) -> Miss | None:
        found = next((n for n in self._plain_lines() if holds(self._texts[n], text)), None)
        return None if found is None else self._at(faults.Said, found, text)

    def _line(self, text: str) -> Miss | None:
        later = [n for n in self._texts if n > self._matched]
        close = [
            n for fits in (str.__eq__, is_nearly, is_padded) for n in later if fits(self._texts[n], text)
        ]
        for n in close:
            if self._texts[n] == text:
                self._matched = n
                return None
            if slip := self._slip(n, text):
                self._matched = n
                return slip
        return self._at(faults.NoSuchLine, next((n for n in (*close, *later) if n in self._said), None), text)

    def _last_line(self, text: str) -> Miss | None:
        # A question of the student's own may follow it, such as "Press Enter to close".
        prompts = [self.transcript.worded_at(question) for question in self._questions]
        ends = [n for stop in (self.span.stop, *prompts) for n in [n for n in self._said if n < stop][-1:]]
        if any(self._texts[n] == text for n in ends):
            return None
        for n in ends:
            is_close = is_nearly(self._texts[n], text) or is_padded(self._texts[n], text)
            if is_close and (slip := self._slip(n, text)):
                return slip
        is_earlier = any(self._texts[n] == text or self._near_slip(n, text) for n in self._said)
        kind = (
            faults.NotLast if is_earlier and len(self._texts[ends[0]]) > len(text) else faults.WrongLastLine
        )
        return self._at(kind, next(iter(ends), None), text)

    def _exactly(self, text: str) -> Miss | None:
        wanted = [line.strip() for line in text.split("\n") if line.strip()]
        prompts = {self.transcript.worded_at(question) for question in self._questions}
        said = self._said if len(self._said) <= len(wanted) else [n for n in self._said if n not in prompts]
        misses = list(self._differences(said, wanted))
        return min(misses, key=lambda miss: miss.kind is faults.Misworded, default=None)

    def _differences(self, said: list[int], wanted: list[str]) -> Iterator[Miss]:
        for n, text in zip(said, wanted, strict=False):
            if self._texts[n] != text:
                yield self._near_slip(n, text) or self._at(faults.NoSuchLine, n, text)
        if len(said) > len(wanted):
            yield self._at(faults.ExtraLine, said[len(wanted)], "")
        elif len(said) < len(wanted):
            yield self._at(faults.NoSuchLine, None, wanted[len(said)])._replace(printed="\n" if said else "")

    def _asks(self, text: str) -> Miss | None:
        line = self.transcript.worded_at(self._questions[-1]) if self.asks else None
        prompt = self._texts.get(line, "") if line is not None else ""
        if holds(prompt, text):
            return None
        part = near_part(prompt, text)
        if part and line is not None and (slip := self._slip(line, text, part)):
            return slip._replace(printed=prompt)
        return self._at(faults.WrongPrompt, line, text)

    def _near_slip(self, line: int, wanted: str) -> Miss | None:
        return self._slip(line, wanted) if is_nearly(self._texts[line], wanted) else None

    def _slip(self, line: int, wanted: str, part: str = "") -> Miss | None:
        """The line, or this part of it, as a slip of wording. None if what it worked out is wrong."""
        printed = part or self._texts[line]
        literal = self.literals.misspelt(self._texts[line], printed, wanted, self.transcript.answers)
        return Miss(faults.Misworded, line, printed, wanted, literal) if literal else None

    def _plain_lines(self) -> list[int]:
        """Words that name both answers, as "I will say too low or too high" does, give neither."""
        lines = [n for n in self._texts if not self._names_both(self._texts[n], ("says", "never"))]
        # Instructions, or a tally at the end, may take a line for each.
        sentences = [n for n in lines if not any(is_nearly(self._texts[n], text) for text in self._forbidden)]
        if self._names_both("\n".join(self._texts[n] for n in sentences), ("never",)):
            return [n for n in lines if n not in sentences or not self._is_forbidden(n)]
        return lines

    def _names_both(self, printed: str, hows: tuple[How, ...]) -> bool:
        worded = (text for how, text in self.turn.checks if how in hows and any(map(str.isalpha, text)))
        named = {text for text in worded if holds(printed, text)}
        separate = [text for text in named if not any(holds(other, text) for other in named - {text})]
        return len(separate) > 1 and any(TextCheck("never", text) in self.turn.checks for text in separate)

    def _is_forbidden(self, line: int) -> bool:
        return any(holds(self._texts[line], text) for text in self._forbidden)

    @property
    def _first(self) -> int | None:
        return next(iter(self._said), None)

    def _at(self, kind: type[faults.AboutText], line: int | None, wanted: str) -> Miss:
        if line is not None:
            return Miss(kind, line, self._texts.get(line, ""), wanted)
        return Miss(kind, self.span.stop - 1 if self.span.stop else None, "", wanted)


def _plain(text: str) -> str:
    """An accent can be saved in two ways that look the same."""
    return unicodedata.normalize("NFC", text.strip())


def first_miss(run: Transcript, lines: range, wanted: ScriptedTurn, literals: Literals) -> Miss | None:
    """Of all the checks of some lines. A wrong text comes before a slip."""
    reply = Reply(run, lines, wanted, literals)
    misses = filter(None, map(reply.miss, wanted.checks))
    return min(misses, key=lambda miss: miss.kind is faults.Misworded, default=None)
