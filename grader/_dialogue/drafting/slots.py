"""Finds out what each of a subject's slots takes, by trying every form of answer there.

A form is kept if it takes the solution somewhere that plain text, and the forms before it, do not.
"""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from grader._model.running import Bench
from grader._session.answers import marked_words

from . import forms
from .cases import Case, Entry, Slot, Subject
from .clues import Clues
from .forms import (
    CAPITALS,
    EMPTY,
    NEARLY,
    NOT_ON_OFFER,
    NUMBER,
    ONE_MORE,
    SPACES,
    TEXT_FOR_A_NUMBER,
    WORD,
    Form,
)

_MOST_TRIES, _MOST_SLOTS = 3, 14
_LISTED = re.compile(r"\b(?!or\b)(?:(\w+)(?=,| or )|(?:(?<=, )|(?<= or ))(\w+))")
_MENU_ITEM = re.compile(r"\W*(\w+) ?[.):\]-]")


class Options(NamedTuple):
    plain: list[Entry]
    odd: list[Entry]  # the less unusual come first
    usual: Entry  # it leads to the end, if any does


@dataclass
class SlotLearner:
    subject: Subject
    bench: Bench
    clues: Clues
    options: dict[Slot, Options] = field(default_factory=dict)
    _under_study: set[Slot] = field(default_factory=set)
    _learnt_after: dict[Slot, tuple[Entry, ...]] = field(default_factory=dict)
    _tries: Counter[Slot] = field(default_factory=Counter)

    def completed(self, start: Sequence[Entry]) -> Case:
        """A run that begins with these entries, and goes on with the usual ones. A new slot is learnt."""
        new: list[tuple[Slot, tuple[Entry, ...]]] = []

        def choose(slot: Slot, given: Sequence[Entry]) -> Entry | None:
            if len(given) < len(start) and start[len(given)].slot == slot:
                return start[len(given)]
            if slot in self.options:
                return self.options[slot].usual
            new.append((slot, tuple(given)))
            return None

        case = self.subject.run(self.bench, choose)
        for slot, way in new[:1]:
            if slot not in self._under_study and self._tries[slot] < _MOST_TRIES:
                self.learn(slot, way)
                if slot in self.options:
                    return self.completed(start)
        return case

    def first_case(self) -> Case:
        """A run with the usual entries, once each slot on the way has been learnt after those."""
        case = self.completed([])
        for slot in dict.fromkeys(entry.slot for entry in case.entries):
            slots = [entry.slot for entry in case.entries]
            if slot in slots:
                self._learn_again(slot, case.entries[: slots.index(slot)])
                case = self.completed([])
        return case

    def _learn_again(self, slot: Slot, way: Sequence[Entry]) -> None:
        """If it was learnt after an entry that proved no good, which may have hidden what it takes."""
        if not all(map(self._is_plain, self._learnt_after.get(slot, ()))):
            before = self.options.pop(slot)
            self.learn(slot, way)
            self.options.setdefault(slot, before)

    def _is_plain(self, entry: Entry) -> bool:
        options = self.options.get(entry.slot)
        return options is not None and any(each.text == entry.text for each in options.plain)

    def forget_failures(self) -> None:
        """A slot that took nothing may do better after another start."""
        self._tries = Counter(self.options.keys())

    def learn(self, slot: Slot, way: Sequence[Entry]) -> None:
        """`way` is the entries that lead to it."""
        self._tries[slot] += 1
        if len(self._tries) > _MOST_SLOTS:
            return
        self._under_study.add(slot)
        if found := _Study(self, slot, tuple(way)).options():
            self.options[slot], self._learnt_after[slot] = found, tuple(way)
        self._under_study.remove(slot)


@dataclass
class _Study:
    """The experiments at one slot."""

    learner: SlotLearner
    slot: Slot
    way: tuple[Entry, ...]
    _cases: dict[str, Case] = field(default_factory=dict)

    def options(self) -> Options | None:
        clues = self.learner.clues
        self._case(NUMBER)  # the likeliest to work, should a later slot's answer be what shows that
        takes_text = self.slot.kind != "number" and self._case(WORD).is_sound
        text = self._sound(forms.plain_text(clues)) if takes_text else []
        styles = {name: self._sound(lines) for name, lines in forms.text_styles(clues)} if takes_text else {}
        kept = self._forms_needed([*text, *(line for lines in styles.values() for line in lines)])
        keys = [line for form in kept if form.has_keys for line in form.lines]
        unknown = [form for form in kept if keys and self._falls_through(form)]
        kept = [form for form in kept if form not in unknown]
        plain = [self._entry(line, is_key=form.has_keys) for form in kept for line in form.lines]
        plain += map(self._entry, self._whole_range(kept))
        odd = self._odd(NOT_ON_OFFER, (form.lines[0] for form in unknown))
        if menu := self._menu(keys):
            plain = [self._entry(line, is_key=True) for line in menu]
            others = (line for line in (NUMBER, WORD) if line not in menu)
            odd += self._odd(NOT_ON_OFFER, [next(others)] if menu[0].isdigit() else [WORD])
        elif self._wants_numbers(kept, text):
            odd += self._odd(TEXT_FOR_A_NUMBER, [WORD, *self._with_a_word(kept)] if takes_text else [])
        elif takes_text:
            some = text[:3] + self._sound(forms.near_misses(keys)) if keys else text
            plain += [self._entry(line) for line in some if line not in keys]
            odd += (entry for name, lines in styles.items() for entry in self._odd(name, lines))
        odd += self._variations(kept, plain)
        if self.slot.kind == "line" and not any(self._ends(entry) for entry in plain):
            stops = (entry._replace(oddity="", is_key=True) for entry in odd if self._ends(entry))
            plain += [entry for entry in stops if entry.text in ("", "0", "-1")][:1]
        if not plain:
            return None
        # With the same number at every question, it would not show which is used where.
        turn = len(self.way) % 4 if plain[0].text == NUMBER else 0
        usual = max(plain[turn:] + plain[:turn], key=lambda entry: (self._ends(entry), self._depth(entry)))
        return Options(plain, odd, usual)

    def _forms_needed(self, text: list[str]) -> list[Form]:
        """Each with only those of its lines that work, and that the solution tells from any other."""
        seen = {part for line in text for part in self._case(line).path}
        kept: list[Form] = []
        for form in forms.forms(self.learner.clues, has_words=self.slot.kind == "arguments"):
            if self.slot.kind == "number":
                form = form._replace(lines=tuple(line for line in form.lines if line.isdigit()))
            lines = self._telling_lines(form, text)
            if not lines or (form.is_a_list and not self._reads_all(lines)):
                continue
            reached = {part for line in lines for part in self._case(line).path}
            if reached - seen or self._is_needed_anyway(form, lines, kept, text):
                seen |= reached
                kept.append(form._replace(lines=tuple(lines)))
        return kept

    def _is_needed_anyway(self, form: Form, lines: list[str], kept: list[Form], text: list[str]) -> bool:
        """For a form that reaches nothing new."""
        if form.has_keys:
            return not any(each.has_keys for each in kept) and any(map(self._is_known, lines))
        if form.lines[0] == NUMBER:
            return not any(each.has_numbers for each in kept) and not self._is_text(text)
        return form.lines[0] in self.learner.clues.samples

    def _telling_lines(self, form: Form, text: list[str]) -> list[str]:
        if not form.has_keys and not self._sound(form.lines[:1] + form.lines[4:5]):
            return []
        others = [WORD] if text else []
        if form.has_keys:
            others += self._sound(line for line in (NUMBER, "12", "48") if line not in form.lines)
        usual = {self._case(line).path for line in others}
        telling = [
            line
            for line in self._sound(form.lines)
            if self._case(line).path not in usual or (form.has_keys and self._is_known(line))
        ]
        if form.has_keys:  # a small number may only go round a loop less often
            reached = frozenset().union(*usual)
            telling = [line for line in telling if not line.isdigit() or self._case(line).path - reached]
        # A number that is refused like a word is still a case of its own.
        return self._sound(form.lines) if telling and not form.has_keys else telling

    def _whole_range(self, kept: list[Form]) -> list[str]:
        """The other numbers that work, if only a few small ones do, as when they index a list."""
        known = [
            line for form in kept if form.lines[0].isdigit() and not form.has_keys for line in form.lines
        ]
        if not known or self._sound(["25", "99"]):
            return []
        return [line for line in self._sound(map(str, range(1, 21))) if line not in known]

    def _falls_through(self, form: Form) -> bool:
        """Whether it is a form of several numbers that all get one reply, as an unknown operator does."""
        first, *others = (self._case(line).outcome for line in form.lines)
        has_parts = form.has_numbers and not form.has_keys and not form.lines[0].isdigit()
        return has_parts and bool(others) and all(other == first for other in others)

    def _is_known(self, line: str) -> bool:
        """Whether a text has a result of its own, where any other has one and the same."""
        if self.slot.kind == "number" or line.isdigit():
            return False
        first, *others = (self._case(word) for word in forms.WORDS[:4])
        is_steady = first.is_sound and all(other.outcome == first.outcome for other in others)
        return is_steady and self._case(line).outcome != first.outcome

    def _wants_numbers(self, kept: list[Form], text: list[str]) -> bool:
        """A question about a text may have a branch for digits, but it then tells texts apart too."""
        lines = [form.lines[0] for form in kept if form.has_numbers]
        is_indifferent = len({self._case(line).path for line in text}) <= 1
        return bool(lines) and (is_indifferent or not all(map(str.isdigit, lines)))

    def _is_text(self, text: list[str]) -> bool:
        """Whether a number is to the solution just one more text."""
        reached = frozenset().union(*(self._case(line).path for line in text))
        return all(self._case(line).path <= reached for line in (NUMBER, "1", "3"))

    def _reads_all(self, lines: list[str]) -> bool:
        """Whether the last of many numbers matters."""
        longest = max(lines, key=lambda line: len(re.findall(r"\d+", line)))
        shorter = re.sub(r"\D+\d+$", "", longest)
        changed = re.sub(r"\d+$", "77", longest)
        matters = any(self._case(line).outcome != self._case(longest).outcome for line in (shorter, changed))
        return len(re.findall(r"\d+", longest)) > 4 and self._case(shorter).is_sound and matters

    def _menu(self, keys: list[str]) -> list[str]:
        """The choices that a question shows, if the solution knows them. An `else` may stand for the last."""
        *above, prompt = self.slot.screen or [""]
        items = [found[1] for line in above if (found := _MENU_ITEM.match(line))]
        listed = [one or other for one, other in _LISTED.findall(prompt)]
        lowered = {key.lower() for key in keys}
        for shown in (items, listed, marked_words(prompt), re.findall(r"\d+", prompt)):
            if len(shown) > 1 and len([word for word in shown if word.lower() not in lowered]) <= 1:
                others = self._sound(word for word in shown if word.lower() not in lowered)
                choices = list(dict.fromkeys([*keys, *others]))
                if len(choices) > 1:  # "Score, or done" offers one word, and is no menu
                    return choices
        words = set(re.findall(r"\w+|[^\w\s]", " ".join(self.slot.screen).lower()))
        return keys if len(keys) > 1 and lowered <= words else []

    def _with_a_word(self, kept: list[Form]) -> list[str]:
        return [re.sub(r"\d+", WORD, form.lines[0], count=1) for form in kept if form.has_numbers]

    def _variations(self, kept: list[Form], plain: list[Entry]) -> Iterator[Entry]:
        for name, numbers in forms.odd_numbers(self.learner.clues):
            for form in (form for form in kept if form.has_numbers):
                line = form.lines[0]
                places = forms.numbers_in(line)
                for place in (
                    places[:3] if ":" not in line and (name in forms.MISTAKES or "." not in line) else ()
                ):
                    lines = [line[: place.start()] + number + line[place.end() :] for number in numbers]
                    # The solution may mind it in one place only, or not at all.
                    if name in forms.MISTAKES and (len(places) > 1 or not self.learner.clues.minds_signs):
                        lines = [each for each in lines if self._case(each).path != self._case(line).path]
                    yield from self._odd(name, lines)
        if self.slot.kind == "number":
            return
        for texts in self.learner.clues.fitting:
            yield from self._odd(NEARLY, self._nearly(texts[:8]))
        for entry in [each for each in plain if each.is_key and each.text.isprintable()][:4]:
            cased = [change(entry.text) for change in (str.upper, str.title, str.lower)]
            yield from self._taken_for(entry, CAPITALS, cased)
        for entry in plain[:2] if self.slot.kind != "arguments" else ():
            yield from self._taken_for(entry, SPACES, [f"  {entry.text} "])
        yield from self._odd(EMPTY, [""])
        if self.slot.kind == "arguments":
            yield from self._odd(ONE_MORE, (f"{each.text} {WORD}" for each in plain[:1]))

    def _nearly(self, fitting: list[str]) -> list[str]:
        """Lines that are a letter away from one that fits a pattern, and that the solution tells from it."""
        for text in self._sound(fitting):
            near = self._sound([f"{text}s", f"s{text}", text[:-2] or WORD])
            if told := [line for line in near if self._case(line).outcome != self._case(text).outcome]:
                return told
        return []

    def _taken_for(self, entry: Entry, oddity: str, lines: list[str]) -> Iterator[Entry]:
        """Those of these other ways to write an entry that the solution understands."""
        for line in self._sound(lines):
            if line != entry.text and self._case(line).path == self._case(entry.text).path:
                yield entry._replace(text=line, oddity=oddity)

    def _ends(self, entry: Entry) -> bool:
        case = self._case(entry.text)
        return case.has_ended and [each.slot for each in case.entries[len(self.way) :]].count(self.slot) == 1

    def _depth(self, entry: Entry) -> int:
        """How many different things the solution then asks."""
        return len({each.slot for each in self._case(entry.text).entries})

    def _entry(self, line: str, is_key: bool = False) -> Entry:
        return Entry(self.slot, line, is_key=is_key)

    def _odd(self, oddity: str, lines: Iterable[str]) -> list[Entry]:
        return [Entry(self.slot, line, oddity) for line in self._sound(lines)]

    def _sound(self, lines: Iterable[str]) -> list[str]:
        return [line for line in dict.fromkeys(lines) if self._case(line).is_sound]

    def _case(self, line: str) -> Case:
        if line not in self._cases:
            self._cases[line] = self.learner.completed([*self.way, self._entry(line)])
        return self._cases[line]
