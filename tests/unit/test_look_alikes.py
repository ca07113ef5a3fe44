"""Finding copies among programs that were written apart."""

import pytest
from conftest import PLAIN
from disguises import SHORT, honest_alike, independent_programs, shared_round, trial

from grader._exercises import load_assignment
from grader._review.look_alikes import ComparedProgram, look_alikes
from grader._source import SourceFile, joined

STARTER = load_assignment("classic").exercise.starter().decode()


def honest(count):
    files = [file for file in independent_programs() if "maren_tolliver" not in file.name][:count]
    return [ComparedProgram(file.name, file.read_text(encoding="utf-8")) for file in files]


@pytest.mark.parametrize("seed", range(2))
def test_disguised_copies_are_found(seed):
    outcome = trial(independent_programs(), seed)

    assert outcome.found >= 9 and len(outcome.false_groups) <= 1


def test_the_starter_is_left_out():
    pair = [ComparedProgram("a", PLAIN), ComparedProgram("b", PLAIN)]

    assert [group.files for group in look_alikes(honest(10) + pair, STARTER)] == [("a", "b")]
    assert look_alikes(honest(10) + pair, starter=PLAIN) == ()


def test_a_part_that_most_of_the_class_copied_from_the_board_is_left_out():
    half = PLAIN[: len(PLAIN) // 2]
    programs = [each._replace(source=f"{half}\n{each.source}") for each in honest(12)]

    assert look_alikes(programs, STARTER) == ()


@pytest.mark.parametrize("copies", [10, 40])
def test_a_program_that_much_of_the_class_handed_in_is_one_group(copies):
    ring = [ComparedProgram(str(n), f"# Student {n}\n{PLAIN}" + "print()\n" * (n % 3)) for n in range(copies)]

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
    pair = [
        ComparedProgram(name, source, (("Your dealer stands on 16.", "while dealer_count < 16:"),))
        for name in "ab"
    ]

    [group] = look_alikes(honest(10) + pair, STARTER)

    assert "The same rare mistake: Your dealer stands on 16." in group.clues
    assert any("Nobody else wrote" in clue for clue in group.clues)


def test_a_copy_with_a_typo_is_still_found():
    pair = [
        ComparedProgram("a", PLAIN),
        ComparedProgram("b", PLAIN.replace("(", "((", 1).replace('"', "", 1)),
    ]

    assert [group.files for group in look_alikes(honest(10) + pair, STARTER)] == [("a", "b")]


def with_helper(program, source, **changes):
    return program._replace(source=joined(program.source, [SourceFile("game.py", source)]), **changes)


@pytest.mark.parametrize("copies", [2, 10])
def test_a_copy_is_found_in_a_helper_after_a_long_list_of_words(copies):
    helpers = [SourceFile("words.py", "'word'\n" * 9000), SourceFile("game.py", PLAIN)]
    ring = [
        ComparedProgram(str(n), joined(f"# Student {n}\nimport words, game", helpers)) for n in range(copies)
    ]

    [group] = look_alikes(honest(10) + ring, STARTER)

    assert set(group.files) == {each.file for each in ring}
    assert PLAIN.split("\n").index("    while dealer_count < 17:") + 1 in group.shared_by("0")["game.py"]


def test_a_long_helper_that_the_whole_class_was_given_is_left_out():
    programs = [each._replace(source=each.source[-200:]) for each in honest(12)]

    assert look_alikes([with_helper(each, PLAIN) for each in programs], STARTER) == ()


def test_a_module_that_two_students_import_from_one_folder_is_nobodys_copy():
    *others, one, other = honest(12)

    def groups(*folders):
        pair = [with_helper(p, PLAIN, folder=f) for p, f in zip((one, other), folders, strict=True)]
        return look_alikes([*others, *(p._replace(source=p.source[-2500:]) for p in pair)], STARTER)

    assert groups("class", "class") == ()
    assert len(groups("class/one", "class/other")) == 1
