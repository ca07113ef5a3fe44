"""Tells a function that only a newer Python has from one that no Python has, by typeshed's lists."""

import re
import sys

from grader._model.results import Crash
from grader._runner.syntax import NEWEST

_MISSING = (
    re.compile(r"module '(?P<module>[\w.]+)' has no attribute '(?P<name>\w+)'"),
    re.compile(r"cannot import name '(?P<name>\w+)' from '(?P<module>[\w.]+)'"),
    re.compile(r"'(?P<type>\w+)' object has no attribute '(?P<name>\w+)'"),
)


def newer_name(crash: Crash, minor: int) -> tuple[str, str] | None:
    """The name that Python 3.`minor` crashed for lack of, and the first version that has it."""
    found = next(filter(None, (pattern.match(crash.message) for pattern in _MISSING)), None)
    if not found or minor >= NEWEST or _has(found, minor) or not _has(found, NEWEST):
        return None
    first = next(version for version in range(minor + 1, NEWEST + 1) if _has(found, version))
    return found["name"], f"3.{first}"


def name_that_others_have(crash: Crash) -> str | None:
    """The function that a module lacked, though the newest Python or the grader's own has it."""
    found = next(filter(None, (pattern.match(crash.message) for pattern in _MISSING[:2])), None)
    if found and (_has(found, NEWEST) or _has(found, sys.version_info.minor)):
        return f"{found['module']}.{found['name']}"
    return None


def _has(missing: re.Match[str], minor: int) -> bool:
    import typeshed_client  # only a crash pays for it

    parts = missing.groupdict()
    context = typeshed_client.get_search_context(version=(3, minor), search_path=[])
    names = typeshed_client.get_stub_names(parts.get("module", "builtins"), search_context=context) or {}
    if "type" in parts:
        owner = names.get(parts["type"])
        names = (owner.child_nodes if owner else None) or {}
    return parts["name"] in names
