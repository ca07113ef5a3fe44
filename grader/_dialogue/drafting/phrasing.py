"""Tells a solution's own words, in a line that it printed, from what it worked out."""

import ast
import re
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from .clues import Clues

GAP = "\0"  # where a value stands in a template
_PUNCTUATION = " .,!?:;'\""


class LineParts(NamedTuple):
    template: str
    values: tuple[str, ...]

    @property
    def words(self) -> str:
        """Without an ending that is joined to a value, as in `5th`."""
        return " ".join(re.findall(r"(?<![\w\0])\w+|[^\w\s\0.,!?:;'\"]", self.template))


class Phrasing:
    def __init__(self, clues: Clues) -> None:
        self._source = clues.source
        self._whole = {"True", "False", *(piece.strip() for piece in clues.wording)}
        # A lone letter or symbol could as well be part of a value, unless a space sets it apart.
        pieces = [
            piece for piece in clues.wording if len(piece) > 1 and (" " in piece or piece[:2].isalpha())
        ]
        self._pattern = re.compile("|".join(map(_as_pattern, pieces)) or r"(?!)")
        self._around = " " + "".join(piece for piece in clues.wording if not piece.strip(_PUNCTUATION))
        self._cut = lru_cache(maxsize=None)(self._cut_up)

    def parts_of(self, line: str, typed: Sequence[str]) -> LineParts:
        """What was typed is never the program's wording, even if the program has the same words."""
        return self._cut(line.strip(), tuple(text for text in typed if text in self._whole))

    def is_verdict(self, returned: str) -> bool:
        """Whether a returned value is one of a fixed few, such as True or "tie"."""
        return returned in ("True", "False", "None") or (
            returned[:1] in "'\"" and returned[1:-1] in self._whole
        )

    def raises_on(self, line: int | None) -> bool:
        return any(isinstance(node, ast.Raise) and node.lineno == line for node in self._source.nodes)

    def _cut_up(self, line: str, typed: tuple[str, ...]) -> LineParts:
        if not line or (line in self._whole and line not in typed) or _is_a_ruler(line):
            return LineParts(line, ())
        template, values, start = "", [], 0
        found = [match for match in self._pattern.finditer(line) if match[0].strip() not in typed]
        for match in (*found, None):
            between = line[start : match.start() if match else None]
            if value := between.strip(self._around) if found else between:
                values.append(value)
            template += (between.replace(value, GAP, 1) if value else between) + (match[0] if match else "")
            start = match.end() if match else start
        return LineParts(" ".join(template.split()), tuple(values))


def _is_a_ruler(line: str) -> bool:
    return len(line) >= 15 and len(set(line)) <= 2 and not any(map(str.isalnum, line))


def _as_pattern(piece: str) -> str:
    core = piece.strip()
    before = r"(?<!\S)" if piece[0] == " " else r"(?<![^\W\d_])" * core[0].isalpha()
    after = r"(?!\S)" if piece[-1] == " " else r"(?![^\W\d_])" * core[-1].isalpha()
    return before + re.escape(core) + after
