"""Reads a dialogue's own settings and scenarios from an assignment."""

import re
import unicodedata
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import msgspec
from msgspec import Meta

from grader._assignment.documents import Document
from grader._assignment.folders import COURSE_FOLDER, is_shipped
from grader._assignment.handouts import handout_for
from grader._assignment.settings import Settings, rubric_schema
from grader._assignment.slips import Conventions
from grader._assignment.supplying import read_supplies, supplied
from grader._common import handing_in
from grader._errors import UsageError
from grader._intake.helpers import helpers_of
from grader._intake.source import MAX_PROGRAM_BYTES, program_text
from grader._intake.text import read_bytes
from grader._model.exercise import Scenario
from grader._model.running import Attachment
from grader._model.submission import Submission
from grader._source import syntax_error

from . import looks
from .rules import TITLES
from .schema import Range, range_of

# Every command imports this module, so those that play a dialogue are imported only when there is one.
if TYPE_CHECKING:
    from .exercise import Dialogue
    from .solution import Launcher, Solution

_TEXT_KEYS = ("steps", "examples", "inputs", "arguments", "files", "network", "chance")
_Rubric = rubric_schema([*TITLES, *handing_in.RULES], default=None)
_PythonFile = Annotated[str, Meta(pattern=r"^[^/\\\n]+\.py\Z", description="a .py file beside this one")]


class DialogueSettings(Settings):
    title: Annotated[str, Meta(pattern=r"^[^\n\r]{1,80}\Z", description="one short line of text")] = ""
    solution: _PythonFile = ""
    range: Range = ""
    partial_credit: Annotated[float, Meta(ge=0, lt=1)] = 0.8
    slip_points: Annotated[float, Meta(gt=0, le=10_000)] = 3
    spoiled_games: Annotated[float, Meta(ge=0, le=0)] = 0  # no dialogue has ordinary games to count
    rubric: _Rubric = msgspec.field(default_factory=_Rubric)  # type: ignore[valid-type]


@dataclass(frozen=True)
class DialogueReader:
    launcher: "Launcher"
    runs_checks: bool = True  # or else checks.py is only read

    schema = DialogueSettings
    conventions = Conventions(compared=_TEXT_KEYS, never_unset=_TEXT_KEYS, python=("steps", "returns"))
    base = None
    naming = staticmethod(looks.naming)
    presentation = staticmethod(looks.presentation)

    def exercise(self, settings: DialogueSettings, document: Document) -> "Dialogue":
        from .exercise import Dialogue

        if settings.range and not range_of(settings.range):
            raise document.error("a range goes from low to high.", "range")
        name = settings.name or document.path.resolve().parent.name
        title = settings.title or ("Program" if name == COURSE_FOLDER else re.sub("[-_]", " ", name).title())
        title = unicodedata.normalize("NFC", title)
        stem = "_".join(re.findall(r"[^\W_]+", title.lower())) or "program"
        has_handout = is_shipped(document.path) or settings.extends
        return Dialogue(
            title=title,
            file_name=settings.file_name or f"{stem}_<name>.py",
            strict=settings.strict,
            numbers=range_of(settings.range) if settings.range else None,
            own_starter=settings.starter,
            name_rules=tuple(
                rule
                for rule in handing_in.RULES
                if settings.points(rule) or (rule == "file-name" and settings.file_name)
            ),
            solution=self._solution(settings, document) if settings.solution else None,
            shipped_handout=handout_for(document, settings.extends) if has_handout else None,
            runs_checks=self.runs_checks,
            folder=document.path.parent,
        )

    def scenario(self, document: Document, exercise: "Dialogue", expectations: bool) -> Scenario:
        from .scenarios import read_scenario

        if isinstance(document.data, dict) and "chance" in document.data:
            from .checking.chance_scenarios import read_chance_scenario

            return read_chance_scenario(document, exercise.folder)
        return read_scenario(document, exercise.numbers, exercise.solution is not None, exercise.folder)

    def checks(self, path: Path) -> list[Scenario]:
        from .checking.check_file import read_checks

        return read_checks(path)

    def _solution(self, settings: DialogueSettings, document: Document) -> "Solution":
        from .solution import Solution

        path = document.path.with_name(settings.solution)
        if not path.is_file():
            raise document.error(f"there is no {settings.solution} beside this file.", "solution")
        source = _text_of(path) or ""
        if error := syntax_error(source):
            raise UsageError(f"{path}: Python cannot read this: {error.msg} (line {error.lineno}).")
        # It may have helpers of its own, but only the data that students' programs get too.
        helpers = helpers_of(source, lambda name: _text_of(path.parent / name))
        supplies = read_supplies(settings, path.parent)
        tests = (Attachment(each.name, each.read_bytes()) for each in tests_beside(path))
        submission = Submission(
            "", "solution.py", "", source, helpers=tuple(helpers), attachments=tuple(tests)
        )
        _, program = supplied(submission, supplies)
        return Solution(program, settings.limits, supplies.packages, path, self.launcher)


def tests_beside(solution: Path) -> list[Path]:
    """The teacher's own tests, by which the scenarios about students' tests are proved."""
    return sorted(path for path in solution.parent.glob("test_*.py") if path != solution and path.is_file())


def _text_of(path: Path) -> str | None:
    return program_text(read_bytes(path, MAX_PROGRAM_BYTES))[0] if path.is_file() else None
