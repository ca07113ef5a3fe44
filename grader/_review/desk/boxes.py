"""Between the text in a box of the page and a value of the review. A refusal is in the page's own words."""

import re
from collections.abc import Mapping
from typing import Any

from grader._model.review import LONGEST_TEXT, MOST_POINTS, moment
from grader._review.editing import Refused
from grader._review.file import time_zones

Shown = dict[str, str]  # the text of each of a field's boxes, by name

# What the page calls these keys of the review file.
LABELS = {
    "due": "Due",
    "per_day": "Points off for each day",
    "most": "But no more than",
    "flat": "Points off where the platform says only “late”",
    "zone": "Time zone",
    "file_dates": "Go by the files' dates",
    "late": "Late work",
    "extension": "Extension until",
    "handed_in": "Handed in at",
    "earlier_handed_in": "Earlier attempts came at",
    "override": "own final mark",
}


def shown(values: Mapping[str, Any] | None) -> Shown | None:
    if values is None:
        return None
    return {name: _as_text(value) for name, value in values.items()}


def _as_text(value: Any) -> str:
    if isinstance(value, bool):
        return "yes" if value else ""
    if isinstance(value, int | float):
        return f"{value:.10g}"
    return ", ".join(value) if isinstance(value, list) else value or ""


def in_page_words(remark: str) -> str:
    """A remark that was written for the terminal, with the page's labels in place of the file's keys."""
    return re.sub(r"`(\w+)`", lambda key: f"“{LABELS[key[1]]}”" if key[1] in LABELS else key[0], remark)


def read_points(text: str, least: float = 0) -> float:
    plain = text.replace("\N{MINUS SIGN}", "-").replace(" ", "")
    # A comma is a decimal point, unless it could be that of 1,000.
    if not re.fullmatch(r"[+-]?(\d+\.?|\d*\.\d+|\d+,\d\d?)", plain):
        raise Refused(f"“{text}” is not a number." if text else "Give a number of points.")
    points = float(plain.replace(",", "."))
    if points < least:
        raise Refused(f"This cannot be less than {least:,g}.")
    if points > MOST_POINTS:
        raise Refused(f"This cannot be more than {MOST_POINTS:,}.")
    return int(points) if points.is_integer() else points


def read_words(text: str, if_empty: str = "") -> str:
    if not text:
        raise Refused(if_empty)
    if len(text) > LONGEST_TEXT:
        raise Refused(f"This has {len(text):,} characters, and the most is {LONGEST_TEXT:,}. Shorten it.")
    return text


def read_date(text: str) -> str:
    try:
        moment(text)
    except ValueError:
        fix = "Write it like 2026-03-09 or 2026-03-09 15:30, with the year first."
        raise Refused(f"“{text}” is not clear as a date. {fix}") from None
    return text


def read_dates(text: str) -> list[str]:
    return [read_date(each.strip()) for each in text.split(",")]


def read_zone(text: str) -> str:
    if text not in time_zones():
        raise Refused(f"“{text}” is not a time zone. Write it like America/New_York or Europe/London.")
    return text
