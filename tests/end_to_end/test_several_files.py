"""Hand-ins of several files, and what the teacher supplies: files and packages."""

import json
import os
import venv

import pytest
from conftest import PLAIN, edited, graded
from downloads import write_files
from several_files import DEALERS_LOOP, hand_in, offline_with, write_wheel

from grader import grade_file
from grader._batch.job import grade, new_job
from grader._intake import read_file

pytestmark = pytest.mark.slow

MAIN = "blackjack_maren_tolliver.py"
DEALS = PLAIN[: PLAIN.index("\nwhile ")] + "\n"
HANGMAN = {
    "hangman/assignment.yaml": "kind: dialogue\ntitle: Hangman\nfile_name: hangman_<name>.py\n",
    "hangman/scenarios.yaml": "name: The first word\nsteps: [{type: 0, line: apple}]\n",
}
READS_WORDS = "print(open('words.txt').read().split()[int(input())])\n"


def deal_with(tmp_path, first_lines, others=None):
    """The result for a right milestone that starts with these lines."""
    write_files(tmp_path, {MAIN: edited("import random", f"import random\n{first_lines}", source=DEALS)})
    write_files(tmp_path, others or {})
    return grade_file(tmp_path / MAIN, assignment="milestone-1")


@pytest.mark.parametrize("options", [{}, {"driver": "portable"}, {"no_reuse": True}], ids=str)
def test_a_right_program_in_several_files_gets_full_marks_and_every_game(tmp_path, options):
    job = new_job(**options)

    result = grade(read_file(write_files(tmp_path, hand_in()) / MAIN, job.naming), job)

    assert (result.score, result.findings, result.partial) == (100, (), "")
    assert result.coverage.reached == result.coverage.total


@pytest.mark.parametrize(
    ("edit", "kind", "score"),
    [(("< 17", "<= 17"), "dealer-overdraws", 90), (("< 17:", "< 17"), "syntax", 80)],
    ids=["a bug", "a typo"],
)
def test_a_mistake_in_a_helper_gets_that_files_line(tmp_path, edit, kind, score):
    result = grade_file(write_files(tmp_path, hand_in(MAIN, *edit)) / MAIN)

    [finding] = result.findings
    assert (result.score, finding.kind) == (score, kind)
    assert (finding.file, finding.line) == ("table.py", DEALERS_LOOP)
    assert {(line.file, line.line) for line in finding.edit.lines} == {
        ("table.py", DEALERS_LOOP),
        ("table.py", None),
    }


def test_a_traceback_runs_through_the_files(tmp_path):
    result = deal_with(
        tmp_path, "import tools\ntools.half(0)", {"tools.py": "def half(n):\n    return 1 / n\n"}
    )

    assert result.findings[0].traceback.split("\n")[1:5] == [
        f'  File "{MAIN}", line 4, in <module>',
        "    tools.half(0)",
        '  File "tools.py", line 2, in half',
        "    return 1 / n",
    ]


def test_no_game_finds_what_another_left_in_a_helper_or_a_data_file(tmp_path):
    first = "import tools\ntools.games.append(1)\nassert tools.games == [1]\n"
    first += "assert open('scores.txt').read() == '0'\nopen('scores.txt', 'w').write('1')"

    assert deal_with(tmp_path, first, {"tools.py": "games = []", "scores.txt": "0"}).score == 100
    assert (tmp_path / "scores.txt").read_text() == "0"


@pytest.mark.parametrize(
    ("first", "others"),
    [
        ("from replit import clear\nclear()", {}),
        ("import tools", {"tools.py": "import replit, winsound\nreplit.clear()\nwinsound.Beep(40, 1)"}),
        (r"open('Data\\WORDS.txt')", {"data/words.txt": ""}),
        ("from grader import letter", {"grader.py": "letter = 'A'"}),
        (
            "import tools",
            {"tools.py": "from __future__ import annotations\nimport lib.more", "lib/more.py": ""},
        ),
    ],
    ids=["replit", "stand-ins in a helper", "a path for Windows", "a helper called grader", "a package"],
)
def test_what_works_on_the_students_own_computer_works_here(tmp_path, first, others):
    assert deal_with(tmp_path, first, others).score == 100


@pytest.mark.parametrize(
    ("first", "others", "reason"),
    [
        ("import seat\nseat.greet()", {}, "needs the module `seat`"),
        ("from replit import db", {}, "needs the module `replit.db`"),
        ("import locale\nlocale.setlocale(locale.LC_ALL, 'nowhere')", {}, "asks for a locale"),
        ("from code import logo", {"code.py": "logo = '*'"}, "would hide Python's own code module"),
    ],
)
def test_a_file_that_cannot_be_given_is_no_mistake(tmp_path, first, others, reason):
    result = deal_with(tmp_path, first, others)

    assert result.score is None
    assert reason in result.error


def test_a_program_that_opens_a_window_waits_for_a_person(tmp_path):
    pytest.importorskip("tkinter")

    result = deal_with(tmp_path, "import tkinter\ntkinter.Tk()", {})

    assert result.score is None
    assert "opens a window" in result.error


def test_data_among_a_class_is_given_only_once_the_teacher_supplies_it(grader, tmp_path):
    programs = dict.fromkeys(("class/hangman_ann_lee.py", "class/hangman_bo_kim.py"), READS_WORDS)
    write_files(tmp_path, HANGMAN | programs | {"class/words.txt": "apple"})

    before = grader("grade", "class", "--assignment", "hangman")
    write_files(tmp_path, {"hangman/files/words.txt": "apple"})
    after = graded("class", "--assignment", "hangman", cwd=tmp_path)

    assert before.returncode == 3
    assert "`files` folder" in " ".join(before.stdout.split())
    assert [result["score"] for result in after.values()] == [100, 100]


@pytest.mark.parametrize(("setting", "is_right"), [("", False), ("own_copies: false\n", True)])
def test_a_students_own_copy_wins_unless_the_teacher_says_not(tmp_path, setting, is_right):
    files = HANGMAN | {
        "hangman/files/words.txt": "apple",
        "ann/hangman_ann.py": READS_WORDS,
        "ann/words.txt": "pear",
    }
    files["hangman/assignment.yaml"] += setting
    write_files(tmp_path, files)

    assert grade_file(tmp_path / "ann/hangman_ann.py", assignment=tmp_path / "hangman").passed == is_right


def test_no_line_of_the_teachers_module_is_blamed_even_in_a_students_copy_of_it(tmp_path):
    module = "def word(place):\n    return ['apple'][place]\n"
    program = "import words\nprint(words.word(input()))\n"
    files = {"hangman/files/words.py": module, "ann/words.py": module, "ann/hangman_ann.py": program}
    write_files(tmp_path, HANGMAN | files)

    result = grade_file(tmp_path / "ann/hangman_ann.py", assignment=tmp_path / "hangman")

    assert [(finding.file, finding.line) for finding in result.findings] == [("", 2)]
    assert result.helpers == ()


@pytest.fixture
def offline(tmp_path):
    """An environment in which pip finds one package, which would write a file if Python read its .pth."""
    runs_at_start = f"import os; os.mkdir({str(tmp_path / 'ran')!r})"
    write_wheel(tmp_path, "fruit", {"fruit.py": "first = 'apple'", "fruit.pth": runs_at_start})
    return offline_with(tmp_path)


def course_that_uses_fruit(folder, setting):
    program = "import fruit\ninput()\nprint(fruit.first)\n"
    files = HANGMAN | {"hangman/solution.py": program, "hangman_ann.py": program}
    files["hangman/assignment.yaml"] += f"solution: solution.py\n{setting}\n"
    write_files(folder, files)


def test_a_required_package_is_installed_once_for_the_solution_and_the_class(grader, tmp_path, offline):
    course_that_uses_fruit(tmp_path, "requires: [fruit>=1]")

    first = grader("grade", "hangman_ann.py", "--assignment", "hangman", env=offline)
    second = grader("check", "--assignment", "hangman", env=offline)

    assert json.loads((tmp_path / "reports/results.json").read_bytes())["submissions"][0]["score"] == 100
    assert (first.stderr.count("Installing fruit"), second.stderr, second.returncode) == (1, "", 0)
    assert not (tmp_path / "ran").exists()


@pytest.mark.parametrize(
    ("required", "said"),
    [
        ("fruti", "fruti could not be installed"),
        ("--index-url=elsewhere", "must be a package's name"),
        ("./fruit-1.0-py3-none-any.whl", "must be a package's name"),
    ],
)
def test_a_package_that_cannot_be_had_stops_the_run_with_the_reason(
    grader, tmp_path, offline, required, said
):
    course_that_uses_fruit(tmp_path, f"requires: ['{required}']")

    run = grader("grade", "hangman_ann.py", "--assignment", "hangman", env=offline)

    assert (run.returncode, "Traceback" in run.stderr) == (2, False)
    assert run.stderr.count(said) == 1


def test_the_solution_runs_on_the_classs_python(grader, tmp_path):
    course_that_uses_fruit(tmp_path, "")
    venv.create(tmp_path / "theirs")
    (next((tmp_path / "theirs").rglob("site-packages")) / "fruit.py").write_text("first = 'apple'")
    python = next(path for path in tmp_path.glob("theirs/*/python*") if path.stem == "python")

    for command in (["check"], ["scenarios", "--no-bugs"]):
        assert grader(*command, "--assignment", "hangman", "--python", python).returncode == 0


def test_every_bundle_carries_the_supplied_files_and_none_the_solutions_own_helper(grader, tmp_path):
    files = HANGMAN | {"hangman/files/words.txt": "apple", "hangman/answer.py": READS_WORDS}
    files["hangman/assignment.yaml"] += "solution: solution.py\n"
    write_files(tmp_path, files | {"hangman/solution.py": "import answer\n"})

    for command in ("bundle students", "bundle classroom50", "init course"):
        assert grader(*command.split(), "--assignment", "hangman").returncode == 0

    def holders(name):
        return {path.parent.relative_to(tmp_path).as_posix() for path in tmp_path.rglob(name)}

    copies = {f"{folder}/assignment/files" for folder in ("for-students", "autograder", "course")}
    assert holders("words.txt") == copies | {"hangman/files", "for-students"}
    assert holders("answer.py") == {"hangman", "course/assignment"}


def test_learning_takes_a_solutions_data_and_packages_along_and_not_its_code(grader, tmp_path, offline):
    files = hand_in("solution.py", "import random", "import random, fruit, replit")
    write_files(tmp_path / "mine", files)

    run = grader("init", "course", "--from", "mine/solution.py", env=offline)

    assert run.returncode == 0, run.stdout + run.stderr
    assert "Students are not given table.py" in run.stdout
    assert sorted(os.listdir(tmp_path / "course/assignment/files")) == ["art.py", "suits.txt"]
    write_files(tmp_path / "course/submissions", {MAIN: files["solution.py"], "table.py": files["table.py"]})
    assert graded("submissions", cwd=tmp_path / "course", env=offline)[MAIN]["score"] == 100
