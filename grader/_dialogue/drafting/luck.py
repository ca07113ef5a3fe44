"""Drafts what can be checked of a solution that uses chance."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from grader._model.running import Bench

from .cases import Case, Entry, following
from .forms import WORD
from .sketching import Sketch, sketch_of
from .telling import Telling, all_said, telling_parts

_OTHER_SEEDS = range(1, 13)
_MOST_OUTCOMES, _SEEDS_FOR_OUTCOMES = 6, 30


class _Secret(NamedTuple):
    low: int
    high: int

    def in_run(self, case: Case) -> int:
        return self.low + int(case.transcript.ending.draws[0].value)


def uses_chance(case: Case) -> bool:
    return bool(case.transcript.ending.draws)


def whatever_the_luck(case: Case) -> Sketch:
    """Only that it runs, up to its first question."""
    if case.subject.function:
        return Sketch(f"{case.subject.function}() runs", steps=[{"do": case.transcript.calls[0].code}])
    then = "asks again" if case.transcript.questions else "ends"
    arguments = [
        entry.text.split() for entry in case.entries if entry.slot.kind == "arguments" and entry.text
    ]
    return Sketch("It starts", {"arguments": arguments[0]} if arguments else {}, [{"then": then}])


def each_outcome(cases: Sequence[Case], bench: Bench) -> list[Sketch]:
    """Scenarios with a `secret`, if the solution takes one answer and picks one of a few things."""
    short = [
        case for case in cases if len(case.entries) == 1 and case.entries[0].is_key and not case.oddities
    ]
    runs: dict[tuple[str, int], Case] = {}
    for case in short[:_MOST_OUTCOMES]:
        for run in (case.again(bench, seed) for seed in range(_SEEDS_FOR_OUTCOMES)):
            draws = run.transcript.ending.draws
            if not (
                len(draws) == 1 and 1 < draws[0].options <= _MOST_OUTCOMES and run.has_ended and run.entries
            ):
                return []
            runs.setdefault((case.texts[0], int(draws[0].value)), run)
    telling = Telling(list(runs.values()))
    sketches = []
    for (_, outcome), run in sorted(runs.items()):
        sketch = sketch_of(run, telling)
        count = run.transcript.ending.draws[0].options
        sketch.steps.insert(0, {"secret": sketch.hold("pick", str(outcome + 1)), "range": f"1 to {count}"})
        sketches.append(sketch)
    return sketches


def guessing_game(cases: Sequence[Case], bench: Bench) -> list[Sketch]:
    """Scenarios with a `secret`, if the solution picks one number and says how each guess compares."""
    for case in sorted(cases, key=lambda case: not any(text == "10" for text in case.texts[:1]))[:3]:
        for place, entry in enumerate(case.entries[:3]):
            opening = case.entries[:place]
            secret = _secret(
                [case.subject.run(bench, following((*opening, entry)), seed) for seed in _OTHER_SEEDS]
            )
            if secret and (sketches := _guesses(case, opening, entry, secret, bench)):
                return [*sketches, *(_bad_openings(cases, sketches[0]) if opening else ())]
    return []


def _bad_openings(cases: Sequence[Case], plainest: Sketch) -> list[Sketch]:
    """A game after each sort of first answer that the solution refuses."""
    refused = {case.entries[0].oddity: case.entries[0] for case in cases if case.asks_again_after(0)}
    return [
        Sketch(f"{entry.slot.name.capitalize()}: {oddity}", steps=[{"type": entry.text}, *plainest.steps])
        for oddity, entry in refused.items()
        if entry.is_a_mistake
    ]


def _secret(runs: list[Case]) -> _Secret | None:
    """A number that the program holds, and that follows its one draw."""
    draws = [run.transcript.ending.draws for run in runs]
    if not all(len(each) == 1 and each[0].kind == "pick" and each[0].options > 4 for each in draws):
        return None
    offsets = [
        {(label, number - each[0].value) for label, number in run.transcript.ending.numbers}
        for run, each in zip(runs, draws, strict=True)
        if not run.has_ended
    ]
    steady = sorted(set.intersection(*offsets)) if len(offsets) > 2 else []
    return _Secret(int(steady[0][1]), int(steady[0][1]) + draws[0][0].options - 1) if steady else None


def _guesses(
    case: Case, opening: Sequence[Entry], guess: Entry, secret: _Secret, bench: Bench
) -> list[Sketch]:
    def guessed(seed: int, *lines: object) -> Case:
        guesses = (guess._replace(text=str(line)) for line in lines)
        return case.subject.run(bench, following((*opening, *guesses)), seed)

    numbers = ((seed, secret.in_run(guessed(seed, secret.low))) for seed in _OTHER_SEEDS)
    seed, number = next(
        ((seed, number) for seed, number in numbers if secret.low < number < secret.high), (0, 0)
    )
    runs = [guessed(seed, number + step) for step in (-1, 1, 0)]
    replies = [all_said(run)[-1] for run in runs]
    own = [
        said.templates.difference(*(each.templates for each in replies if each is not said))
        for said in replies
    ]
    if not (seed and own[0] and own[1]) or (runs[0].has_ended and not runs[2].has_ended):
        return []
    too_low, too_high = telling_parts([min(own[0]), min(own[1])]).values()
    start: list[dict[str, Any]] = [{"type": entry.text} for entry in opening]
    start.append({"secret": "any", "range": f"{secret.low} to {secret.high}"})
    under = {"type": "<secret - 1>", "says": too_low, "never": too_high}
    over = {"type": "<secret + 1>", "says": too_high, "never": too_low}
    right = {"type": "<secret>", "never": [too_low, too_high]} | (
        {"then": "ends"} if runs[2].has_ended else {}
    )
    rest = [] if runs[0].has_ended else [right]  # some allow one guess only
    sketches = [
        Sketch("Right the first time", steps=[*start, right]),
        Sketch("A guess below the secret", steps=[*start, under, *rest], words=[too_low, too_high]),
        Sketch("A guess above the secret", steps=[*start, over, *rest]),
    ]
    if guessed(seed, number - 1, number + 1, number).texts[len(opening) :][2:]:
        sketches.append(Sketch("Below, above and then right", steps=[*start, under, over, right]))
    with_a_word = guessed(seed, WORD, number)
    if with_a_word.is_sound and len(with_a_word.entries) == len(opening) + 2:
        refused = {"type": WORD, "never": [too_low, too_high]}
        sketches.append(Sketch("Text in place of a guess", steps=[*start, refused, right]))
    return sketches


def with_a_secret(cases: Sequence[Case], bench: Bench) -> list[Sketch]:
    """For those of a conversation's cases that use chance. Empty if it is more than one number or choice."""
    return guessing_game(cases, bench) or each_outcome(cases, bench)
