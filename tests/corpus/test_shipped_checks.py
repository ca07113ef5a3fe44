"""The four projects that are marked by checks, on programs that were written without sight of those."""

import pytest
from checked import told
from conftest import PROGRAMS
from downloads import write_files

from grader._batch.job import grade, new_job
from grader._intake import read_file

pytestmark = pytest.mark.slow

# Each student's mark, and what they must be told.
EXPECTED = {
    "mad-libs": {
        "ada_quillon": (100, ""),
        "cleo_quillon": (100, ""),
        "finn_quillon": (54, "`mad_lib()` returned `None`"),
        "hugo_quillon": (80, "It asked 4."),
        "jory_quillon": (82, "It printed no story."),
        "kaya_quillon": (54, "The answer `blorb` is not in the story."),
    },
    "password-generator": {
        "ada_odoyle": (16, "seeds its randomness"),
        "dov_marsk": (100, ""),
        "dov_odoyle": (74, "Its length is 6."),
        "hugo_marsk": (58, "it has only small letters"),
    },
    "caesar": {
        "ada_vantree": (92, "`encrypt('A B', 1)` returned `'BC'`"),
        "cleo_vantree": (84, "It did not print the result."),
        "gia_odoyle": (100, ""),
        "jory_odoyle": (70, "returned `'UTW@X'`"),
    },
    "tic-tac-toe": {
        "bram_halloran": (86, "returned `'tie'`"),
        "cleo_halloran": (90, "ended after `-1`"),
        "jory_vantree": (100, ""),
        "mina_halloran": (70, "which is taken"),
    },
}
FUSSY_MAD_LIB = """# Ann Ash
def mad_lib():
    input("Welcome! Press Enter to start.")
    words = [input(f"Type {kind} and press enter: ") for kind in ("a noun", "a verb", "a place")]
    while not (animal := input("An animal: ")).isalpha():
        print("Letters only.")
    count = input("A number from 1 to 10: ")
    while count not in [str(n) for n in range(1, 11)]:
        count = input(count + " will not do: ")
    price = input("A price: ")
    return f"{count} {animal.upper()}s paid {float(price):.2f} for " + " ".join(words)
print(mad_lib())
"""


def result_for(path, job):
    return grade(read_file(path, job.naming), job)


@pytest.mark.parametrize("project", EXPECTED)
def test_right_programs_get_full_marks_and_wrong_ones_their_mistake(project):
    job = new_job(project, no_lines=True)

    for student, (mark, said) in EXPECTED[project].items():
        [path] = (PROGRAMS / project).glob(f"*_{student}.py")
        result = result_for(path, job)
        assert (student, result.score, result.partial) == (student, mark, "")
        assert said in told(result)


@pytest.mark.parametrize("project", EXPECTED)
def test_neither_the_starter_nor_the_checks_can_be_handed_in(project, tmp_path):
    job = new_job(project, no_lines=True)
    checks = job.assignment.exercise.check_files(job.assignment.scenarios)["checks.py"].decode()
    starter = job.assignment.exercise.starter().decode()
    write_files(tmp_path, {job.naming.example: starter})

    assert result_for(tmp_path / job.naming.example, job).score <= 5
    asked_for = [line.partition("(")[0] for line in starter.split("\n") if line.startswith("def ")]
    assert asked_for and [each for each in asked_for if f"{each}(" in checks] == []


def test_a_mad_lib_may_pause_and_refuse_answers(tmp_path):
    write_files(tmp_path, {"mad_lib_ann_ash.py": FUSSY_MAD_LIB})

    result = result_for(tmp_path / "mad_lib_ann_ash.py", new_job("mad-libs", no_lines=True))

    assert (result.score, told(result)) == (100, "")
