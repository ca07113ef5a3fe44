"""Where a platform says whose each file is: grade one file for each student."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace

from grader._intake import names, owners, records, source
from grader._intake.candidates import Candidate, examine, import_notes, student_of
from grader._intake.files import File, shown
from grader._intake.platforms import Origin
from grader._intake.records import Record
from grader._submission import Skipped, Submission

_Upload = tuple[Origin, Candidate]


def sort_out(
    files: Sequence[tuple[Origin, File]], metadata: Sequence[File]
) -> Iterator[Submission | Skipped | File]:
    """A file is handed back when it only looked like part of a download."""
    known: dict[str, Record] = {}
    for file in metadata:
        try:
            for folder, record in records.gradescope_metadata(file.data).items():
                known[shown((*file.parts[:-1], folder))] = record
        except ValueError as reason:
            yield Skipped(file.path, f"students' names were not taken from it: {reason}")
    students: dict[str, list[tuple[Origin, File]]] = defaultdict(list)
    for origin, file in files:
        students[origin.who].append((origin, file))
        if origin.receipt and (receipt := records.blackboard_receipt(file.data)):
            known[origin.who] = receipt
    for who, theirs in students.items():
        yield from _one_owner(theirs, known.get(who, Record("", None)))


def _one_owner(files: list[tuple[Origin, File]], record: Record) -> Iterator[Submission | Skipped | File]:
    uploads = [(origin, examine(file, origin.file or "")) for origin, file in files if not origin.receipt]
    if not uploads:
        yield Skipped(files[-1][1].path, "a receipt with no file handed in beside it")
        return
    origin = files[0][0]
    owner = record.student or origin.student or ""
    programs = owners.programs_among([upload for _, upload in uploads])
    confirmed = not origin.guessed or record.student or any(owners.bears_name(p, owner) for p in programs)
    if not confirmed and owners.may_be_a_class(programs):
        yield from (file for _, file in files)
        return
    others = owners.by_others(programs, owner)
    note = "This was handed in together with a program that has another student's name on it."
    for other in others:
        notes = (*other.submission.notes, note)
        yield replace(other.submission, student=student_of(other) or other.found_as, notes=notes)
    rest = [upload for upload in uploads if upload[1] not in others]
    if others and len(others) == len(programs):
        yield from (Skipped(file.file.path, "beside several students' programs") for _, file in rest)
    else:
        yield from _one_student(rest, record, len({each.attempt for each, _ in files}))


def _one_student(uploads: list[_Upload], record: Record, attempts: int) -> Iterator[Submission | Skipped]:
    imported = {name for _, upload in uploads for name in source.imports(upload.submission.source)}
    origin, chosen = max(uploads, key=lambda upload: _rank(upload, imported))
    for other_origin, other in uploads:
        if other is not chosen:
            why = "an earlier attempt" if other_origin.attempt < origin.attempt else _why_not(other, chosen)
            yield Skipped(other.file.path, f"{why}; this student's program is {chosen.file.path}")
    if chosen.too_big:
        yield Skipped(chosen.file.path, source.TOO_BIG)
        return
    copies = sum(other.submission.name == chosen.submission.name for _, other in uploads)
    yield replace(
        chosen.submission,
        student=record.student or _student(origin, chosen),
        student_id=record.id or origin.id,
        platform=origin.platform,
        late=origin.late,
        attempts=max(record.attempts, copies, attempts),
        notes=chosen.submission.notes + _notes((origin, chosen), uploads),
    )


def _rank(upload: _Upload, imported: set[str]) -> tuple[object, ...]:
    """The latest attempt at the game wins; within an attempt, the likeliest file."""
    origin, file = upload
    is_program = file.is_python or file.has_code
    is_main = not file.other_purpose and (file.is_named or file.module not in imported)
    return (
        is_program and is_main and (file.is_named or file.looks_like_game),
        is_program,
        origin.attempt,
        is_main,
        not file.submission.unreadable,
        file.is_python,
        file.is_named,
        file.submission.name.startswith("blackjack_"),
        origin.serial,
        names.copy_number(file.found_as),
    )


def _why_not(other: Candidate, chosen: Candidate) -> str:
    if other.submission.name == chosen.submission.name:
        return "another copy"
    return other.other_purpose or ("another Python file" if other.is_python else "not a Python file")


def _student(origin: Origin, chosen: Candidate) -> str:
    if origin.platform == "canvas" and origin.student:
        # Canvas runs the name together, as "quillmara". The student's own spelling is used if it agrees.
        for name in (names.from_comment(chosen.submission.source), names.from_file_name(chosen.found_as)):
            if name and "".join(names.words(origin.student)) in names.spellings(name):
                return name
    return origin.student or student_of(chosen) or origin.id or origin.who.rpartition("/")[2]


def _notes(chosen: _Upload, uploads: Sequence[_Upload]) -> tuple[str, ...]:
    origin, program = chosen
    together = [file for each, file in uploads if each.attempt == origin.attempt and file is not program]
    notes = import_notes(program, together)
    if any(each.attempt > origin.attempt for each, _ in uploads):
        notes += ("The latest attempt holds no Blackjack program, so an earlier one was graded.",)
    if any(file.looks_like_game and not file.submission.unreadable for file in together):
        notes += (f"More than one program was handed in. The one graded is {program.found_as}.",)
    return notes
