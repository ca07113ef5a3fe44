"""What late work costs. Times are compared by the minute, so 23:59:30 is in time for 23:59."""

import math
from datetime import timedelta

from grader._model.assignment import tidy
from grader._model.results import Adjustment
from grader._model.review import Entry, LatePolicy, moment

_MOST_BEHIND_UTC = timedelta(hours=12)


def penalty(
    policy: LatePolicy, entry: Entry, handed_in: str, flagged: bool, in_utc: bool = False
) -> Adjustment | None:
    """None for work that is in time, or not known to be late. `flagged` is the platform's word for it."""
    due = entry.extension or policy.due
    if due and handed_in:
        over = moment(handed_in).replace(second=0) - moment(due).replace(second=0)
        if in_utc:  # the class could be anywhere, so this is the least that it can cost
            over -= _MOST_BEHIND_UTC
        days = math.ceil(over / timedelta(days=1))
        if days < 1:
            return None
        cost = days * policy.per_day if policy.per_day else policy.flat or 0
        zone = " UTC" if in_utc else ""
        reason = f"It was due on {_shown(due)} and came on {_shown(handed_in)}{zone}"
        reason += f", which counts as {days} {'day' if days == 1 else 'days'} late."
    elif flagged:
        cost = policy.per_day if policy.flat is None else policy.flat
        reason = "The course platform marked it late."
    else:
        return None
    if policy.most is not None:
        cost = min(cost, policy.most)
    if not cost:
        return None
    if entry.waive_late:
        cost, reason = 0, f"{reason} Your teacher has waived the penalty."
    elif entry.extension and not handed_in:
        cost, reason = 0, f"{reason} You have an extension, so that costs nothing."
    return Adjustment("late", "Handed in late", tidy(-cost), reason)


def _shown(text: str) -> str:
    when = moment(text)
    return f"{when.day} {when:%B %Y at %H:%M}"
