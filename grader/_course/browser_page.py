"""Builds the one file in which students check their work: the page, a Python, the grader and the assignment.

The assignment is the students' copy, so it holds no hidden scenario. The same inputs give the same bytes.
"""

import base64
import zipfile
from collections.abc import Iterable, Mapping
from importlib import import_module
from importlib.metadata import distribution
from pathlib import Path
from typing import NamedTuple

import yaml
from jinja2 import ChoiceLoader, Environment, FileSystemLoader, PackageLoader, PrefixLoader, StrictUndefined
from markupsafe import Markup

from grader._assignment.folders import (
    COURSE_FOLDER,
    FILES_FOLDER,
    SETTINGS_FILES,
    SHIPPED,
    find_settings,
    shipped_names,
)
from grader._assignment.handouts import own_handout
from grader._assignment.students_copy import students_copy
from grader._errors import UsageError
from grader._exercises import LOADER, load_assignment
from grader._files import write_atomically
from grader._model.assignment import Assignment
from grader._model.presentation import Presentation
from grader._runner.embedded import machine_limits
from grader._runner.wasm import pyodide

from . import browser_python, handouts
from .plain_packages import plain_packages
from .wheel import tree

GENERATOR = "blackjack-grader check"
_HERE = Path(__file__).with_name("browser")
_MILESTONE, _WHOLE = "milestone-1", "classic"
# By the name that each is imported under. All of them also run as plain Python.
_LIBRARIES = {
    "yaml": "PyYAML",
    "jinja2": "Jinja2",
    "markupsafe": "MarkupSafe",
    "pygments": "Pygments",
    "ftfy": "ftfy",
    "pyflakes": "pyflakes",
}
# ftfy imports these to pad text for a terminal, which the page never asks of it. Their tables are megabytes.
_WITHOUT_WCWIDTH = {"wcwidth.py": b"wcswidth = wcwidth = None\n"}
_LEXERS = ("__init__.py", "_mapping.py", "python.py")
_NOT_NEEDED = (
    "grader/_cli/",
    "grader/_course/",
    "grader/_review/",
    "grader/_dialogue/drafting/",
    "grader/_term/",
    "grader/_blackjack/table/",
    "grader/_handouts/",
    "pyflakes/test/",
)


class _Choice(NamedTuple):
    option: str
    name: str
    handout: str


class _Handout(NamedTuple):
    html: Markup
    options: list[str]


def write_page(
    out: Path, assignments: Mapping[str, Assignment], seed: int, local: Path | None, cache: Path
) -> list[str]:
    """`assignments` are by their names in a course. Returns the packages that could not be built in."""
    if out.suffix.lower() not in (".html", ".htm"):
        raise UsageError(f"--out {out}: this is a web page, so the name must end in .html.")
    if out.exists() and not (out.is_file() and GENERATOR.encode() in out.read_bytes()[:500]):
        raise UsageError(f"--out {out}: this exists and is not a page that the grader built. Name another.")
    local = local or pyodide.local_copy()
    runtime, wheel = pyodide.runtime(local, cache), browser_python.wheel(local, cache)
    held = list(assignments.values())
    # An assignment that is not in a course has no name there, and brings its own milestone.
    choices, own = _choices(held[0]) if "" in assignments else _choices_in_course(assignments)
    units = {each.presentation.unit for each in held}
    unit = units.pop() if len(units) == 1 else "run"
    code = _code() | {name: wheel.read(name) for name in wheel.namelist()}
    packages = plain_packages(list(dict.fromkeys(name for each in held for name in each.supplies.packages)))
    options = [choice.option for choice in choices]
    pythons = browser_python.pythons(runtime, browser_python.Contents(code, own, packages.files), options)
    limits = [machine_limits(each.limits) for each in held]
    texts = dict.fromkeys(choice.handout for choice in choices)
    page = (
        _templates()
        .get_template("page.html")
        .render(
            generator=GENERATOR,
            title=held[0].presentation.title if len(held) == 1 else "",
            unit=unit,
            pictures=_pictures(each.presentation for each in held),
            version=pyodide.VERSION,
            example_name=held[0].naming.example,
            choices=choices,
            handouts=[
                _Handout(handouts.as_html(t), [c.option for c in choices if c.handout == t]) for t in texts
            ],
            licences=_licences(wheel) | packages.licences,
            files={name: base64.b64encode(data).decode() for name, data in pythons.files.items()},
            worker=Markup(pythons.worker),
            settings={
                "assignments": options,
                "unit": unit,
                "picksByName": len(held) > 1,
                "seed": str(seed),
                "seconds": max(each.limits.cpu_seconds for each in held),
                "limits": {name: max(each[name] for each in limits) for name in limits[0]},
                "runtime": pythons.settings,
            },
        )
    )
    out.parent.mkdir(parents=True, exist_ok=True)
    write_atomically(out, page.encode())
    return packages.left_out


def _choices(assignment: Assignment) -> tuple[list[_Choice], dict[str, bytes]]:
    """What a student can be checked against, the teacher's own first; and the files for those."""
    if (option := assignment.option) in shipped_names():
        names = dict.fromkeys([option, *((_WHOLE, _MILESTONE) if option in (_WHOLE, _MILESTONE) else ())])
        return [_Choice(name, name, load_assignment(name).exercise.handout()) for name in names], {}
    files = students_copy(LOADER, assignment)
    settings = yaml.safe_load(files[f"{COURSE_FOLDER}/{SETTINGS_FILES[0]}"])
    base = settings.get("extends") or LOADER.readers[assignment.exercise.identity.kind].base
    handout = own_handout(find_settings(option).parent) or assignment.exercise.handout()
    choices = [_Choice(COURSE_FOLDER, assignment.name, handout)]
    if base == _WHOLE and not any(map(settings.get, ("rules", "cards", "status"))):
        kept = {
            key: settings[key]
            for key in ("file_name", "strings", "moves", "limits", "own_copies", "starter", "style_notes")
            if key in settings
        }
        milestone = {"extends": _MILESTONE, "name": _MILESTONE, **kept}
        files[f"first-milestone/{SETTINGS_FILES[0]}"] = yaml.safe_dump(milestone).encode()
        files |= {
            f"first-milestone/{FILES_FOLDER}/{file.name}": file.data for file in assignment.supplies.files
        }
        choices.append(_Choice("first-milestone", _MILESTONE, handout))
    return choices, files


def _choices_in_course(assignments: Mapping[str, Assignment]) -> tuple[list[_Choice], dict[str, bytes]]:
    choices: list[_Choice] = []
    files: dict[str, bytes] = {}
    for number, (name, assignment) in enumerate(assignments.items(), 1):
        option, handout = assignment.option, assignment.exercise.handout()
        if option not in shipped_names():
            handout = own_handout(find_settings(option).parent) or handout
            option = f"course/{number}/{COURSE_FOLDER}"
            files |= {
                f"course/{number}/{path}": data for path, data in students_copy(LOADER, assignment).items()
            }
        if all(choice.option != option for choice in choices):
            choices.append(_Choice(option, f"{assignment.presentation.title} ({name})", handout))
    return choices, files


def _pictures(presentations: Iterable[Presentation]) -> Markup:
    """The styles of each exercise's own pictures."""
    folders = dict.fromkeys(each.templates for each in presentations)
    return Markup(
        "\n".join(_templates(each).get_template("exercise/pictures.css").render() for each in folders)
    )


def _code() -> dict[str, bytes]:
    files = tree(_HERE.parent.parent, "grader") | tree(SHIPPED, "grader/_scenarios") | _WITHOUT_WCWIDTH
    for name in _LIBRARIES:
        found = tree(Path(str(import_module(name).__file__)).parent, name)
        files |= {path: data for path, data in found.items() if path.endswith(".py")}
    lexers = {
        path for path in files if path.startswith("pygments/lexers/") and Path(path).name not in _LEXERS
    }
    return {
        path: data for path, data in files.items() if path not in lexers and not path.startswith(_NOT_NEEDED)
    }


def _licences(wheel: zipfile.ZipFile) -> dict[str, str]:
    found = {"Pyodide": (_HERE / "pyodide-licence.txt").read_text(encoding="utf-8")}
    found["msgspec"] = "".join(wheel.read(name).decode() for name in wheel.namelist() if "LICENSE" in name)
    for name in _LIBRARIES.values():
        paths = (path for path in distribution(name).files or () if "LICENSE" in path.name)
        found[name] = "".join(path.read_text(encoding="utf-8") for path in paths)
    return found


def _templates(*of_exercise: Path) -> Environment:
    exercise = PrefixLoader({"exercise": FileSystemLoader(of_exercise)})
    loaders = [FileSystemLoader(_HERE), PackageLoader("grader._output.pages"), exercise]
    return Environment(loader=ChoiceLoader(loaders), autoescape=True, undefined=StrictUndefined)
