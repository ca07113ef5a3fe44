"""What intake hands to the grader."""

from dataclasses import dataclass, field, replace

from grader._source import SourceFile, files_in, joined

from .running import Attachment


@dataclass(frozen=True)
class Unreadable:
    """Why a file is not a program that can be played, in a beginner's words. Becomes a `runs` finding."""

    kind: str  # a stable slug, such as "idle-shell"
    message: str
    hint: str
    line: int | None = None
    has_code: bool = False  # it is the student's Python all the same, so the handing-in rules can be judged
    may_be_typo: bool = False  # if mending a copy gets past it, the program is graded there instead


@dataclass(frozen=True)
class Withheld:
    """A file that lay beside a program and that it may need, but that it cannot be given."""

    name: str
    reason: str  # ends the sentence "It was left out, as"
    remedy: str


@dataclass(frozen=True)
class Submission:
    """One student's hand-in. `file`, `name` and `source` are those of its main file, the one to run."""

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
    helpers: tuple[SourceFile, ...] = ()  # the student's modules that it imports, directly or not
    attachments: tuple[Attachment, ...] = ()  # their other files
    withheld: tuple[Withheld, ...] = ()
    # These change no automatic result, so they stay out of the key that one is stored under.
    handed_in: str = field(default="", repr=False)  # as 2026-03-09 14:05, if the platform says
    utc_offset: str = field(default="", repr=False)  # of that time, as -0700; Z for a platform that keeps UTC
    downloaded: str = field(default="", repr=False)  # for Moodle: it was handed in by this time
    saved: str = field(default="", repr=False)  # the file's own date, as 2026-03-09 14:05:33
    is_in_zip: bool = field(default=False, repr=False)  # which keeps that date, where copying may not
    row: str = field(default="", repr=False)  # whose it is on the class list, if that has been settled
    signed: str = field(default="", repr=False)  # the name on it, if `student` is now the class list's
    earlier: "tuple[Submission, ...]" = field(default=(), repr=False)  # attempts, the oldest first

    @property
    def code(self) -> str:
        """All the student's modules as one text."""
        return joined(self.source, self.helpers)

    def with_code(self, code: str) -> "Submission":
        """The same hand-in, with the modules of this text in place of its own."""
        main, *helpers = files_in(code)
        return replace(self, source=main.source, helpers=tuple(helpers))


@dataclass(frozen=True)
class Skipped:
    file: str
    reason: str
