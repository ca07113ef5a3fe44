"""Puts a fault into a beginner's words.

The words are in a messages.yaml, under the fault's kind. A `{name}` there is a field of the fault's type, or
a phrase that `facts` or the exercise adds.
"""

import re
import string
from collections.abc import Mapping
from pathlib import Path
from typing import Any, Literal

import msgspec
import yaml

from grader._model.exercise import Wording
from grader._model.faults import FailedRun, Fault, Kind
from grader._model.naming import NAME, Naming
from grader._model.running import END_OF_INPUT
from grader._source import Source

from .advice import advice
from .handing_in import FileName, NameComment
from .terms import Terms


class MessageTemplate(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    rule: str
    message: str
    seen: str
    wanted: str
    hint: str
    harm: Literal["slip", "wrong", "spoils"] = "wrong"

    def filled(self, facts: Mapping[str, object]) -> Wording:
        parts = (self.message, self.seen, self.wanted, self.hint)
        # A quoted text's own "!" already ends the sentence.
        message, seen, wanted, hint = (
            re.sub(r"([!?.]`)\.", r"\1", _Formatter().format(part, **facts)) for part in parts
        )
        return Wording(message, seen, wanted, hint)


def catalogue(own: Path) -> dict[str, MessageTemplate]:
    """An exercise's own messages among the common ones, in the order in which faults are best fixed."""
    failed_runs, handing_in = _read(Path(__file__).with_suffix(".yaml"))
    return failed_runs | _read(own)[0] | handing_in


def kinds(messages: Mapping[str, MessageTemplate]) -> dict[str, Kind]:
    return {kind: Kind(entry.rule, rank, entry.harm) for rank, (kind, entry) in enumerate(messages.items())}


def facts(fault: Fault, source: Source, naming: Naming, terms: Terms) -> dict[str, Any]:
    """The fault's fields, and the phrases that follow from them in any exercise."""
    found: dict[str, Any] = vars(terms) | msgspec.structs.asdict(fault)
    if "move" in found:
        found["typed"] = typed(found["move"])
        found["when"] = "" if found["move"] is None else f" after {found['typed']}"
    match fault:
        case FileName():
            found["right_name"] = _right_name(naming)
        case NameComment():
            found["first"] = f"`{fault.printed}`" if fault.printed else "empty"
        case FailedRun(ending=ending):
            found["error"], found["detail"] = ending.error, ending.message
            found["an_error"] = ("an " if ending.error[:1] in "AEIOU" else "a ") + ending.error
            found["where"] = f"; it was on {source.place(ending.line)}" if ending.line else ""
            found["advice"] = advice(ending, source, terms)
    return found


def typed(line: str | None) -> str:
    if line == END_OF_INPUT:
        return "Ctrl-D"
    if line == "":
        return "an empty line"
    return "only spaces" if line and line.isspace() else f"`{line}`"


def _right_name(naming: Naming) -> str:
    if naming.is_fixed:
        return f"`{naming.file_name}`"
    before, _, after = naming.file_name.removesuffix(".py").partition(NAME)
    return f"{' and then '.join(filter(None, (before, 'your name', after)))}, such as `{naming.example}`"


def _read(path: Path) -> list[dict[str, MessageTemplate]]:
    loader = getattr(yaml, "CSafeLoader", yaml.SafeLoader)
    parts = list(yaml.load_all(path.read_text(encoding="utf-8"), loader))
    return msgspec.convert(parts, list[dict[str, MessageTemplate]])


class _Formatter(string.Formatter):
    def format_field(self, value: Any, format_spec: str) -> str:
        text = format(value if isinstance(value, int) else str(value), format_spec)
        return text if len(text) <= 300 else text[:300] + "…"
