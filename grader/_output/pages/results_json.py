"""`results.json`: the run, then each result on a line of its own.

Its fields are a promise to the people who read it, so those that only serve the other outputs stay out.
"""

from collections.abc import Iterable, Iterator
from dataclasses import fields, replace

import msgspec

from grader._model.mistakes import mistake_of
from grader._model.results import SCHEMA_VERSION, Finding, Result, Run


def results_json(run: Run, results: Iterable[Result]) -> Iterator[bytes]:
    """In chunks, so that only one result is held at a time."""
    head = msgspec.json.encode({"schema_version": SCHEMA_VERSION, **msgspec.to_builtins(run)})
    yield head.removesuffix(b"}") + b',"submissions":['
    for index, result in enumerate(results):
        yield (b",\n" if index else b"\n") + msgspec.json.encode(_published(result))
    yield b"\n]}\n"


def _published(result: Result) -> dict[str, object]:
    findings = [_published_finding(finding, result) for finding in result.findings]
    comments = [
        replace(each, file=result.name_of(each.file) if each.line else "") for each in result.comments
    ]
    published = _fields_except(
        result, "confined", "change", "before_review", "unit", "refused", "error_for_student"
    )
    published["mended"] = {result.name_of(file.name): file.source for file in result.mended} or None
    published["style"] = [replace(note, file=result.name_of(note.file)) for note in result.style]
    return published | {"findings": findings, "comments": comments, "automatic_score": result.automatic_score}


def _published_finding(finding: Finding, result: Result) -> dict[str, object]:
    """Every line has its file's name beside it, even in the main file."""
    if edit := finding.edit:
        lines = tuple(replace(line, file=result.name_of(line.file)) for line in edit.lines)
        edit = replace(edit, lines=lines)
    file = result.name_of(finding.file) if finding.line or finding.region else ""
    return _fields_except(finding, "crash") | {"file": file, "edit": edit, "mistake": mistake_of(finding)}


def _fields_except(value: Result | Finding, *names: str) -> dict[str, object]:
    return {field.name: getattr(value, field.name) for field in fields(value) if field.name not in names}
