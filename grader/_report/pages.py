"""Renders the HTML pages."""

from functools import cache
from typing import NamedTuple

from jinja2 import Environment, PackageLoader, StrictUndefined

from .._grading.redaction import for_student
from .._results import Result, Run
from .comparison import compare, marked_step
from .compiled import CompiledTemplates
from .differences import by_character, explain
from .listing import listing
from .overview import Overview
from .text import CODE, SUIT_SIGNS, clip, counted, visible

GENERATOR = "blackjack-grader report"  # in every page's head, to tell it from a user's own file
_MOST_BYTES = 290_000
_LONGEST_TEXT = 600


class _Detail(NamedTuple):
    scenario_games: tuple[str, ...]  # the statuses whose games are shown
    finding_games: int
    rows: int  # of a transcript, on either side of the mistake
    source_lines: int


# From everything to the least that is still useful. A page gets the first that fits.
_DETAILS = (
    _Detail(("failed", "similar", "passed"), 100, 200, 1000),
    _Detail(("failed",), 100, 20, 500),
    _Detail((), 5, 12, 200),
    _Detail((), 1, 4, 20),
    _Detail((), 0, 0, 0),
)


def student_page(result: Result, assignment: str) -> bytes:
    return _submission_page(for_student(result), assignment, instructor=False)


def instructor_page(result: Result, assignment: str) -> bytes:
    """A student's page with the hidden scenarios left in."""
    return _submission_page(result, assignment, instructor=True)


def class_page(overview: Overview, run: Run) -> bytes:
    return _render("class.html", overview=overview, run=run)


def _submission_page(result: Result, assignment: str, instructor: bool) -> bytes:
    facts = {"result": result, "assignment": assignment, "instructor": instructor}
    source = listing(result.source)
    for detail in _DETAILS:
        page = _render("student.html", **facts, source=source, detail=detail, cut=detail != _DETAILS[0])
        if len(page) <= _MOST_BYTES:
            break
    return page


def _render(template: str, **facts: object) -> bytes:
    return _environment().get_template(template).render(facts).encode()


def _shown(value: object) -> object:
    # Every value passes through here, so no template can forget. Markup, a subclass, is already rendered.
    return visible(clip(value, _LONGEST_TEXT)) if type(value) is str else value


@cache
def _environment() -> Environment:
    environment = Environment(
        bytecode_cache=CompiledTemplates(),
        loader=PackageLoader("grader._report"),
        autoescape=True,
        auto_reload=False,
        finalize=_shown,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters.update(counted=counted, code_spans=CODE.split)
    environment.globals.update(
        by_character=by_character,
        compare=compare,
        explain=explain,
        marked_step=marked_step,
        generator=GENERATOR,
        suit_signs=SUIT_SIGNS,
    )
    return environment
