"""Reading course.yaml."""

from pathlib import Path

import pytest
from school import COURSE, start_course

from grader._errors import UsageError
from grader._review.file import parse
from grader._term.course_file import read_course


@pytest.fixture
def read(tmp_path, monkeypatch):
    monkeypatch.chdir(start_course(tmp_path))

    def run(text, encoding="utf-8"):
        Path("course.yaml").write_bytes(text.encode(encoding))
        return read_course(Path("course.yaml"))

    return run


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        ("format: 1", "format: 2", "line 1: this grader reads `format: 1`"),
        ("roster:", "rooster:", "line 3: there is no key `rooster`. Did you mean `roster`?"),
        ("class.csv", "klass.csv", "line 3: there is no file klass.csv"),
        ("per_day: 2", "per_day: two", "line 4: `per_day` must be a number"),
        ("most: 10", "due: 2020-09-01", "line 4: give each assignment its own `due`"),
        ("2020-09-15", "09/10/2020", "line 6: `09/10/2020` is not clear as a date"),
        ("assignments/triple", "clasic", "line 7: there is no assignment or folder `clasic`. Did you mean"),
        ("weight: 3", "weight: -3", "line 7: `weight` must be a number >= 0"),
        ("weight: 3", "open: soon", "line 7: `soon` is not clear as a date"),
        ("  two:", "  one:", "line 7: `one` is already given on line 6"),
        ("  two:", "  One:", "line 7: `One` and `one` are too alike"),
        ("  two:", "  ../up:", "line 7: `../up` will name a folder"),
        ("  two:", "  students:", "line 7: the reports need the name `students`"),
        ("  two:", "  later:\n  two:", "line 7: `later` needs `use`"),
        ("hand-ins/two", ".", "line 7: this holds course.yaml"),
        ("hand-ins/two", "reports/in", "line 7: deleting the reports would lose these"),
        ("hand-ins/two", "hand-ins/one/more", "line 7: this lies among the hand-ins for one"),
        ("hand-ins/two", "assignments", "line 6: assignments/double lies among the hand-ins for two"),
        ("hand-ins/two", "assignments/double/in", "line 7: a student's file here could be read as part of"),
    ],
)
def test_a_mistake_gives_its_line(read, old, new, said):
    with pytest.raises(UsageError) as error:
        read(COURSE.replace(old, new))

    assert f"course.yaml, {said}" in str(error.value).replace("\\", "/")


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_it_reads_the_same_however_it_was_saved(read, encoding):
    text = COURSE.replace("Python 1", "Café")
    clean = read(text)

    saved = read(text.replace("\n", " \r\n").replace("hand-ins/", "hand-ins\\").rstrip(), encoding)

    assert (saved.title, saved.items) == ("Café", clean.items)


def test_an_assignment_adds_to_the_courses_settings_and_its_review_has_the_last_word(read):
    course = read(COURSE.replace("weight: 3", "late: {most: 4, flat: 1}") + "hand_marked: {Style: 10}\n")

    file = parse(Path("two.yaml"), "late: {flat: 3}\nhand_marked: {Talk: 5}", course.items["two"].shared)

    late = file.review.late
    assert (late.due, late.per_day, late.most, late.flat) == ("2020-10-15", 2, 4, 3)
    assert file.review.hand_marked == {"Style": 10, "Talk": 5}
    assert ("late", "most") in file.from_course and ("late", "flat") not in file.from_course
    assert file.overruled == ("flat",)


def test_the_teachers_own_folder_comes_before_a_shipped_assignment_of_its_name(read):
    Path("assignments/double").rename("casino")

    items = read(
        COURSE.replace("assignments/double", "casino").replace("assignments/triple", "classic")
    ).items

    assert (items["one"].folder, items["two"].folder) == (Path("casino"), None)
