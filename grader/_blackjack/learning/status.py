"""Turns the lines that a solution prints at one moment into templates.

Each slot of a line is given the field that it agrees with in most games, so that a solution which is wrong in
some of them is still understood, and can then be shown its mistake. A line that tells nothing new is left to
the student.
"""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from grader._blackjack.dialects.talker import cannot
from grader._blackjack.game.rules import DECK_SIZE, Rules
from grader._blackjack.game.templates import fixed_text, places
from grader._blackjack.transcript.format import is_ruler
from grader._blackjack.transcript.prompts import words_of
from grader._model.learner import CannotLearn

from .games import SLOT, Key, Parsed, Scene, Slot, keyed

_ALWAYS = 0.85
_AGREES = 0.6
Sample = Sequence[tuple[Scene, Parsed]]  # one line, in each game that has it


class View(NamedTuple):
    lines: list[str]
    every: list[str]  # with those that only repeat a field


def _fields(scene: Scene, slot: Slot, rules: Rules) -> list[str]:
    """All that this slot could be showing. A card comes before a count that happens to be the same."""
    hands = {"player_hand": scene.player, "dealer_hand": scene.dealer or scene.up}
    found = [field for field, hand in hands.items() if len(hand) > 1 and sorted(hand) == sorted(slot.cards)]
    if len(scene.up) == 1 and slot.cards == scene.up:
        found.append("dealer_card")
    if slot.text.isdecimal():
        counts = {"player_count": [scene.player], "dealer_count": [scene.dealer or scene.up, scene.up]}
        found += [field for field, each in counts.items() if int(slot.text) in map(rules.count, each)]
        total = int(slot.text) + len(scene.player) + max(2, len(scene.dealer))
        found += [f"deck {total}"] if total % DECK_SIZE == 0 else []
    return found


def labelled(sample: Sample, rules: Rules, allowed: Sequence[str] = ()) -> str | None:
    """The line's template, or None if a slot that differs between games fits no field of those `allowed`."""
    first = sample[0][1]
    template = first.shape
    used: set[str] = set()
    for index in range(len(first.slots)):
        votes = Counter(f for scene, line in sample for f in _fields(scene, line.slots[index], rules))
        fitting = [(f, n) for f, n in votes.most_common() if f not in used and (not allowed or f in allowed)]
        field, count = fitting[0] if fitting else ("", 0)
        is_constant = len({line.slots[index].text for _, line in sample}) == 1
        if count > _AGREES * len(sample) and (not is_constant or field.startswith("deck")):
            used.add(field)
            template = template.replace(SLOT, f"{{{field.partition(' ')[0]}}}", 1)
        elif is_constant:
            template = template.replace(SLOT, first.slots[index].text, 1)
        else:
            return None
    return template


def learn_view(scenes: Sequence[Scene], rules: Rules, at_the_end: bool, needs: str) -> View:
    """`needs` is the field without which this moment cannot be judged."""
    samples: dict[Key, list[tuple[Scene, Parsed]]] = defaultdict(list)
    for scene in scenes:
        for key, line in keyed(scene.lines, at_the_end).items():
            samples[key].append((scene, line))
    usual = {key: sample for key, sample in samples.items() if len(sample) >= _ALWAYS * len(scenes)}
    labels = {key: labelled(sample, rules) for key, sample in usual.items()}
    model = max(scenes, key=lambda scene: len(usual.keys() & keyed(scene.lines, at_the_end).keys()))
    keys = {line.printed.number: key for key, line in keyed(model.lines, at_the_end).items()}
    templates = [labels.get(keys[number]) for number in sorted(keys)]
    kept = _telling(templates)
    if not any(f"{{{needs}}}" in (templates[n] or "") for n in kept):
        raise _unexplained(scenes, rules, needs)
    return View(
        [templates[n] or "" for n in _with_headings_and_rulers(kept, templates)],
        [template for template in templates if template],
    )


def _unexplained(scenes: Sequence[Scene], rules: Rules, needs: str) -> CannotLearn:
    """The line that shows the hand is of no use. Most often that is for a figure in it."""
    holders = [
        (scene, line)
        for scene in scenes
        for line in scene.lines
        if any(needs in _fields(scene, slot, rules) for slot in line.slots)
    ]
    for scene, line in holders:
        if odd := [slot.text for slot in line.slots if not _fields(scene, slot, rules)]:
            reason = f"The `{odd[0]}` here is not a hand, its count by the usual values, or the deck's size."
            return cannot(scene.talk, reason, line.printed)
    whose = "player" if needs == "player_hand" else "dealer"
    if not holders:
        return cannot(scenes[0].talk, f"No line shows the {whose}'s whole hand here.")
    scene, line = holders[0]
    return cannot(
        scene.talk,
        f"The line that shows the {whose}'s hand here is not the same in every game.",
        line.printed,
    )


def _telling(templates: Sequence[str | None]) -> list[int]:
    """The last line for each field, and those with a hand before those with only a figure."""
    kept: list[int] = []
    told: set[str] = set()
    for kinds in (("_hand",), ("_card",), ("_count", "deck")):
        for index in reversed(range(len(templates))):
            fields = {field.replace("_card", "_hand") for field in places(templates[index] or "")}
            if any(f.endswith(kinds) for f in places(templates[index] or "")) and not fields & told:
                kept.append(index)
                told |= fields
    return sorted(kept)


def _with_headings_and_rulers(kept: list[int], templates: Sequence[str | None]) -> list[int]:
    def is_fixed(index: int) -> bool:
        return 0 <= index < len(templates) and bool(templates[index]) and not places(templates[index] or "")

    def is_only_a_ruler(index: int) -> bool:
        return is_fixed(index) and is_ruler(templates[index] or "") and not words_of(templates[index] or "")

    lines = set(kept)
    for index in kept:
        if not words_of(fixed_text(templates[index] or "")):
            above = index - 1
            while is_only_a_ruler(above):
                lines.add(above)
                above -= 1
            lines.update([above] if is_fixed(above) else [])
    beside = {index + step for index in lines for step in (-1, 1)}
    # One that follows other words would have to follow them in every program.
    rulers = {n for n in beside if is_only_a_ruler(n) and (n - 1 in lines or n < min(lines))}
    return sorted(lines | rulers)


def without_stray_rulers(views: Mapping[str, list[str]]) -> dict[str, list[str]]:
    """A ruler above the first status may close the greeting, and one below the last may open the result."""
    found = {moment: list(lines) for moment, lines in views.items()}
    for moment, lines in found.items():
        others = [line for other in views if other != moment for line in views[other]]
        for end in (0, -1):
            if is_ruler(lines[end]) and not places(lines[end]) and not words_of(lines[end]):
                is_alone = lines.count(lines[end]) == 1 and lines[end] not in others
                if is_alone:
                    del lines[end]
    return found
