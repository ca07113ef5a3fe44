"""`grader bundle`: an autograder to upload, or a folder to give to students."""

from pathlib import Path

import click

from grader._output.log import plain

from .options import assignment_option, python_version_option

_DEFAULT_OUT = {
    "gradescope": "autograder.zip",
    "classroom50": "autograder",
    "students": "for-students",
    "browser": "check.html",
}


@click.command()
@click.argument("platform", type=click.Choice(list(_DEFAULT_OUT)))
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
    help="For browser: a local copy of Pyodide, in place of the download.",
)
def bundle(
    platform: str,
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
    """
    from grader._course import bundles
    from grader._course.install import THIS_PYTHON
    from grader._exercises import load_assignment
    from grader._output.text import counted

    from .choosing import choose_assignment

    out = out or Path(_DEFAULT_OUT[platform])
    loaded = load_assignment(choose_assignment(assignment))  # a mistake in it is for the instructor to meet
    if platform == "gradescope":
        python = python_version or THIS_PYTHON
        bundles.gradescope(out, loaded, seed, python)
        use = "Upload it as the Gradescope assignment's autograder."
        detail = f"It runs Python {python}. To choose another, give --python-version."
    elif platform == "classroom50":
        bundles.classroom50(out, loaded, seed, python_version)
        use = "Its files go in CLASSROOM/autograders/ASSIGNMENT/ for Classroom 50."
        detail = "It runs the Python that Classroom 50 is set to. To choose one, give --python-version."
        if python_version:
            detail = f"It runs Python {python_version}. Set the same in the assignment's Advanced settings."
        if hidden := sum(scenario.hidden for scenario in loaded.scenarios):
            detail += (
                f"\n{counted(hidden, 'hidden scenario')} left out, as students can read this folder. "
                "For marks that count those too, run `grader grade` on the repositories."
            )
    elif platform == "browser":
        from platformdirs import user_cache_path

        from grader._course.browser_page import write_page

        cache = user_cache_path("blackjack-grader", appauthor=False)
        compiled = write_page(out, loaded, seed, runtime, cache)
        use = "Post it on your course platform, for students to download and open."
        detail = f"{counted(sum(each.hidden for each in loaded.scenarios), 'hidden scenario')} left out."
        if compiled:
            names = ", ".join(compiled)
            detail += f"\nA browser cannot run {names}, so a program that needs that is not graded there."
    else:
        bundles.students(out, loaded, seed, python_version)
        use = "Give this folder to your students."
        hidden = sum(scenario.hidden for scenario in loaded.scenarios)
        detail = f"{counted(hidden, 'hidden scenario')} left out."
    click.echo(plain(f"Wrote {out}, for the assignment {loaded.name}. {use}\n{detail}"))
