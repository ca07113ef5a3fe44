"""When each of a student's attempts came, and what that costs under the late policy."""

from collections.abc import Iterable, Iterator, Sequence
from datetime import datetime, timedelta
from typing import Literal, NamedTuple
from zoneinfo import ZoneInfo

from msgspec.structs import replace

from grader._grading.lateness import penalty
from grader._model.results import Adjustment
from grader._model.review import Entry, LatePolicy, moment
from grader._output.gradebook.layouts import Person
from grader._output.text import counted

from .record import Attempt, Student

_MOST_AHEAD_OF_UTC = timedelta(hours=14)
_MOST_NAMED = 8
_FLAG_LATE_WORK = ("canvas", "schoology")  # these say themselves what is late


class When(NamedTuple):
    time: str  # as 2026-03-09 14:05; empty if nothing is known
    known: Literal["exactly", "at the latest", "in UTC"] = "exactly"


class HandInTimes:
    def __init__(self, student: Student, entry: Entry, rows: Sequence[Person], policy: LatePolicy) -> None:
        """`rows` are the gradebook's: the student's own, or one for each member of a team."""
        self.student, self._attempts = student, student.attempts
        self._entry, self._rows, self._policy = entry, rows, policy

    @property
    def in_worksheet(self) -> str:
        """The time that a Moodle worksheet gives, which is the latest attempt's."""
        return max((row.handed_in for row in self._rows), default="")

    def of(self, attempt: Attempt) -> When:
        if attempt is self._attempts[-1]:
            return self._of_latest()
        typed = self._entry.earlier_handed_in
        if (position := self._attempts.index(attempt)) < len(typed):
            return When(typed[position])
        if attempt.handed_in:
            return self._by_platform(attempt)
        if attempt.in_worksheet:
            return When(attempt.in_worksheet)
        if self._policy.file_dates and attempt.file_date:
            return When(attempt.file_date)
        latest = self._of_latest().time
        if not latest or self.student.platform in _FLAG_LATE_WORK:
            return When("")
        return When(min(attempt.downloaded or latest, latest, key=moment), "at the latest")

    def offered(self, attempt: Attempt) -> str:
        """The file's own date, if no time is known and by that date the attempt would be late."""
        due = self._entry.extension or self._policy.due
        if self.of(attempt).time or self._entry.waive_late or not (due and attempt.file_date):
            return ""
        return attempt.file_date if moment(attempt.file_date) > moment(due) else ""

    def cost(self, attempt: Attempt) -> Adjustment | None:
        """The penalty that is certain. Where the time is not known exactly, the true one may be more."""
        when = self.of(attempt)
        time = "" if when.known == "at the latest" else when.time
        return self._penalty(attempt, time, in_utc=when.known == "in UTC")

    def marks(self, attempt: Attempt) -> tuple[float, float]:
        """The lowest and the highest that the automatic mark can be, after the penalty."""
        when = self.of(attempt)
        time = when.time
        if when.known == "in UTC":
            time = f"{moment(time) + _MOST_AHEAD_OF_UTC:%Y-%m-%d %H:%M}"
        return _after(self._penalty(attempt, time), attempt), _after(self.cost(attempt), attempt)

    def doubt(self, attempts: Sequence[Attempt]) -> str:
        """What the teacher must say before the best of these attempts has a mark. Empty if it has one."""
        lowest = max(self.marks(attempt)[0] for attempt in attempts)
        likeliest = max(attempts, key=lambda attempt: self.marks(attempt)[1])
        highest = self.marks(likeliest)[1]
        if lowest == highest:
            return ""
        between = f"The mark is between {lowest:g} and {highest:g} after the late penalty"
        when = self.of(likeliest)
        if when.known == "in UTC":
            return (
                f"{between}, depending on your time zone: Gradescope gives {when.time} in UTC. "
                "Give your own `zone` under `late`, such as America/New_York."
            )
        return (
            f"{between}, depending on when an earlier attempt came. All that is known is that it was there "
            f"by {when.time}. Give its time as `earlier_handed_in`."
        )

    def _penalty(self, attempt: Attempt, time: str, in_utc: bool = False) -> Adjustment | None:
        entry = replace(self._entry, extension=self._entry.extension or self._granted())
        return penalty(self._policy, entry, time, attempt.late, in_utc)

    def _of_latest(self) -> When:
        if self._entry.handed_in:
            return When(self._entry.handed_in)
        if self._attempts[-1].handed_in:
            return self._by_platform(self._attempts[-1])
        return When(self.in_worksheet or (self._attempts[-1].file_date if self._policy.file_dates else ""))

    def _by_platform(self, attempt: Attempt) -> When:
        if attempt.utc_offset and self._policy.zone:
            stamped = datetime.strptime(attempt.handed_in + attempt.utc_offset, "%Y-%m-%d %H:%M%z")
            return When(f"{stamped.astimezone(ZoneInfo(self._policy.zone)):%Y-%m-%d %H:%M}")
        return When(attempt.handed_in, "in UTC" if attempt.utc_offset == "Z" else "exactly")

    def _granted(self) -> str:
        """The extension given on the platform, if it is later than the class's due date."""
        granted = max((row.extension for row in self._rows), default="")
        if granted and self._policy.due and moment(granted) > moment(self._policy.due):
            return granted
        return ""


def _after(late: Adjustment | None, attempt: Attempt) -> float:
    """Work that was not graded comes below any mark."""
    if attempt.score is None:
        return -1
    return max(0, attempt.score + (late.points if late else 0))


def _some_of(names: Sequence[str]) -> str:
    rest = names[_MOST_NAMED:]
    return ", ".join(names[:_MOST_NAMED]) + (f" and {len(rest)} more" if rest else "")


def about_lateness(policy: LatePolicy, attempts: Iterable[tuple[HandInTimes, Attempt]]) -> Iterator[str]:
    """Tells the teacher where the policy had too little to go on. `attempts` are those that count."""
    undated, seem_late, dated, offsets = [], [], 0, set()
    for times, attempt in attempts:
        when, latest = times.of(attempt), times.student.attempts[-1]
        offsets.add(attempt.utc_offset)
        if when.time and when.known != "at the latest":
            dated += 1
        elif times.student.platform in _FLAG_LATE_WORK:
            continue
        elif not times.of(latest).time:
            undated.append(times.student.name)
        if times.offered(attempt):
            seem_late.append(times.student.name)
    if policy.per_day and not policy.due and dated:
        yield "There is a penalty for late work, but no due date to compare the hand-in times with."
    if undated and (policy.due or policy.per_day or policy.flat):
        yield (
            f"No hand-in time is known for {counted(len(undated), 'student')} ({_some_of(undated)}), so none "
            "of them counts as late. Give the time as `handed_in` for any who are."
        )
    if seem_late:
        yield (
            f"Late by the date in the zip, and not charged: {_some_of(seem_late)}. That is when the file was "
            "last saved, perhaps in another time zone. To charge by it, turn on `file_dates` under `late`."
        )
    offsets.discard("")
    if policy.due and offsets and not policy.zone:
        taken = f"`due` was read on its clock, UTC{' and '.join(sorted(offsets))}"
        if "Z" in offsets:
            taken = "no mark is given where that could change the late penalty"
        yield (
            f"Gradescope does not say where your class is, so {taken}. "
            "Give your own `zone` under `late`, such as America/New_York."
        )
