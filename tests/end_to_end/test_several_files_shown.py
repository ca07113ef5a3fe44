"""Every output puts a mistake in the file that holds it. The students are invented."""

import csv
import json
import os
import re
import subprocess
import sys
import zipfile
from html import unescape

import pytest
from browser import chromium, page  # noqa: F401
from conftest import PLAIN, edited, run_grader
from downloads import write_files, write_zip
from several_files import DEALERS_LOOP, MAIN, hand_in

from grader._review.record import read_record, version_of

ADA = "blackjack_ada_voss.py"
QUICK = ("--assignment", "milestone-1")
OVERDRAWS, NO_COLON = ("< 17", "<= 17"), ("< 17:", "< 17")
THERE = f"line {DEALERS_LOOP} of table.py"


def signed(name, *table_edits, main=MAIN):
    file = f"blackjack_{name.lower().replace(' ', '_')}.py"
    return hand_in(file, *table_edits) | {file: edited("Maren Tolliver", name, source=main)}


def text_of(path):
    return unescape(re.sub(r"<[^>]+>", "", path.read_text(encoding="utf-8")))


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    """Graded on GitHub. Ada's mistake is in her helper; Bo has a typo there, and one in his main file."""
    folder = tmp_path_factory.mktemp("course")
    write_files(folder / "class/ada_voss", signed("Ada Voss", *OVERDRAWS))
    main = edited("while True:", "while True", source=MAIN)
    write_files(folder / "class/bo_quill", signed("Bo Quill", *NO_COLON, main=main))
    github = {"GITHUB_ACTIONS": "true", "GITHUB_WORKSPACE": str(folder), "GITHUB_STEP_SUMMARY": "summary.md"}
    run = run_grader("grade", "class", "--junit", "junit.xml", cwd=folder, env=os.environ | github)
    assert run.returncode == 0, run.stderr
    (folder / "log.txt").write_text(run.stdout, encoding="utf-8")
    return folder


@pytest.mark.slow
def test_results_name_the_file_beside_every_line(course):
    ada, bo = json.loads((course / "reports/results.json").read_bytes())["submissions"]

    [finding] = ada["findings"]
    assert (finding["file"], finding["line"]) == ("table.py", DEALERS_LOOP)
    assert {typo["file"] for typo in bo["findings"]} == {"blackjack_bo_quill.py", "table.py"}
    for typo in bo["findings"]:
        assert {line["file"] for line in typo["edit"]["lines"]} == {typo["file"]}


@pytest.mark.slow
@pytest.mark.parametrize("report", ["junit.xml", "summary.md", "reports/hand-back/print.html"])
def test_a_report_in_words_names_the_helper(course, report):
    text = (course / report).read_text(encoding="utf-8")

    assert THERE in text and "of blackjack_bo_quill.py" in text


@pytest.mark.slow
def test_the_teacher_is_told_which_file_had_a_typo(course):
    with open(course / "reports/grades.csv", encoding="utf-8-sig") as stream:
        _, bo = csv.DictReader(stream)

    assert f"{THERE}: a missing colon" in bo["graded_past_typos"]
    class_page = text_of(course / "reports/index.html")
    assert f"table.py{DEALERS_LOOP} -    while dealer_count <= 17:" in class_page
    assert "a missing colon — Bo Quill\n" in class_page


@pytest.mark.slow
def test_github_annotates_the_helper(course):
    log = (course / "log.txt").read_text(encoding="utf-8")

    assert f"::error file=class/ada_voss/table.py,line={DEALERS_LOOP}," in log
    assert "::error file=class/bo_quill/blackjack_bo_quill.py,line=14," in log


@pytest.mark.slow
def test_look_alikes_are_shown_file_by_file(course):
    [group] = json.loads((course / "reports/results.json").read_bytes())["similar"]

    shown = text_of(course / "reports/look-alikes.html")
    assert [DEALERS_LOOP + 2 in lines["table.py"] for lines in group["helper_lines"]] == [True, True]
    assert shown.count("\ntable.py\n") == 2 and f"≈ {DEALERS_LOOP + 2}        dealer_hand.append" in shown


@pytest.mark.slow
@pytest.mark.parametrize("reader", ["students", "instructor"])
def test_a_page_links_to_the_line_in_the_helper(course, page, reader):  # noqa: F811
    page.goto((course / "reports" / reader / "ada-voss.html").as_uri())

    assert "while dealer_count <= 17:" in page.inner_text("#finding-1 .source .marked")
    page.get_by_role("link", name=THERE).click()

    assert "while dealer_count <= 17:" in page.inner_text(":target")
    assert page.locator(":target").is_visible() and page.locator("#program .marked").count() == 1
    assert page.locator("#program summary span").all_inner_texts() == [ADA, "art.py", "table.py"]


def test_check_shows_the_helpers_line_and_takes_no_helper_for_a_program(grader, tmp_path):
    files = signed("Ada Voss", "deck = []", "deck = [", main=MAIN.replace("from art", "from blackjack_art"))
    write_files(tmp_path, files | {"blackjack_art.py": files["art.py"]})

    run = grader("check", *QUICK)

    assert "Look at line 12 of table.py:\n  deck = [\n" in run.stdout


@pytest.mark.slow
def test_a_long_helper_keeps_the_page_small_and_the_others_whole(grader, tmp_path):
    words = {f"words{n}.py": f"word = '{'<' * 200}'\n" * 400 for n in range(3)}
    write_files(tmp_path, signed("Ada Voss", main=f"{MAIN}import words0, words1, words2\n") | words)

    grader("check", "--html", "--no-lines", *QUICK)

    report = tmp_path / "blackjack_ada_voss_report.html"
    assert report.stat().st_size < 300_000
    assert "return dealer_count" in text_of(report) and "words2.py · 400 lines" in text_of(report)


@pytest.mark.slow
@pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")
def test_watch_notices_a_new_helper_and_each_save_of_a_helper_or_a_data_file(tmp_path):
    import pexpect

    files = signed("Ada Voss")
    write_files(tmp_path, {ADA: files[ADA], "art.py": files["art.py"], "suits.txt": files["suits.txt"]})
    command = ["-m", "grader", "check", "--watch", "--no-lines", *QUICK]
    saves = [
        ({"table.py": files["table.py"]}, "This milestone is done"),
        ({"suits.txt": ""}, "IndexError"),
        ({"art.py": "logo = 1 / 0\n"}, "ZeroDivisionError"),
    ]

    with pexpect.spawn(sys.executable, command, 120, cwd=tmp_path, encoding="utf-8") as child:
        for saved, said in saves:
            child.expect("Watching")
            write_files(tmp_path, saved)
            child.expect(said)


@pytest.mark.slow
def test_replay_stops_in_a_helper_and_gives_its_traceback(grader, tmp_path):
    write_files(tmp_path, signed("Ada Voss", "return dealer_count", "return 1 / 0"))
    typed = f"n\nn\nb table.py:{DEALERS_LOOP}\nc\nstand\np dealer_count * 100\nc\n"

    run = grader("replay", ADA, "10-8/10-7", "--pdb", input=typed)

    assert f"table.py({DEALERS_LOOP})play_dealer()" in run.stdout and "1700" in run.stdout
    assert "importlib" not in run.stdout and "own_code" not in run.stdout
    assert f'"table.py", line {DEALERS_LOOP + 5}, in play_dealer\n    return 1 / 0' in run.stdout


@pytest.mark.slow
def test_pytest_grades_each_student_once_with_their_helpers(tmp_path):
    ada = signed("Ada Voss", main=MAIN.replace("from art", "from blackjack_art"))
    ada |= {"blackjack_art.py": ada["art.py"], "blackjack_ada_voss_old.py": ada[ADA]}
    write_files(tmp_path / "ada_voss", ada)
    write_files(tmp_path / "bo_quill", signed("Bo Quill", "deck = []", "deck = [1 / 0]"))
    env = {name: value for name, value in os.environ.items() if not name.startswith("PYTEST_")}
    command = [sys.executable, "-m", "pytest", "-v", "--blackjack-assignment=milestone-1", "-k", "runs"]

    run = subprocess.run(command, cwd=tmp_path, env=env, capture_output=True, encoding="utf-8")

    assert re.findall(r"(\w+\.py)::runs (\w+)", run.stdout) == [
        (ADA, "PASSED"),
        ("blackjack_bo_quill.py", "FAILED"),
    ]
    assert "(line 12 of table.py)" in run.stdout


@pytest.mark.slow
def test_the_copy_for_canvas_marks_no_line_of_the_main_file_for_a_helper(grader, tmp_path):
    files = signed("Ada Voss", "deck = []", "deck = [1 / 0]")
    uploads = {f"vossada_4101_9100{n}_{name}": text for n, (name, text) in enumerate(files.items())}
    write_zip(tmp_path / "submissions.zip", uploads)
    review = "students: {Ada Voss: {comments: [{file: table.py, line: 3, text: Tidy.}]}}"
    write_files(tmp_path, {"reports.review.yaml": review})

    grader("grade", "submissions.zip", "--no-lines", *QUICK)

    with zipfile.ZipFile(tmp_path / "reports/hand-back/canvas.zip") as archive:
        copy = archive.read(f"vossada_4101_91000_{ADA}").decode()
    assert "Look at line 12 of table.py: `deck = [1 / 0]`." in copy.replace("\n# >>> ", " ")
    assert "comment, on line 3 of table.py: Tidy." in copy
    assert copy.endswith(files[ADA].partition("\n")[2])


@pytest.mark.slow
@pytest.mark.parametrize(
    ("platform", "report"), [("gradescope", "results.json"), ("classroom50", "release-body.md")]
)
def test_a_platform_is_told_the_helpers_line(grader, tmp_path, platform, report):
    write_files(tmp_path / "work", signed("Ada Voss", "deck = []", "deck = [1 / 0]"))
    runner = dict.fromkeys(("CLASSROOM", "ASSIGNMENT", "SUBMISSION_TAG", "COMMIT_URL", "RELEASE_URL"), "x")

    run = grader("autograde", platform, "work", "--out", "out", "--no-lines", *QUICK, env=os.environ | runner)

    assert run.returncode == 0, run.stderr
    assert "(line 12 of table.py)" in (tmp_path / "out" / report).read_text(encoding="utf-8")


@pytest.mark.slow
def test_a_change_to_a_helper_is_a_new_version(grader, tmp_path):
    def versions():
        grader("grade", "class", "--no-lines", *QUICK)
        return [student.attempts[-1].version for student in read_record(tmp_path / "reports").students]

    write_files(tmp_path / "class/ada_voss", signed("Ada Voss", "deck = []", "deck = [1 / 0]"))
    write_files(tmp_path / "class/maren", {"blackjack_maren_tolliver.py": PLAIN, "notes.txt": "Done"})
    ada_before, maren = versions()
    write_files(tmp_path / "class/ada_voss", signed("Ada Voss"))

    assert versions()[0] != ada_before
    assert maren == version_of(PLAIN)
    assert re.search(r"Ada Voss: \d+ to \d+\. Fixed", text_of(tmp_path / "reports/index.html"))
