"""Downloads and gradebooks as each course platform lays them out. Every student here is invented.

`DOWNLOADS[platform](folder)` writes a zip of the same class. Where the platform can show it, Oto is late,
Zoë has handed in twice (only her second attempt is right), and Ivo has misnamed his file. Nell is in the
gradebooks and has handed in nothing.
"""

import csv
import io
import zipfile
from dataclasses import dataclass
from pathlib import Path

import yaml

CORPUS = Path(__file__).parent / "programs" / "corpus" / "programs"
GAME = (CORPUS / "blackjack.py").read_text(encoding="utf-8").partition("\n")[2]  # correct, and unsigned


@dataclass(frozen=True)
class Student:
    first: str
    last: str
    number: int
    file: str = ""
    late: bool = False
    attempts: int = 1

    @property
    def name(self):
        return f"{self.first} {self.last}"

    @property
    def login(self):
        return f"{self.first[0].lower()}{self.number}"

    @property
    def program(self):
        return f"# {self.name}\n{GAME}"

    @property
    def versions(self):
        """Each attempt's number and text, oldest first."""
        draft = self.program.replace("< 17", "< 12")
        return list(enumerate([draft] * (self.attempts - 1) + [self.program], 1))


MARA = Student("Mara", "Quill", 4101, "blackjack_mara_quill.py")
OTO = Student("Oto", "Fenwick", 4102, "blackjack_oto_fenwick.py", late=True)
ZOE = Student("Zoë", "Núñez", 4103, "blackjack_zoë_núñez.py", attempts=2)
IVO = Student("Ivo", "Brandt", 4104, "Blackjack.PY")
NELL = Student("Nell", "Ashgrove", 4105)
HANDED_IN = (MARA, OTO, ZOE, IVO)
ENROLLED = (*HANDED_IN, NELL)


def zip_bytes(files):
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return out.getvalue()


def write_zip(path, files):
    path.write_bytes(zip_bytes(files))
    return path


def write_files(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return folder


def canvas(folder, students=HANDED_IN):
    files = {}
    for student in students:
        who = f"{student.last}{student.first}".lower() + ("_LATE" if student.late else "")
        for attempt, text in student.versions:
            name = student.file.replace(".", f"-{attempt - 1}.") if attempt > 1 else student.file
            files[f"{who}_{student.number}_9{attempt}{student.number}_{name}"] = text
    return write_zip(folder / "submissions.zip", files)


def moodle(folder, students=HANDED_IN, separator="/"):
    files = {}
    for student in students:
        for attempt, text in student.versions:
            name = student.file.replace(".", f" ({attempt - 1}).") if attempt > 1 else student.file
            files[f"{student.name}_{student.number}_assignsubmission_file{separator}{name}"] = text
    return write_zip(folder / "CS1-Blackjack-812.zip", files)


def blackboard(folder, students=HANDED_IN):
    files = {}
    for student in students:
        for attempt, text in student.versions:
            start = f"Blackjack_{student.login}_attempt_2026-03-{8 + attempt:02}-14-05-33"
            files[f"{start}_{student.file}"] = text
            files[f"{start}.txt"] = (
                f"Name: {student.name} ({student.login})\r\nAssignment: Blackjack\r\n"
                f"Date Submitted: March {8 + attempt}, 2026\r\n\r\nFiles:\r\n\t{student.file}\r\n"
            )
    return write_zip(folder / "gradebook_CS1_Blackjack_2026-03-12-08-00-00.zip", files)


def brightspace(folder, students=HANDED_IN, separator="/"):
    files = {"index.html": "<html></html>"}
    for student in students:
        for attempt, text in student.versions:
            when = "Sept 30, 2026 1159 PM" if attempt == 1 else f"Oct {attempt}, 2026 205 PM"
            files[f"{student.number}-8804 - {student.name} - {when}{separator}{student.file}"] = text
    return write_zip(folder / "Blackjack Download Oct 9, 2026 800 AM.zip", files)


def schoology(folder, students=HANDED_IN):
    files = {}
    for student in students:
        for attempt, text in student.versions:
            revision = f"Revision {attempt} - {'Late' if student.late else 'On time'}"
            files[f"{student.last}, {student.first} - s{student.number}/{revision}/{student.file}"] = text
    return write_zip(folder / "Blackjack.zip", files)


def gradescope(folder, students=HANDED_IN):
    files, metadata = {}, {}
    for student in students:
        home = f"submission_2200{student.number}"
        files[f"assignment_77_export/{home}/{student.file}"] = student.program
        person = {
            ":name": student.name,
            ":sid": str(student.number),
            ":email": f"{student.login}@example.edu",
        }
        history = [{":submitters": [person], ":score": 0.0} for _ in student.versions[1:]]
        metadata[home] = {":submitters": [person], ":score": 0.0, ":history": history}
    files["assignment_77_export/submission_metadata.yml"] = yaml.safe_dump(metadata, sort_keys=False)
    return write_zip(folder / "submissions.zip", files)


DOWNLOADS = {
    build.__name__: build for build in (canvas, moodle, blackboard, brightspace, schoology, gradescope)
}


def write_csv(path, rows, delimiter=",", encoding="utf-8"):
    with path.open("w", encoding=encoding, newline="") as out:
        csv.writer(out, delimiter=delimiter).writerows(rows)
    return path


def read_csv(data, delimiter=",", encoding="utf-8-sig"):
    return list(csv.reader(io.StringIO(data.decode(encoding), newline=""), delimiter=delimiter))


def canvas_rows(students=ENROLLED, points="20.00"):
    """A gradebook whose Blackjack marks go in column 6."""
    identity = ["Student", "ID", "SIS User ID", "SIS Login ID", "Section"]
    return [
        [*identity, "Hangman (5490)", "Blackjack (5501)", "Current Score"],
        ["", "", "", "", "", "", "Manual Posting", ""],
        ["    Points Possible", "", "", "", "", "10.00", points, "(read only)"],
        *(
            [
                f"{s.last}, {s.first}",
                str(s.number),
                f"00{s.number}7",
                s.login,
                "Period 3",
                "9.50",
                "",
                "95.00",
            ]
            for s in students
        ),
        ["Student, Test", "4999", "", "", "Period 3", "", "", ""],
    ]


def moodle_rows(students=ENROLLED, points="100.00"):
    """A grading worksheet whose marks go in column 4, and whose feedback goes last."""
    header = ["Identifier", "Full name", "Email address", "Status", "Grade", "Maximum Grade"]
    header += ["Grade can be changed", "Last modified (submission)", "Last modified (grade)"]
    rows = [[*header, "Feedback comments"]]
    for s in students:
        status, when = ("Submitted", "Monday, 9 March 2026, 2:05 PM") if s.file else ("No submission", "-")
        who = [f"Participant {s.number}", s.name, f"{s.login}@example.edu"]
        rows.append([*who, status, "", points, "Yes", when, "-", ""])
    return rows


def canvas_gradebook(folder, **options):
    return write_csv(folder / "Grades-CS1.csv", canvas_rows(**options))


def moodle_worksheet(folder, **options):
    return write_csv(folder / "Grades-CS1-Blackjack.csv", moodle_rows(**options), encoding="utf-8-sig")
