"""Where a platform says whose each file is: grade one file for each student.

Files come in with the origin read from their paths. Each student's likeliest program goes out as a
submission, and their other files as skipped. A path's shape alone never makes two students one.
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from datetime import datetime
from typing import NamedTuple

from grader._model.naming import Naming
from grader._model.submission import Skipped, Submission

from . import names, owners, records, repeats, source
from .belongings import files_in_use, with_belongings
from .candidates import Contender, examine, imported_by, student_of, which_was_graded
from .files import File, Parts, is_zip
from .platforms import Provenance
from .records import PlatformRecord
from .repeats import Labelled

_UNDATED = "9999-12-31 23:59"  # true of any file: it was there by then


class _Upload(NamedTuple):
    origin: Provenance
    candidate: Contender


class _Rank(NamedTuple):
    """Compared from the top: the latest attempt at the exercise wins, and within it the likeliest file."""

    is_exercise: bool
    is_program: bool
    attempt: tuple[int, ...]
    is_main: bool
    is_readable: bool
    is_python: bool
    mentions_topic: bool
    is_named_as_asked: bool
    serial: int
    copy_number: int


def sort_out(
    files: Sequence[Labelled], metadata: Sequence[File], naming: Naming
) -> Iterator[Submission | Skipped | File]:
    """A file is handed back when it only looked like part of a download."""
    known: dict[Parts, PlatformRecord] = {}
    for file in metadata:
        try:
            for folder, record in records.gradescope_metadata(file.data).items():
                known[(*file.parts[:-1], folder)] = record
        except ValueError as reason:
            yield Skipped(file.path, f"students' names were not taken from it: {reason}")
    for origin, file in files:
        if origin.receipt and (receipt := records.blackboard_receipt(file.data)):
            known[origin.place] = receipt
    students: dict[Parts, list[Labelled]] = defaultdict(list)
    for origin, file in files:
        listed = known.get(origin.place)
        if listed and listed.id and not origin.id:  # Gradescope gives each attempt a folder of its own
            students[origin.platform, listed.student, listed.id].append((origin, file))
        else:
            students[origin.identity].append((origin, file))
    doubted = _doubted_downloads(files, naming)
    for theirs in students.values():
        if all(origin.download in doubted and _may_count_classes(origin) for origin, _ in theirs):
            yield from (file for _, file in theirs)
            continue
        theirs, repeated = repeats.across_downloads(theirs)
        yield from repeated
        latest, _ = max(theirs, key=lambda item: item[0].attempt)
        yield from _one_owner(theirs, known.get(latest.place, PlatformRecord("", None)), known, naming)


def _may_count_classes(origin: Provenance) -> bool:
    """Whether Canvas's id is small enough to be the 3 of `section_3_101_ada.py`."""
    return origin.platform == "canvas" and origin.guessed and len(origin.id or "") <= 2


def _doubted_downloads(files: Sequence[Labelled], naming: Naming) -> set[Parts]:
    """Those where no id is too large for a class's number, and no program has the name in its path."""
    doubted = {origin.download for origin, _ in files if _may_count_classes(origin)}
    for origin, file in files:
        if origin.download in doubted and (
            not _may_count_classes(origin)
            or owners.bears_name(examine(file, origin.file or "", naming), origin.student or "")
        ):
            doubted.remove(origin.download)
    return doubted


def _one_owner(
    files: list[Labelled], record: PlatformRecord, known: Mapping[Parts, PlatformRecord], naming: Naming
) -> Iterator[Submission | Skipped | File]:
    uploads = [
        _Upload(origin, examine(file, origin.file or "", naming))
        for origin, file in files
        if not origin.receipt
    ]
    if not uploads:
        yield Skipped(files[-1][1].path, "a receipt with no file handed in beside it")
        return
    origin = files[0][0]
    owner = record.student or origin.student or ""
    programs = owners.programs_among([upload.candidate for upload in uploads])
    confirmed = not origin.guessed or record.student or any(owners.bears_name(p, owner) for p in programs)
    if not confirmed and (owners.may_be_a_class(programs) or _repeats_a_name(uploads)):
        yield from (file for _, file in files)
        return
    others = owners.by_others(programs, owner)
    note = "This was handed in together with a program that has another student's name on it."
    for other in others:
        notes = (*other.submission.notes, note)
        yield replace(other.submission, student=student_of(other) or other.found_as, notes=notes)
    rest = [upload for upload in uploads if upload.candidate not in others]
    if others and len(others) == len(programs):
        yield from (
            Skipped(upload.candidate.file.path, "beside several students' programs") for upload in rest
        )
    else:
        yield from _one_student(rest, record, known, len({each.attempt for each, _ in files}))


def _repeats_a_name(uploads: Sequence[_Upload]) -> bool:
    """Canvas never does that for one student: it adds -1."""
    serials = defaultdict(set)
    for origin, file in uploads:
        if origin.platform == "canvas" and len(file.file.parts) == len(origin.place):
            serials[origin.place, file.found_as].add(origin.serial)
    return any(len(each) > 1 for each in serials.values())


def _one_student(
    uploads: list[_Upload], record: PlatformRecord, known: Mapping[Parts, PlatformRecord], attempts: int
) -> Iterator[Submission | Skipped]:
    imported = owners.helpers_among([upload.candidate for upload in uploads])
    origin, chosen = max(uploads, key=lambda upload: _rank(upload, imported))
    beside = _beside(_Upload(origin, chosen), uploads)
    whole = with_belongings(chosen.submission, beside, "own")
    used = {beside[name].file.parts for name in files_in_use(whole)}
    for other_origin, other in uploads:
        if other is not chosen and other.file.parts not in used:
            why = "an earlier attempt" if other_origin.attempt < origin.attempt else _why_not(other, chosen)
            yield Skipped(other.file.path, f"{why}; this student's program is {chosen.file.path}")
    if chosen.too_big:
        yield Skipped(chosen.file.path, source.TOO_BIG)
        return
    copies = [other for _, other in uploads if other.submission.name == chosen.submission.name]
    student, own_id = record.student or _student(origin, chosen), record.id or origin.id

    def handed_in(origin: Provenance, file: Contender, attempts: int) -> Submission:
        theirs = (
            whole
            if file is chosen
            else with_belongings(file.submission, _beside(_Upload(origin, file), uploads), "own")
        )
        theirs = replace(theirs, student=student, student_id=own_id, platform=origin.platform)
        listed = known.get(origin.place, PlatformRecord("", None))
        return replace(
            theirs,
            late=origin.late,
            attempts=attempts,
            handed_in=origin.handed_in or listed.handed_in,
            utc_offset=listed.utc_offset,
            downloaded=_downloaded(origin, file.file),
        )

    earlier = (upload for upload in _versions(uploads, imported) if upload.candidate is not chosen)
    yield replace(
        handed_in(origin, chosen, max(record.attempts, len(copies), attempts)),
        notes=whole.notes + _notes(origin, chosen, uploads),
        earlier=tuple(handed_in(*upload, number) for number, upload in enumerate(earlier, 1)),
    )


def _beside(main: _Upload, uploads: Sequence[_Upload]) -> dict[str, Contender]:
    """The student's other files, by their paths from this one's folder.

    Each is the latest up to this attempt, since a student who mends one file may hand in only that one.
    """
    folder, beside = _own_path(main)[:-1], {}
    for upload in sorted(uploads, key=_age):
        origin, file = upload
        path = _own_path(upload)
        if origin.attempt <= main.origin.attempt and path[: len(folder)] == folder:
            # The -1 of level-1.txt may be the student's own, or the platform's.
            for name in (file.found_as, file.submission.name):
                beside["/".join((*path[len(folder) : -1], name))] = file
    own_names = (main.candidate.found_as, main.candidate.submission.name)
    return {path: file for path, file in beside.items() if names.given_name(path) not in own_names}


def _own_path(upload: _Upload) -> Parts:
    """Below the platform's label."""
    return upload.candidate.file.parts[len(upload.origin.place) :] or (upload.candidate.found_as,)


def _age(upload: _Upload) -> tuple[object, ...]:
    return upload.origin.attempt, upload.origin.serial, names.copy_number(upload.candidate.found_as)


def _downloaded(origin: Provenance, file: File) -> str:
    """The file's date in a download from Moodle, which has no other times. It was handed in by then."""
    if origin.platform != "moodle":
        return ""
    in_own_zip = any(map(is_zip, file.parts[len(origin.download) :]))  # there the student set the date
    try:
        year, month, day, hour, minute = file.saved[:5]
        saved = datetime(year, month, day, hour, minute)
    except ValueError:
        return _UNDATED
    return _UNDATED if in_own_zip or year < 2000 else saved.isoformat(" ", "minutes")


def _versions(uploads: list[_Upload], imported: set[str]) -> list[_Upload]:
    """Each attempt's program, and the copies of it that were handed in beside it. The oldest first."""
    ranked = sorted(uploads, key=lambda upload: _rank(upload, imported))
    programs = [each for each in ranked if _rank(each, imported).is_exercise and not each.candidate.too_big]
    likeliest = {origin.attempt: file.submission.name for origin, file in programs}
    return [each for each in programs if each.candidate.submission.name == likeliest[each.origin.attempt]]


def _rank(upload: _Upload, imported: set[str]) -> _Rank:
    origin, file = upload
    is_program = file.is_python or file.has_code
    is_main = not file.other_purpose and file.module not in imported
    has_helpers = not imported.isdisjoint(imported_by([file]))
    return _Rank(
        is_exercise=is_program
        and is_main
        and (file.mentions_topic or file.looks_like_exercise or has_helpers),
        is_program=is_program,
        attempt=origin.attempt,
        is_main=is_main,
        is_readable=not file.submission.unreadable,
        is_python=file.is_python,
        mentions_topic=file.mentions_topic,
        is_named_as_asked=file.is_named_as_asked,
        serial=origin.serial,
        copy_number=names.copy_number(file.found_as),
    )


def _why_not(other: Contender, chosen: Contender) -> str:
    if other.submission.name == chosen.submission.name:
        return "another copy"
    return other.other_purpose or ("another Python file" if other.is_python else "not a Python file")


def _student(origin: Provenance, chosen: Contender) -> str:
    if origin.platform == "canvas" and origin.student:
        # Canvas runs the name together, as "quillmara". The student's own spelling is used if it agrees.
        in_file_name = chosen.found_as if chosen.mentions_topic else None
        for text in (student_of(chosen), chosen.student_in_comment, in_file_name):
            if name := names.run_spelling(text or "", origin.student):
                return name
    return origin.student or student_of(chosen) or origin.id or origin.label


def _notes(origin: Provenance, program: Contender, uploads: Sequence[_Upload]) -> tuple[str, ...]:
    together = [file for each, file in uploads if each.attempt == origin.attempt and file is not program]
    helpers = owners.helpers_among([program, *together])
    together = [file for file in together if file.module not in helpers]
    notes: tuple[str, ...] = ()
    if any(each.attempt > origin.attempt for each, _ in uploads):
        notes += (
            f"The latest attempt holds no {program.naming.title} program, so an earlier one was graded.",
        )
    if any(file.looks_like_exercise and not file.submission.unreadable for file in together):
        notes += (which_was_graded(program),)
    return notes
