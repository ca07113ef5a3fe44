import stat
import unicodedata
import zipfile

import downloads
import pytest
from classic import NAMING
from downloads import DOWNLOADS, GAME, HANDED_IN, MARA, OTO, ZOE, write_files, write_zip, zip_bytes

from grader._errors import UsageError
from grader._intake import archive, collect


def from_zip(tmp_path, files):
    return collect([write_zip(tmp_path / "class.zip", files)], NAMING)


@pytest.mark.parametrize("unzipped", [False, True])
@pytest.mark.parametrize("platform", DOWNLOADS)
def test_a_download_gives_each_students_latest_program(tmp_path, platform, unzipped):
    path = DOWNLOADS[platform](tmp_path)
    if unzipped:
        with zipfile.ZipFile(path) as download:
            download.extractall(path := tmp_path / "unzipped")

    found, _ = collect([path], NAMING)

    assert sorted((s.student, s.name, s.source, s.attempts) for s in found) == sorted(
        (s.name, s.file, s.program, s.attempts) for s in HANDED_IN
    )
    assert {s.platform for s in found} == {platform}
    assert len({s.student_id for s in found}) == len(HANDED_IN)
    assert [s.student for s in found if s.late] == ([OTO.name] if platform in ("canvas", "schoology") else [])


@pytest.mark.parametrize(
    ("platform", "separator"), [("moodle", "_"), ("moodle", "_/"), ("brightspace", " - ")]
)
def test_other_shapes_of_download(tmp_path, platform, separator):
    found, _ = collect([DOWNLOADS[platform](tmp_path, separator=separator)], NAMING)

    assert {(s.student, s.name, s.source) for s in found} == {(s.name, s.file, s.program) for s in HANDED_IN}


def test_an_earlier_attempt_is_listed_and_receipts_are_not(tmp_path):
    _, [skipped] = collect([downloads.blackboard(tmp_path)], NAMING)

    assert skipped.file.endswith(f"2026-03-09-14-05-33_{ZOE.file}")
    assert skipped.reason.startswith("an earlier attempt")


@pytest.mark.parametrize("platform", DOWNLOADS)
def test_two_students_of_one_name_stay_apart(tmp_path, platform):
    twins = [MARA, downloads.Student("Mara", "Quill", 4200, MARA.file)]

    assert len(collect([DOWNLOADS[platform](tmp_path, twins)], NAMING)[0]) == 2


def test_a_download_named_like_a_canvas_file_is_not_one_student(tmp_path):
    path = write_zip(tmp_path / "cs_1_2026_class.zip", {MARA.file: MARA.program, OTO.file: OTO.program})

    assert [s.student for s in collect([path], NAMING)[0]] == [MARA.name, OTO.name]


@pytest.mark.parametrize(
    "files",
    [
        {"heard_3_4101_blackjack.py": MARA.program, "heard_3_4102_blackjack.py": OTO.program},
        {"heard_3_305_blackjack_ann_lee.py": GAME, "heard_3_305_blackjack_bo_lee.py": GAME},
        {"heard_3_305_fall/ann.py": GAME, "heard_3_305_fall/bo.py": GAME},
        {"submission_20260309/ann/blackjack.py": GAME, "submission_20260309/bo/blackjack.py": GAME},
        {"section_3_4101_blackjack.py": GAME, "section_3_4102_blackjack.py": GAME},
    ],
)
def test_any_sign_of_two_students_outweighs_a_guess_at_the_platform(tmp_path, files):
    assert [s.platform for s in from_zip(tmp_path, files)[0]] == [None, None]


@pytest.mark.parametrize("start", ["quillmara_4101_90017_", "Mara Quill_4101_assignsubmission_file/"])
def test_only_a_program_signed_by_another_student_is_taken_from_its_owner(tmp_path, start):
    files = {MARA.file: MARA.program, "blackjack_second_try.py": GAME, OTO.file: OTO.program}

    found, skipped = from_zip(tmp_path, {start + name: text for name, text in files.items()})

    assert {s.student_id for s in found} == {"4101", None}
    assert [s.student for s in found if not s.student_id] == [OTO.name]
    assert len(skipped) == 1


def test_revision_10_is_later_than_revision_9(tmp_path):
    files = {f"Quill, Mara - s1/Revision {n} - On Time/blackjack.py": f"{GAME}#{n}" for n in (9, 10)}

    assert from_zip(tmp_path, files)[0][0].source.endswith("#10")


def test_the_game_is_picked_from_a_students_own_zip(tmp_path):
    own = zip_bytes({"p/cards.py": "X = 1", "p/main.py": "import cards\n" + GAME, "p/shot.png": b"\x89PNG"})

    [found], skipped = from_zip(tmp_path, {"quillmara_4101_90017_project.zip": own})

    assert (found.name, found.student_id) == ("main.py", "4101")
    assert [helper.name for helper in found.helpers] == ["cards.py"]
    assert len(skipped) == 1


def test_a_later_upload_without_a_program_does_not_replace_the_program(tmp_path):
    files = {
        "51-88 - Mara Quill - Mar 9, 2026 1205 PM/blackjack.py": GAME,
        "51-88 - Mara Quill - Mar 9, 2026 105 PM/notes.pdf": "%PDF-1.7",
    }

    [found], _ = from_zip(tmp_path, files)

    assert found.source == GAME
    assert "earlier one was graded" in found.notes[0]


@pytest.mark.parametrize(
    ("name", "content", "student", "kind"),
    [
        ("quillmara_4101_text.html", "<!DOCTYPE html><p>see link</p>", "quillmara", "web-page"),
        ("LATE_anon_Xk3pQ_90019_essay.pdf", "%PDF-1.7", "Anonymous Xk3pQ", "pdf"),
        ("Participant_7301_assignsubmission_file/sorry.txt", "I was ill.", "Participant 7301", "text"),
    ],
)
def test_a_student_with_no_program_is_told_what_arrived(tmp_path, name, content, student, kind):
    [found], _ = from_zip(tmp_path, {name: content})

    assert (found.student, found.unreadable.kind) == (student, kind)


@pytest.mark.parametrize("metadata", ["a: [", "[" * 5000])
def test_bad_gradescope_metadata_is_reported_and_the_work_still_graded(tmp_path, metadata):
    files = {"submission_metadata.yml": metadata, "submission_220041/blackjack.py": MARA.program}

    [found], [skipped] = from_zip(tmp_path, files)

    assert found.student == MARA.name
    assert "names were not taken" in skipped.reason


def test_a_zip_made_on_a_mac(tmp_path):
    name = unicodedata.normalize("NFD", ZOE.file).encode()
    stand_in = "x" * len(name)
    data = zip_bytes({stand_in: GAME, "__MACOSX/._a.py": b"\0\5", ".DS_Store": b"\0"})
    (tmp_path / "a.zip").write_bytes(data.replace(stand_in.encode(), name))

    [found], skipped = collect([tmp_path / "a.zip"], NAMING)

    assert (found.name, found.student, skipped) == (ZOE.file, ZOE.name, [])


@pytest.mark.filterwarnings("ignore:Duplicate name")
def test_two_members_of_one_name_are_both_graded(tmp_path):
    with zipfile.ZipFile(tmp_path / "a.zip", "w") as out:
        out.writestr("blackjack.py", MARA.program)
        out.writestr("blackjack.py", OTO.program)

    found, _ = collect([tmp_path / "a.zip"], NAMING)

    assert {s.student for s in found} == {MARA.name, OTO.name}
    assert len({s.file for s in found}) == 2


def link():
    info = zipfile.ZipInfo("blackjack.py")
    info.external_attr = (stat.S_IFLNK | 0o777) << 16
    return info


@pytest.mark.parametrize(
    ("member", "cause"),
    [
        ("../a.py", "leads out"),
        ("a\\..\\..\\a.py", "leads out"),
        ("/a.py", "leads out"),
        (link(), "is a link"),
    ],
)
def test_an_unsafe_zip_is_refused(tmp_path, member, cause):
    with pytest.raises(UsageError, match=rf"class\.zip: zip refused: .*{cause}"):
        from_zip(tmp_path, {member: "x"})


@pytest.mark.parametrize("limit", ["MAX_FILES", "MAX_UNPACKED_BYTES", "MAX_TEXT_BYTES"])
def test_inner_zips_count_towards_the_limits(tmp_path, monkeypatch, limit):
    inner = zip_bytes({f"{n}.py": "#" * 1000 for n in range(3)})
    monkeypatch.setattr(archive, limit, 6 if limit == "MAX_FILES" else 5000)

    with pytest.raises(UsageError, match=r"passes the limit of .* at .*b\.zip"):
        from_zip(tmp_path, {"a.zip": inner, "b.zip": inner})


def test_one_students_bad_zip_does_not_stop_the_class(tmp_path):
    deep = zip_bytes({"b.zip": zip_bytes({"c.zip": zip_bytes({"blackjack.py": GAME})})})
    files = {MARA.file: GAME, "a.zip": deep, "cut.zip": deep[:40], "up.zip": zip_bytes({"../a.py": ""})}

    found, skipped = from_zip(tmp_path, files)

    assert len(found) == 1
    assert [s.reason for s in skipped] == [
        "zip refused: zips are nested more than 3 deep",
        "zip refused: it is damaged, incomplete or not a zip",
        "zip refused: the path '../a.py' leads out of it",
    ]


def test_a_half_downloaded_zip_is_refused(tmp_path):
    write_files(tmp_path, {"a.zip": zip_bytes({MARA.file: GAME})[:200]})

    with pytest.raises(UsageError, match="damaged"):
        collect([tmp_path / "a.zip"], NAMING)


@pytest.mark.parametrize("separator", ["/", " - "])
def test_brightspace_with_a_student_number_and_no_space_before_the_date(tmp_path, separator):
    files = {
        f"51-88 - N0123 - Mara Quill- Dec 6, 2026 905 AM{separator}{MARA.file}": MARA.program,
        f"51-88 - N0123 - Mara Quill- Dec 5, 2026 1149 AM{separator}{MARA.file}": "draft",
        f"52-88 - Rufus Adeyemi-Holt- Dec 6, 2026 905 AM{separator}blackjack.py": GAME,
    }

    found, _ = from_zip(tmp_path, files)

    assert [(s.student, s.student_id, s.name, s.source, s.attempts) for s in found] == [
        (MARA.name, "N0123", MARA.file, MARA.program, 2),
        ("Rufus Adeyemi-Holt", "52", "blackjack.py", GAME, 1),
    ]


def test_a_file_from_a_canvas_quiz_has_the_students_id(tmp_path):
    files = {
        f"quill_mara4101_question_7702_90017_{MARA.file}": MARA.program,
        "van_dyke_jo-ann4102_question_7702_90018_blackjack.py": "# Jo-Ann van Dyke\n" + GAME,
    }

    assert [(s.student, s.student_id, s.name) for s in from_zip(tmp_path, files)[0]] == [
        (MARA.name, "4101", MARA.file),
        ("Jo-Ann van Dyke", "4102", "blackjack.py"),
    ]


def test_canvass_suffix_for_a_name_used_very_often_is_removed(tmp_path):
    name = "quillmara_4101_90017_blackjack_mara_quill-0b7e6c1a-52f4-4c1e-9a57-3d2f8e6b1c90.py"

    assert from_zip(tmp_path, {name: GAME})[0][0].name == MARA.file


def test_a_username_before_a_moodle_name_is_not_shown(tmp_path):
    [found], _ = from_zip(tmp_path, {"mq204 Mara Quill_7301_assignsubmission_file/blackjack.py": GAME})

    assert (found.student, found.student_id) == (MARA.name, "7301")


@pytest.mark.parametrize("later", ["a.zip", "z.zip"])
@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("quillmara_4101_90017_blackjack.py", "quillmara_LATE_4101_90509_game.py"),
        ("Mara Quill_7301_assignsubmission_file/blackjack.py",) * 2,
        tuple(f"Blackjack_mq_attempt_2026-03-0{day}-14-05-33_blackjack.py" for day in (8, 9)),
        tuple(f"51-88 - Mara Quill - Mar {day}, 2026 205 PM/blackjack.py" for day in (9, 10)),
        tuple(f"Quill, Mara - s1/Revision {n} - On time/blackjack.py" for n in (1, 2)),
        ("submission_220041/blackjack.py", "submission_220977/blackjack.py"),
    ],
)
def test_a_student_in_two_downloads_is_one_student(tmp_path, first, second, later):
    for download, name, day, text in [("m.zip", first, 9, GAME), (later, second, 12, MARA.program)]:
        files = {zipfile.ZipInfo(name, (2026, 3, day, 8, 0, 0)): text}
        if name.startswith("submission_"):
            record = "{':submitters': [{':name': Mara Quill, ':sid': 4101}]}"
            files["submission_metadata.yml"] = f"{name.partition('/')[0]}: {record}"
        write_zip(tmp_path / download, files)

    [found], [skipped] = collect([tmp_path / "m.zip", tmp_path / later], NAMING)

    assert (found.source, found.attempts) == (MARA.program, 2)
    assert skipped.reason.startswith("an earlier attempt")


@pytest.mark.parametrize("platform", DOWNLOADS)
def test_downloading_twice_is_not_handing_in_twice(tmp_path, platform):
    download = DOWNLOADS[platform](tmp_path)
    write_files(tmp_path, {"again.zip": download.read_bytes()})

    found, _ = collect([tmp_path], NAMING)

    assert {s.student: s.attempts for s in found} == {s.name: s.attempts for s in HANDED_IN}
    assert len(found) == len(HANDED_IN)


@pytest.mark.parametrize("platform", DOWNLOADS)
def test_namesakes_in_two_downloads_stay_apart(tmp_path, platform):
    for number in (4101, 4200):
        (folder := tmp_path / str(number)).mkdir()
        DOWNLOADS[platform](folder, [downloads.Student("Mara", "Quill", number, MARA.file)])

    assert len(collect([tmp_path], NAMING)[0]) == 2
