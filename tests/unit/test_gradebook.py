from dataclasses import replace

import downloads
import pytest
from classic import NAMING
from downloads import DOWNLOADS, ENROLLED, MARA, NELL, canvas_rows, moodle_rows, read_csv, write_csv

from grader._errors import UsageError
from grader._intake import collect
from grader._model.results import Finding, Result
from grader._output.gradebook import load

SCORES = {"Mara Quill": 100, "Oto Fenwick": 87.5, "Zoë Núñez": 0, "Ivo Brandt": 98}


def results_of(download):
    return [
        Result(s.file, s.student, SCORES[s.student], 100, student_id=s.student_id, platform=s.platform)
        for s in collect([download], NAMING)[0]
    ]


def result(student=MARA.name, score=50, **fields):
    return Result("blackjack.py", student, score, 100, **fields)


@pytest.fixture
def book(tmp_path):
    return lambda rows, **options: load(write_csv(tmp_path / "book.csv", rows), NAMING, **options)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("delimiter", ",;\t")
def test_canvas_is_filled_to_its_own_scale_and_nothing_else_changes(tmp_path, delimiter, encoding):
    rows = [["Grades, spring"], [], *canvas_rows(), [""] * 8]
    path = write_csv(tmp_path / "book.csv", rows, delimiter, encoding)

    filled = load(path, NAMING).fill(results_of(downloads.canvas(tmp_path)))

    for row, mark in zip(rows[5:9], ["20", "17.5", "0", "19.6"], strict=True):
        row[6] = mark
    assert filled.data == write_csv(tmp_path / "wanted.csv", rows, delimiter, encoding).read_bytes()
    assert (filled.missing, filled.unsure) == ((NELL.name,), ())


@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be"])
def test_utf_16_is_written_back_in_its_own_byte_order(tmp_path, encoding):
    data = ("\ufeff" + write_csv(tmp_path / "book.csv", canvas_rows()).read_text("utf-8")).encode(encoding)
    (tmp_path / "book.csv").write_bytes(data)

    assert load(tmp_path / "book.csv", NAMING).fill([]).data == data


def test_an_extension_is_found_wherever_the_status_column_is(book):
    rows = moodle_rows()
    rows[1][3] = "Submitted - Extension granted until: Friday, 13 March 2026, 3:30 PM"

    moved = book([[*row[:3], *row[4:], row[3]] for row in rows])

    assert moved.layout.people[0].extension == "2026-03-13 15:30"


def test_names_in_several_scripts_are_read_as_utf_8(book):
    rows = moodle_rows()
    rows[1][1] = "玻编贾建玻编贾建玻编"

    assert book(rows).fill([]).missing[:3] == (rows[1][1], "Oto Fenwick", "Zoë Núñez")


def test_moodle_gets_marks_and_feedback(tmp_path):
    filled = load(downloads.moodle_worksheet(tmp_path), NAMING).fill(results_of(downloads.moodle(tmp_path)))

    rows = read_csv(filled.data)
    assert [row[4] for row in rows[1:]] == ["100", "87.5", "0", "98", ""]
    assert [row[:4] + row[5:-1] for row in rows] == [row[:4] + row[5:-1] for row in moodle_rows()]
    assert rows[1][-1] == "Autograder: Everything passed. [end]"
    assert (filled.missing, filled.unsure) == ((NELL.name,), ())


@pytest.mark.parametrize("blind", [False, True])
def test_moodle_in_another_language(book, blind):
    rows = [
        [cell.replace("Participant ", "Teilnehmer/in") for cell in r] for r in moodle_rows(points="15,00")
    ]
    rows[0] = ["ID", "Name", "E-Mail", "Status", "Bewertung", "Bestwertung", "Änderbar"]
    rows[0] += ["Geändert (Abgabe)", "Geändert (Bewertung)", "Kommentar"]
    rows = [row[:1] + row[3:] for row in rows] if blind else rows
    mara = result("Teilnehmerin" if blind else MARA.name, student_id="4101", platform="moodle")

    filled = book(rows).fill([mara])

    assert read_csv(filled.data)[1][-6:-4] == ["7,5", "15,00"]
    assert read_csv(filled.data)[1][-1].startswith("Autograder:")
    assert filled.missing[-1] == ("Teilnehmer/in4105" if blind else NELL.name)


def test_feedback_is_inert_hides_hidden_findings_and_keeps_the_teachers_words(book):
    findings = (Finding("a", "a", "=1+1,=2 <b>\n"), Finding("b", "b", "Secret.", hidden=True))
    rows = moodle_rows()
    rows[2][-1] = "Nice work. Autograder: Stale."

    filled = book(rows).fill([result(s.name, findings=findings) for s in ENROLLED[:2]])

    comment = "Autograder: =1+1, =2 &lt;b&gt; [end]"
    assert [row[-1] for row in read_csv(filled.data)[1:3]] == [comment, f"Nice work. {comment}"]


@pytest.mark.parametrize("platform", DOWNLOADS)
def test_a_roster_lists_who_handed_in_nothing(tmp_path, book, platform):
    rows = [["Students"], ["LAST NAME", "First name", "Student ID"]]
    rows += [[s.last, s.first, s.number] for s in ENROLLED] + [["Total", "", "5"]]

    filled = book(rows).fill(results_of(DOWNLOADS[platform](tmp_path)))

    assert (filled.data, filled.missing, filled.unsure) == (None, (NELL.name,), ())


@pytest.mark.parametrize("text", ["Name\nNúñez, Zoë\nNell Ashgrove", "Zoë Núñez\n\nNell Ashgrove\n"])
def test_a_list_of_names_is_a_roster(tmp_path, text):
    (tmp_path / "a.csv").write_text(text, encoding="utf-8")

    assert load(tmp_path / "a.csv", NAMING).fill([result("Zoe Nunez")]).missing == (NELL.name,)


def test_a_login_finds_its_row(book):
    filled = book(canvas_rows()).fill([result("Somebody", student_id=MARA.login)])

    assert read_csv(filled.data)[3][6] == "10"


@pytest.mark.parametrize(
    ("results", "said"),
    [
        ([result("Mara")], "it may be Mara Quill (line 4)"),
        ([result("Mara Quil")], "it may be Mara Quill (line 4)"),
        ([result(student_id="77", platform="canvas")], "no row has the id 77"),
        ([result(student_id=NELL.login)], "different rows"),
        ([result(), result()], "more than one submission"),
        ([result(score=None)], "was not graded"),
    ],
)
def test_a_doubt_is_reported_and_no_mark_entered(book, results, said):
    filled = book(canvas_rows()).fill(results)

    assert read_csv(filled.data) == canvas_rows()
    assert said in filled.unsure[0]
    assert MARA.name not in filled.missing


def test_namesakes_are_told_apart_only_by_id(book):
    twins = book(canvas_rows([MARA, replace(MARA, number=4200)]))

    assert "more than one row" in twins.fill([result()]).unsure[0]
    filled = twins.fill([result(student_id="4200", platform="canvas")])
    assert [row[6] for row in read_csv(filled.data)[3:5]] == ["", "10"]


def test_a_moodle_teams_number_is_not_taken_for_a_students(book):
    filled = book(moodle_rows()).fill([result("Team 2", student_id="4101", platform="moodle")])

    assert read_csv(filled.data) == moodle_rows()
    assert "another name" in filled.unsure[0]


def test_an_excused_student_stays_excused(book):
    rows = canvas_rows()
    rows[3][6] = rows[7][6] = "EX"

    filled = book(rows).fill([result()])

    assert read_csv(filled.data) == rows
    assert "excused" in filled.unsure[0]
    assert NELL.name not in filled.missing


def test_a_student_whose_zip_was_refused_is_not_missing(tmp_path, book):
    _, skipped = collect(
        [downloads.write_zip(tmp_path / "a.zip", {"quillmara_4101_90017_a.zip": "cut"})], NAMING
    )

    filled = book(canvas_rows()).fill([], skipped)

    assert "was not graded" in filled.unsure[0]
    assert MARA.name not in filled.missing


@pytest.mark.parametrize("column", ["hangman", "5490", "Hangman (5490)"])
def test_the_column_can_be_chosen(book, column):
    assert read_csv(book(canvas_rows(), column=column).fill([result()]).data)[3][5:7] == ["5", ""]


def edited(rows, row, column, cell):
    rows[row][column] = cell
    return rows


def test_a_gradebook_used_as_a_roster_needs_no_column(book):
    assert book(edited(canvas_rows(), 0, 6, "Cards (1)"), marks=False).fill([]).data is None


@pytest.mark.parametrize(
    ("rows", "said"),
    [
        (edited(canvas_rows(), 0, 5, "Blackjack 1 (5490)"), "line 1: .*--column: 'Blackjack 1"),
        (edited(canvas_rows(), 0, 6, "Cards (5501)"), "line 1: .*--column: 'Hangman"),
        (canvas_rows(points="1.000"), "line 3: '1.000' is not clear"),
        ([*canvas_rows(), ["Lee", "Ann", *"1234567"]], "line 10: this row has 9 cells"),
        (edited(moodle_rows(), 0, 5, "Scale"), "graded on a scale"),
        ([["Colour", "Size"], ["red", "4"]], 'needs a "Name" column'),
        ([["417", "Mara Quill"], ["418", "Oto Fenwick"]], 'needs a "Name" column'),
        ([], "no students"),
    ],
)
def test_a_bad_file_is_refused_with_the_cause(book, rows, said):
    with pytest.raises(UsageError, match=rf"book\.csv.*{said}"):
        book(rows)


@pytest.mark.parametrize(
    ("data", "said"),
    [(downloads.zip_bytes({"xl/a.xml": ""}), "not a CSV file"), (b'Name\n"Mara\nOto\n', "line 2: a quote")],
)
def test_a_file_that_is_not_csv_is_refused(tmp_path, data, said):
    (tmp_path / "a.csv").write_bytes(data)

    with pytest.raises(UsageError, match=said):
        load(tmp_path / "a.csv", NAMING)


@pytest.mark.parametrize(
    ("points", "said"),
    [
        ("20.00", "Marks out of 100 were scaled to the column's 20 points."),
        ("100", "Marks are out of 100, as the column is."),
        ("", "Marks are out of 100, not scaled: the file gives no points for this column."),
    ],
)
def test_the_scale_is_stated(book, points, said):
    assert book(canvas_rows(points=points)).fill([result()]).remarks == (said,)


def test_moodle_is_said_to_need_a_fresh_worksheet_and_a_roster_needs_nothing(book):
    assert "fresh worksheet" in book(moodle_rows()).fill([result()]).remarks[-1]
    assert book(moodle_rows(), marks=False).fill([result()]).remarks == ()


def worksheet_with_locks(yes, no):
    rows = moodle_rows()
    if yes != "Yes":
        rows[0] = [*"ABCDEFG", "H (h)", "I (i)", "J"]
    for row, answer in zip(rows[1:], [no, yes, yes, yes, no], strict=True):
        row[6] = answer
    return rows


@pytest.mark.parametrize(("yes", "no"), [("Yes", "No"), ("Ja", "Nein"), ("Да", "Нет")])
def test_locked_rows_are_left_alone_and_listed(book, yes, no):
    rows = worksheet_with_locks(yes, no)

    filled = book(rows).fill([result(s.name) for s in ENROLLED[:2]])

    assert (read_csv(filled.data)[1], filled.entered) == (rows[1], 1)
    assert "Mara Quill (line 2) is locked" in filled.unsure[0]
    assert "Locked in Moodle, and left alone: Mara Quill (line 2), Nell Ashgrove (line 6)." in filled.remarks


def test_locks_in_an_unknown_language_are_pointed_out(book):
    assert "'G' seems to lock" in book(worksheet_with_locks("Bai", "Ez")).fill([result()]).remarks[1]


@pytest.mark.parametrize("name", ["mq204 Mara Quill", "mquill Mara Quill", "Quill Mara (mq)"])
def test_a_moodle_id_is_trusted_with_more_than_the_name_beside_it(book, name):
    assert book(moodle_rows()).fill([result(name, student_id="4101", platform="moodle")]).entered == 1


def test_the_later_of_two_downloads_gives_the_mark(tmp_path, book):
    downloads.write_zip(tmp_path / "a.zip", {"quillmara_4101_90017_blackjack.py": downloads.GAME})
    downloads.write_zip(tmp_path / "b.zip", {"quillmara_4101_90509_blackjack-1.py": MARA.program})

    filled = book(canvas_rows()).fill(results_of(tmp_path), collect([tmp_path], NAMING)[1])

    assert (filled.entered, filled.unsure) == (1, ())


@pytest.mark.parametrize(
    ("header", "labels"),
    [
        (["Last Name", "First Name", "Email Address"], ["Date", "Points"]),
        (["Apellidos", "Nombre", "Correo"], ["Fecha", "Puntos"]),
    ],
)
def test_google_classrooms_rows_about_the_assignment_are_not_students(book, header, labels):
    rows = [[*header, "Blackjack"], [labels[0], "", "", "Mar 9, 2026"], [labels[1], "", "", "100"]]
    rows += [["Ashgrove", "Nell", "", ""], ["Quill", "Mara", "m@example.edu", ""], ["Sukma", "", "", ""]]

    assert book(rows).fill([result()]).missing == (NELL.name, "Sukma")


@pytest.mark.parametrize(
    "top",
    [
        [["Last Name", "First Name", "Email Address"], ["Date", "", ""], ["Points", "", ""]],
        [["Прізвище", "Ім'я", "Електронна адреса"], ["Дата", "", ""], ["Бали", "", ""]],
        [["Last Name", "First Name", "Email Address"], None, ["", "", "Points"]],
    ],
)
def test_google_classrooms_export_is_filled_in_its_own_order_with_the_absent(book, tmp_path, top):
    about = [["Essay", "Blackjack"], ["1-Mar-2026", "9-Mar-2026"], ["100.0", "20.0"]]
    rows = [[*start, *rest] for start, rest in zip(top, about, strict=True) if start]
    rows += [["Ashgrove", "Nell", "n@example.edu", "7", ""], ["Quill", "Mara", "m@example.edu", "8", ""]]

    filled = book(rows).fill([result()])

    rows[-1][-1] = "10"
    assert filled.data == write_csv(tmp_path / "wanted.csv", rows).read_bytes()
    assert filled.missing == (NELL.name,)


def test_google_classrooms_export_is_known_after_the_teacher_has_moved_its_columns(book):
    rows = [
        ["Blackjack", "First Name", "Period", "Last Name", "Email Address"],
        ["100", "", "", "Points", ""],
    ]

    filled = book([*rows, ["", "Mara", "3", "Quill", "m@example.edu"]]).fill([result()])

    assert read_csv(filled.data)[-1][0] == "50"


def test_google_classrooms_column_is_never_guessed(book):
    rows = [["Last Name", "First Name", "Email Address", "Week 4"], ["Points", "", "", "100"]]
    rows.append(["Quill", "Mara", "m@example.edu", ""])

    assert book(rows).fill([result()]).data is None
    assert book(rows, column="week 4").fill([result()]).entered == 1


@pytest.mark.parametrize(
    ("file", "student", "missing"),
    [
        ("blackjack_jo_draft.py", "Jo", ("Ana Garcia Lopez",)),
        ("blackjack_ana_garcia_lopez.py", "Ana Garcia", ("Jo Draft",)),
    ],
)
def test_the_roster_completes_a_name_from_the_files_name(book, file, student, missing):
    filled = book([["Name"], ["Jo Draft"], ["Ana Garcia Lopez"]]).fill([Result(file, student, 50, 100)])

    assert (filled.missing, filled.unsure) == (missing, ())


def test_a_file_that_names_two_students_on_the_roster_is_given_to_neither(book):
    filled = book([["Name"], ["Sam Lee"], ["Sam Park"]]).fill(
        [Result("blackjack_sam_lee.py", "Sam Park", 50, 100)]
    )

    assert "more than one row fits" in filled.unsure[0]


def test_a_gradescope_teams_mark_goes_to_each_member(book):
    team = result("Mara Quill and Nell Ashgrove", platform="gradescope")

    rows = read_csv(book(canvas_rows()).fill([team]).data)

    assert [row[6] for row in rows[3:8]] == ["10", "", "", "", "10"]


@pytest.mark.parametrize("opens", ["", "Montag, 2. März 2026, 08:00"])
@pytest.mark.parametrize("workflow", [[], ["Unbewertet"]])
def test_times_and_overrides_are_found_in_another_language(book, opens, workflow):
    header = [
        "ID",
        "Name",
        "E-Mail",
        "Status",
        "Abgabebeginn",
        "Fällig",
        "Letzte Abgabe",
        "Bewertung",
        "Bestwertung",
    ]
    rows = [[*header, *workflow, "Änderbar", "Geändert (Abgabe)", "Geändert (Bewertung)"]]
    for student, due in ((MARA, "Montag, 9. März 2026, 15:30"), (NELL, "Freitag, 13. März 2026, 15:30")):
        who = [f"Teilnehmer/in{student.number}", student.name, "s2026@example.edu", "Abgegeben"]
        dates = [opens, due, "Montag, 30. März 2026, 15:30"]
        rows.append([*who, *dates, "", "100,00", *workflow, "Ja", "Mittwoch, 11. März 2026, 22:05", "-"])

    times = [(person.handed_in, person.extension) for person in book(rows).layout.people]

    assert times == [("2026-03-11 22:05", ""), ("2026-03-11 22:05", "2026-03-13 15:30")]
