"""Chooses the few cases of a pool that are worth writing down."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import islice

from grader._model.planting import PlantedBug

from .cases import Case
from .exploring import Pool, varied
from .marking import Marker

_MOST_EDGES, _MOST_KEYS, _MOST_BUSY = 36, 30, 2
_MOST_PLAIN, _MOST_UNUSUAL = 60, 20  # cases that are tried, to catch one bug
_MOST_STEPS, _MOST_PRINTED = 5, 200  # for a case that only adds variety; the second is in characters
_FOR_VARIETY, _FEWEST = 3, 12  # examples of one scenario, and of a subject


def plainest_first(cases: Iterable[Case]) -> list[Case]:
    return sorted(cases, key=lambda case: (len(case.oddities), len(case.entries)))


def catcher(bug: PlantedBug, cases: Sequence[Case], marker: Marker) -> Case | None:
    reaching = [case for case in cases if not bug.needs or not case.lines.isdisjoint(bug.needs)]
    plain, unusual = (
        [case for case in reaching if bool(case.oddities) == is_odd] for is_odd in (False, True)
    )
    tried = [*plain[:_MOST_PLAIN], *unusual[:_MOST_UNUSUAL]]
    return next((case for case in tried if marker.catches(case, bug)), None)


def chosen_cases(pool: Pool, bugs: Sequence[PlantedBug], marker: Marker) -> list[Case]:
    """Enough to reach every line, key, boundary and oddity, to catch the bugs, and then a few for variety."""
    cases = plainest_first(pool.cases)
    chosen = _one_of_each(cases, marker)
    edges = [case for case in plainest_first(dict.fromkeys(pool.edges)) if not _goes_round(case, chosen)]
    chosen += [case for case in edges[:_MOST_EDGES] if case not in chosen and marker.can_use(case)]
    chosen += [case for case in _busiest(cases, marker) if case not in chosen]
    rest = varied([case for case in cases if case not in chosen])
    for bug in bugs:
        if not catcher(bug, varied(chosen), marker) and (found := catcher(bug, rest, marker)):
            chosen.append(found)
            rest.remove(found)
    chosen += _for_variety(chosen, rest, marker)
    return [case for case in cases if case in chosen]


def _one_of_each(cases: list[Case], marker: Marker) -> list[Case]:
    """The first to run each line, to give each key or oddity, and to go round a loop so many times."""
    chosen: list[Case] = []
    met: set[object] = set()
    for case in cases:
        keys = {(entry.slot, entry.text) for entry in case.entries if entry.is_key and not entry.oddity}
        oddities = {
            (entry.slot, entry.oddity, _yes_or_no(case, marker)) for entry in case.entries if entry.oddity
        }
        rounds = Counter(entry.slot for entry in set(case.entries) if not case.oddities)
        features = case.path | oddities | {("rounds", min(count, 4)) for count in rounds.values()}
        features |= _divisibility(case)
        features |= keys if len(chosen) < _MOST_KEYS else set()
        if (features - met or not chosen) and marker.can_use(case):
            chosen.append(case)
            met |= features
    return chosen


def _divisibility(case: Case) -> set[object]:
    """Each number that is half of a divisor, or twice it. They tell `% 4` from `% 2`, and from `== 4`."""
    telling = {str(number) for each in case.subject.clues.divisors for number in (each // 2, each * 2)}
    return {(entry.slot, "divides", entry.text) for entry in case.entries if entry.text in telling}


def _yes_or_no(case: Case, marker: Marker) -> object:
    """Its verdict, if there are only two. An unusual entry is worth trying for each."""
    if case.subject.function:
        return frozenset(case.path & {"True", "False"})
    return tuple(marker.sketch(case).words) if len(marker.telling.verdicts) == 2 else ()


def _busiest(cases: list[Case], marker: Marker) -> list[Case]:
    """Of the runs that go round a loop, a few that do the most. Many bugs need one step to follow another."""

    def variety(case: Case) -> tuple[int, int]:
        return len(case.path), len(set(marker.sketch(case).example.values()))

    slots = {case: {entry.slot for entry in case.entries} for case in cases if not case.oddities}
    looping = [case for case in slots if 1 < len(slots[case]) < len(case.entries) - 2]
    return list(islice(filter(marker.can_use, sorted(looping, key=variety, reverse=True)), _MOST_BUSY))


def _goes_round(case: Case, chosen: list[Case]) -> bool:
    """Whether it is longer than any case has needed to be, so that it would need a scenario to itself."""
    return len(case.entries) > max((len(each.entries) for each in chosen), default=0) + 1


def _for_variety(chosen: list[Case], rest: list[Case], marker: Marker) -> list[Case]:
    """More examples for the scenarios that there are, the longest entries first: short ones are there."""

    def scenario_of(case: Case) -> str:
        return repr((marker.sketch(case).name, marker.sketch(case).steps))

    sizes = Counter(map(scenario_of, chosen))
    most = max(_FOR_VARIETY, _FEWEST // max(1, len(sizes)))
    added = []
    for case in varied(sorted(rest, key=lambda case: -len("".join(case.texts)))):
        is_short = len(case.entries) <= _MOST_STEPS and len(str(marker.sketch(case).example)) <= _MOST_PRINTED
        room = _FOR_VARIETY if any(entry.is_a_mistake for entry in case.entries) else most
        if is_short and 0 < sizes[scenario_of(case)] < room and marker.can_use(case):
            sizes[scenario_of(case)] += 1
            added.append(case)
    return added
