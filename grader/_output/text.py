"""Wording that the pages and the terminal share."""

import re
from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

from grader._model.presentation import Presentation
from grader._model.results import Finding, Result, Unit
from grader._model.running import END_OF_INPUT

CODE = re.compile(r"`([^`]+)`")
_MOST_REPEATS = 4


def visible(text: str) -> str:
    """Spell out control, bidi and zero-width characters as Python would, so that they act on nothing."""
    if text.isprintable():
        return text
    return "".join(c if c.isprintable() else ascii(c)[1:-1] for c in text)


def clip(text: str, most: int) -> str:
    return text if len(text) <= most else text[: most - 1] + "…"


def counted(number: int, noun: str) -> str:
    return f"1 {noun}" if number == 1 else f"{number:,} {noun}s"


def past_typos(result: Result) -> str:
    """For the student."""
    if not result.typos:
        return ""
    typos, them = ("the typo", "it") if len(result.typos) == 1 else (f"{len(result.typos)} typos", "them")
    behind = (
        f" The other {result.unit}s below will replay once you have."
        if any(finding.replay and not finding.typo for finding in result.findings)
        else ""
    )
    return (
        f"The grader mended {typos} on a copy, and tested the rest of your program there. "
        f"Your own file is unchanged, so fix {them} yourself.{behind}"
    )


def style_in_words(result: Result) -> list[str]:
    """Each note that costs nothing, as plain text."""
    return [f"Style: {note.message} {note.seen} {note.hint}" for note in result.free_style_notes]


def how_much_is_mended(result: Result) -> str:
    """For the teacher."""
    left = sum(not finding.edit for finding in result.findings)
    if not left:
        return "This copy has an edit for every finding. New and changed lines are marked."
    findings = "One finding has" if left == 1 else f"{left} findings have"
    return f"{findings} no proved edit, so this copy is not wholly mended. New and changed lines are marked."


STILL_CHECKING = "Still checking. Your mark, and what to fix first, come next."


def first_sight(result: Result) -> str:
    """Heads the first mistake that is seen. It may be a part that is not written yet, so it lays no blame."""
    return f"Something in {result.name} is not right yet."


def standing(result: Result) -> str:
    if not result.file:  # the teacher gave a mark to someone with no submission
        return "marked by hand"
    if result.automatic_score is None:
        return "not graded"
    if not result.passed:
        return "needs help"
    return "partly checked" if result.partial else "done"


class Readiness(NamedTuple):
    headline: str
    advice: str = ""  # empty if there is nothing left to do


def readiness(result: Result, presentation: Presentation) -> Readiness:
    """What a program with full marks is told about handing in."""
    if result.refused:
        advice = "Python refuses to run this file as it is saved. The note below says what to change."
        return Readiness("Not ready to hand in yet.", f"{advice} {presentation.milestone}".strip())
    if presentation.milestone:
        return Readiness("This milestone is done.", presentation.milestone)
    return Readiness("Ready to hand in.")


def is_next_step(finding: Finding) -> bool:
    """Whether it is about a part that is not written yet, which is no mistake."""
    return finding.kind == "unfinished"


def things_to_do(result: Result) -> str:
    """Such as "1 thing to fix and more to build". Empty if there is nothing."""
    mistakes = [finding for finding in result.findings if not is_next_step(finding)]
    parts = [f"{counted(len(mistakes), 'thing')} to fix"] if mistakes else []
    if result.progress:
        parts.append("more to build")
    return " and ".join(parts)


def how_far(result: Result) -> str:
    """What to build next is left to the finding that has it as its hint, if there is one."""
    if not (progress := result.progress):
        return ""
    sentences = [f"You are on step {progress.step} of {progress.steps}."]
    if progress.works:
        *others, last = progress.works
        sentences.append(f"Already working: {', '.join(others)}{' and ' if others else ''}{last}.")
    if not any(map(is_next_step, result.findings)):
        sentences.append(progress.next)
    return " ".join(sentences)


def not_all_tried(result: Result) -> str:
    """For the student. `Result.partial` has the teacher's words."""
    if not result.partial:
        return ""
    if result.passed:
        advice = "Play a few games" if result.unit == "game" else "Try it"
        return (
            "Nothing wrong was found, but the grader could not try everything with your program. "
            f"That costs you no points. {advice} yourself to be sure."
        )
    return "The grader could not try everything with your program, so it may have missed something."


def how_much_was_tried(result: Result) -> str:
    if result.unit == "run":
        return f"The grader judged {counted(result.games, 'run')} of your program."
    played, coverage = f"The grader played {counted(result.games, 'game')}", result.coverage
    if coverage.reached < coverage.total:
        return f"{played} and got through {100 * coverage.reached // coverage.total}% of its checklist."
    if coverage.total and not result.partial and all(rule.status != "not reached" for rule in result.rules):
        return f"{played} and got through its whole checklist."
    return f"{played}."


def try_it(unit: Unit) -> str:
    return "Play this game yourself" if unit == "game" else "Try it yourself"


def how_it_was_run(result: Result) -> str:
    if not result.protection:
        return ""
    if result.confined:
        return "Your program ran in a safe space, away from other files and the internet."
    return "The computer was guarded against accidents only, so run only code you trust."


def runs_of(moves: Sequence[str]) -> list[tuple[str, int]]:
    """Each line to type, and how many times. A short run is easier to follow written out."""
    runs = []
    for move, same in groupby(moves):
        times = len(list(same))
        runs += [(move, times)] if times > _MOST_REPEATS else [(move, 1)] * times
    return runs


def keys_for(move: str) -> str:
    """The name of a line that has nothing to see in it. It is empty for any other."""
    if move == END_OF_INPUT:
        return "Ctrl-D"
    if move.strip(" "):
        return ""
    return f"{counted(len(move), 'space')} and Enter" if move else "Enter"


def what_to_type(moves: Sequence[str]) -> str:
    listed = []
    for move, times in runs_of(moves):
        keys = keys_for(move) or f"`{move}`"
        listed.append(keys if times == 1 else f"{keys} ({times} times)")
    return f"When it asks, type: {', '.join(listed)}" if listed else ""
