"""Reads the steps that have a scenario to themselves: rules about the source, and the student's tests."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any, cast

from grader._assignment.documents import Document
from grader._assignment.folders import FILES_FOLDER
from grader._intake.source import MAX_PROGRAM_BYTES, program_text
from grader._intake.text import read_bytes
from grader._source import SourceFile, syntax_error

from .schema import Written, listed
from .script import SourceRule, StudentTests
from .source_rules import CONSTRUCTS, is_module, is_thing
from .step_keys import OF_SOURCE, OF_TESTS, misplaced

_THINGS = "a function like `sorted()`, a method like `.sort()`, `import math`, `def main`, `class Jar`, or"


def read_source_rules(document: Document) -> tuple[SourceRule, ...]:
    if not _stands_alone(
        document, OF_SOURCE, others=("examples", "inputs", "arguments", "files", "date", "network")
    ):
        return ()
    rules: list[SourceRule] = []
    for number, step in enumerate(document.data["steps"]):
        for key, value in step.items():
            rules += _source_rules(document, number, key, [text.strip() for text in listed(value)])
    return tuple(rules)


def read_tests(document: Document, written: Written, folder: Path) -> StudentTests | None:
    """`folder` is the assignment's."""
    if not _stands_alone(document, OF_TESTS, others=("examples", "inputs", "arguments")):
        return None
    if problem := next(filter(None, map(misplaced, document.data["steps"][:1])), None):
        raise document.error(problem[1], "steps", 0, problem[0])
    if len(written.steps) > 1:
        raise document.error("give each of these steps a scenario of its own.", "steps", 1)
    [step] = written.steps
    right = _module(document, "pass_with", step.pass_with, folder)
    faulty = _module(document, "fail_with", step.fail_with, folder)
    if right and faulty and right.source == faulty.source:
        raise document.error(
            "this is the same as `pass_with`, so no test could fail.", "steps", 0, "fail_with"
        )
    return StudentTests(step.tests, right, faulty, step.at_least)


def _stands_alone(document: Document, keys: tuple[str, ...], others: tuple[str, ...]) -> bool:
    """Whether the scenario has any of these keys. It may then have no other steps, and none of `others`."""
    places = [(number, key) for number, step in enumerate(document.data["steps"]) for key in step]
    own = next((key for _, key in places if key in keys), None)
    strays: list[tuple[str | int, ...]] = [("steps", *place) for place in places if place[1] not in keys]
    strays += [(key,) for key in others if key in document.data]
    if own and strays:
        raise document.error(f"`{own}` needs a scenario of its own, without `{strays[0][-1]}`.", *strays[0])
    return own is not None


def _source_rules(document: Document, number: int, key: str, texts: list[str]) -> Iterator[SourceRule]:
    if not texts and key != "only_imports":
        raise document.error(f"`{key}` is an empty list.", "steps", number, key)
    groups = [texts] if key == "only_imports" else [text.split(" or ") for text in texts]
    for things in groups:
        for thing in things:
            if key == "only_imports" and not is_module(thing):
                raise document.error(f"`{thing}` is not a module's name, like `math`.", "steps", number, key)
            if key != "only_imports" and not is_thing(thing):
                problem = f"`{thing}` must be {_THINGS} one of: {', '.join(CONSTRUCTS)}."
                raise document.error(problem, "steps", number, key)
        yield SourceRule(cast(Any, key), tuple(things))


def _module(document: Document, key: str, name: str, folder: Path) -> SourceFile | None:
    if not name:
        return None
    path, parts = folder / name, name.split("/")
    if ".." in parts or Path(name).anchor or path.suffix != ".py" or not path.is_file():
        raise document.error(f"there is no Python file {name} in the assignment's folder.", "steps", 0, key)
    if parts[0] == FILES_FOLDER:
        problem = f"students are given all that is in `{FILES_FOLDER}`. Keep this module in another folder."
        raise document.error(problem, "steps", 0, key)
    source = program_text(read_bytes(path, MAX_PROGRAM_BYTES))[0]
    if error := syntax_error(source):
        raise document.error(
            f"Python cannot read {name}: {error.msg} (line {error.lineno}).", "steps", 0, key
        )
    return SourceFile(name, source)
