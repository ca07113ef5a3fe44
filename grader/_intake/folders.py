"""Where no platform says whose each file is: every program is a submission of its own.

Two files of one name may well be two students', so only `versions` may take them for one student's.
"""

import posixpath
import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from itertools import takewhile

from grader._model.naming import Naming
from grader._model.submission import Skipped, Submission

from . import names, source, versions
from .belongings import files_in_use
from .candidates import Contender, examine, student_of
from .files import File, Parts, is_zip
from .homes import Tree

_DOCUMENT = re.compile(r"[^.]*|.*\.(?:docx?|odt|pages|rtf|pdf|ipynb|txt)", re.IGNORECASE)


def sort_out(
    files: Sequence[File], repos: Collection[Parts], naming: Naming, is_one_hand_in: bool
) -> Iterator[Submission | Skipped]:
    # A repository is a student's own folder even when the user named it.
    files = [replace(f, root=f.root - 1) if f.root and f.parts[: f.root] in repos else f for f in files]
    candidates = [examine(file, file.parts[-1], naming) for file in files]
    folders: dict[Parts, _Folder] = defaultdict(_Folder)
    for candidate in candidates:
        folders[candidate.file.parts[:-1]].add(candidate)
    tree = Tree(candidates, repos)
    logins, helpers, found, left_out = _logins(repos), tree.helpers(), [], []
    within = Counter(
        folder for each in candidates if each.mentions_topic for folder in _own_folders(each.file)
    )
    for candidate in candidates:
        if reason := _why_not(candidate, folders, helpers):
            left_out.append(Skipped(candidate.file.path, reason))
            continue
        home = folders[candidate.file.parts[:-1]]
        login = next((logins[folder] for folder in _own_folders(candidate.file) if folder in logins), None)
        named = student_of(candidate)
        if naming.is_fixed and (by_place := login or _from_own_folder(candidate.file, within, naming)):
            # Such a file need have no name on it, so its first line may be any comment.
            is_confirmed = named and not set(names.words(named)).isdisjoint(names.words(by_place))
            named = named if is_confirmed else by_place
        submission = replace(
            candidate.submission,
            student=named
            or login
            or name_from_place(candidate.file, naming, alone=home.holds_only(candidate, helpers)),
            student_id=login,
            saved=candidate.file.date,
            is_in_zip=any(map(is_zip, candidate.file.parts[:-1])),
        )
        found.append(versions.FoundProgram(submission, candidate.file, bool(named)))
    by_path, programs, attempts = {each.file.path: each for each in candidates}, [], set()
    for item in versions.merged(found, naming):
        if isinstance(item, Submission):
            programs.append(replace(by_path[item.file], submission=item))
        else:
            attempts.add(item.file)
            left_out.append(item)
    programs, drafts = tree.without_drafts(programs)
    handed_in = attempts | {program.file.path for program in programs}
    used: set[str] = set()
    for submission in tree.equipped(programs, handed_in, is_one_hand_in):
        folder = posixpath.dirname(submission.file)
        used.update(posixpath.join(folder, name) for name in files_in_use(submission))
        yield submission
    yield from (each for each in (*left_out, *drafts) if each.file not in used)


def name_from_place(file: File, naming: Naming, *, alone: bool = False) -> str:
    """A folder only names the student if the file is `alone` in it, or nothing else does."""
    stem = names.stem(file.parts[-1])
    above = [names.stem(folder[-1]) for folder in _own_folders(file)[:2]]
    places = [*above, stem, *file.parts[-2:-1]] if alone else [stem, *above]
    return next(filter(None, (names.from_place(place, naming) for place in places)), file.parts[-1])


def _from_own_folder(file: File, programs_within: Counter[Parts], naming: Naming) -> str | None:
    """The outermost folder that holds no other program, as in `Period 3/Ada/week4/game.py`."""
    own = [folder[-1] for folder in reversed(_own_folders(file)) if programs_within[folder] <= 1]
    return next(filter(None, (names.from_place(names.stem(folder), naming) for folder in own)), None)


class _Folder:
    def __init__(self) -> None:
        self.programs: list[Contender] = []  # named for the assignment, and worked on
        self.stems: dict[str, Parts] = {}

    def holds_only(self, program: Contender, helpers: Collection[Parts]) -> bool:
        return all(parts == program.file.parts or parts in helpers for parts in self.stems.values())

    def add(self, file: Contender) -> None:
        if not file.is_python:
            return
        self.stems[names.stem(file.submission.name).lower()] = file.file.parts
        if file.mentions_topic and not file.is_starter and not file.other_purpose:
            self.programs.append(file)


def _why_not(file: Contender, folders: dict[Parts, _Folder], helpers: Collection[Parts]) -> str | None:
    folder = folders[file.file.parts[:-1]]
    if file.other_purpose:
        return file.other_purpose
    if not (file.is_python or _stands_in_for_program(file, folder)):
        return "not a Python file"
    if file.too_big:
        return source.TOO_BIG
    if file.file.parts in helpers:
        return "a helper that a program beside it imports"
    # A folder of the user's own choosing is a class. One below it, with one program in it, is a student's.
    programs = next((folders[own].programs for own in _own_folders(file.file) if folders[own].programs), [])
    programs = [program for program in programs if program.file.parts not in helpers]
    if len(programs) != 1 or file is programs[0]:
        return None
    if file.is_starter and not file.student_in_file_name:
        return f"the starter file, beside {programs[0].file.path}"
    if not file.mentions_topic and not file.looks_like_exercise:
        return f"a helper beside {programs[0].file.path}"
    return None


def _stands_in_for_program(file: Contender, folder: _Folder) -> bool:
    """Whether a document is what a student handed in, rather than a handout or a write-up."""
    name, stem = file.submission.name, names.stem(file.submission.name).lower()
    if file.file.root == len(file.file.parts):  # asked for by name, perhaps by a shell's *
        return file.looks_like_exercise or (file.mentions_topic and _DOCUMENT.fullmatch(name) is not None)
    if (
        not (file.mentions_topic and (_DOCUMENT.fullmatch(name) or file.looks_like_exercise))
        or stem in folder.stems
    ):
        return False
    if _own_folders(file.file) and len(folder.programs) <= 1:
        return not folder.programs or (file.looks_like_exercise and "_" in stem)
    return bool(file.naming.student_part(stem)) or file.looks_like_exercise


def _own_folders(file: File) -> list[Parts]:
    """The folders between a file and the path that the user gave, nearest first."""
    return [file.parts[:depth] for depth in range(len(file.parts) - 1, file.root, -1)]


def _logins(repos: Collection[Parts]) -> dict[Parts, str]:
    """Classroom tools name each repository <assignment>-<login>."""
    siblings = defaultdict(list)
    for repo in filter(None, repos):
        siblings[repo[:-1]].append(repo[-1].split("-"))
    logins = {}
    for parent, found in siblings.items():
        if len(found) > 1:
            columns = list(zip(*found, strict=False))[:-1]
            shared = len(list(takewhile(lambda column: len(set(column)) == 1, columns)))
            logins.update({(*parent, "-".join(name)): "-".join(name[shared:]) for name in found})
    return logins
