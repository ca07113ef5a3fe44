"""What `grader check` and its report say of a file that is no program, or that is not all there is to do."""

import pytest
from conftest import PLAIN, edited

from grader._exercises import load_assignment

WORD = b"PK\x03\x04....word/document.xml"
NAME = "blackjack_maren_tolliver.py"


@pytest.fixture
def said(grader, tmp_path):
    """The terminal's words and the report's, for one file."""

    def check(data, *options, name=NAME):
        (tmp_path / name).write_bytes(data)
        run = grader("check", name, "--html", *options)
        (report,) = tmp_path.glob("*.html")
        return " ".join(run.stdout.split()), report.read_text(encoding="utf-8")

    return check


@pytest.mark.parametrize(
    ("assignment", "name", "data", "cause"),
    [
        ("classic", "blackjack_ann_lee.docx", WORD, "a Word document"),
        ("password-checker", "password_checker_ann_lee.py", b"", "is empty"),
    ],
    ids=["word", "empty"],
)
def test_a_file_with_no_program_gets_one_finding_and_no_points(said, assignment, name, data, cause):
    terminal, report = said(data, "--assignment", assignment, name=name)

    assert "0 out of 100, with 1 thing to fix" in terminal
    assert cause in terminal and cause in report
    assert 'id="finding-2"' not in report and "✓ Passed" not in report


def test_code_that_cannot_be_run_is_still_judged_on_handing_in(said):
    terminal, _ = said("print(“You won!”)\nwinner =\n".encode())

    assert "4 out of 100, with 2 things to fix" in terminal
    assert "curly quotes" in terminal and "name-comment" in terminal


@pytest.mark.parametrize(
    "data", [PLAIN.encode("utf-16"), PLAIN.encode() + b"\x1a"], ids=["utf-16", "end-of-file character"]
)
@pytest.mark.slow
def test_a_file_that_python_refuses_keeps_its_mark_but_is_not_ready(said, data):
    terminal, report = said(data)

    assert "100 out of 100" in terminal
    for text in (terminal, report):
        assert "Not ready to hand in" in text and "Ready to hand in" not in text
        assert "It was graded anyway" in text


def test_full_marks_on_the_milestone_say_what_was_checked_and_what_comes_next(said):
    for text in said(PLAIN.encode(), "--assignment", "milestone-1"):
        assert "Only the deal was checked. Next come the player" in text
        assert "Ready to hand in" not in text


def test_a_replay_behind_a_typo_shows_the_typo(grader, tmp_path):
    (tmp_path / NAME).write_text(edited("while True:", "while True"), encoding="utf-8")

    run = grader("replay", NAME, "10s-8c/10d-7h-6s", input="")

    assert "SyntaxError" in run.stdout + run.stderr
    assert "cannot be put" not in run.stdout + run.stderr


@pytest.mark.parametrize("name", ["classic", "milestone-1", "casino"])
def test_a_shipped_handout_holds_nothing_for_teachers(name):
    handout = load_assignment(name).exercise.handout()

    assert "## Free choices" in handout
    for words in ("instructor", "strict", "results.json", "grader init", "--assignment", "charged", "<img"):
        assert words not in handout
