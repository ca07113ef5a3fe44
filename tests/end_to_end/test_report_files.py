"""What a run that cannot finish leaves in its output folder."""

import subprocess
import sys

import pytest
from classic import PRESENTATION
from conftest import write_class

from grader._grading.student_view import for_student
from grader._model.results import Result, RuleScore, Run
from grader._output.pages.files import write_reports

RUN = Run("classic", 7, "confined")
RULES = (RuleScore("status", "The status block", "passed", 100, 100),)
INTERRUPTED = """
import os, pathlib, sys
from grader._exercises import load_assignment
from grader._grading.student_view import for_student
from grader._output.pages.files import write_reports
from grader._model.results import Result, Run

def results():
    yield Result("bo.py", "Bo", 1, 100)
    {mishap}

PRESENTATION = load_assignment().presentation
out, who = pathlib.Path(sys.argv[1]), [Result("bo.py", "Bo", 1, 100), Result("cy.py", "Cy", 1, 100)]
write_reports(out, Run("classic", 0, ""), results(), {{}}, PRESENTATION, for_student, outlines=who)
"""


def write(out, *names, extra=None):
    results = (Result(f"{n}.py", name, 100, 100, rules=RULES) for n, name in enumerate(names))
    write_reports(out, RUN, results, extra or {}, PRESENTATION, for_student)


def contents(out):
    return {p.relative_to(out).as_posix(): p.read_bytes() for p in out.rglob("*") if p.is_file()}


@pytest.mark.parametrize(
    "mishap",
    [
        pytest.param("os._exit(9)", id="killed"),
        pytest.param(
            "import resource; resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100))",
            id="no room",
            marks=pytest.mark.skipif(sys.platform == "win32", reason="needs a limit on file size"),
        ),
    ],
)
def test_an_interrupted_run_leaves_the_last_good_reports(tmp_path, mishap):
    write(tmp_path, "Ann")
    before = contents(tmp_path)

    script = INTERRUPTED.format(mishap=mishap)
    assert subprocess.run([sys.executable, "-c", script, tmp_path], capture_output=True).returncode
    assert before.items() <= contents(tmp_path).items()
    assert not (tmp_path / "students" / "bo.html").exists()
    write(tmp_path, "Ann")
    assert contents(tmp_path) == before


def test_the_command_names_a_file_that_is_in_its_way(grader, tmp_path):
    write_class(tmp_path / "class", {"ann": ""})
    (tmp_path / "index.html").write_text("my home page")

    run = grader("grade", "class", "--out", ".")

    assert run.returncode == 2
    assert "index.html: the grader did not write this file" in run.stderr
