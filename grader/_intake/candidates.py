"""What one file looks like, before it is known whether it will be graded."""

import re
import sys
from collections.abc import Iterable
from dataclasses import dataclass, replace

from grader._model.naming import Naming
from grader._model.submission import Submission

from . import names, source
from .diagnose import not_python
from .files import File, may_hold_code
from .helpers import modules_named, starts_by_itself


@dataclass(frozen=True)
class Contender:
    file: File
    submission: Submission
    found_as: str  # its name without a platform's prefix
    naming: Naming

    @property
    def is_python(self) -> bool:
        return names.is_python(self.submission.name)

    @property
    def mentions_topic(self) -> bool:
        return self.naming.mentioned_in(self.submission.name)

    @property
    def is_named_as_asked(self) -> bool:
        return self.naming.student_part(names.stem(self.submission.name)) is not None

    @property
    def is_starter(self) -> bool:
        return self.submission.unreadable is not None and self.submission.unreadable.kind == "starter"

    @property
    def has_code(self) -> bool:
        return re.search(r"\bprint ?\(", self.submission.source) is not None

    @property
    def looks_like_exercise(self) -> bool:
        return self.has_code and self.naming.sign_in_source in self.submission.source.lower()

    @property
    def student_in_file_name(self) -> str | None:
        return names.from_file_name(self.found_as, self.naming)

    @property
    def student_in_comment(self) -> str | None:
        return names.from_comment(self.submission.source, self.naming)

    @property
    def module(self) -> str:
        return self.submission.name.removesuffix(".py")

    @property
    def too_big(self) -> bool:
        return len(self.file.data) > source.MAX_PROGRAM_BYTES

    @property
    def other_purpose(self) -> str | None:
        """Why its name alone shows that it is not the assignment."""
        return other_purpose(self.module, self.naming.file_name) if self.is_python else None


def other_purpose(module: str, asked_for: str) -> str | None:
    """`asked_for` is the file name in the assignment, which may be one of writing tests."""
    if module.startswith("test_") and asked_for.startswith("test_"):
        return None
    if module in sys.stdlib_module_names:
        return f"named like Python's own {module} module, which it would hide from programs beside it"
    if re.fullmatch(r"test_.*|conftest|setup|__init__|noxfile|autograder", module):
        return "a test or set-up file"
    return None


def examine(file: File, name: str, naming: Naming) -> Contender:
    too_big = len(file.data) > source.MAX_PROGRAM_BYTES
    submission = source.load(file.path, name, b"" if too_big else file.data, naming)
    candidate = Contender(file, submission, name, naming)
    if candidate.is_python or too_big or (may_hold_code(name, naming) and candidate.has_code):
        return candidate
    if submission.source or not submission.unreadable:
        submission = replace(
            submission, source="", notes=(), unreadable=not_python("some other text", "text")
        )
    return replace(candidate, submission=submission)


def student_of(candidate: Contender) -> str | None:
    """The name that the student gave, in the file's name or on its first line."""
    agreed = names.agreed(candidate.found_as, candidate.submission.source, candidate.naming)
    in_file_name = candidate.student_in_file_name
    if in_file_name and not names.is_id(in_file_name):
        return agreed or in_file_name
    return agreed or candidate.student_in_comment or in_file_name


def which_was_graded(program: Contender) -> str:
    return f"More than one program was handed in. The one graded is {program.found_as}."


def imported_by(files: Iterable[Contender]) -> set[str]:
    return {module for file in files for module in modules_named(file.submission.source)}


def serves(file: Contender, importer: Contender) -> bool:
    """Whether a file that is imported is only a helper. Or else the importer just tries it out."""
    if file.naming.always_prints and importer.has_code and not file.has_code:
        return True
    if file.is_named_as_asked:
        return importer.is_named_as_asked and not starts_by_itself(file.submission.source)
    if file.mentions_topic and not importer.mentions_topic:
        return not starts_by_itself(file.submission.source)
    return True
