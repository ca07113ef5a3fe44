"""Finds an assignment's checks.py. It is the one part of an assignment that runs unconfined."""

import re
from collections.abc import Sequence
from pathlib import Path

from grader._errors import UsageError
from grader._intake.source import MAX_PROGRAM_BYTES, program_text
from grader._intake.text import read_bytes

from .folders import SHIPPED, find_settings

CHECKS = "checks.py"
# A copy has a numbered file for each assignment that it extends. Notepad and TextEdit add .txt, and hide it.
_NAME = re.compile(r"checks(-\d+)?\.py(\.txt)?", re.IGNORECASE)
_SIGN = re.compile(r"grader\.checks|^@check\b|^from grader import .*checks", re.MULTILINE)


def check_files(folder: Path) -> list[Path]:
    """A solution's helper may have the same name, so the text decides."""
    named = (path for path in sorted(folder.iterdir()) if _NAME.fullmatch(path.name) and path.is_file())
    return [path for path in named if _SIGN.search(text_of_checks(path))]


def text_of_checks(path: Path) -> str:
    return program_text(read_bytes(path, MAX_PROGRAM_BYTES))[0]


def is_shipped_text(text: str) -> bool:
    return any(text == text_of_checks(path) for path in SHIPPED.glob(f"*/{CHECKS}"))


def own_check_files(option: str) -> list[Path]:
    """Those of this assignment that are not the grader's own, word for word."""
    found = check_files(find_settings(option).parent)
    return [path for path in found if not is_shipped_text(text_of_checks(path))]


def refuse_unnamed_checks(option: str) -> None:
    """For an assignment that was found, and not named. A student can hand in a folder that looks the same."""
    for path in own_check_files(option):
        raise UsageError(
            f"{path}: this is Python that runs with nothing to confine it, so it is run only if you name its "
            f"assignment. If it is yours or your teacher's, add --assignment {option}. If it came with a "
            "student's work, name the right one."
        )


def refuse_checks_among_hand_ins(option: str, graded: Sequence[Path]) -> None:
    """Where hand-ins lie loose in the assignment's own folder, one of them may be called checks.py."""
    for path in own_check_files(option) if graded else ():
        if any(each.resolve() == path.parent.resolve() for each in graded):
            raise UsageError(
                f"{path}: this lies among the files to grade, so it may be a student's, and it would run "
                "with nothing to confine it. Give the assignment and the hand-ins a folder each."
            )
