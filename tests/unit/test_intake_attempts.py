"""Which files are one student's attempts, where no platform says so. The students are invented."""

import os
import zipfile
from dataclasses import replace
from pathlib import Path

import pytest
from classic import NAMING
from downloads import GAME, write_files, write_zip

from grader._intake import collect

CLASS = ("ann_ash", "bo_beech", "cy_cedar", "di_dogwood")


@pytest.fixture
def take_in(tmp_path, monkeypatch):
    """Each file differs, and is newer than the one before. Returns each submission's attempts."""
    monkeypatch.chdir(tmp_path)

    def run(*paths):
        write_files(Path(), {path: f"{GAME}\nupload = {number}\n" for number, path in enumerate(paths)})
        for number, path in enumerate(paths):
            os.utime(path, (1_700_000_000 + 3600 * number,) * 2)
        found, _ = collect(sorted({Path(path.partition("/")[0]) for path in paths}), NAMING)
        assert all(each.attempts == len(each.earlier) + 1 for each in found)
        return sorted([attempt.file for attempt in (*each.earlier, each)] for each in found)

    return run


def files(folder, students):
    return [f"{folder}/blackjack_{student}.py" for student in students]


@pytest.mark.parametrize("endings", [("", " (1)", " (2)", " (10)"), ("", "_v2", "_v2 (1)", "_v10")])
def test_numbered_copies_are_attempts_in_the_order_of_their_numbers(take_in, endings):
    attempts = files("class", [f"ann_ash{ending}" for ending in endings])

    assert take_in(*reversed(attempts)) == [attempts]


def test_copies_with_only_a_first_name_may_be_two_students(take_in):
    assert len(take_in(*files("class", ["ann", "ann (1)"]))) == 2


def test_a_later_download_of_the_same_class_holds_later_attempts(take_in):
    first, again = files("week1", CLASS), files("resubmitted", CLASS[:1])

    assert take_in(*first, *again) == [[first[0], again[0]], *([file] for file in first[1:])]


def test_namesakes_in_two_classes_stay_two_students(take_in):
    both = [*files("9A", CLASS), *files("9B", ["ann_ash", "ed_elm", "flo_fir"])]

    assert take_in(*both) == [[file] for file in both]


def test_namesakes_in_two_folders_of_one_download_stay_two_students(take_in):
    both = [*files("class/9A", CLASS), *files("class/9B", CLASS[:1])]

    assert take_in(*both) == [[file] for file in both]


def drive_zip(path, files):
    """`files` has each name's student, what sets its program apart, and its day in October."""
    path.parent.mkdir(exist_ok=True)
    with zipfile.ZipFile(path, "w") as archive:
        for name, (student, change, day) in files.items():
            entry = zipfile.ZipInfo(f"Blackjack/blackjack_{name}.py", (2026, 10, day, 14, 0, 0))
            archive.writestr(entry, f"# {student}\n{GAME}\nupload = {change}\n")
    return path


def attempts_in(*paths):
    found, _ = collect(paths, NAMING)
    return {each.student: [one.source.split()[-1] for one in (*each.earlier, each)] for each in found}


@pytest.mark.parametrize("give_the_folder", [False, True])
def test_two_downloads_from_drive_give_one_row_for_each_student(tmp_path, give_the_folder):
    first = {name: (name.replace("_", " ").title(), 1, 14) for name in CLASS}
    second = first | {
        "ann_ash": ("Ann Ash", 2, 21),
        "ann_ash(1)": first["ann_ash"],
        "bo_beech_second_go": ("Bo Beech", 2, 20),
        "cy": ("Cy Cedar", 2, 20),
        "ed_elm": ("Ed Elm", 1, 19),
    }
    zips = [
        drive_zip(tmp_path / "in" / f"Blackjack-202610{day}T150000Z-001.zip", files)
        for day, files in ((15, first), (22, second))
    ]

    found = attempts_in(*([tmp_path / "in"] if give_the_folder else zips))

    twice = dict.fromkeys(["Ann Ash", "Bo Beech", "Cy Cedar"], ["1", "2"])  # noqa: RUF024
    assert found == twice | {"Di Dogwood": ["1"], "Ed Elm": ["1"]}


def test_an_old_file_in_a_new_download_is_no_new_attempt_where_dates_are_the_downloads(tmp_path):
    first = {name: (name.replace("_", " ").title(), 1, 15) for name in CLASS}
    second = {"ann_ash": ("Ann Ash", 2, 22), "ann_ash(1)": ("Ann Ash", 1, 22)}

    found = attempts_in(drive_zip(tmp_path / "a.zip", first), drive_zip(tmp_path / "b.zip", second))

    assert found["Ann Ash"] == ["1", "2"]


@pytest.mark.parametrize(
    ("earlier", "later"), [("", "_fixed"), ("", "_final"), ("_old", ""), ("_draft", "_final")]
)
def test_names_order_attempts_that_were_saved_together(tmp_path, earlier, later):
    files = {f"ann_ash{earlier}": ("Ann Ash", 1, 14), f"ann_ash{later}": ("Ann Ash", 2, 14)}

    found = attempts_in(drive_zip(tmp_path / "a.zip", files | {"bo_beech": ("Bo Beech", 1, 14)}))

    assert found["Ann Ash"] == ["1", "2"]


@pytest.mark.parametrize(
    "names", [("sam_lee_period2", "sam_lee_period3"), ("sam_lee_4101", "sam_lee"), ("sam_lee", "bo")]
)
def test_a_number_or_a_copied_first_line_does_not_make_two_students_one(tmp_path, names):
    files = {name: ("Sam Lee", day, day) for day, name in enumerate(names, 1)}

    found, _ = collect([drive_zip(tmp_path / "a.zip", files | {"cy_cedar": ("Cy Cedar", 1, 1)})], NAMING)

    assert len(found) == 3


def test_the_folder_in_a_zip_from_drive_is_no_students_own(tmp_path):
    path = write_zip(
        tmp_path / "Big Game-20261015T150000Z-001.zip", {"Big Game/main.py": f"# Ann Ash\n{GAME}"}
    )

    [found], _ = collect([path], replace(NAMING, file_name="main.py"))

    assert found.student == "Ann Ash"


def test_a_later_write_up_does_not_take_a_programs_place(tmp_path):
    first = drive_zip(tmp_path / "a.zip", {name: (name.replace("_", " ").title(), 1, 14) for name in CLASS})
    with zipfile.ZipFile(tmp_path / "b.zip", "w") as later:
        later.writestr(zipfile.ZipInfo("blackjack_ann_ash.pdf", (2026, 10, 20, 9, 0, 0)), "%PDF-1.7")

    found, _ = collect([first, tmp_path / "b.zip"], NAMING)

    assert [each.name for each in found if each.student == "Ann Ash"] == ["blackjack_ann_ash.py"]
