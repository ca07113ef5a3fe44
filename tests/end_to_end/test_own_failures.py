"""An error of the grader's own code is never a student's mistake, wherever it happens."""

import venv

import pytest
from conftest import PLAIN, edited, write_class

from grader import grade_file
from grader._batch.job import grade, new_job
from grader._intake import read_file
from grader._investigate.locating import Locator
from grader._investigate.mending.panel import Panel

# Breaks a function that only the grader's code calls, once the program has built its deck.
SABOTAGE = """
import sys, {module}
def broken(*given, plain={module}.{function}):
    if hasattr(sys.modules["__main__"], "deck"):
        raise OverflowError("sabotaged")
    return plain(*given)
{module}.{function} = broken
"""
CATCHES_EVERYTHING = (
    "# Ann Lee\ntry:\n" + "".join(f"    {line}\n" for line in PLAIN.split("\n")) + "except:\n    pass\n"
)
DRAWS_ON_17 = edited("< 17", "<= 17")


def python_with_broken(name, folder):
    venv.create(folder)
    site = next(folder.rglob("site-packages"))
    module, function = name.split(".")
    (site / "sabotage.py").write_text(SABOTAGE.format(module=module, function=function))
    (site / "sabotage.pth").write_text("import sabotage\n")
    return next(path for path in (folder / "bin/python", folder / "Scripts/python.exe") if path.exists())


@pytest.mark.parametrize("driver", ["auto", "portable"])
@pytest.mark.parametrize("function", ["time.process_time", "gc.get_objects", "os.read"])
def test_an_error_of_ours_in_the_students_process_is_not_graded(tmp_path, driver, function):
    python = python_with_broken(function, tmp_path / "python")
    job = new_job(python=str(python), driver=driver, no_lines=True)
    path = write_class(tmp_path, {"ann": CATCHES_EVERYTHING}) / "blackjack_ann.py"

    result = grade(read_file(path, job.naming), job)

    assert (result.score, result.findings) == (None, ())
    assert "the grader's own code failed" in result.error


@pytest.mark.parametrize(
    "line", ["time.sleep('1')", "random.seed([])", "open('none.txt')", "time.strftime(3)"]
)
def test_a_bad_argument_to_a_function_that_we_stand_in_for_is_the_programs_crash(tmp_path, line):
    path = write_class(tmp_path, {"ann": f"# Ann Lee\nimport random, time\n{line}\n"}) / "blackjack_ann.py"

    [finding] = grade_file(path, assignment="milestone-1").findings

    assert (finding.kind, finding.line) == ("crash", 3)


def test_a_failed_search_costs_only_the_line(tmp_path, monkeypatch):
    monkeypatch.setattr(Locator, "locate", lambda *_: [][0])
    monkeypatch.setattr(Panel, "passes", lambda *_: [][0])

    result = grade_file(write_class(tmp_path, {"ann": DRAWS_ON_17}) / "blackjack_ann.py")

    assert result.score == 90
    assert [(finding.rule, finding.line) for finding in result.findings] == [("dealer-turn", None)]
