"""Gives a submission the files that go with its main one: its helpers, and its data.

Whoever calls this has already left out every file that is somebody's submission. How much of the rest a
program gets depends on how sure it is that they are this student's.
"""

import re
from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Literal

from grader._model.running import Attachment
from grader._model.submission import Submission, Withheld
from grader._source import SourceFile, joined

from .candidates import Contender
from .files import MAX_DATA_BYTES
from .helpers import file_hides_a_module, helpers_of, modules_named
from .text import size_in_words

# "own": the student's folder, zip or upload. "unsure": a folder that holds no other student's program, but
# may hold anything else. "shared": one that holds several students' programs.
Home = Literal["own", "unsure", "shared"]

_MOST_FILES, _MOST_BYTES = 100, 4 * MAX_DATA_BYTES
# Windows would take these for a drive or a device, or refuse them.
_UNUSABLE_NAME = re.compile(
    r'[\x00-\x1f<>:"|?*\\]|[^/]{200}|(?:^|/)(?:con|prn|aux|nul|(?:com|lpt)\d)\b', re.IGNORECASE
)
_SUPPLY_IT = "If the class may use it, put it in the assignment's `files` folder."


def with_belongings(submission: Submission, beside: Mapping[str, Contender], home: Home) -> Submission:
    """`beside` has each file by its path from the main file's folder."""
    beside = {path: file for path, file in beside.items() if not _UNUSABLE_NAME.search(path)}

    def text_of(path: str) -> str | None:
        file = beside.get(path)
        return file.submission.source if file and not file.too_big else None

    helpers = tuple(helpers_of(submission.source, text_of))
    code = joined(submission.source, helpers)
    others = {path: beside[path] for path in sorted(beside.keys() - {helper.name for helper in helpers})}
    shadows = {path: file for path, file in others.items() if file_hides_a_module(path)}
    attachments, withheld = _data({path: others[path] for path in others.keys() - shadows}, code, home)
    tests = others.get(tests_of(submission.name))
    if home != "own" and tests and not tests.too_big:
        attachments.append(Attachment(tests_of(submission.name), tests.file.data))
    imported = {f"{module}.py" for module in modules_named(code)}
    in_the_way = sorted(imported & shadows.keys())
    withheld += _needed_shadows(
        (SourceFile(path, shadows[path].submission.source) for path in in_the_way), code
    )
    unreadable = submission.unreadable
    if helpers and unreadable and unreadable.kind == "starter":
        unreadable = None  # the work is in the helpers
    return replace(
        submission,
        helpers=helpers,
        attachments=tuple(attachments),
        withheld=tuple(withheld),
        unreadable=unreadable,
        notes=(*submission.notes, *map(_shadow_note, in_the_way)),
    )


def tests_of(main_file: str) -> str:
    """The name of the file that holds a program's tests. It goes with that program wherever the two lie."""
    return f"test_{main_file}"


def files_in_use(submission: Submission) -> list[str]:
    """Its helpers, its tests and the data that its text names. None is listed as skipped."""
    code = submission.code
    data = [file.name for file in submission.attachments if not file.name.endswith(".py")]
    tests = [file.name for file in submission.attachments if file.name == tests_of(submission.name)]
    named = [name for name in data if is_named_in(code, name)]
    return [helper.name for helper in submission.helpers] + named + tests


def is_named_in(code: str, path: str) -> bool:
    """Whether the program's text gives this file's name, or a folder or an ending to make it from."""
    folder, _, name = path.lower().rpartition("/")
    ending = name.rpartition(".")[2]
    ways = [rf"[\"'/\\]{re.escape(name)}[\"']", rf"[\"'}}*]\.{re.escape(ending)}[\"']"]
    if folder:
        is_in_reach = re.search(
            rf"[\"'/\\]{re.escape(folder.partition('/')[0])}[\"'/\\]", code, re.IGNORECASE
        )
        return is_in_reach is not None
    return re.search("|".join(ways), code, re.IGNORECASE) is not None


def _data(files: Mapping[str, Contender], code: str, home: Home) -> tuple[list[Attachment], list[Withheld]]:
    named = sorted(path for path in files if is_named_in(code, path) and not files[path].is_python)
    if home == "shared":
        why = "it lies among several students' programs"
        return [], [Withheld(path, why, _SUPPLY_IT) for path in named]
    if home == "own":
        wanted = named + sorted(files.keys() - set(named))
    else:
        wanted = [path for path in named if not path.lower().endswith((".yaml", ".yml"))]  # the teacher's
    attachments: list[Attachment] = []
    withheld, size = [], 0
    for path in wanted:
        data = files[path].file.contents
        if data is not None and len(attachments) < _MOST_FILES and size + len(data) <= _MOST_BYTES:
            attachments.append(Attachment(path, data))
            size += len(data)
        elif path in named:
            why = (
                f"a program is given only {_MOST_FILES} files, of up to {size_in_words(MAX_DATA_BYTES)} each"
            )
            withheld.append(Withheld(path, why, _SUPPLY_IT))
    return attachments, withheld


def _needed_shadows(shadows: Iterable[SourceFile], code: str) -> list[Withheld]:
    """Those that define something which the program takes from them, so that at home it works."""
    needed = []
    for shadow in shadows:
        module = shadow.name.removesuffix(".py")
        defined = re.findall(r"^(?:def +|class +)?(\w+) *[(:=]", shadow.source, re.MULTILINE)
        taken = {name.partition(".")[2] for name in modules_named(code) if name.startswith(f"{module}.")}
        taken.update(re.findall(rf"\b{re.escape(module)}\.(\w+)", code))
        if taken.intersection(defined):
            why = f"it would hide Python's own {module} module"
            needed.append(Withheld(shadow.name, why, "Rename it, and change the import to match."))
    return needed


def _shadow_note(path: str) -> str:
    return (
        f"{path} is beside this program, and Python would import it in place of its own "
        f"{path.removesuffix('.py')} module. Rename or delete it."
    )
