"""The review file, typed by hand, through `grader grade`."""

import json
import os
import shutil
import subprocess
import sys
import zipfile
from xml.etree import ElementTree

import pytest
import yaml
from browser import chromium, page  # noqa: F401
from conftest import PLAIN, ROOT, run_grader, write_class
from desk import DRAWS_ON_17, grade, grade_ann_and_bo, results, signed
from downloads import MARA, OTO, canvas, canvas_gradebook, moodle, moodle_worksheet, read_csv, write_files

pytestmark = pytest.mark.slow

WORDS = '=HYPERLINK("x") <script>alert(1)</script> \x1b[2J ]]> """ \\\n::error::second line\rprint(1)'


@pytest.fixture(scope="module")
def graded_once(tmp_path_factory):
    return grade_ann_and_bo(tmp_path_factory.mktemp("review"))


def review(folder, content):
    text = content if isinstance(content, str) else yaml.safe_dump(content)
    (folder / "reports.review.yaml").write_text(text, encoding="utf-8")


def reports(folder):
    return {path: path.read_bytes() for path in (folder / "reports").rglob("*") if path.is_file()}


def test_without_a_review_the_mark_is_the_graders_and_no_file_is_made(course):
    assert results(course)
    for result in results(course).values():
        assert result["score"] == result["automatic_score"]
        assert (result["adjustments"], result["comments"], result["max_score"]) == ([], [], 100)
    assert sorted(path.name for path in course.iterdir()) == ["class", "reports"]


def test_every_key_of_format_1_still_means_the_same(course):
    shutil.copy(ROOT / "tests" / "formats" / "review" / "1.yaml", course / "reports.review.yaml")
    automatic = results(course)["Bo Beech"]["score"]

    marked, _ = grade(course, "class")

    ann, bo = marked["Ann Ash"], marked["Bo Beech"]
    assert (ann["score"], ann["max_score"], bool(ann["look_again"])) == (95, 115, True)
    assert [(each["kind"], each["points"]) for each in bo["adjustments"]] == [
        ("hand-marked", 7.5),
        ("adjustment", 3),
        ("adjustment", -1),
        ("late", -4),
    ]
    assert (bo["score"], bo["max_score"], bo["unmarked"]) == (automatic + 5.5, 110, ["Comments"])
    assert [(each["text"], each["line"]) for each in bo["comments"]] == [
        ("We will go over this on Friday.", None),
        ("Compare this with the handout.", 42),
        ("Nearly there.", None),
    ]


def test_grading_never_writes_the_review_and_taking_it_away_restores_the_reports(course):
    before = results(course)
    review(course, text := "students:\n  ann ash:  # any case\n    adjust: [{points: +3, reason: Helped}]\n")

    assert grade(course, "class")[0]["Ann Ash"]["score"] == 103
    assert (course / "reports.review.yaml").read_text() == text
    (course / "reports.review.yaml").unlink()
    assert grade(course, "class")[0] == before


def test_a_mark_does_not_go_below_zero_and_fail_under_goes_by_the_final_mark(course):
    review(course, {"students": {"Ann Ash": {"adjust": [{"points": -500, "reason": "Not hers"}]}}})

    run = run_grader("grade", "class", "--no-lines", "--fail-under", "50", cwd=course)

    ann = results(course)["Ann Ash"]
    assert (run.returncode, ann["score"], ann["automatic_score"]) == (1, 0, 100)
    assert sum(each["points"] for each in ann["adjustments"]) == -100


@pytest.mark.parametrize(
    ("text", "line", "words"),
    [
        ("students:\n  Ann Ahs:\n    waive_late: true\n", 2, "Did you mean `Ann Ash`"),
        ("students:\n  Ann Ash: {}\n  ash ann: {}\n", 3, "the same student"),
        ("students:\n  Ann Ash: {}\n  Ann Ash: {}\n", 3, "Ann Ash"),
        ("students:\n  Ann Ash:\n    adjust:\n      - points: 3\n", 4, "reason"),
        ("students:\n  Ann Ash:\n    adjust:\n      - reason: x\n        points: three\n", 5, "number"),
        ("students:\n  Ann Ash:\n    override: {points: .nan, reason: x}\n", 3, "points"),
        ("students:\n  Ann Ash:\n    coments: []\n", 3, "comments"),
        ("hand_marked: {Style: 5}\nstudents:\n  Ann Ash:\n    marks:\n      Style: 6\n", 5, "out of 5"),
        ("late:\n  per_day: 5\n  due: 3/9/2026\n", 3, "year first"),
        ("students:\n  Ann Ash:\n    comments:\n      - text: Note: this\n", 4, "quot"),
        ("\nformat: 2\n", 2, "newer"),
        ("assignment: casino\n", 1, "not classic"),
    ],
)
def test_a_mistake_gives_its_line_and_changes_nothing(course, text, line, words):
    review(course, text)
    before = reports(course)

    run = run_grader("grade", "class", "--no-lines", cwd=course)

    assert run.returncode == 2
    assert f"reports.review.yaml, line {line}:" in run.stderr and words in run.stderr
    assert reports(course) == before


def test_a_name_that_fits_two_students_is_an_error(course):
    write_class(course / "class" / "other", {"ann_ash": signed("Ann Ash", PLAIN)})
    review(course, "students:\n  Ann Ash: {waive_late: true}\n")

    run = run_grader("grade", "class", cwd=course)

    assert run.returncode == 2 and "class/other/blackjack_ann_ash.py" in run.stderr


def test_a_review_among_the_submissions_is_never_used(course):
    review(course / "class", {"students": {"Bo Beech": {"override": {"points": 100, "reason": "Mine"}}}})

    named = run_grader("grade", "class", "--review", "class/reports.review.yaml", cwd=course)
    by_default = run_grader("grade", ".", "--no-lines", cwd=course / "class")

    assert named.returncode == 2 and "never taken from among the submissions" in named.stderr
    assert "was not used" in by_default.stderr
    assert results(course / "class")["Bo Beech"]["score"] < 100


@pytest.mark.thorough
def test_an_entry_typed_by_hand_is_flagged_when_the_file_is_replaced(course):
    entry = {"comments": [{"text": "Here", "line": 42}], "adjust": [{"points": 2, "reason": "Close"}]}
    review(course, {"students": {"Bo Beech": entry}})
    assert not grade(course, "class")[0]["Bo Beech"]["look_again"]
    write_class(course / "class", {"bo_beech": signed("Bo Beech", "\n\n" + PLAIN)})

    for _ in range(2):
        marked, said = grade(course, "class")
        bo = marked["Bo Beech"]
        assert "Look again" in said and bo["score"] == 102
        assert [(each["line"], each["earlier"]) for each in bo["comments"]] == [(None, True)]
    assert "Your entry" not in (course / "reports" / "students" / "bo-beech.html").read_text(encoding="utf-8")

    version = bo["look_again"].rpartition("version: ")[2].strip("`.")
    review(course, {"students": {"Bo Beech": {**entry, "version": version}}})
    assert not grade(course, "class")[0]["Bo Beech"]["look_again"]


def test_the_teachers_words_stay_text_in_every_output(tmp_path, page):  # noqa: F811
    entry = {"comments": [{"text": WORDS}, {"text": WORDS, "line": 9}]}
    review(tmp_path, {"students": {str(MARA.number): {**entry, "adjust": [{"points": -1, "reason": WORDS}]}}})
    summary, out = tmp_path / "summary.md", tmp_path / "reports"
    on_github = {**os.environ, "GITHUB_ACTIONS": "true", "GITHUB_STEP_SUMMARY": str(summary)}
    arguments = (moodle(tmp_path, [MARA]), "--gradebook", moodle_worksheet(tmp_path), "--junit", "junit.xml")

    run = run_grader("grade", *arguments, cwd=tmp_path, env=on_github)

    assert run.returncode == 0 and "\x1b" not in run.stdout and "\n::error::second" not in run.stdout
    for name in ("students/mara-quill.html", "hand-back/print.html"):
        page.goto((out / name).as_uri())
        assert [
            text.count("<script>alert(1)</script>") for text in page.locator(".said").all_inner_texts()
        ] == [1] * 3
    for name in ("grades.csv", "gradebook.csv"):
        [cell] = [cell for row in read_csv((out / name).read_bytes()) for cell in row if "HYPERLINK" in cell]
        assert cell[0] not in "=+-@" and cell.isprintable()
    assert "<script>" not in cell  # Moodle shows this one as HTML
    assert "<script>alert(1)</script>" in "".join(
        ElementTree.parse(tmp_path / "junit.xml").getroot().itertext()
    )
    markdown = pytest.importorskip("markdown_it").MarkdownIt().render(summary.read_text(encoding="utf-8"))
    assert "HYPERLINK" in markdown and "<script>" not in markdown
    assert results(tmp_path)[MARA.name]["comments"][0]["text"] == WORDS


def test_canvas_gets_each_program_back_with_its_feedback_and_it_still_runs(tmp_path):
    comments = [{"text": WORDS, "line": line} for line in (1, 9)]
    review(tmp_path, {"late": {"per_day": 5, "flat": 8}, "students": {MARA.name: {"comments": comments}}})
    download = canvas(tmp_path, [MARA, OTO])

    marked, _ = grade(tmp_path, download, "--gradebook", canvas_gradebook(tmp_path))

    assert [(r["score"], r["section"]) for r in marked.values()] == [(92, "Period 3"), (100, "Period 3")]
    with (
        zipfile.ZipFile(tmp_path / "reports" / "hand-back" / "canvas.zip") as back,
        zipfile.ZipFile(download) as sent,
    ):
        assert sorted(back.namelist()) == sorted(sent.namelist())
        texts = [back.read(name).decode() for name in sorted(back.namelist())]
    assert "Mark: 92" in texts[0] and "HYPERLINK" not in texts[0] and texts[1].count("HYPERLINK") == 2
    code = [line for line in texts[1].split("\n") if not line.lstrip().startswith("# >>> ")]
    assert "\n".join(code) == MARA.program
    (tmp_path / "back.py").write_text(texts[1], encoding="utf-8")
    played = subprocess.run([sys.executable, "back.py"], cwd=tmp_path, input=b"stand\n", capture_output=True)
    assert (played.returncode, played.stderr) == (0, b"")


def test_the_best_attempt_can_count_and_the_class_page_says_who_fell(tmp_path):
    files = {"blackjack_ann_ash.py": PLAIN, "blackjack_ann_ash (1).py": DRAWS_ON_17}
    write_files(tmp_path / "class", {name: signed("Ann Ash", source) for name, source in files.items()})
    [latest] = grade(tmp_path, "class")[0].values()
    review(tmp_path, "attempts: best\n")

    [best] = grade(tmp_path, "class")[0].values()

    assert (latest["attempts"], latest["file"]) == (2, "class/blackjack_ann_ash (1).py")
    assert (best["score"], best["file"]) == (100, "class/blackjack_ann_ash.py")
    assert [attempt["counts"] for attempt in best["history"]] == [True, False]
    index = (tmp_path / "reports" / "index.html").read_text(encoding="utf-8")
    assert "Fell" in index and f"100 to {latest['score']}" in index


@pytest.mark.thorough
def test_look_alikes_reach_the_teacher_alone(tmp_path):
    names = ("blackjack.py", "blackjack_maren_tolliver.py")
    corpus = sorted((ROOT / "tests" / "programs" / "corpus" / "programs").iterdir())
    others = [path for path in corpus if path.name not in names][:4]
    write_files(tmp_path / "class", {path.name: path.read_bytes() for path in others})
    copy = PLAIN.replace("dealer_count", "house").replace("    ", "\t")
    write_class(
        tmp_path / "class", {"ann_ash": signed("Ann Ash", PLAIN), "bo_beech": signed("Bo Beech", copy)}
    )

    marked, said = grade(tmp_path, "class", "--junit", "junit.xml")

    [group] = json.loads((tmp_path / "reports" / "results.json").read_bytes())["similar"]
    assert group["files"] == ["class/blackjack_ann_ash.py", "class/blackjack_bo_beech.py"]
    assert marked["Ann Ash"]["score"] == marked["Bo Beech"]["score"] == 100 and "look-alikes.html" in said
    out = tmp_path / "reports"
    for path in (*(out / "students").iterdir(), out / "hand-back" / "print.html", tmp_path / "junit.xml"):
        assert "alike" not in path.read_text(encoding="utf-8").lower()
    on_github = run_grader(
        "grade", "class", "--no-lines", cwd=tmp_path, env={**os.environ, "GITHUB_ACTIONS": "true"}
    )
    assert "alike" not in on_github.stdout.lower()
