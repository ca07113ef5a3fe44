"""A very small assignment, for tests of what happens to a mark after grading. Its students are invented."""

import json
import zipfile

from conftest import run_grader
from downloads import read_csv, write_csv, write_files

RIGHT = 'age = int(input("Age: "))\nprint("Pay", 2 if age < 12 else 4, "coins")\n'
SETTINGS = "kind: dialogue\ntitle: Fare\nfile_name: fare.py\n"
SCENARIOS = "name: Adult\nsteps:\n  - type: 30\n    line: Pay 4 coins\n    then: ends\n"
LATE = "late: {due: 2026-03-09 15:30, per_day: 10}\n"


def download(path, files, saved=(2026, 3, 12, 9, 0, 0)):
    """A zip of these names, each holding a right program unless a text is given."""
    with zipfile.ZipFile(path, "w") as archive:
        for name in files:
            archive.writestr(zipfile.ZipInfo(name, saved), files[name] if isinstance(files, dict) else RIGHT)


def worksheet(folder, *rows, extra=()):
    """Moodle's. A row is a number, a name, a status, the `extra` columns and a hand-in time."""
    header = ["Identifier", "Full name", "Status", *extra, "Grade", "Maximum Grade", "Grade can be changed"]
    table = [[*header, "Last modified (submission)", "Last modified (grade)", "Feedback comments"]]
    for number, *cells, time in rows:
        table.append([f"Participant {number}", *cells, "", "100.00", "Yes", time, "-", ""])
    write_csv(folder / "book.csv", table)


def run_fares(folder, *args, review="", **options):
    write_files(folder, {"fare/assignment.yaml": SETTINGS, "fare/scenarios.yaml": SCENARIOS})
    if review:
        (folder / "review.yaml").write_text(f"assignment: fare\n{review}", encoding="utf-8")
        args = (*args, "--review", "review.yaml")
    return run_grader("grade", *args, "--assignment", "fare", "--no-lines", cwd=folder, **options)


def grade_fares(folder, *args, **options):
    """Each student's mark by their name, and what the command said."""
    run = run_fares(folder, *args, **options)
    assert run.returncode == 0, run.stdout + run.stderr
    results = json.loads((folder / "reports" / "results.json").read_bytes())["submissions"]
    return {result["student"]: result["score"] for result in results}, run.stdout


def entered(folder, title):
    """That column of the filled gradebook."""
    header, *rows = read_csv((folder / "reports" / "gradebook.csv").read_bytes())
    return [row[header.index(title)] for row in rows]


def handed_back(folder, platform):
    with zipfile.ZipFile(folder / "reports" / "hand-back" / f"{platform}.zip") as archive:
        return sorted(archive.namelist())
