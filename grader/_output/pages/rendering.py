"""Renders the HTML pages.

Each page is one file that loads nothing else, and a student's is kept small enough to send. The exercise's
own templates are found under `exercise/`.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cache, partial
from typing import NamedTuple

from jinja2 import (
    BaseLoader,
    ChoiceLoader,
    DictLoader,
    Environment,
    FileSystemLoader,
    PackageLoader,
    PrefixLoader,
    StrictUndefined,
)
from markupsafe import Markup

from grader._model.presentation import Presentation
from grader._model.results import LookAlikes, Result, Run
from grader._model.student_view import StudentView
from grader._output import places, points, text
from grader._output.comparison import compare, flagged_step, is_at_a_prompt
from grader._output.differences import by_character, explain

from .compiled import CompiledTemplates
from .listing import ListedFile, listed_files, marked, mended_files, within
from .overview import Overview

GENERATOR = "blackjack-grader report"  # in every page's head, to tell it from a user's own file
_MOST_BYTES = 290_000
_LONGEST_TEXT = 600
_MOST_SIDES = 80  # look-alike programs, after which no further group is shown side by side
_MOST_COLOURED_SIDES = 20  # colouring is slow, and this page is drawn again after every change


class _Detail(NamedTuple):
    scenario_games: tuple[str, ...]  # the statuses whose games are shown
    finding_games: int
    rows: int  # of a transcript, on either side of the mistake
    source_lines: int  # of all the files together


# From everything to the least that is still useful. A page gets the first that fits.
_DETAILS = (
    _Detail(("failed", "similar", "passed"), 100, 200, 1000),
    _Detail(("failed",), 100, 20, 500),
    _Detail((), 5, 12, 200),
    _Detail((), 1, 4, 20),
    _Detail((), 0, 0, 0),
)


def student_page(view: StudentView, assignment: str, presentation: Presentation) -> bytes:
    return _submission_page(view, assignment, presentation, instructor=False)


def instructor_page(result: Result, assignment: str, presentation: Presentation) -> bytes:
    """A student's page with the hidden scenarios and the edits left in."""
    return _submission_page(result, assignment, presentation, instructor=True)


def browser_report(view: StudentView, assignment: str, presentation: Presentation) -> bytes:
    """A student's page whose games are played by a button, not a command."""
    return _submission_page(view, assignment, presentation, instructor=False, in_browser=True)


def first_sight_panel(view: StudentView, presentation: Presentation) -> bytes:
    """A part of the browser's page, shown while the check goes on."""
    return _render("first_sight.html", presentation, result=view, rows=_DETAILS[1].rows)


def class_page(overview: Overview, run: Run, presentation: Presentation, uploads: Mapping[str, str]) -> bytes:
    names = overview.names()
    return _render("class.html", presentation, overview=overview, name_of=names, run=run, uploads=uploads)


def sheets_page(sheets: Sequence[StudentView], assignment: str, presentation: Presentation) -> bytes:
    return _render("sheets.html", presentation, sheets=sheets, assignment=assignment)


def comments_page(comments: Iterable[tuple[str, str]], assignment: str, presentation: Presentation) -> bytes:
    """Each comment comes after its student's name."""
    return _render("comments.html", presentation, comments=comments, assignment=assignment)


def look_alikes_page(
    groups: Sequence[LookAlikes],
    name_of: Mapping[str, str],
    result_of: Callable[[str], Result],
    presentation: Presentation,
) -> bytes:
    """Of a program of several files, only those with a shared part are shown."""
    sides: dict[str, Iterable[ListedFile]] = {}
    of_several_files = set()
    for group in groups:
        if len(sides) >= _MOST_SIDES:
            break
        for file in group.files:
            modules = listed_files(result_of(file), coloured=len(sides) < _MOST_COLOURED_SIDES)
            shared = group.shared_by(file)
            alike = [module for module in modules if shared.get(module.file)]
            sides[file] = within(_DETAILS[1].source_lines, alike or modules[:1]).values()
            if len(modules) > 1:
                of_several_files.add(file)
    facts = {"groups": groups, "name_of": name_of, "sides": sides, "of_several_files": of_several_files}
    return _render("look_alikes.html", presentation, **facts)


def _submission_page(
    result: Result, assignment: str, presentation: Presentation, instructor: bool, in_browser: bool = False
) -> bytes:
    facts = {"result": result, "assignment": assignment, "instructor": instructor, "in_browser": in_browser}
    facts["mended"] = mended_files(result)
    listed = listed_files(result)
    for detail in _DETAILS:
        files = within(detail.source_lines, listed)
        page = _render(
            "student.html", presentation, **facts, files=files, detail=detail, cut=detail != _DETAILS[0]
        )
        if len(page) <= _MOST_BYTES:
            break
    return page


def _render(template: str, presentation: Presentation, **facts: object) -> bytes:
    return environment(presentation).get_template(template).render(facts).encode()


def _shown(value: object) -> object:
    # Every value passes through here, so no template can forget. Markup, a subclass, is already rendered.
    return text.visible(text.clip(value, _LONGEST_TEXT)) if type(value) is str else value


def _whole(value: str) -> Markup:
    """For the teacher's own words, which are never cut and keep their lines."""
    return Markup.escape("\n".join(map(text.visible, value.expandtabs(4).split("\n"))))


@cache
def environment(presentation: Presentation) -> Environment:
    made = _new_environment(PrefixLoader({"exercise": FileSystemLoader(presentation.templates)}))
    made.globals.update(
        compare=partial(compare, item=presentation.listed_item),
        flagged_step=partial(flagged_step, item=presentation.listed_item),
        is_at_a_prompt=partial(is_at_a_prompt, item=presentation.listed_item),
        presentation=presentation,
    )
    return made


@cache
def plain_environment() -> Environment:
    """For pages that are about no one exercise."""
    return _new_environment(DictLoader({"exercise/pictures.css": ""}))


def _new_environment(exercise: BaseLoader) -> Environment:
    made = Environment(
        bytecode_cache=CompiledTemplates(),
        loader=ChoiceLoader([PackageLoader("grader._output.pages"), exercise]),
        autoescape=True,
        auto_reload=False,
        finalize=_shown,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    made.filters.update(whole=_whole, counted=text.counted, code_spans=text.CODE.split)
    made.globals.update(
        by_character=by_character,
        explain=explain,
        marked=marked,
        places=places,
        points=points,
        words=text,
        generator=GENERATOR,
    )
    return made
