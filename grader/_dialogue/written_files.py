"""Judges the files that a run has left."""

from grader._model.faults import Fault
from grader._model.running import Ending, Setup, WrittenFile
from grader._session.folders import contents, file_left
from grader._session.transcript import Transcript
from grader._source import Source

from . import faults
from .literals import Literals
from .replies import first_miss
from .script import FileCheck, Script
from .surroundings import told_of_a_file

_NO_SLIPS = Literals(Source(""))  # a file is data, and must be exactly right


def file_fault(script: Script, check: FileCheck, run: Transcript) -> Fault | None:
    facts = script.name, script.order, None, None, check.name
    file = file_left(run, check.name)
    if not check.exists:
        return faults.UnwantedFile(*facts, "It was there when the program ended.", "") if file else None
    if not file:
        return faults.NoFile(*facts, _instead(run), "")
    untouched = "" if file in run.ending.files else "Your program left it as it was. "
    if check.digest and file.digest != check.digest.lower():
        found = f"{untouched}It has {file.size:,} bytes, and they are not the right ones."
        return faults.WrongFile(*facts, found, "be just the same as the handout's steps make it")
    if not check.contents.checks:
        return None
    lines = lines_of(file)
    text = Transcript(Setup(), tuple(lines), (), {}, Ending("exited"))
    if not (miss := first_miss(text, range(len(lines)), check.contents, _NO_SLIPS)):
        return None
    if miss.printed.strip() and miss.line is not None:
        found = f"Its line {miss.line + 1} is `{miss.printed[:200]}`."
    else:
        found = f"It ends at line {len(lines)}." if any(map(str.strip, lines)) else "It is empty."
    return faults.WrongFile(*facts, untouched + found, miss.demand)


def lines_of(file: WrittenFile) -> list[str]:
    return contents(file).decode("utf-8-sig", errors="replace").splitlines()


def told_after(fault: Fault, run: Transcript) -> list[str]:
    """The lines with which a report shows the file that a fault is about."""
    file = file_left(run, fault.file) if isinstance(fault, faults.WrongFile) else None
    if not file or file.data is None:
        return []
    return told_of_a_file(f"Afterwards {file.name} holds", file.data)


def _instead(run: Transcript) -> str:
    others = ", ".join(f"`{file.name[:60]}`" for file in run.ending.files[:3])
    return f"When it ended there was no such file. It wrote {others or 'none at all'}."
