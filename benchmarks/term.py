"""Times taking one new hand-in into a graded term of 10 assignments and 150 students. Linux only.

python benchmarks/term.py [--runs 3] [--check50 PYTHON] [--keep FOLDER]

Playing 1,500 programs would take most of an hour. So for each assignment a few are really graded, and every
student is given the stored result of one of those. The rest is as in a real term: each student has a file of
their own, and every page is written. The new hand-in, a right Blackjack program, is really played.
"""

import argparse
import compileall
import json
import os
import resource
import subprocess
import sys
import tempfile
import venv
import zipfile
from dataclasses import replace
from itertools import product
from pathlib import Path
from statistics import median

import yaml
from speed import CHECK50, CORPUS, GRADER, PROGRAM, reported, run

import grader
from grader._batch import batch
from grader._batch.job import grade
from grader._cli import cli

ASSIGNMENTS = 10
FIRST = "Ada Ben Cleo Dev Eli Fay Gus Hana Ivo Jun Kai Lena Milo Nia Omar".split()
LAST = "Ash Beech Cedar Dogwood Elm Fir Gorse Hazel Ilex Juniper".split()
STUDENTS = [f"{first} {last}" for first, last in product(FIRST, LAST)]


def samples() -> list[str]:
    """Six right programs of the corpus and four faulty ones, each without its first line."""
    labels = yaml.safe_load((CORPUS / "labels.yaml").read_text(encoding="utf-8"))
    right = [name for name, label in labels.items() if not label["faults"]][:6]
    faulty = [name for name, label in labels.items() if label["faults"]][:4]
    texts = [(CORPUS / "programs" / name).read_text(encoding="utf-8") for name in right + faulty]
    return [text.partition("\n")[2] for text in texts]


def download(path: Path, programs: dict[str, str]) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    with zipfile.ZipFile(path, "w") as archive:
        for student, program in programs.items():
            name = f"Blackjack/blackjack_{student.lower().replace(' ', '_')}.py"
            archive.writestr(zipfile.ZipInfo(name, (2025, 9, 1, 9, 0, 0)), f"# {student}\n{program}")


def write_course(folder: Path) -> None:
    weeks, programs = [f"week-{number}" for number in range(1, ASSIGNMENTS + 1)], samples()
    listed = {week: {"use": "classic", "due": "2025-09-02"} for week in weeks}
    course = {"format": 1, "roster": "class.csv", "late": {"per_day": 2}, "assignments": listed}
    (folder / "course.yaml").write_text(yaml.safe_dump(course, sort_keys=False))
    rows = [["Last Name", "First Name", "Email Address", *weeks], ["Points", "", "", *["100"] * len(weeks)]]
    for number, student in enumerate(STUDENTS):
        rows.append([*reversed(student.split()), f"s{number}@school.example", *[""] * len(weeks)])
    (folder / "class.csv").write_text("".join(",".join(row) + "\n" for row in rows))
    for shift, week in enumerate(weeks):
        theirs = {each: programs[(number + shift) % len(programs)] for number, each in enumerate(STUDENTS)}
        download(folder / "hand-ins" / week / "first.zip", theirs)


def grade_cheaply() -> None:
    """`grader grade` in the current folder, playing each different program only once."""
    played = {}

    def share_results(store, submissions, job, jobs, on_done):
        for each in submissions:
            code = each.source.partition("\n")[2]
            if code not in played:
                played[code] = grade(each, job)
            theirs = replace(played[code], student=each.student, name=each.name, source=each.source)
            store.save(each, theirs, final=True)

    batch.grade_into = share_results
    cli.main(["grade"], standalone_mode=False)


def take_one(number: int) -> tuple[float, float]:
    """A student hands in again, in a download of its own."""
    student, hand_ins = STUDENTS[number], Path("hand-ins", f"week-{ASSIGNMENTS}")
    program = PROGRAM.read_text(encoding="utf-8").partition("\n")[2] + f"# {len(os.listdir(hand_ins))}\n"
    download(hand_ins / f"later-{len(os.listdir(hand_ins)):03}.zip", {student: program})
    cost = run(GRADER, "grade")
    results = json.loads(Path("reports", hand_ins.name, "results.json").read_bytes())["submissions"]
    assert len(results) == len(STUDENTS)
    assert [each["score"] for each in results if each["source"].endswith(program)] == [100]
    return cost


def processor_time() -> float:
    """Of the commands so far. On a busy machine it says more than the clock."""
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def megabytes(folder: Path) -> float:
    return sum(path.stat().st_size for path in folder.rglob("*") if path.is_file()) / 1e6


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=3)
    parser.add_argument("--check50", type=Path, help="a Python that has check50; by default one is made")
    parser.add_argument("--keep", type=Path, help="make the term here, and use it again if it is there")
    parser.add_argument("--prepare", action="store_true", help=argparse.SUPPRESS)
    args = parser.parse_args()
    if args.prepare:
        return grade_cheaply()
    compileall.compile_dir(Path(grader.__file__).parent, quiet=1)
    with tempfile.TemporaryDirectory() as scratch:
        if not args.check50:
            venv.create(Path(scratch, "check50"), with_pip=True)
            args.check50 = Path(scratch, "check50", "bin", "python")
            subprocess.run([args.check50, "-m", "pip", "install", "--quiet", "check50"], check=True)
        game = reported(args.check50, CHECK50, f"{sys.executable} {PROGRAM}")
        folder, script = args.keep or Path(scratch, "term"), Path(__file__).resolve()
        folder.mkdir(exist_ok=True)
        os.chdir(folder)
        if not Path("course.yaml").exists():
            write_course(Path())
        run(sys.executable, script, "--prepare")
        print(
            f"The reports hold {megabytes(Path('reports')):.0f} MB; a check50 game takes {game * 1000:.0f} ms"
        )
        for name, timer in (("nothing new", lambda _: run(GRADER, "grade")), ("one new hand-in", take_one)):
            before = processor_time()
            costs = [timer(number) for number in range(args.runs)]
            busy = (processor_time() - before) / args.runs
            seconds, peak = median(cost[0] for cost in costs), max(cost[1] for cost in costs)
            print(
                f"{name:16} {seconds:5.2f} s, {seconds / game:4.1f} check50 games; "
                f"processor {busy:5.2f} s, {busy / game:4.1f} games; peak {peak:.0f} MB"
            )


if __name__ == "__main__":
    main()
