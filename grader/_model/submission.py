"""What intake hands to the grader."""

from dataclasses import dataclass, field


@dataclass(frozen=True)
class Unreadable:
    """Why a file is not a program that can be played, in a beginner's words. Becomes a `runs` finding."""

    kind: str  # a stable slug, such as "idle-shell"
    message: str
    hint: str
    line: int | None = None
    has_code: bool = False  # it is the student's Python all the same, so the handing-in rules can be judged


@dataclass(frozen=True)
class Submission:
    file: str  # where it was found, with forward slashes; a zip counts as a folder
    name: str  # the file name that the student gave, without what a platform or browser added
    student: str
    source: str  # decoded, with "\n" line ends; empty for a file that holds no text
    student_id: str | None = None  # the platform's id or login
    platform: str | None = None
    late: bool = False
    attempts: int = 1
    notes: tuple[str, ...] = ()
    unreadable: Unreadable | None = None
    refused: bool = False  # it can be graded, but Python will not run it as it is saved; a note says why
    # These change no automatic result, so they stay out of the key that one is stored under.
    handed_in: str = field(default="", repr=False)  # as 2026-03-09 14:05, if the platform says
    utc_offset: str = field(default="", repr=False)  # of that time, as -0700; Z for a platform that keeps UTC
    downloaded: str = field(default="", repr=False)  # for Moodle: it was handed in by this time
    earlier: "tuple[Submission, ...]" = field(default=(), repr=False)  # attempts, the oldest first


@dataclass(frozen=True)
class Skipped:
    file: str
    reason: str
