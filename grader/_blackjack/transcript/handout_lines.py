"""The dialect that is known beforehand: the lines in which the handout asks for the table to be shown.

A line is known by its words. One whose words are wrong is known by its place among the others.
"""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import lru_cache
from itertools import pairwise

from msgspec.structs import astuple

from grader._blackjack.game.layout import MOMENTS, NUMBER_FIELDS
from grader._blackjack.game.spec import Spec
from grader._blackjack.game.templates import as_pattern, fixed_text, places

from .blocks import Mention, whole_number
from .hands import hand_reader
from .prompts import words_of
from .slots import line_parser

_LONGEST_LINE = 2000  # the patterns are not linear
_LEADING_NUMBER = re.compile(r" ?(-?\d{1,9})(?![.,]?\d)")
_Fits = Mapping[str, tuple[Mention, ...]]  # by template, with 0 for the line


class HandoutLines:
    def __init__(self, spec: Spec) -> None:
        self._hands, self._is_block = hand_reader(spec), spec.layout is None
        runs = {spec.templates(moment, split) for moment in MOMENTS for split in (False, spec.rules.split)}
        self._runs = sorted(filter(None, runs))
        templates = sorted({template for run in self._runs for template in run if places(template)})
        self._fixed = {template for run in self._runs for template in run if not places(template)}
        self._patterns = {template: self._readings(template) for template in templates}
        self._may_follow = self._headings(templates)
        # A result may hold a number too, and is never a line of the table.
        results = [text for text in astuple(spec.strings) if isinstance(text, str) and places(text)]
        self._results = [re.compile(as_pattern(text, dict.fromkeys(places(text), ".+"))) for text in results]
        self._fits = lru_cache(maxsize=4096)(self._fit)

    def _readings(self, template: str) -> list[re.Pattern[str]]:
        """Figures are first taken as figures, since the text between two values may be in a card too."""
        anything = {field: f"(?P<{field}>.+?)" for field in places(template)}
        figures = {field: rf"(?P<{field}> ?-?\d+ ?)" for field in anything if field in NUMBER_FIELDS}
        readings = [anything | figures, anything] if figures and len(anything) > 1 else [anything]
        return [re.compile(as_pattern(template, groups)) for groups in readings]

    def _headings(self, templates: Sequence[str]) -> dict[str, set[str]]:
        """For each line that does not say whose cards it shows, the lines that may come just before it."""
        seats = defaultdict(set)
        for template in templates:
            seats[fixed_text(template)].add(places(template)[0].partition("_")[0])
        found: dict[str, set[str]] = defaultdict(set)
        for run in self._runs:
            for above, template in pairwise(("", *run)):
                text = fixed_text(template)
                if places(template) and (not words_of(text) or len(seats[text]) > 1):
                    found[template].add(above)
        return found

    def mentions(self, lines: Mapping[int, str]) -> list[Mention]:
        """`lines` is by number, and has no blank ones."""
        known: dict[int, str] = {}  # the template of each line
        found: dict[int, Sequence[Mention]] = {}
        above = ""
        for number, line in lines.items():
            fits = self._fits(line)
            template = self._choose(fits, above) if fits else None
            if template:
                found[number] = fits[template]
            above = known[number] = template or line
        if not self._is_whole(found):
            found |= self._known_by_place(lines, known, found)
        return [mention._replace(line=number) for number in sorted(found) for mention in found[number]]

    def _choose(self, fits: _Fits, above: str) -> str | None:
        def fitness(template: str) -> tuple[bool, bool, int]:
            follows = above in self._may_follow.get(template, ())
            return follows, fits[template][0].exact, len(fixed_text(template))

        possible = [each for each in fits if not {above, ""}.isdisjoint(self._may_follow.get(each, {""}))]
        return max(possible, key=fitness, default=None)

    def _fit(self, line: str) -> _Fits:
        fits: dict[str, tuple[Mention, ...]] = {}
        if line in self._fixed:
            return fits  # as `DEALER: ???` holds no count
        for template, patterns in self._patterns.items() if len(line) < _LONGEST_LINE else ():
            if match := next(filter(None, (pattern.fullmatch(line) for pattern in patterns)), None):
                mentions = [self._mention(field, text, template) for field, text in match.groupdict().items()]
                if all(map(self._is_a_value, mentions)):
                    exact = all(mention.exact for mention in mentions)
                    fits[template] = tuple(mention._replace(exact=exact) for mention in mentions)
        return fits

    def _mention(self, field: str, text: str, template: str) -> Mention:
        if field in NUMBER_FIELDS:
            is_padded = self._is_block and text != text.strip()  # a layout may pad, as in `( 9)`
            number = _LEADING_NUMBER.match(text)
            exact = whole_number(text) is not None and not is_padded
            return Mention(field, 0, number[1] if number else text, (), template, exact)
        hand = self._hands.read(text)
        exact = self._hands.is_one_card(text) if field == "dealer_card" else hand.exact
        return Mention(field, 0, text, hand.cards, template, exact, hand.respelt)

    def _is_a_value(self, mention: Mention) -> bool:
        """A line with no label of its own could be anything, unless its values are right."""
        return mention.exact or bool(words_of(fixed_text(mention.template)))

    def _is_whole(self, found: Mapping[int, Sequence[Mention]]) -> bool:
        """A quick way out: whether these are whole blocks and no more, as they nearly always are."""
        fields = [mention.field for mentions in found.values() for mention in mentions]
        return self._is_block and len(set(map(fields.count, places("".join(self._runs[0]))))) == 1

    def _known_by_place(
        self, lines: Mapping[int, str], known: Mapping[int, str], found: Mapping[int, Sequence[Mention]]
    ) -> dict[int, Sequence[Mention]]:
        """The odd lines in any run of lines of which most are the handout's, each in its turn."""
        numbers = list(lines)
        odd: dict[int, Sequence[Mention]] = {}
        for run in self._runs if found else ():
            for start in range(len(numbers) - len(run) + 1):
                pairs = list(zip(numbers[start:], run, strict=False))
                wrong = [(number, template) for number, template in pairs if known[number] != template]
                right = tuple(template for number, template in pairs if known[number] == template)
                if right in self._runs:
                    continue  # they are whole as they stand, so the line beside them is something else
                if 0 < len(wrong) < len(run) / 2 and not any(number in found for number, _ in wrong):
                    odd |= {number: self._read_as(lines[number], template) for number, template in wrong}
        return odd

    def _read_as(self, line: str, template: str) -> list[Mention]:
        if len(line) < _LONGEST_LINE and any(result.fullmatch(line) for result in self._results):
            return []
        fields, slots = places(template), line_parser(self._hands.words).parse(line).slots
        texts = [line[slot.start : slot.end] for slot in slots]
        if len(fields) == 1 and ":" in line:
            texts = [line.partition(":")[2].strip()]
        if len(texts) != len(fields) or not slots:
            return []
        mentions = [self._mention(field, text, template) for field, text in zip(fields, texts, strict=True)]
        is_read = all(each.cards or whole_number(each.text) is not None for each in mentions)
        return [each._replace(exact=False) for each in mentions] if is_read else []


@lru_cache(maxsize=16)
def handout_lines(spec: Spec) -> HandoutLines:
    return HandoutLines(spec)
