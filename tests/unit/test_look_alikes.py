"""Finding copies among programs that were written apart."""

import pytest
from conftest import PLAIN
from disguises import SHORT, honest_alike, independent_programs, shared_round, trial

from grader._exercises import load_assignment
from grader._review.look_alikes import Program, look_alikes

STARTER = load_assignment("classic").exercise.starter().decode()


def honest(count):
    files = [file for file in independent_programs() if "maren_tolliver" not in file.name][:count]
    return [Program(file.name, file.read_text(encoding="utf-8")) for file in files]


@pytest.mark.parametrize("seed", range(2))
def test_disguised_copies_are_found(seed):
    outcome = trial(independent_programs(), seed)

    assert outcome.found >= 9 and len(outcome.false_groups) <= 1


def test_the_starter_is_left_out():
    pair = [Program("a", PLAIN), Program("b", PLAIN)]

    assert [group.files for group in look_alikes(honest(10) + pair, STARTER)] == [("a", "b")]
    assert look_alikes(honest(10) + pair, starter=PLAIN) == ()


def test_a_part_that_most_of_the_class_copied_from_the_board_is_left_out():
    half = PLAIN[: len(PLAIN) // 2]
    programs = [each._replace(source=f"{half}\n{each.source}") for each in honest(12)]

    assert look_alikes(programs, STARTER) == ()


@pytest.mark.parametrize("copies", [10, 40])
def test_a_program_that_much_of_the_class_handed_in_is_one_group(copies):
    ring = [Program(str(n), f"# Student {n}\n{PLAIN}" + "print()\n" * (n % 3)) for n in range(copies)]

    [group] = look_alikes(honest(10) + ring, STARTER)

    assert set(group.files) == {each.file for each in ring}


@pytest.mark.parametrize("sharers", [2, 8])
@pytest.mark.parametrize("assignment", SHORT)
def test_every_exact_copy_of_a_short_program_is_found(assignment, sharers):
    assert shared_round(assignment, sharers) == [(True, [])] * 8


@pytest.mark.parametrize("size", [5, 12, 30])
def test_short_programs_built_the_obvious_way_are_not_flagged(size):
    assert [honest_alike(size, seed) for seed in range(5)] == [()] * 5


def test_a_rare_mistake_and_a_misspelling_are_named():
    source = PLAIN + "\n# recieve the cards\n"
    pair = [Program(name, source, (("Your dealer stands on 16.", 42),)) for name in "ab"]

    [group] = look_alikes(honest(10) + pair, STARTER)

    assert "The same rare mistake: Your dealer stands on 16." in group.clues
    assert any("Nobody else wrote" in clue for clue in group.clues)


def test_a_copy_with_a_typo_is_still_found():
    pair = [Program("a", PLAIN), Program("b", PLAIN.replace("(", "((", 1).replace('"', "", 1))]

    assert [group.files for group in look_alikes(honest(10) + pair, STARTER)] == [("a", "b")]
