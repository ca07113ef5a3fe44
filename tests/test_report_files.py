"""What a run leaves in its output folder, and what it prints."""

import csv
import hashlib
import json
import subprocess
import sys

import pytest
from conftest import write_class

from grader._errors import UsageError
from grader._report.files import write_reports
from grader._report.summary import print_summary
from grader._results import Result, RuleScore, Run
from grader._submission import Skipped

RUN = Run("classic", 7, "confined")
RULES = (RuleScore("status", "The status block", "passed", 100, 100),)
INTERRUPTED = """
import os, pathlib, sys
from grader._report.files import write_reports
from grader._results import Result, Run

def results():
    yield Result("bo.py", "Bo", 1, 100)
    {mishap}

write_reports(pathlib.Path(sys.argv[1]), Run("classic", 0, ""), results(), {{}})
"""


def write(out, *names, extra=None):
    results = (Result(f"{n}.py", name, 100, 100, rules=RULES) for n, name in enumerate(names))
    write_reports(out, RUN, results, extra or {})


def contents(out):
    return {p.relative_to(out).as_posix(): p.read_bytes() for p in out.rglob("*") if p.is_file()}


def grades(out):
    with (out / "grades.csv").open(encoding="utf-8-sig", newline="") as stream:
        return list(csv.DictReader(stream))


def test_results_json_holds_the_run_and_each_submission(tmp_path):
    write(tmp_path, "Ann", "Bo")
    data = json.loads((tmp_path / "results.json").read_bytes())

    assert (data["schema_version"], data["assignment"], data["seed"]) == (1, "classic", 7)
    assert [(s["student"], s["score"]) for s in data["submissions"]] == [("Ann", 100), ("Bo", 100)]


def test_the_same_results_give_the_same_bytes(tmp_path):
    write(tmp_path / "one", "Ann", "Bo")
    write(tmp_path / "two", "Ann", "Bo")

    assert contents(tmp_path / "one") == contents(tmp_path / "two")


def test_every_student_has_a_page_that_any_system_can_hold(tmp_path):
    write(tmp_path, "Zoë Li", "zoe li", "Zoe Li 2", "../..", "Con", "李雷", "x" * 400)

    slugs = ["zoe-li", "zoe-li-2", "zoe-li-2-2", "student", "con-2", "李雷", "x" * 50]
    assert [row["page"] for row in grades(tmp_path)] == [f"students/{slug}.html" for slug in slugs]
    assert len(list((tmp_path / "students").iterdir())) == len(slugs)


def test_no_name_is_a_formula(tmp_path):
    write(tmp_path, "=1+1", "+1", "-1", "@SUM(A1)", " =1", "\t=1", "Zoë")

    expected = ["'=1+1", "'+1", "'-1", "'@SUM(A1)", "' =1", r"\t=1", "Zoë"]
    assert [row["student"] for row in grades(tmp_path)] == expected


def test_not_graded_is_a_blank_and_not_a_zero(tmp_path):
    results = [Result("a.py", "Ann", None, 100, error="it died"), Result("b.py", "Bo", 100, 100, rules=RULES)]
    write_reports(tmp_path, RUN, results, {})

    rows = [(row["score"], row["standing"], row["status"]) for row in grades(tmp_path)]
    assert rows == [("", "not graded", ""), ("100", "done", "100")]


def test_only_the_graders_own_stale_files_are_removed(tmp_path):
    write(tmp_path, "Ann", "Bo", "Cy", extra={"gradebook.csv": b"marks"})
    (tmp_path / "students" / "cy.html").write_text("edited")
    (tmp_path / "students" / "mine.html").write_text("mine")
    write(tmp_path, "Ann")

    assert {path.stem for path in (tmp_path / "students").iterdir()} == {"ann", "cy", "mine"}
    assert not (tmp_path / "gradebook.csv").exists()


@pytest.mark.parametrize("name", ["index.html", "grades.csv", "students"])
def test_a_users_file_is_not_replaced(tmp_path, name):
    (tmp_path / name).write_text("mine")

    with pytest.raises(UsageError, match=name):
        write(tmp_path, "Ann")
    assert contents(tmp_path) == {name: b"mine"}


def test_marks_edited_by_hand_are_not_replaced(tmp_path):
    write(tmp_path, "Ann")
    (tmp_path / "grades.csv").write_text("student,score\nAnn,101\n")
    before = contents(tmp_path)

    with pytest.raises(UsageError, match="edited since"):
        write(tmp_path, "Ann", "Bo")
    assert contents(tmp_path) == before


def test_a_manifest_cannot_reach_outside_the_folder(tmp_path):
    out, precious = tmp_path / "out", tmp_path / "precious.txt"
    out.mkdir()
    precious.write_bytes(b"mine")
    digests = [hashlib.sha256(b"mine").hexdigest()]
    manifest = dict.fromkeys(["../precious.txt", str(precious), "\0"], digests)
    (out / ".grader-files.json").write_text(json.dumps(manifest))
    write(out, "Ann")

    assert precious.exists()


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


def test_the_summary_says_what_needs_attention(tmp_path, capsys):
    run = Run("classic", 0, "confined", (Skipped("essay.pdf", "not Python"),), ("Cy",), ("Two Bos.",))
    write(tmp_path, extra={"gradebook.csv": b"marks"})
    results = [Result("a.py", "[red]Ann\x1b[2J", None, 100, error="it died"), Result("b.py", "Bo", 100, 100)]
    print_summary(run, results, tmp_path, played=1)

    said = capsys.readouterr().out
    for part in (r"[red]Ann\x1b[2J", "it died", "essay.pdf: not Python", "Cy", "Two Bos.", "1 unchanged"):
        assert part in said
    assert "gradebook.csv" in said and "Protection: confined" in said and "\x1b" not in said


def test_the_command_names_a_file_that_is_in_its_way(grader, tmp_path):
    write_class(tmp_path / "class", {"ann": ""})
    (tmp_path / "index.html").write_text("my home page")

    run = grader("grade", "class", "--out", ".")

    assert run.returncode == 2
    assert "index.html: the grader did not write this file" in run.stderr
