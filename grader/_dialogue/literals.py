"""Tells a slip of wording from a wrong answer.

A slip is a misspelt literal: the characters that differ from the handout's are written in the student's
source. Whatever the program worked out is an answer, and must be exactly right.
"""

import ast
import re
import unicodedata
from collections.abc import Sequence
from functools import cached_property
from itertools import groupby

from grader._session.screen import visible_lines
from grader._source import Source

from .matching import holds

_GAP = re.compile(r"\{[^{}]*\}|%[-+\d.]*[sdfr]")  # where `format` or `%` puts a value
_LETTER = r"[^\W\d_]"
_SHORT = 2  # a piece of so few characters is found only as a whole word
_LONGEST_LINE = 1000


def pieces_of(literal: str) -> list[str]:
    """The parts of a literal that would each be printed unbroken, on one line."""
    pieces = []
    for line in visible_lines(unicodedata.normalize("NFC", literal)):
        pieces += [part.strip() for part in _GAP.split(line) if part.strip()]
    return pieces


class Literals:
    """The texts that are written in one program."""

    def __init__(self, source: Source) -> None:
        self._source = source

    @cached_property
    def lines(self) -> dict[str, set[int]]:
        """For each piece of text, the lines of the source that have it."""
        found: dict[str, set[int]] = {}
        for node in self._source.nodes:
            if isinstance(node, ast.Constant) and isinstance(node.value, str):
                for piece in pieces_of(node.value):
                    found.setdefault(piece, set()).add(self._line_of(piece, node))
        return found

    def misspelt(self, line: str, part: str, wanted: str, typed: Sequence[str]) -> str | None:
        """The piece of text to blame for `part` of a printed line not being `wanted`.

        It is None if the two differ in anything that the program worked out.
        """
        if len(line) > _LONGEST_LINE:
            return None
        if part not in line:  # a part has its spaces evened out
            line = " ".join(line.split())
        start = line.index(part)
        owners = self._owners(line)[start : start + len(part)]
        if not any(owners) or not _keeps_its_answers(part, owners, wanted, typed):
            return None
        differs_at = next((n for n in range(len(part)) if part[n] != wanted[n : n + 1]), len(part))
        nearest_first = [*owners[differs_at::-1], *owners[differs_at:]]
        return next(filter(None, nearest_first))

    def _owners(self, line: str) -> list[str]:
        """For each character, the longest piece that it lies in. It is empty for one that was worked out."""
        owners = [""] * len(line)
        for piece in sorted((piece for piece in self.lines if piece in line), key=len):
            pattern = re.escape(piece)
            if len(piece) <= _SHORT:
                pattern = _as_a_whole(piece)
            for found in re.finditer(pattern, line):
                owners[found.start() : found.end()] = [piece] * len(piece)
        return owners

    def _line_of(self, piece: str, node: ast.Constant) -> int:
        """A literal may run over several lines."""
        numbers = range(node.lineno, (node.end_lineno or node.lineno) + 1)
        return next((n for n in numbers if piece in self._source.lines[n - 1]), node.lineno)


def _keeps_its_answers(printed: str, owners: Sequence[str], wanted: str, typed: Sequence[str]) -> bool:
    """Whether all that was worked out stands unchanged, and in the same order, in the wanted text."""
    stretches = []
    for is_written, pairs in groupby(zip(printed, owners, strict=True), key=lambda pair: bool(pair[1])):
        text = "".join(character for character, _ in pairs)
        # Spaces around a value come from the print, unless they were typed around it.
        has_typed_spaces = any(text in line and line != line.strip() for line in typed)
        stretches.append((is_written, text if has_typed_spaces else text.strip()))
    may_echo = wanted in printed and holds(printed, wanted)  # as in "3/4 is 75%"
    place, is_after_a_literal = 0, False
    for is_written, text in stretches:
        if is_written or not text or (may_echo and text in typed):
            is_after_a_literal = True
            continue
        found = re.compile(_as_a_whole(text)).search(wanted, place)
        if not found or not (is_after_a_literal or _is_trimming(wanted[place : found.start()], typed)):
            return False
        place, is_after_a_literal = found.end(), False
    return is_after_a_literal or _is_trimming(wanted[place:], typed)


def _is_trimming(missing: str, typed: Sequence[str]) -> bool:
    """Whether it is only punctuation, such as a closing `!`, that cannot have come from the input."""
    return not any(each.isalnum() or each in "".join(typed) for each in missing.strip())


def _as_a_whole(text: str) -> str:
    """A pattern for the text, where it is not part of a longer word or number."""

    def kind_of(character: str) -> str:
        if character.isalpha():
            return _LETTER
        return r"\d" if character.isdigit() else ""

    before, after = kind_of(text[0]), kind_of(text[-1])
    return (before and f"(?<!{before})") + re.escape(text) + (after and f"(?!{after})")
