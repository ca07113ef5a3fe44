"""Picks out what matters in a solution's replies, by comparing them with one another.

A value that was worked out matters. The solution's own words matter only where it chooses between them, and
then only the part in which they differ. The rest is decoration, or a complaint, and is left to the student.
"""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from grader._dialogue.matching import holds
from grader._session.transcript import Turn

from .cases import Case, Entry, strict_slots
from .phrasing import GAP, LineParts

Checks = dict[str, list[str]]  # by a step's key

_NUMBER = re.compile(r"[^\w-]{0,3}(-?\d[\d,]*(?:\.\d+)?)\W{0,3}")
_FORMATTED = re.compile(r".*\.\d+0|-?0\d.*|.*,.*")  # as in 7.50, 07 and 1,000
_UNROUNDED = re.compile(r"-?\d+\.\d{5,}")
_FEW_VERDICTS, _SHORT_WORD = 6, 4


class Gap(NamedTuple):
    """Where a value stands, in a line that the solution prints."""

    template: str
    place: int


@dataclass(frozen=True, eq=False)
class Said:
    """What a solution printed after one entry, without its prompts."""

    case: Case
    given: tuple[Entry, ...]  # so far
    turn: Turn

    @cached_property
    def lines(self) -> list[str]:
        run = self.case.transcript
        prompts = {line for each in run.questions for line in (each.line, run.worded_at(each))}
        return [text for line in self.turn.span if line not in prompts and (text := run.lines[line].strip())]

    @cached_property
    def parts(self) -> list[LineParts]:
        return [self.case.subject.phrasing.parts_of(line, self.case.texts) for line in self.lines]

    @cached_property
    def templates(self) -> set[str]:
        return {part.template for part in self.parts}

    @property
    def is_last(self) -> bool:
        return self.turn.site is None

    @property
    def follows_a_mistake(self) -> bool:
        standing = [entry for place, entry in enumerate(self.given) if not self.case.asks_again_after(place)]
        latest = standing if self.is_last else self.given[-1:]
        is_an_error = self.is_last and bool(self.case.transcript.ending.status) and len(self.given) == 1
        return is_an_error or any(entry.is_a_mistake for entry in latest)

    @property
    def setting(self) -> object:
        """The question, and the choice that led to it. Words that these settle tell a reader nothing new."""
        keys = [entry.text.strip().lower() for entry in self.given if entry.is_key]
        return self.given[-1].slot if self.given else None, keys[-1] if keys else ""


def all_said(case: Case) -> list[Said]:
    """One for the opening, and one for each typed line."""
    before_typing = sum(entry.slot.kind == "arguments" for entry in case.entries)
    turns = enumerate(case.transcript.turns, before_typing)
    return [Said(case, case.entries[:count], turn) for count, turn in turns]


class Telling:
    def __init__(self, cases: Sequence[Case]) -> None:
        self._strict = strict_slots(cases)
        replies = (said for case in cases for said in all_said(case) if said.given or said.is_last)
        self._all = [said for said in replies if not self.is_a_refusal(said)]
        self._answers = [said for said in self._all if not said.follows_a_mistake]
        self._values: dict[Gap, list[tuple[str, Said]]] = defaultdict(list)
        self._listed: set[str] = set()  # templates that are printed again and again
        for said in self._all:
            for part in said.parts:
                for place, value in enumerate(part.values):
                    self._values[Gap(part.template, place)].append((value.rpartition("=")[2].strip(), said))
                if part.values and [each.template for each in said.parts].count(part.template) > 2:
                    self._listed.add(part.template)
        self._echoes = {gap for gap, seen in self._values.items() if _is_an_echo(seen)}
        self._verdicts = self._find_verdicts()

    @property
    def verdicts(self) -> list[str]:
        """The words that a student's program must have too."""
        return list(dict.fromkeys(self._verdicts.values()))

    def is_a_refusal(self, said: Said) -> bool:
        if not said.given or said.is_last:
            return False
        return said.given[-1].slot in self._strict and said.case.asks_again_after(len(said.given) - 1)

    def verdicts_in(self, said: Said) -> list[str]:
        found = (self._verdicts.get(part.template) for part in said.parts)
        return [] if self._is_a_list(said) else list(dict.fromkeys(filter(None, found)))

    def checks(self, said: Said) -> Checks:
        if not (said.given or said.is_last) or self.is_a_refusal(said):
            return {}
        if self._is_a_list(said):
            return self._list_checks(said)
        checks: Checks = defaultdict(list)
        if self._complains(said):
            return {"never": never} if (never := self._never(said, has_checks=True)) else {}
        for verdict in self.verdicts_in(said):
            checks["shows" if len(verdict) == 1 else "says"].append(verdict)
        gaps = [
            (Gap(part.template, place), value)
            for part in said.parts
            for place, value in enumerate(part.values)
        ]
        worked_out = [(gap, value) for gap, value in gaps if gap not in self._echoes]
        for gap, value in worked_out or ([] if checks else self._echoes_that_answer(gaps, said)):
            self._add_value(checks, gap, value.rpartition("=")[2].strip())
        if never := self._never(said, bool(checks)):
            checks["never"] = never
        return dict(checks)

    def _complains(self, said: Said) -> bool:
        """What else it then prints, such as a bill for no pizza, is no answer."""
        own = (
            said.templates.difference(*(each.templates for each in self._answers))
            if said.follows_a_mistake
            else ()
        )
        return any(GAP not in template for template in own)

    def _echoes_that_answer(self, gaps: list[tuple[Gap, str]], said: Said) -> list[tuple[Gap, str]]:
        """One such as the largest of three numbers, and not one such as "Added milk"."""
        if said.follows_a_mistake:
            return []
        return gaps if said.is_last else [(gap, value) for gap, value in gaps if value != said.given[-1].text]

    def _add_value(self, checks: Checks, gap: Gap, value: str) -> None:
        number = _NUMBER.fullmatch(value)
        others = [found[1] for text, _ in self._values[gap] if (found := _NUMBER.fullmatch(text))]
        if not number or len(others) < len(self._values[gap]) / 2:
            checks["shows"].append(value)
            return
        places = len(number[1].partition(".")[2])
        most_places = max(len(other.partition(".")[2]) for other in others)
        is_rounded = self._values[gap][0][1].case.subject.clues.rounds and 0 < places == most_places
        if any(map(_UNROUNDED.fullmatch, others)):
            checks["number"].append(f"{float(number[1].replace(',', '')):.2f}".removesuffix(".00"))
            checks["within"] = ["0.01"]
        elif any(map(_FORMATTED.fullmatch, others)) or (is_rounded and not number[1].endswith(".0")):
            checks["says"].append(number[1])
            if places:  # a half may be rounded either way
                checks["within"] = [f"{10**-places:.{places}f}"]
        else:
            checks["number"].append(number[1].removesuffix(".0"))

    def _never(self, said: Said, has_checks: bool) -> list[str]:
        """The verdicts that it did not give. Where it gives no answer at all, the words of one too."""
        rivals = [
            each for each in self._answers if each.is_last == said.is_last and _same_question(each, said)
        ]
        templates = dict.fromkeys(part.template for each in rivals for part in each.parts)
        others = [self._verdicts[template] for template in templates if template in self._verdicts]
        if len(set(others)) > _FEW_VERDICTS:
            others = [other for other in others if any(holds(other, own) for own in self.verdicts_in(said))]
        if said.is_last and not has_checks and not said.lines:
            others += [_longest_phrase(template) for template in templates if GAP in template][:2]
        printed = "\n".join(said.turn.printed)
        # A program may repeat what was typed, and "A" and "I" are words too.
        harmless = {
            "",
            "a",
            "i",
            *(text.lower() for text in (*said.case.texts, *said.case.subject.clues.keys)),
        }
        return [
            text
            for text in dict.fromkeys(others)
            if text.lower() not in harmless and not holds(printed, text)
        ]

    def _is_a_list(self, said: Said) -> bool:
        return not said.templates.isdisjoint(self._listed) or len(self._all) == 1

    def _items(self, said: Said) -> list[str]:
        """A list's lines, or just their values if the solution adds words to them."""
        alike = [each.templates for each in self._all if not each.templates.isdisjoint(self._listed)]
        around = set.intersection(*alike) if len(alike) > 1 else set()
        items: list[str] = []
        for line, part in zip(said.lines, said.parts, strict=True):
            if part.values:
                items += part.values
            elif part.template not in around and any(map(str.isalnum, line)):
                items.append(line)
        return items

    def _list_checks(self, said: Said) -> Checks:
        items, printed = self._items(said), "\n".join(said.turn.printed)
        longer = (
            self._items(each)
            for each in self._answers
            if self._is_a_list(each) and len(said.case.entries) == 1
        )
        too_far = [other[len(items)] for other in longer if other[: len(items)] == items and other != items]
        dropped = [entry.text for entry in said.given if not entry.is_key and entry.text.isalpha()]
        never = [text for text in (*too_far[:1], *dropped) if len(text) > 1 and not holds(printed, text)]
        is_bare = all(part.template == GAP or not part.values for part in said.parts) and len(self._all) > 1
        return {"line" if is_bare else "shows": items, "never": ["\n".join(never[:3])]}

    def _find_verdicts(self) -> dict[str, str]:
        """For each template that the solution chooses, the part of it that tells it from the others."""
        answers = [said for said in self._answers if not self._is_a_list(said)]
        last, earlier = ([said for said in answers if said.is_last == is_last] for is_last in (True, False))
        groups = [[template for template in _varying(last) if GAP not in template]]
        for alike in _grouped(answers, lambda said: said.setting):
            groups.append(_rivals(alike))
        for alike in _grouped(earlier, lambda said: said.setting):
            groups.append([template for template in _varying(alike) if GAP not in template])
        # One alone is a confirmation or a complaint, unless the run ends with it.
        groups[1:] = [group for group in groups[1:] if len(group) > 1]
        if not any(groups) and self._values.keys() <= self._echoes:
            groups = [_varying(alike) for alike in _grouped(earlier, lambda said: said.given[-1].slot)]
        found: dict[str, str] = {}
        for group in groups:
            found = telling_parts(group) | found
            for template in group:  # "Your score is 5" tells nothing beside "Your score is 9, well done"
                if GAP in template and all(other.startswith(template.rstrip(" .!")) for other in group):
                    found.pop(template, None)
        return found


def _same_question(one: Said, other: Said) -> bool:
    return one.is_last or one.setting == other.setting


def _is_an_echo(seen: list[tuple[str, Said]]) -> bool:
    """Whether a value only ever repeats one and the same part of what was typed."""
    return bool(set.intersection(*(_parts_typed_as(value, said) for value, said in seen)))


def _parts_typed_as(value: str, said: Said) -> set[object]:
    latest = {entry.slot: entry.text.split() for entry in said.given}
    parts: dict[object, list[str]] = {"all": [word for words in latest.values() for word in words], **latest}  # type: ignore[dict-item]
    parts |= {(slot, place): [word] for slot, words in latest.items() for place, word in enumerate(words)}
    printed = [word.removesuffix(".0") for word in value.split()]
    return {part for part, words in parts.items() if words == printed}


def _rivals(replies: Sequence[Said]) -> list[str]:
    """The templates with values of which the solution prints one or another."""
    valued = [template for template in _varying(replies) if GAP in template]
    together = {(one, other) for said in replies for one in said.templates for other in said.templates}
    return [one for one in valued if any((one, other) not in together for other in valued)]


def _grouped(replies: Iterable[Said], key: Callable[[Said], object]) -> Iterable[list[Said]]:
    groups: dict[object, list[Said]] = defaultdict(list)
    for said in replies:
        groups[key(said)].append(said)
    return groups.values()


def _varying(replies: Sequence[Said]) -> list[str]:
    """The templates with words that are in some of these replies, and not in all."""
    templates = dict.fromkeys(part.template for said in replies for part in said.parts)
    worded = (template for template in templates if any(map(str.isalnum, template)))
    everywhere = (
        set.intersection(*({part.words for part in said.parts} for said in replies)) if replies else set()
    )
    return [template for template in worded if LineParts(template, ()).words not in everywhere]


def telling_parts(templates: list[str]) -> dict[str, str]:
    """Each without the words that all begin with, or that all end with."""
    rows = [template.strip(" .!").split() for template in templates]
    for end in (0, -1):
        while len(rows) > 1 and all(len(row) > 1 and row[end] == rows[0][end] for row in rows):
            shorter = [row[1:] if end == 0 else row[:-1] for row in rows]
            phrases = [_longest_phrase(" ".join(row)) for row in shorter]
            is_inside = end and any(
                one != other and holds(other, one) for one in phrases if one for other in phrases
            )
            if is_inside or not all(
                phrases
            ):  # "a" would be no way to tell "a leap year" from "not a leap year"
                break
            rows = shorter
    phrases = [_longest_phrase(" ".join(row)) for row in rows]
    return {
        template: _without_its_lead(phrase, [other for other in templates if other != template])
        for template, phrase in zip(templates, phrases, strict=True)
    }


def _without_its_lead(phrase: str, others: list[str]) -> str:
    """Such as `underweight` for `are underweight`. `not prime` stays whole, since another has `prime`."""
    words = phrase.split()
    first_long = next((place for place, word in enumerate(words) if len(word) > _SHORT_WORD), 0)
    starts = (
        count for count in range(2, len(words)) for other in others if other.split()[:count] == words[:count]
    )
    shared = max(starts, default=0)
    rest = " ".join(words[max(first_long, shared) :])
    return phrase if not others or any(holds(other, rest) for other in others if rest) else rest


def _longest_phrase(template: str) -> str:
    phrases = (re.sub(r"^[^\w$£€-]+|[^\w%+)-]+$", "", piece) for piece in template.split(GAP))
    return max(phrases, key=len)
