"""Reads the dates that a platform writes in its user's own language."""

import re
from functools import cache
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from dateparser.date import DateDataParser

_YEAR = re.compile(r"(?<!\d)20\d\d(?!\d)")


def has_year(text: str) -> bool:
    return bool(_YEAR.search(text))


@cache
def read_time(text: str) -> str:
    """The time as 2026-03-09 14:05. Empty unless the text has a day and a time that mean only one thing."""
    if not has_year(text):
        return ""
    day_first, month_first = (_parser(order).get_date_data(text) for order in ("DMY", "MDY"))
    if not day_first.date_obj or day_first.period != "time" or day_first.date_obj != month_first.date_obj:
        return ""
    return f"{day_first.date_obj:%Y-%m-%d %H:%M}"


@cache
def _parser(order: str) -> "DateDataParser":
    from dateparser.date import DateDataParser  # slow to import

    return DateDataParser(
        settings={
            "DATE_ORDER": order,
            "PARSERS": ["absolute-time"],
            "STRICT_PARSING": True,
            "RETURN_TIME_AS_PERIOD": True,
        }
    )
