"""A course of three very small assignments, and a class of invented students."""

import csv
import io
import zipfile

from conftest import run_grader
from downloads import write_csv, write_files

TIMES = {"double": 2, "triple": 3, "tenfold": 10}
CLASS = ["Ada Reyes", "Ben Okafor", "Cleo Marsh", "Dev Patel", "Eli Novak", "Fay Lund", "Gus Ito"]
HIDDEN = "A thousand and one"
COURSE = """format: 1
title: Python 1
roster: class.csv
late: {per_day: 2, most: 10}
assignments:
  one: {use: assignments/double, hand_ins: hand-ins/one, due: 2020-09-15}
  two: {use: assignments/triple, hand_ins: hand-ins/two, due: 2020-10-15, weight: 3}
  three: {use: assignments/tenfold, hand_ins: hand-ins/three, due: 2999-11-15}
"""


def program(name, topic, flaw=""):
    """A right one, unless its `flaw` is "crash" or "sum". Any other flaw is only a comment."""
    number = 'input("Number: ") + 0' if flaw == "crash" else 'int(input("Number: "))'
    sign = "+" if flaw == "sum" else "*"
    return f'# {name}\nnumber = {number}\nprint("Answer", number {sign} {TIMES[topic]})  # {flaw}\n'


def file_of(name, topic, ending=""):
    return f"{topic}_{name.lower().replace(' ', '_')}{ending}.py"


def work(topic, students, **flaws):
    """`flaws` are by first name."""
    return {file_of(each, topic): program(each, topic, flaws.get(each.split()[0], "")) for each in students}


def drive_zip(folder, files, day, dates=None):
    """As Google Drive gives it. `day` is (month, day) in 2020, and `dates` has the files with another."""
    folder.mkdir(parents=True, exist_ok=True)
    path = folder / "Work-2020{:02}{:02}T150000Z-001.zip".format(*day)
    with zipfile.ZipFile(path, "w") as archive:
        for name, text in files.items():
            saved = (2020, *(dates or {}).get(name, day), 9, 0, 0)
            archive.writestr(zipfile.ZipInfo(f"Work/{name}", saved), text)
    return path


def classroom_export(folder, students):
    rows = [["Last Name", "First Name", "Email Address", "Double", "Triple", "Tenfold"]]
    rows += [["Date", "", "", "", "", ""], ["Points", "", "", "100.0", "50.0", "100.0"]]
    for number, name in enumerate(students):
        first, last = name.split()
        rows.append([last, first, f"{first.lower()}{number}@school.example", "", "", ""])
    write_csv(folder / "class.csv", rows)


def start_course(folder, course=COURSE, students=CLASS):
    files = {"course.yaml": course, "hand-ins/.gitkeep": ""}
    for topic, times in TIMES.items():
        files[f"assignments/{topic}/assignment.yaml"] = (
            f"kind: dialogue\ntitle: {topic.title()}\nfile_name: {topic}_<name>.py\n"
        )
        files[f"assignments/{topic}/scenarios.yaml"] = (
            f"name: Seven\nsteps: [{{type: 7, line: Answer {7 * times}}}]\n---\n"
            f"name: {HIDDEN}\nhidden: true\nsteps: [{{type: 1001, line: Answer {1001 * times}}}]\n"
        )
    write_files(folder, files)
    classroom_export(folder, students)
    return folder


def grade_course(folder, *args, status=0):
    run = run_grader("grade", *args, "--no-lines", "--jobs", "1", cwd=folder)
    assert run.returncode == status, run.stdout + run.stderr
    return run.stdout + run.stderr


def term_rows(folder):
    """The rows of term.csv, by name."""
    text = (folder / "reports" / "term.csv").read_text(encoding="utf-8-sig")
    return {row["student"]: row for row in csv.DictReader(io.StringIO(text))}


def change(path, old, new):
    text = path.read_text(encoding="utf-8")
    assert old in text
    path.write_text(text.replace(old, new), encoding="utf-8")
