"""Gathers the cases of one subject that the solution handles on purpose.

Plain entries are always fair. An unusual one, such as a negative number or a word in capitals, is fair only
if the solution takes trouble over it: it runs a line that nothing plainer does, or it alone shows a bug
that leaves some of the solution's code out.
"""

import ast
import random
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from grader._model.planting import PlantedBug

from .boundaries import sweeps
from .cases import Case, Chooser, Entry, Slot, strict_slots
from .forms import CAPITALS, NEARLY, NEGATIVE, NOT_ON_OFFER, PUNCTUATION, ZERO
from .slots import SlotLearner
from .values import ANY_ORDER, BELOW_ZERO

_WALKS, _MOST_CROSSED = 50, 160
_MOST_SWEPT = 10  # cases
_SIGHTS_OF_A_BOUNDARY = 3
_LONG_START, _MOST_CHOICES = 4, 12  # entries, and keys
_SETTINGS = 5  # in which an unusual entry is tried
_MOST_TRIED = 120  # cases, to show one bug
_SIDE_BY_SIDE = (ZERO, NEGATIVE)  # neither makes the other needless
_FOR_AN_ODDITY = 0.15  # the share of a walk's entries that are unusual


@dataclass
class Pool:
    cases: list[Case] = field(default_factory=list)  # the plainer come first
    edges: list[Case] = field(default_factory=list)  # those on either side of a boundary


def shows(bug: PlantedBug, cases: Iterable[Case]) -> bool:
    """Whether any of the cases goes differently with the bug."""
    reaching = [case for case in cases if not bug.needs or not case.lines.isdisjoint(bug.needs)]
    return any(case.again(bug.bench).outcome != case.outcome for case in varied(reaching)[:_MOST_TRIED])


def varied(cases: Sequence[Case]) -> list[Case]:
    """One of each path first, then a second of each, and so on."""
    met: dict[object, int] = defaultdict(int)
    turns = []
    for case in cases:
        turns.append(met[case.path])
        met[case.path] += 1
    return [case for _, case in sorted(zip(turns, cases, strict=True), key=lambda pair: pair[0])]


def _is_worth_telling(case: Case, strict: set[Slot]) -> bool:
    """One mistake is enough for a case, though it may be made twice.

    An unknown choice counts only if it is asked for again. A last `else` that just complains is a habit.
    """
    asked = [entry.slot.name for entry in case.entries]  # a second try may be asked for in other words
    if NOT_ON_OFFER in case.oddities and len(set(asked)) == len(asked):
        return False
    refused = [
        entry
        for place, entry in enumerate(case.entries)
        if entry.slot in strict and case.asks_again_after(place)
    ]
    mistakes = [entry for entry in case.entries if entry.is_a_mistake or entry in refused]
    return len(mistakes) <= 2 and len({entry.oddity for entry in mistakes}) <= 1


class Explorer:
    def __init__(self, learner: SlotLearner, bugs: Sequence[PlantedBug]) -> None:
        self._learner, self._options = learner, learner.options
        self._unshown = [bug for bug in bugs if bug.does_less]
        self._chance = random.Random(0)
        self._cases: dict[tuple[str, ...], Case] = {}
        self._edges: list[Case] = []
        self._boundaries: Counter[object] = Counter()
        self._filled: set[Slot] = set()  # with each of their plain entries
        self._swept: set[object] = set()
        self._fair: dict[Slot, list[Entry]] = defaultdict(list)  # of its unusual entries
        self._ways: dict[Slot, tuple[Entry, ...]] = {}

    def pool(self, known: Sequence[Case] = ()) -> Pool:
        """`known` are cases that the teacher wrote."""
        self._keep([*known, self._learner.first_case()])
        self._each_plain_entry()
        for slot in list(self._ways):
            several_numbers = [entry for entry in self._options[slot].plain if not entry.text.isdigit()]
            for entry in several_numbers[1:3]:  # where one number's boundary lies depends on the others
                self._sweep_at(self._with(entry), len(self._ways[slot]))
        self._sweep()
        self._cross()
        self._walk()
        self._keys_that_need_a_start()
        for slot in list(self._ways):
            self._admit_oddities(slot)
        self._walk()
        self._sweep()
        cases = list(self._cases.values())
        cases = [case for case in cases if case.has_ended] or cases
        strict = strict_slots(cases)
        cases = [case for case in cases if _is_worth_telling(case, strict)]
        return Pool(cases, [case for case in self._edges if case in cases])

    def _keep(self, cases: Iterable[Case]) -> list[Case]:
        kept = [self._cases.setdefault(case.texts, case) for case in cases if case.is_sound]
        for case in kept:
            for place, entry in enumerate(case.entries):
                self._ways.setdefault(entry.slot, case.entries[:place])
        return kept

    def _each_plain_entry(self) -> None:
        while slot := next((each for each in self._ways if each not in self._filled), None):
            self._filled.add(slot)
            self._keep(self._with(entry) for entry in self._options[slot].plain)

    def _with(self, entry: Entry) -> Case:
        return self._learner.completed([*self._ways[entry.slot], entry])

    def _sweep(self) -> None:
        """The cases that a sweep finds are swept in turn, if they go a new way."""
        for _ in range(_MOST_SWEPT):
            shortest_first = sorted(self._cases.values(), key=lambda case: len(case.entries))
            new = (case for case in shortest_first if (case.path, *case.oddities) not in self._swept)
            if not (case := next(new, None)):
                return
            self._swept.add((case.path, *case.oddities))
            slots = [entry.slot for entry in case.entries]
            for slot in dict.fromkeys(slots):
                self._sweep_at(case, slots.index(slot))

    def _sweep_at(self, case: Case, place: int) -> None:
        entry = case.entries[place]
        is_refused = case.asks_again_after(place) and entry.slot in strict_slots(self._cases.values())
        if entry.oddity or is_refused or any(each.is_a_mistake for each in case.entries):
            return
        for sweep in sweeps(case, place, self._learner):
            for low, high in sweep.edges:
                self._boundaries[low.path, high.path] += 1
                if self._boundaries[low.path, high.path] <= _SIGHTS_OF_A_BOUNDARY:
                    self._edges += self._keep([low, high])
            self._keep(sweep.others)
            self._offer(
                [each.entries[place] for pair in sweep.edges for each in pair if each.is_sound], sweep.ceiling
            )

    def _offer(self, edges: list[Entry], ceiling: int) -> None:
        """Walks may use a boundary's numbers too. A lone number far above the last is given up."""
        for slot in {entry.slot for entry in edges}:
            plain = self._options[slot].plain
            plain += [entry for entry in dict.fromkeys(edges) if entry not in plain]
            if len(self._options) > 1 or not all(entry.text.isdigit() for entry in edges):
                continue
            beyond = [
                entry
                for entry in plain
                if entry.text.isdigit() and int(entry.text) > ceiling and not entry.is_key
            ]
            for entry in beyond:
                if self._cases.get((entry.text,)):
                    plain.remove(entry)
                    del self._cases[entry.text,]

    def _cross(self) -> None:
        """Each path with each plain entry, for what needs two things at once: February, in the year 1900."""
        several = [
            case
            for case in self._cases.values()
            if 1 < len(case.entries) == len({each.slot for each in case.entries})
        ]
        one_of_each = list({case.path: case for case in reversed(several)}.values())
        changes = [
            [*case.entries[:place], other, *case.entries[place + 1 :]]
            for case in one_of_each[:_MOST_SWEPT]
            for place, entry in enumerate(case.entries)
            for other in self._options[entry.slot].plain[:_MOST_CHOICES]
            if entry.slot.kind != "value"
        ]
        self._keep(map(self._learner.completed, changes[:_MOST_CROSSED]))

    def _keys_that_need_a_start(self) -> None:
        """A menu's choice may work only after others, as one cannot remove what was never added."""
        loops = [
            case for case in self._cases.values() if case.has_ended and _LONG_START < len(case.entries) < 8
        ]
        for start in varied(loops)[:_SETTINGS]:
            *way, last = start.entries
            options = self._options[last.slot]
            for key in self._learner.clues.keys[:_MOST_CHOICES] if last.is_key else ():
                self._learner.forget_failures()
                case = self._learner.completed([*way, last._replace(text=key)])
                reached = set().union(*(each.lines for each in self._cases.values() if each.has_ended))
                is_a_choice = case.has_ended and not case.lines <= reached
                if is_a_choice and self._keep([case]):
                    options.plain.append(last._replace(text=key))
                    self._each_plain_entry()

    def _admit_oddities(self, slot: Slot) -> None:
        by_oddity: dict[str, list[Entry]] = defaultdict(list)
        for entry in self._options[slot].odd:
            by_oddity[entry.oddity].append(entry)
        held_back: list[Case] = []
        for oddity, entries in by_oddity.items():
            if oddity not in _SIDE_BY_SIDE:
                self._keep(held_back)  # they now count as plainer
            cases = [case for entry in entries for case in self._in_some_settings(entry) if case.is_sound]
            if self._needs_no_trouble(oddity, cases) or self._takes_trouble_over(cases):
                self._fair[slot] += entries
                cases += self._made_twice(entries[0])
                held_back += cases if oddity in _SIDE_BY_SIDE else self._keep(cases)
        self._keep(held_back)

    def _made_twice(self, mistake: Entry) -> list[Case]:
        """If the solution asks again after it, and again after the same: an `if` is no `while`."""
        way, once = self._ways[mistake.slot], self._with(mistake)
        if not (mistake.is_a_mistake and mistake.slot.kind == "line" and once.entries[len(way) + 1 :]):
            return []
        again = mistake._replace(slot=once.entries[len(way) + 1].slot)
        twice = self._learner.completed([*way, mistake, again])
        return [twice] if twice.texts[len(way) + 2 :] == once.texts[len(way) + 1 :] else []

    def _needs_no_trouble(self, oddity: str, cases: list[Case]) -> bool:
        """Whether the solution's text shows that it is meant, or any right program would cope with it."""
        clues = self._learner.clues
        if oddity == ANY_ORDER:
            return not clues.may_need_order or all(map(self._is_as_if_in_order, cases[:12]))
        if oddity == CAPITALS:
            return clues.evens_out_capitals
        if oddity == PUNCTUATION:
            return clues.mentions("isalpha")
        return oddity in (BELOW_ZERO, NEARLY) or (oddity == ZERO and clues.minds_zero)

    def _is_as_if_in_order(self, case: Case) -> bool:
        entries = [
            entry._replace(text=repr(sorted(ast.literal_eval(entry.text))))
            if entry.oddity == ANY_ORDER
            else entry
            for entry in case.entries
        ]
        [mixed], [in_order] = (
            each.transcript.ending.calls for each in (case, self._learner.completed(entries))
        )
        return mixed.returned == in_order.returned

    def _in_some_settings(self, entry: Entry) -> list[Case]:
        """With the usual entries around it, and in the place of its slot's entry in other cases."""
        found = [self._with(entry)]
        hosts = [case for case in self._cases.values() if len(case.entries) > 1 and not case.oddities]
        for host in varied(hosts)[1 : _SETTINGS if entry.slot.kind != "value" else 2]:
            slots = [each.slot for each in host.entries]
            if entry.slot in slots:
                place = slots.index(entry.slot)
                found.append(
                    self._learner.completed([*host.entries[:place], entry, *host.entries[place + 1 :]])
                )
        return found

    def _takes_trouble_over(self, cases: list[Case]) -> bool:
        plainer = [*self._edges, *self._cases.values()]
        reached = set().union(*(case.path for case in plainer))
        if any(case.path - reached for case in cases):
            return True
        for bug in list(self._unshown):
            if shows(bug, cases[:12]):
                if not shows(bug, plainer):
                    return True
                self._unshown.remove(bug)
        return False

    def _walk(self) -> None:
        """Runs with every entry picked at random, for what depends on several of them."""
        if max((len(case.entries) for case in self._cases.values()), default=0) < 2:
            return
        for number in range(_WALKS):
            self._keep([self._learner.subject.run(self._learner.bench, self._walker(1 + number % 9))])

    def _ends_otherwise(self, case: Case) -> bool:
        last = case.entries[-1:]
        return case.has_ended and any(
            not each.oddity and each != self._options[each.slot].usual for each in last
        )

    def _walker(self, length: int) -> Chooser:
        ended_by_a_key = {
            entry.slot
            for case in self._cases.values()
            for entry in case.entries[-1:]
            if case.has_ended and entry.is_key and sum(each.slot == entry.slot for each in case.entries) > 1
        }
        ended_by_a_key -= {
            case.entries[-1].slot for case in self._cases.values() if self._ends_otherwise(case)
        }

        def choose(slot: Slot, given: Sequence[Entry]) -> Entry | None:
            if not (options := self._options.get(slot)):
                return None
            is_again = any(entry.slot == slot for entry in given)
            if is_again and len(given) > length:
                return options.usual
            if self._fair[slot] and self._chance.random() < _FOR_AN_ODDITY * (
                1 if slot.kind == "line" else 4
            ):
                return self._chance.choice(self._fair[slot])
            words = {
                entry.text for entry in given if not entry.text.isdigit()
            }  # to add a thing, then look it up
            earlier = [entry for entry in options.plain if entry.text in words]
            # In a loop that one key ends, that key is kept for last.
            plain = [entry for entry in options.plain if entry != options.usual or slot not in ended_by_a_key]
            keys = [entry for entry in plain if entry.is_key]
            return self._chance.choice(
                self._chance.choice([keys, keys, earlier, plain]) or plain or options.plain
            )

        return choose
