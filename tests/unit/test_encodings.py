"""Bytes into text: an undamaged file is read rightly, and a damaged one is never written back."""

import codecs
import subprocess
import sys

import pytest
from classic import NAMING
from downloads import moodle_rows, write_csv
from hypothesis import given, settings
from hypothesis import strategies as st

from grader._errors import UsageError
from grader._intake import read_file
from grader._intake.text import decode, read_text
from grader._model.results import Finding, Result
from grader._output.gradebook import load
from grader._review.belonging import Subject
from grader._review.editing import Refused, edit

QUICK = settings(max_examples=150, derandomize=True, database=None, deadline=None)
MIXED = "Name\nTrès Bien\nRen".encode() + b"\xe9e Roy\n"


def saved(folder, data, name="file.txt"):
    (folder / name).write_bytes(data)
    return folder / name


@pytest.mark.parametrize(
    ("data", "name"),
    [("Zoë Müller".encode("cp1252"), "Zoë Müller"), ("Name\nИван Петров".encode(), "Иван Петров")],
)
def test_a_short_roster_is_not_taken_for_utf_16(tmp_path, data, name):
    assert load(saved(tmp_path, data), NAMING).fill([]).missing == (name,)


@QUICK
@given(
    st.text(st.characters(exclude_categories=["Cs"], exclude_characters="\r\ufeff")),
    st.sampled_from(["utf-8", "utf-8-sig", "utf-16"]),
)
def test_any_unicode_text_reads_back(text, encoding):
    assert decode(text.encode(encoding)) == text


@QUICK
@given(
    st.lists(st.sampled_from([b"\xff\xfe", b"\xed\xa0\xbd", b"\xed\xb8\x80", b"\r"]) | st.binary(max_size=3))
)
def test_any_bytes_give_text_that_a_report_can_hold(parts):
    text = decode(b"".join(parts))

    assert not any("\ud800" <= character <= "\udfff" for character in text)


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (codecs.BOM_UTF8 + MIXED, "damaged: it is saved as UTF-8, but line 3"),
        (MIXED, "damaged: it is saved as UTF-8, but line 3"),
        (
            codecs.BOM_UTF16_LE + "Name\nBo Kim".encode("utf-16-le") + b"\n",
            "damaged: .* UTF-16LE, but line 2",
        ),
        ("Name\nBo Kim\n".encode("utf-16-le"), "no byte-order mark|unusual encoding"),
    ],
)
@pytest.mark.parametrize("read", [read_text, lambda path: load(path, NAMING)])
def test_a_damaged_file_is_refused_with_the_cause(tmp_path, data, cause, read):
    with pytest.raises(UsageError, match=cause):
        read(saved(tmp_path, data))


@pytest.mark.parametrize(
    ("text", "encoding"),
    [("Очень хорошо", "cp1251"), ("Πολύ καλά", "cp1253"), ("טוב מאוד", "cp1255")],
)
@pytest.mark.parametrize("read", [read_text, lambda path: load(path, NAMING)])
def test_another_alphabets_code_page_is_refused_with_the_cause(tmp_path, text, encoding, read):
    with pytest.raises(UsageError, match="line 2: this file is not saved as UTF-8"):
        read(saved(tmp_path, f"Name\n{text}\n".encode(encoding)))


@pytest.mark.parametrize("text", ["Très bien, déjà été à Ægir", "Þú þýðir", "Hääyö ½ ação", "“«Größe»…”"])
def test_western_text_in_windows_1252_is_read(tmp_path, text):
    assert read_text(saved(tmp_path, text.encode("cp1252"))) == text


def test_a_review_whose_letters_may_be_misread_is_never_rewritten(tmp_path):
    typed = "everyone: {deck: Świetnie}\n".encode("cp1250")
    path = saved(tmp_path, typed, "review.yaml")

    with pytest.raises(Refused, match="not saved as UTF-8"):
        edit(path, Subject("classic"), lambda _, values: values.update(attempts="best"))

    assert path.read_bytes() == typed


def test_a_filled_worksheet_in_windows_1252_reads_back(tmp_path):
    path = write_csv(tmp_path / "book.csv", moodle_rows(), encoding="cp1252")
    quoting = Finding("runs", "crash", "It printed cafÃ© ♠.")
    result = Result("a.py", "Mara Quill", 5, 100, findings=(quoting,))

    filled = saved(tmp_path, load(path, NAMING).fill([result]).data)

    assert "Zoë Núñez" in load(filled, NAMING).fill([]).missing


@pytest.mark.parametrize(
    "data",
    [
        codecs.BOM_UTF8 + 'print("♠")\n'.encode() + b"# caf\xe9\n",
        b"# coding: utf-8\n" + 'print("♠")\n'.encode() + b"# caf\xe9\n",
        '# coding: cp1251\rprint("туз")\r'.encode("cp1251"),
        '# coding: shift_jis\nprint("表")\n'.encode("shift_jis"),
        '# coding: latin-1\nprint("é")\n'.encode(),
    ],
)
def test_a_program_prints_what_it_does_under_python_itself(tmp_path, capsys, data):
    path = saved(tmp_path, data, "blackjack.py")
    python = subprocess.run([sys.executable, "-X", "utf8", path], capture_output=True, encoding="utf-8")
    if python.returncode:
        pytest.skip("this version of Python refuses the file")

    found = read_file(path, NAMING)
    exec(found.source.encode(), {})

    assert (capsys.readouterr().out, found.notes) == (python.stdout, ())


@pytest.mark.parametrize("end", [b"\n", b"\x3d\xd8\n\x00"])
def test_a_damaged_program_is_graded_and_told_of_the_damage(tmp_path, end):
    data = codecs.BOM_UTF16_LE + "# Zoë Müller\nprint(1)\n# ".encode("utf-16-le") + end

    found = read_file(saved(tmp_path, data, "blackjack.py"), NAMING)

    assert (found.student, found.unreadable) == ("Zoë Müller", None)
    assert "damaged: it is saved as UTF-16LE, but line 3" in found.notes[0]
