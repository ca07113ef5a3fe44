"""Nothing of a hidden scenario reaches a student, whatever their program does with it."""

import json

import pytest
from conftest import run_grader
from downloads import write_files

from grader import grade_file
from grader._batch.job import grade, new_job
from grader._grading.student_view import for_student
from grader._intake import read_file

ASSIGNMENT = {
    "assignment.yaml": "kind: dialogue\ntitle: Echo\nfile_name: e_<name>.py\n",
    "scenarios.yaml": """
- {name: CANARY name, hidden: true, hint: CANARY hint, steps: [{type: CANARY, line: CANARY}]}
- {name: Short, steps: [{type: a, line: a}]}
- {name: Doubles, steps: [{call: double(2), returns: "4"}]}
""",
}
WITH_A_LONG_WORD = {
    "imports": "__import__(word)",
    "crashes": "int(word)",
    "misspells": "eval(word)",
    "hangs": "while True: print(word)",
    "writes": "open('kept.txt', 'w').write(word)",
    "asks": "input(word)",
    "lacks": "import no_such_package",
    "forges": r"""__import__("posix").write(1, b'\0\x1e{"failure":"%b"}\n' % word.encode())""",
}
PROGRAM = """def double(n): return n + 1
word = input("Say: ")
if len(word) > 1:
    {}
print(word)
"""


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    folder = tmp_path_factory.mktemp("hidden")
    write_files(folder / "echo", ASSIGNMENT)
    programs = {
        f"{name}_{n}_9001_e.py": PROGRAM.format(line)
        for n, (name, line) in enumerate(WITH_A_LONG_WORD.items(), 1)
    }
    write_files(folder / "class", programs)
    run_grader("grade", "class", "--assignment", "echo", "--junit", "junit.xml", "--no-lines", cwd=folder)
    return folder


def test_no_page_or_file_for_a_student_holds_it(course):
    reports = course / "reports"
    for_students = [course / "junit.xml", *reports.glob("students/*"), *reports.glob("hand-back/*.html")]

    assert len(for_students) > len(WITH_A_LONG_WORD)
    assert [path.name for path in for_students if b"CANARY" in path.read_bytes()] == []
    assert b"CANARY" in (reports / "results.json").read_bytes()


def test_a_package_that_only_a_hidden_run_reaches_is_still_not_the_students_mistake(course):
    results = json.loads((course / "reports/results.json").read_bytes())["submissions"]

    [lacks] = [result for result in results if "lacks" in result["file"]]

    assert lacks["score"] is None
    assert "`no_such_package`" in lacks["error"]


def test_a_run_that_a_student_sees_types_nothing_that_was_learnt_from_a_hidden_one(tmp_path):
    scenarios = """
- {name: Secret, hidden: true, steps: [{type: CANARY, line: CANARY}]}
- {name: Doubles, steps: [{call: double(2), returns: "4"}]}
"""
    write_files(tmp_path, ASSIGNMENT | {"scenarios.yaml": scenarios})
    write_files(tmp_path, {"e_ann.py": 'print(input("Say: "))\ndef double(n): return n + 1\n'})
    job = new_job(str(tmp_path), no_lines=True)

    view = for_student(grade(read_file(tmp_path / "e_ann.py", job.naming), job))

    assert [finding.rule for finding in view.findings] == ["functions"]
    assert "CANARY" not in repr(view)


def test_an_assignment_whose_scenarios_are_all_hidden_is_marked_by_them(tmp_path):
    write_files(tmp_path, ASSIGNMENT | {"scenarios.yaml": ASSIGNMENT["scenarios.yaml"].split("\n")[1]})
    write_files(tmp_path, {"e_ann.py": "print(input())", "e_bo.py": "print(len(input()))"})

    right, wrong = (grade_file(tmp_path / name, assignment=tmp_path) for name in ("e_ann.py", "e_bo.py"))

    assert (right.score, right.findings) == (100, ())
    assert wrong.score < 100
    assert [finding.hidden for finding in wrong.findings] == [True]
