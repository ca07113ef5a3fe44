"""`grader bundle`: an autograder to upload, or a folder to give to students."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

import click

from grader._errors import UsageError
from grader._output.log import plain

from .options import assignment_option, python_version_option

if TYPE_CHECKING:
    from grader._model.assignment import Assignment

_DEFAULT_OUT = {
    "gradescope": "autograder.zip",
    "classroom50": "autograder",
    "students": "for-students",
    "browser": "check.html",
}


@click.command()
@click.argument("platform", type=click.Choice(list(_DEFAULT_OUT)))
@click.argument("names", nargs=-1, metavar="[NAME]...")
@click.option(
    "--out",
    type=click.Path(path_type=Path),
    help="Default: autograder.zip, autograder/, for-students/ or check.html.",
)
@assignment_option
@click.option(
    "--seed", type=click.IntRange(0, 10**18 - 1), metavar="N", default=0, help="Seed of the random games."
)
@python_version_option("for Gradescope, the one that runs this command; for Classroom 50, its own setting")
@click.option(
    "--runtime",
    metavar="DIR",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    help="For browser: a local copy of Pyodide, in place of the download. Default: GRADER_RUNTIME.",
)
def bundle(
    platform: str,
    names: tuple[str, ...],
    out: Path | None,
    assignment: str | None,
    seed: int,
    python_version: str | None,
    runtime: Path | None,
) -> None:
    """Build an autograder, or a folder or a page for students.

    An autograder, for Gradescope or Classroom 50, carries this copy of the grader and the assignment.
    Students get the starter, and the assignment without its hidden scenarios. `browser` is one page
    in which they check their work, with nothing to install.

    In a course it is built for every assignment that is open, unless you give the NAME of some.
    """
    from grader._exercises import load_assignment

    out = out or Path(_DEFAULT_OUT[platform])
    options, closed = _assignments(names, assignment)
    # A mistake in one is for the instructor to meet, before anything is written.
    loaded = {name: load_assignment(option) for name, option in options.items()}
    if platform == "browser":
        _write_page(out, loaded, seed, runtime)
    else:
        for name, each in loaded.items():
            own = out if len(loaded) + len(closed) == 1 else _place_for(name, out, platform)
            _write_bundle(platform, own, each, seed, python_version)
    if closed:
        click.echo(plain(f"Left out, as not open yet: {', '.join(closed)}."))


def _assignments(names: Sequence[str], option: str | None) -> tuple[dict[str, str], list[str]]:
    """The --assignment of each one to bundle, by its name in the course; and those that are not open."""
    from .choosing import choose_assignment
    from .course_asked import course_here, is_as_started, items_asked_for

    if names and option:
        raise UsageError("give the assignment's name or --assignment, not both.")
    course = None if option else course_here()
    if names and not course:
        raise UsageError(f"there is no course.yaml here. Give `{names[0]}` as --assignment {names[0]}.")
    if not course or (is_as_started(course) and not names):
        return {"": choose_assignment(option)}, []
    items = items_asked_for(course, names)
    options = {item.name: item.option for item in items if names or course.is_open(item)}
    if not options:
        raise UsageError(f"{course.document.path}: no assignment is open yet. Change an `open`, or name one.")
    return options, [item.name for item in items if item.name not in options]


def _place_for(name: str, out: Path, platform: str) -> Path:
    return out.with_name(f"{out.stem}-{name}{out.suffix}") if platform == "gradescope" else out / name


def _write_page(out: Path, loaded: "Mapping[str, Assignment]", seed: int, runtime: Path | None) -> None:
    from platformdirs import user_cache_path

    from grader._course.browser_page import write_page
    from grader._output.text import counted

    cache = user_cache_path("blackjack-grader", appauthor=False)
    compiled = write_page(out, loaded, seed, runtime, cache)
    names = ", ".join(name or each.name for name, each in loaded.items())
    hidden = sum(scenario.hidden for each in loaded.values() for scenario in each.scenarios)
    click.echo(
        plain(
            f"Wrote {out}, for the assignment{'s' * (len(loaded) > 1)} {names}. "
            "Post it on your course platform, for students to download and open.\n"
            f"{counted(hidden, 'hidden scenario')} left out."
        )
    )
    if compiled:
        names = ", ".join(compiled)
        click.echo(plain(f"A browser cannot run {names}, so a program that needs that is not graded there."))


def _write_bundle(platform: str, out: Path, loaded: "Assignment", seed: int, python: str | None) -> None:
    from grader._course import bundles
    from grader._course.install import THIS_PYTHON
    from grader._output.text import counted

    hidden = sum(scenario.hidden for scenario in loaded.scenarios)
    if platform == "gradescope":
        bundles.gradescope(out, loaded, seed, python or THIS_PYTHON)
        use = "Upload it as the Gradescope assignment's autograder."
        detail = f"It runs Python {python or THIS_PYTHON}. To choose another, give --python-version."
    elif platform == "classroom50":
        bundles.classroom50(out, loaded, seed, python)
        use = "Its files go in CLASSROOM/autograders/ASSIGNMENT/ for Classroom 50."
        detail = "It runs the Python that Classroom 50 is set to. To choose one, give --python-version."
        if python:
            detail = f"It runs Python {python}. Set the same in the assignment's Advanced settings."
        if hidden:
            detail += (
                f"\n{counted(hidden, 'hidden scenario')} left out, as students can read this folder. "
                "For marks that count those too, run `grader grade` on the repositories."
            )
    else:
        bundles.students(out, loaded, seed, python)
        use = "Give this folder to your students."
        detail = f"{counted(hidden, 'hidden scenario')} left out."
    click.echo(plain(f"Wrote {out}, for the assignment {loaded.name}. {use}\n{detail}"))
