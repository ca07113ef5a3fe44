"""The files of a course repository."""

import re
from pathlib import Path

from .._assignment.loading import SETTINGS_FILES, load_assignment, shipped_names
from .._assignment.model import Assignment
from .._blackjack.rules import RULE_TITLES
from .._errors import UsageError
from .files import assignment_files, render
from .install import install_source


def course_files(folder: Path, option: str | None, install_from: str | None) -> dict[str, bytes]:
    own = folder / "assignment"
    has_own = any((own / name).is_file() for name in SETTINGS_FILES)
    if has_own and option and Path(option).resolve() != own.resolve():
        raise UsageError(f"{own}: there is an assignment here already. Leave out --assignment to use it.")
    assignment = load_assignment(str(own) if has_own else option or "classic")
    source, vendored = install_source(install_from, folder)
    spec = assignment.spec
    return {
        "README.md": render("readme", assignment=assignment, source=source),
        ".gitignore": b"__pycache__/\n.venv/\n/reports/\n/autograder/\n/autograder.zip\n",
        ".github/workflows/grade.yml": render("workflow", assignment=assignment, source=source),
        **({} if has_own else _editable(assignment)),
        "starter/blackjack_your_name.py": render(
            "starter", rules=spec.rules, strings=spec.strings, strict=spec.strict
        ),
        "submissions/.gitkeep": b"",
        **vendored,
    }


def _editable(assignment: Assignment) -> dict[str, bytes]:
    files = assignment_files(assignment.option)
    if assignment.option not in shipped_names():
        return files
    # The referee judges each game anyway, and exact text would go stale at the first change of a string.
    files = {name: re.sub(rb"(?m)^expect:.*\n(?: .*\n)*", b"", data) for name, data in files.items()}
    return files | {
        "assignment/assignment.yaml": render("assignment", assignment=assignment, titles=RULE_TITLES)
    }
