"""Whose program it is, told by comparing the file's name, its first line and the platform's word."""

import pytest
from classic import NAMING
from downloads import GAME, write_files, write_zip

from grader._intake import collect


def students(tmp_path, files):
    write_files(tmp_path / "subs", {name: f"{line}\n{GAME}" for name, line in files.items()})
    return [submission.student for submission in collect([tmp_path / "subs"], NAMING)[0]]


@pytest.mark.parametrize(
    ("file", "first_line", "student"),
    [
        ("blackjack_anna_new.py", "# Anna New", "Anna New"),
        ("blackjack_mary_ann_new.py", "# Mary Ann New", "Mary Ann New"),
        ("blackjack_tony_casino.py", "# Tony Casino", "Tony Casino"),
        ("blackjack_ada_final_v2.py", "# Ada Lovelace", "Ada Lovelace"),
        ("blackjack_ada_new.py", "# Ada Lovelace", "Ada Lovelace"),
        ("blackjack_ada_redo.py", "# Ada Lovelace Period 3", "Ada Lovelace"),
        ("blackjack_ada_lovelace_entrega.py", "# Ada Lovelace", "Ada Lovelace"),
        ("blackjack_ada_lovelace_final.py", "# Ada Lovelace final version", "Ada Lovelace"),
        ("blackjack_ada_lovelace_redo.py", "# Written by Ada Lovelace on 3 March", "Ada Lovelace"),
        ("blackjack_lovelace_ada.py", "# Week 4 - Ada Lovelace", "Ada Lovelace"),
        ("blackjack_adalovelace.py", "# Ada Lovelace", "Ada Lovelace"),
        ("blackjack_lovelace.py", "# Ada Lovelace", "Ada Lovelace"),
        ("blackjack_zoe_nunez.py", "# Zoë Núñez", "Zoë Núñez"),
        ("blackjack_ada_de_vries.py", "# Ada de Vries", "Ada de Vries"),
        ("Ria Sol - blackjack_ria_sol.py", "# Ria Sol", "Ria Sol"),
        ("blackjack_ria_sol - second try.py", "# Ria Sol", "Ria Sol"),
        ("Kopie von blackjack_ria.py", "# Ria Sol", "Ria Sol"),
        # The first line gives less than the file's name, or another student.
        ("blackjack_ada_lovelace.py", "# Ada", "Ada Lovelace"),
        ("blackjack_ada_lovelace.py", "# Ada L.", "Ada Lovelace"),
        ("blackjack_ada_lovelace.py", "# Ada wrote it", "Ada Lovelace"),
        ("blackjack_bo_lee.py", "# Ann Lee", "Bo Lee"),
        ("blackjack_ann_lee - Bo Lee.py", "# Ann Lee", "Bo Lee"),
        # Nothing to compare with.
        ("blackjack_anna_new.py", "", "Anna New"),
        ("blackjack.py", "# Anna New", "Anna New"),
        ("blackjack_ada_lovelace_new.py", "", "Ada Lovelace"),
        ("Ria Sol - blackjack_ria_sol.py", "", "Ria Sol"),
        ("Ria Sol - blackjack_ria.py", "", "Ria Sol"),
        ("Copy of blackjack_dmitri_falkner.py", "", "Dmitri Falkner"),
        ("Copia de blackjack_dmitri_falkner.py", "", "Dmitri Falkner"),
        ("ada/Copy of blackjack.py", "# Your name here", "Ada"),
        ("ada/blackjack_final_project.py", "# Final Project", "Ada"),
        ("ada/main.py", "# Deal the cards", "Ada"),
        # An id keeps its digits.
        ("ST10119360/main.py", "", "ST10119360"),
        ("s4101/blackjack.py", "", "s4101"),
        ("blackjack_ST10119360.py", "", "ST10119360"),
        ("blackjack_ST10119360.py", "# Ada Lovelace", "Ada Lovelace"),
        ("ada2026/blackjack.py", "", "Ada"),
    ],
)
def test_the_students_name(tmp_path, file, first_line, student):
    assert students(tmp_path, {file: first_line}) == [student]


def test_canvas_confirms_a_name_in_the_files_name(tmp_path):
    assert students(tmp_path, {"draftjo_4101_90017_blackjack_jo_draft_redo.py": ""}) == ["Jo Draft"]


def test_a_student_whose_name_is_also_a_word_keeps_their_canvas_id(tmp_path):
    [found], _ = collect([write_zip(tmp_path / "a.zip", {"block_4101_90017_blackjack.py": GAME})], NAMING)

    assert found.student_id == "4101"


def test_one_students_old_and_new_versions_are_not_two_students(tmp_path):
    files = {f"leeannabel_4101_9001{n}_blackjack_bel_{v}.py": "" for n, v in enumerate(["old", "new"])}

    assert len(students(tmp_path, files)) == 1


@pytest.mark.parametrize("start", ["groupe_3", "cs_101"])
def test_a_teachers_numbering_is_not_one_canvas_student_in_any_language(tmp_path, start):
    assert len(students(tmp_path, {f"{start}_{n}_blackjack.py": "" for n in (301, 302)})) == 2


def test_a_class_label_is_not_a_students_name(tmp_path):
    assert students(tmp_path, {"groupe_3_301_blackjack_ann_lee.py": "# Ann Lee"}) == ["Ann Lee"]


def test_a_small_canvas_id_counts_where_a_classmate_confirms_the_download(tmp_path):
    files = {"leeann_7_301_blackjack.py": "# Ann Lee", "parkbo_8_302_blackjack.py": ""}

    assert students(tmp_path, files) == ["Ann Lee", "parkbo"]
