"""Where no platform says so: which files are helpers or drafts, and which folder is one student's own."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import replace

from grader._model.submission import Skipped, Submission

from . import names, owners
from .belongings import Home, with_belongings
from .candidates import Contender, serves, student_of, which_was_graded
from .files import Parts, is_zip
from .helpers import helpers_of, plays_when_imported, starts_by_itself


class Tree:
    """The files that were found, by the folders that they lie in or below."""

    def __init__(self, files: Iterable[Contender], repos: Collection[Parts]) -> None:
        self._repos = repos
        self._at = {file.file.parts: file for file in files}
        self._below: dict[Parts, list[Contender]] = defaultdict(list)
        for parts, file in self._at.items():
            for depth in range(len(parts)):
                self._below[parts[:depth]].append(file)

    def helpers(self) -> set[Parts]:
        """The files that are there only to be imported. A classmate's program is never one."""
        modules = [file for file in self._at.values() if file.is_python and not file.other_purpose]
        imports = {file.file.parts: self._imported_by(file) for file in modules}
        imported = {helper.file.parts for each in imports.values() for helper in each}
        mains: dict[Parts, list[Contender]] = defaultdict(list)
        for file in modules:
            if file.file.parts not in imported:
                mains[file.file.parts[:-1]].append(file)
        helpers = set()
        for importer in modules:
            others = mains[importer.file.parts[:-1]]
            for file in imports[importer.file.parts]:
                if serves(file, importer) and (
                    _are_one_students(others) or not may_be_handed_in(file, others)
                ):
                    helpers.add(file.file.parts)
        return helpers

    def _imported_by(self, importer: Contender) -> list[Contender]:
        folder = importer.file.parts[:-1]

        def text_of(path: str) -> str | None:
            file = self._at.get((*folder, *path.split("/")))
            return file.submission.source if file and file is not importer else None

        found = helpers_of(importer.submission.source, text_of)
        return [self._at[(*folder, *helper.name.split("/"))] for helper in found]

    def without_drafts(self, programs: Sequence[Contender]) -> tuple[list[Contender], list[Skipped]]:
        """Of the programs in one student's own folder, the main one."""
        within = _within(programs)
        kept = {program.file.parts: program for program in programs}
        drafts = []
        for folder in sorted(within, key=len):
            theirs = [program for program in within[folder] if program.file.parts in kept]
            if len(theirs) > 1 and self._is_one_students(folder, theirs, within):
                main = max(theirs, key=_likelihood)
                kept[main.file.parts] = _with_a_note(main, theirs)
                for draft in theirs:
                    if draft is not main:
                        del kept[draft.file.parts]
                        drafts.append(
                            Skipped(draft.file.path, f"a draft; this student's program is {main.file.path}")
                        )
        return list(kept.values()), drafts

    def _is_one_students(
        self, folder: Parts, programs: list[Contender], within: dict[Parts, list[Contender]]
    ) -> bool:
        """Never where two students' names are on them: losing a student is worse than grading a draft."""
        signed = [program for program in programs if student_of(program)]
        if signed and all(owners.bears_name(program, folder[-1]) for program in signed):
            return True
        if owners.differ(map(student_of, signed)) or sum(map(_has_a_main_name, programs)) != 1:
            return False
        # A class that has a folder for each student, with one main file in each.
        siblings = (each for other, each in within.items() if other != folder and other[:-1] == folder[:-1])
        return folder in self._repos or any(sum(map(_has_a_main_name, each)) == 1 for each in siblings)

    def equipped(
        self, programs: Sequence[Contender], handed_in: Collection[str], is_one_hand_in: bool
    ) -> Iterator[Submission]:
        """Each with its belongings. `handed_in` has the path of every program that is anyone's attempt."""
        counts = {folder: len(each) for folder, each in _within(programs, from_the_top=True).items()}
        for program in programs:
            folder = program.file.parts[:-1]
            home = "own" if is_one_hand_in else _home(program, counts[folder])
            beside = {}
            for file in self._below[folder]:
                path = file.file.parts[len(folder) :]
                is_anothers = file.file.path in handed_in or (len(path) > 1 and (*folder, path[0]) in counts)
                is_within_reach = (
                    home == "own"
                    or len(path) == 1
                    or (home == "unsure" and self._is_plain((*folder, path[0])))
                )
                if file.file.parts != program.file.parts and (
                    is_one_hand_in or (is_within_reach and not is_anothers)
                ):
                    beside["/".join(path)] = file
            whole = with_belongings(program.submission, beside, home)
            earlier = (with_belongings(attempt, beside, home) for attempt in whole.earlier)
            yield replace(whole, earlier=tuple(earlier))

    def _is_plain(self, folder: Parts) -> bool:
        return not any(marks_the_teachers_folder(file.file.parts[-1]) for file in self._below[folder])


def may_be_handed_in(file: Contender, programs: Sequence[Contender]) -> bool:
    """Whether a file that is imported may be a submission of its own, among these."""
    source = file.submission.source
    if not file.mentions_topic:
        return file.looks_like_exercise and plays_when_imported(source)
    # Where the exercise is a set of functions, no program starts.
    starting = sum(starts_by_itself(program.submission.source) for program in programs)
    return starts_by_itself(source) or ("def " in source and 2 * starting <= len(programs))


def _are_one_students(programs: Sequence[Contender]) -> bool:
    students = [student_of(program) for program in programs]
    return len(programs) == 1 or (len(programs) > 1 and all(students) and not owners.differ(students))


def marks_the_teachers_folder(name: str) -> bool:
    """An assignment's settings, or the results among reports."""
    return name.lower().startswith(("assignment.yaml", "assignment.yml", "results.json"))


def _home(program: Contender, programs_in_its_folder: int) -> Home:
    file = program.file
    if programs_in_its_folder > 1:
        return "shared"
    return "own" if len(file.parts) - 1 > file.root or any(map(is_zip, file.parts[:-1])) else "unsure"


def _within(programs: Iterable[Contender], from_the_top: bool = False) -> dict[Parts, list[Contender]]:
    """By each folder that holds them, below the path that the user gave."""
    within = defaultdict(list)
    for program in programs:
        parts = program.file.parts
        for depth in range(0 if from_the_top else program.file.root + 1, len(parts)):
            within[parts[:depth]].append(program)
    return within


def _with_a_note(main: Contender, programs: Sequence[Contender]) -> Contender:
    """If another could have been taken for it, say which was graded."""
    if not any(
        each.looks_like_exercise and not each.submission.unreadable for each in programs if each is not main
    ):
        return main
    notes = (*main.submission.notes, which_was_graded(main))
    return replace(main, submission=replace(main.submission, notes=notes))


def _has_a_main_name(program: Contender) -> bool:
    return program.is_named_as_asked or program.submission.name == "main.py"


def _likelihood(program: Contender) -> tuple[object, ...]:
    """Of being the one to grade. Of equals, the one that was saved last."""
    return (
        not program.submission.unreadable,
        program.is_named_as_asked,
        _has_a_main_name(program),
        -len(program.file.parts),
        bool(names.agreed(program.found_as, program.submission.source, program.naming)),
        program.file.saved,
        -len(program.found_as),
    )
