"""Finds the lines of one moment's status among what a program printed, in an assignment's own layout.

The lines must come in order, and others may lie between them. One that would mean nothing by itself, such as
a ruler or a hand under a heading, must come straight after the one before it.
"""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from difflib import SequenceMatcher
from functools import lru_cache
from typing import NamedTuple

from grader._blackjack.game.layout import HAND_FIELDS, MOMENTS, NUMBER_FIELDS, Moment
from grader._blackjack.game.spec import Spec
from grader._blackjack.game.templates import as_pattern, fixed_text, places, squeezed

from .blocks import is_ruler, plain_label
from .hands import hand_reader, without_cards
from .prompts import words_of

_LONGEST_LINE = 600  # the loose patterns are not linear
_ALIKE = 0.6
_SAME_WORDS = 0.95  # the score of a line whose text is right and whose values are not


class Fit(NamedTuple):
    """How well one printed line fits one template."""

    score: float  # 1 if exactly
    values: Mapping[str, str]


class MatchedRow(NamedTuple):
    template: str
    line: int | None  # None if it was not found in its place
    fit: Fit | None


class MatchedRows(NamedTuple):
    rows: tuple[MatchedRow, ...]

    @property
    def numbers(self) -> list[int]:
        return [row.line for row in self.rows if row.line is not None]

    @property
    def score(self) -> float:
        return sum(row.fit.score for row in self.rows if row.fit and row.line is not None) / len(self.rows)

    def line_of(self, field: str) -> int | None:
        return next((row.line for row in self.rows if row.fit and field in row.fit.values), None)


class _Trail(NamedTuple):
    """The best way found to place the templates so far."""

    score: float
    lateness: int
    placed: tuple[tuple[int, int], ...]  # a template's index, and its line's


class Matcher:
    def __init__(self, spec: Spec) -> None:
        assert spec.layout
        self._layout, self._hands = spec.layout, hand_reader(spec)
        templates = {squeezed(line) for moment in MOMENTS for line in self._layout.lines(moment)}
        exact = {
            **dict.fromkeys(HAND_FIELDS, self._hands.hand),
            **dict.fromkeys(NUMBER_FIELDS, r"-?\d{1,9}"),
            "dealer_card": self._hands.alone,
        }
        wild = dict.fromkeys(exact, ".+?") | dict.fromkeys(NUMBER_FIELDS, r"\S+")
        self._exact = {template: _compiled(template, exact) for template in sorted(templates)}
        self._wild = {template: _compiled(template, wild) for template in sorted(templates)}
        owners = defaultdict(set)
        for template in templates:
            owners[fixed_text(template)].add(_owner(template))
        self._bound = {t for t in templates if not _words(t) or len(owners[fixed_text(t)]) > 1}
        self._exact_fits = lru_cache(maxsize=4096)(self._fits_exactly)
        self._near_fits = lru_cache(maxsize=1024)(self._fits_nearly)

    def find(
        self, moment: Moment, lines: Mapping[int, str], split: bool, last: bool = False, exact: bool = True
    ) -> MatchedRows | None:
        """The first or last showing among `lines`, which leave out blank ones. If `exact`, a whole one."""
        templates = _squeezed(self._layout.lines(moment, split))
        numbers = list(lines)
        fits = [(self._exact_fits if exact else self._near_fits)(text) for text in lines.values()]
        trails = [_Trail(0, 0, ())]
        for index, template in enumerate(templates):
            longer = [
                trail
                for at, fit in enumerate(fits)
                if template in fit
                if (trail := self._extended(trails, template, index, at, fit[template]))
            ]
            trails = longer if exact else trails + longer
        trails = [trail for trail in trails if trail.placed]
        if not trails:
            return None
        best = max(trails, key=lambda trail: (trail.score, trail.placed[-1][1] * (1 if last else -1)))
        placed = dict(best.placed)
        spare = [fit for at, fit in enumerate(fits) if at not in placed.values()]
        return MatchedRows(
            tuple(
                MatchedRow(template, numbers[placed[n]], fits[placed[n]][template])
                if n in placed
                else MatchedRow(template, None, self._out_of_place(template, spare[::-1] if last else spare))
                for n, template in enumerate(templates)
            )
        )

    def _extended(
        self, trails: Sequence[_Trail], template: str, index: int, at: int, fit: Fit
    ) -> _Trail | None:
        def may_follow(trail: _Trail) -> bool:
            if not trail.placed:
                return True
            return at == trail.placed[-1][1] + 1 if template in self._bound else at > trail.placed[-1][1]

        if not (best := max(filter(may_follow, trails), default=None)):
            return None
        return _Trail(best.score + fit.score, best.lateness + at, (*best.placed, (index, at)))

    def _out_of_place(self, template: str, spare: Sequence[Mapping[str, Fit]]) -> Fit | None:
        fits = (fits[template] for fits in spare if template in fits and template not in self._bound)
        return next((fit for fit in fits if fit.score == 1), None)

    def _fits_exactly(self, line: str) -> dict[str, Fit]:
        found = {t: pattern.fullmatch(line[:_LONGEST_LINE]) for t, pattern in self._exact.items()}
        return {template: Fit(1, match.groupdict()) for template, match in found.items() if match}

    def _fits_nearly(self, line: str) -> dict[str, Fit]:
        """A line is taken to be about whichever side it fits best."""
        if len(line) > _LONGEST_LINE:
            return {}
        fits = {t: fit for t in self._exact if (fit := self._same_words(t, line) or self._alike(t, line))}
        fits |= self._exact_fits(line)
        best = max((fit.score for fit in fits.values()), default=0)
        owners = {_owner(template) for template, fit in fits.items() if fit.score == best}
        return {template: fit for template, fit in fits.items() if _owner(template) in owners}

    def _same_words(self, template: str, line: str) -> Fit | None:
        if not (match := self._wild[template].fullmatch(line)):
            return None
        values = match.groupdict()
        hands = [text for field, text in values.items() if field not in NUMBER_FIELDS]
        is_labelled = bool(_words(template)) and all(
            self._hands.bare(t) or self._hands.named(t) for t in hands
        )
        return (
            Fit(_SAME_WORDS, values) if is_labelled or (hands and all(map(self._hands.read, hands))) else None
        )

    def _alike(self, template: str, line: str) -> Fit | None:
        if not places(template) and not _words(template):
            return Fit(_ALIKE, {}) if is_ruler(line) and not words_of(line) else None
        values = self._values(places(template), line)
        said = plain_label(words_of(without_cards(line, self._hands.named(line))))
        likeness = SequenceMatcher(None, said, plain_label(_words(template))).ratio()
        return Fit(likeness * 0.9, values) if values is not None and likeness > _ALIKE else None

    def _values(self, fields: Sequence[str], line: str) -> dict[str, str] | None:
        """By their order in the line. A figure is left out unless it is plain which one it is."""
        runs = self._hands.runs(line)
        values = {}
        for field in fields:
            if field not in NUMBER_FIELDS:
                long = [run for run in runs if len(run) > 1]
                if not (run := next(iter(long if field in HAND_FIELDS else runs), None)):
                    return None
                runs.remove(run)
                values[field] = line[run[0].start : run[-1].end]
        rest = line
        for text in values.values():
            rest = rest.replace(text, " ", 1)
        wanted, figures = (
            [field for field in fields if field in NUMBER_FIELDS],
            re.findall(r"-?\d{1,9}", rest),
        )
        if len(wanted) == len(figures):
            return values | dict(zip(wanted, figures, strict=True))
        return values or None


def _compiled(template: str, patterns: Mapping[str, str]) -> re.Pattern[str]:
    groups = {field: f"(?P<{field}>{pattern})" for field, pattern in patterns.items()}
    padded = {field: f" ?{groups[field]} ?" for field in NUMBER_FIELDS}  # as in `( 9)`
    return re.compile(as_pattern(template, groups | padded))


def _words(template: str) -> str:
    return words_of(fixed_text(template))


def _owner(template: str) -> str:
    """Whose cards or figures a line shows."""
    return "".join(places(template)[:1]).partition("_")[0]


@lru_cache(maxsize=64)
def _squeezed(templates: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(map(squeezed, templates))


@lru_cache(maxsize=16)
def matcher(spec: Spec) -> Matcher:
    return Matcher(spec)
