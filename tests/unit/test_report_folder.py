"""What a run leaves in its output folder, and what it prints."""

import csv
import hashlib
import json

import pytest
from classic import PRESENTATION

from grader._errors import UsageError
from grader._grading.student_view import for_student
from grader._model.results import Crash, Finding, Frame, Result, RuleScore, Run
from grader._model.submission import Skipped
from grader._output.pages.files import write_reports
from grader._output.terminal.summary import print_summary

RUN = Run("classic", 7, "confined")
RULES = (RuleScore("status", "The status block", "passed", 100, 100),)


def write(out, *names, extra=None):
    results = (Result(f"{n}.py", name, 100, 100, rules=RULES) for n, name in enumerate(names))
    write_reports(out, RUN, results, extra or {}, PRESENTATION, for_student)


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


def test_results_json_leaves_out_what_only_other_outputs_need(tmp_path):
    crash = Crash("a.py", (Frame(1, "<module>", "1 / 0"),), "ZeroDivisionError", "division by zero")
    finding = Finding("runs", "crash", "It crashes.", traceback="Traceback", crash=crash)
    result = Result("a.py", "Ann", 0, 100, findings=(finding,), protection="confined", confined=True)
    write_reports(tmp_path, RUN, [result], {}, PRESENTATION, for_student)

    (stored,) = json.loads((tmp_path / "results.json").read_bytes())["submissions"]
    assert (stored["protection"], stored["findings"][0]["traceback"]) == ("confined", "Traceback")
    assert "confined" not in stored and "crash" not in stored["findings"][0]


def test_the_same_results_give_the_same_bytes(tmp_path):
    write(tmp_path / "one", "Ann", "Bo")
    write(tmp_path / "two", "Ann", "Bo")

    assert contents(tmp_path / "one") == contents(tmp_path / "two")


def test_every_student_has_a_page_that_any_system_can_hold(tmp_path):
    write(tmp_path, "Zoë Li", "zoe li", "Zoe Li 2", "../..", "Con", "李雷", "x" * 400, "x" * 401)

    pages = [row["page"].removeprefix("students/").removesuffix(".html") for row in grades(tmp_path)]
    stems = ["zoe-li", "zoe-li", "zoe-li-2", "student", "con", "李雷", "x" * 50, "x" * 50]
    assert [page.partition("_")[0] for page in pages] == stems
    assert "con" not in pages
    assert len(list((tmp_path / "students").iterdir())) == len(stems)


@pytest.mark.parametrize(
    ("first", "second"),
    [
        (Result("b.py", "Sam Lee", 1, 9, student_id="7"), Result("a.py", "Sam Lee", 2, 9, student_id="8")),
        (Result("9B/a.py", "Sam Lee", 1, 9), Result("9A/a.py", "Sam Lee", 2, 9)),
        (Result("b.py", "José Paz", 1, 9), Result("a.py", "Jose Paz", 2, 9)),
    ],
)
def test_a_page_name_never_passes_to_a_namesake(tmp_path, first, second):
    owners = {}
    for results in ([first], [second, first], [first, second]):
        write_reports(tmp_path, RUN, results, {}, PRESENTATION, for_student)

        for row in grades(tmp_path):
            assert owners.setdefault(row["page"], row["file"]) == row["file"]


def test_no_name_is_a_formula(tmp_path):
    write(tmp_path, "=1+1", "+1", "-1", "@SUM(A1)", " =1", "\t=1", "Zoë")

    expected = ["'=1+1", "'+1", "'-1", "'@SUM(A1)", "' =1", r"\t=1", "Zoë"]
    assert [row["student"] for row in grades(tmp_path)] == expected


def test_not_graded_is_a_blank_and_not_a_zero(tmp_path):
    results = [Result("a.py", "Ann", None, 100, error="it died"), Result("b.py", "Bo", 100, 100, rules=RULES)]
    write_reports(tmp_path, RUN, results, {}, PRESENTATION, for_student)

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


def test_the_summary_says_what_needs_attention(tmp_path, capsys):
    run = Run("classic", 0, "confined", (Skipped("essay.pdf", "not Python"),), ("Cy",), ("Two Bos.",))
    write(tmp_path, extra={"gradebook.csv": b"marks"})
    results = [Result("a.py", "[red]Ann\x1b[2J", None, 100, error="it died"), Result("b.py", "Bo", 100, 100)]
    print_summary(run, results, tmp_path, played=1)

    said = capsys.readouterr().out
    for part in (r"[red]Ann\x1b[2J", "it died", "essay.pdf: not Python", "Cy", "Two Bos.", "1 unchanged"):
        assert part in said
    assert "gradebook.csv" in said and "Protection: confined" in said and "\x1b" not in said
