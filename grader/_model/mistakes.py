"""Says which findings, in different students' programs, are the same mistake.

A finding's `kind` is too wide for that: every crash is one kind. Its message is too narrow only where it
quotes what is the student's own, such as a name or a line's number.
Review files hold these sentences as keys.
"""

import builtins
import keyword
import re
import sys

from .results import Finding, NearMiss

BEHIND_ONE, BEHIND_SEVERAL = "With the typo fixed: ", "With the typos fixed: "
BEHIND_EARLIER = "With the typo before it fixed: "  # leads a typo that another has hidden

_PYTHONS_WORDS = {*dir(builtins), *keyword.kwlist, *sys.stdlib_module_names, "NoneType"}
# In an error's message: a quoted text, a function's name or a number.
_PARTICULAR = re.compile(r"""(?<!\w)'[^']*'|"[^"]*"|[\w.]+(?=\(\))|-?\b\d+\b""")
_AFTERTHOUGHT = re.compile(r"\. Did you .*| \(.*line \d+\)| on line \d+", re.DOTALL)
_PLACE = re.compile(r"; it was on line \d+(?: of .+?\.py)?")
_LONGEST_ERROR = 120


def mistake_of(finding: Finding) -> str:
    """A sentence that is true of this finding, and the same for every student who made that mistake."""
    if finding.kind == "syntax":
        cause = finding.edit.summary if finding.edit else f"`{_in_general(finding.seen)}`"
        return f"Python cannot read your program: {cause}."
    if finding.crash and finding.crash.error:
        error = f"{finding.crash.error}: {finding.crash.message}".removesuffix(": ")
        return f"Your program crashes with `{_in_general(error)}`."
    message = _PLACE.sub("", bare_message(finding))
    if finding.near_miss and finding.near_miss.wanted not in message:
        return message + _what_is_lacking(finding.near_miss)
    return message


def bare_message(finding: Finding) -> str:
    """What it would say if no typo stood in front of it."""
    return finding.message.removeprefix(BEHIND_ONE).removeprefix(BEHIND_SEVERAL).removeprefix(BEHIND_EARLIER)


def names_for(finding: Finding) -> tuple[str, str, str]:
    """Each key of `everyone`, in a review file, that takes in this finding. The narrowest is first."""
    return mistake_of(finding), finding.kind, finding.rule


def _in_general(error: str) -> str:
    """Python's message, without the student's own names and values."""

    def without_their_own(found: re.Match[str]) -> str:
        text = found[0].strip("'\"")
        is_pythons = text in _PYTHONS_WORDS or (text and not re.search(r"[\w ]", text))
        return found[0] if is_pythons else "…"

    general = _PARTICULAR.sub(without_their_own, _AFTERTHOUGHT.sub("", error))
    return " ".join(general.replace("`", "'").split())[:_LONGEST_ERROR]


def _what_is_lacking(near_miss: NearMiss) -> str:
    """The wanted words that were not printed. Numbers and lists are left out, as they belong to one game."""
    printed = near_miss.printed.split()
    words = [word for word in near_miss.wanted.split() if not re.search(r"[\d\[\]]", word)]
    lacking = [word for word in words if word not in printed]
    return f" It should have `{' '.join(lacking)}`." if lacking else ""
