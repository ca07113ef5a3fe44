"""`grader check`: one program, with feedback in the terminal."""

from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any, NoReturn

import click

from grader._errors import UsageError

from .options import assignment_option, job_options, make_job, replayed_with

if TYPE_CHECKING:
    from grader._batch.job import Job
    from grader._model.naming import Naming

    from .watching import Saves

_MOST_NAMED = 5
_MOST_MODULES = 30  # named like a program; any more are a whole class


@click.command()
@click.argument("file", required=False, type=click.Path(path_type=Path))
@click.option("--watch", is_flag=True, help="Check again each time you save. Ctrl-C stops.")
@click.option("--html", is_flag=True, help="Also write a full report beside the file.")
@click.option("--open", "show", is_flag=True, help="Write that report and open it in your browser.")
@click.option(
    "--jobs",
    type=click.IntRange(1),
    metavar="N",
    help="Pythons that the portable driver starts at once. Default: what the machine allows.",
)
@assignment_option
@job_options
def check(file: Path | None, watch: bool, html: bool, show: bool, jobs: int | None, **options: Any) -> int:
    """Check your own program before you hand it in.

    FILE is your program in this folder, such as blackjack_ada.py, unless you name another.
    In a course, its folder or its name says which assignment it is for.
    """
    from grader._assignment.folders import COURSE_FOLDER
    from grader._batch.capacity import default_jobs

    from .course_asked import course_here
    from .watching import Saves

    if file and not (file.suffix == ".py" or file.is_file() or options["assignment"]):
        course = course_here(say=lambda _: None)
        if course and course.get(str(file)):
            file, options["assignment"] = None, str(file)
    job = make_job(about=[file] if file else (), own_work=True, **options)
    path = file or _the_program_here(job.naming)
    job = replace(job, host=replace(job.host, jobs=jobs or default_jobs(job.assignment.limits.memory_mb)))
    if job.assignment.students_option == COURSE_FOLDER and not (html or show):
        job = replayed_with(job.assignment.option, job)  # its reader has this folder; a page may be sent on
    saves = Saves(path, job.naming) if watch else None
    status = _check(path, job, html or show, show)
    if saves:
        _watch(path, job, html or show, saves)
    return status


def _the_program_here(naming: "Naming") -> Path:
    from grader._intake import names

    pattern = naming.glob
    found = sorted(path for path in Path().glob(pattern) if path.is_file())
    if not found:  # a misnamed program is still checked, and told about its name
        on_topic = (path for path in Path().glob("*") if naming.mentioned_in(path.name))
        found = sorted(path for path in on_topic if names.is_python(path.name) and path.is_file())
    if not found:
        raise UsageError(
            f"{Path.cwd()}: there is no {pattern} in this folder. "
            "Go to the folder that holds your program, or name it: grader check FILE"
        )
    if 1 < len(found) <= _MOST_MODULES:
        found = _without_helpers(found, naming) or found
    if len(found) > 1:
        listed = ", ".join(path.name for path in found[:_MOST_NAMED])
        if len(found) > _MOST_NAMED:
            listed += ", ..."
        raise UsageError(f"there are {len(found)} programs here ({listed}). Name one: grader check FILE")
    return found[0]


def _without_helpers(paths: list[Path], naming: "Naming") -> list[Path]:
    """A helper may be named like a program, as blackjack_art.py is."""
    from grader._intake import read_file

    helpers = set()
    for path in paths:
        with suppress(UsageError):
            helpers |= {helper.name for helper in read_file(path, naming).helpers}
    return [path for path in paths if path.name not in helpers]


def _check(path: Path, job: "Job", html: bool, show: bool) -> int:
    from grader._batch.job import grade
    from grader._grading.student_view import for_student
    from grader._intake import on_disk, read_file, shadowing_files
    from grader._output.terminal.feedback import print_feedback
    from grader._output.terminal.first_sight import FirstSight

    first, page = FirstSight(job.presentation), None
    tell = (lambda sight: first.show(for_student(sight))) if job.assignment.find_lines else None
    view = for_student(grade(read_file(path, job.naming), job, on_first_sight=tell))
    try:
        if html:
            from grader._output.pages.files import write_page_beside

            page = write_page_beside(
                on_disk(path).with_name(path.name), view, job.assignment.name, job.presentation
            )
    finally:  # a page that cannot be written must not cost the feedback
        first.make_way_for(view)
        print_feedback(view, shadowing_files(path), page, job.presentation, job.assignment.name)
    if page and show:
        import webbrowser

        if not webbrowser.open(page.resolve().as_uri()):
            click.echo("No browser was found. Open the report yourself.", err=True)
    if view.score is None:
        return 3
    return 0 if view.passed else 1


def _watch(path: Path, job: "Job", html: bool, saves: "Saves") -> NoReturn:
    from grader._output.text import visible

    while True:
        click.echo("Watching for your next save. Ctrl-C stops.")
        saves.wait()
        click.clear()
        try:
            _check(path, job, html, show=False)
        except UsageError as error:  # the next save may mend it
            click.echo(f"Error: {visible(str(error))}", err=True)
