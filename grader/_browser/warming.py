"""The work that is done as the page is built, so that a student does not wait for it.

It runs under Pyodide, and an image of Python's memory is saved after each of the two steps.
"""

import gc
import importlib
import pkgutil
from collections.abc import Iterable
from contextlib import suppress

from grader._output.pages.rendering import environment

from .session import assignment_named

_FOR_THE_TEACHER = ("class", "comments", "look_alikes", "sheets", "term")  # how those templates are named


def import_all_of(name: str) -> None:
    """Import a package's modules, with those that are otherwise imported only when they are needed."""
    for module in pkgutil.walk_packages(importlib.import_module(name).__path__, f"{name}."):
        with suppress(ImportError):  # it needs a package that the page has no use for
            importlib.import_module(module.name)


def prepare(options: Iterable[str]) -> None:
    importlib.invalidate_caches()
    for option in options:
        assignment = assignment_named(option)
        import_all_of(type(assignment.exercise).__module__.rpartition(".")[0])
        templates = environment(assignment.presentation)
        for name in templates.list_templates(filter_func=lambda name: not name.startswith(_FOR_THE_TEACHER)):
            templates.get_template(name)
    gc.collect()
    gc.freeze()
    gc.set_threshold(500_000)
