"""`grader review` as a process: who can reach it, what a save does, and how the reports follow."""

import os
import shlex
import shutil
import signal
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from urllib.parse import urlsplit
from urllib.request import url2pathname

import pytest
from conftest import ROOT
from desk import desks, grade, grade_ann_and_bo, results, saved, until  # noqa: F401

pytestmark = pytest.mark.slow

ANN, BO = "class/blackjack_ann_ash.py", "class/blackjack_bo_beech.py"


@pytest.fixture(scope="module")
def graded_once(tmp_path_factory):
    return grade_ann_and_bo(tmp_path_factory.mktemp("saving"))


def comments_in_reports(course, name):
    return [comment["text"] for comment in results(course)[name]["comments"]]


def test_nothing_is_answered_without_the_secret(course, desks):  # noqa: F811
    desk, other = desks(course), desks(course)
    assert desk.ask("")[0] == 200 and desk.last_headers["Set-Cookie"] is None
    port = f"http://{urlsplit(desk.url).netloc}"

    for desk.url in (f"{port}/", port + urlsplit(other.url).path, f"{port}/%C3%A9/"):
        for path in ("", f"student?file={ANN}", "desk.js", "look-alikes.html"):
            status, text = desk.ask(path)
            assert status == 403 and "Ann" not in text
        assert desk.comment(ANN, "From another user") == 403
    assert not (course / "reports.review.yaml").exists()


def test_the_browsers_command_line_does_not_hold_the_secret(course, desks, tmp_path):  # noqa: F811
    told = tmp_path / "command-line"
    script = "import pathlib, sys; pathlib.Path(sys.argv[1]).write_text(sys.argv[2])"
    desk = desks(course, browser=shlex.join([sys.executable, "-c", script, str(told), "%s"]))
    address = until(lambda: told.exists() and told.read_text())

    assert address.startswith("file:") and urlsplit(desk.url).path not in address
    page = Path(url2pathname(urlsplit(address).path))
    assert desk.url in page.read_text() and page.parent.stat().st_mode & 0o077 == 0
    desk.stop()
    assert not page.exists()


def test_two_processes_lose_no_comment(course, desks):  # noqa: F811
    both = [desks(course), desks(course)]

    with ThreadPoolExecutor(6) as pool:
        answers = set(pool.map(lambda n: both[n % 2].comment(ANN, f"Number {n}"), range(36)))

    assert answers == {200}
    texts = [comment["text"] for comment in saved(course)["students"]["Ann Ash"]["comments"]]
    assert sorted(texts) == sorted(f"Number {n}" for n in range(36))


@pytest.mark.parametrize(
    "typed",
    [
        "students:\n    Bo Beech:\n        adjust:\n        - {points: +5, reason: Helped}  # ask why\n",
        "students:\r\n  Bo Beech:\r\n    comments:\r\n      - text: null\r\n",
        "\ufeff# Très bien\nhand_marked: {Style: 10}\n---\n",
    ],
)
def test_a_save_keeps_every_line_that_was_typed_and_the_files_mode(course, desks, typed):  # noqa: F811
    path = course / "reports.review.yaml"
    path.write_bytes(typed.encode())
    path.chmod(0o600)

    assert desks(course).comment(ANN, "Añadido") == 200

    lines = iter(path.read_bytes().decode().splitlines(keepends=True))
    assert all(line in lines for line in typed.splitlines(keepends=True))
    assert "Añadido" in path.read_text(encoding="utf-8")
    assert path.stat().st_mode & 0o777 == 0o600


@pytest.mark.parametrize("name", ["1.yaml", "0.2.0-page.yaml"])
def test_a_stored_review_means_the_same_after_a_save(course, desks, name):  # noqa: F811
    stored = shutil.copy(ROOT / "tests/formats/review" / name, course / "reports.review.yaml")
    lines = stored.read_text(encoding="utf-8").splitlines()
    before, _ = grade(course, "class")
    desk = desks(course)

    assert desk.ask(f"student?file={BO}")[0] == desk.comment(ANN, "One more") == 200

    desk.stop()
    assert set(lines) <= set(stored.read_text(encoding="utf-8").splitlines())
    assert results(course)["Bo Beech"] == before["Bo Beech"] and len(before["Bo Beech"]["comments"]) == 3
    assert results(course)["Ann Ash"]["score"] == before["Ann Ash"]["score"] == 95


@pytest.mark.parametrize("name", ["SIGTERM", "SIGHUP"])
def test_the_reports_are_updated_when_the_process_is_told_to_end(course, desks, name):  # noqa: F811
    desk = desks(course)
    desk.comment(ANN, "Last words")

    desk.process.send_signal(getattr(signal, name))

    assert "up to date" in desk.process.communicate()[0]
    assert comments_in_reports(course, "Ann Ash") == ["Last words"]


def test_reports_that_were_left_behind_are_updated_at_the_next_start(course, desks, capfd):  # noqa: F811
    killed = desks(course)
    killed.comment(ANN, "Last words")
    killed.process.kill()
    killed.process.communicate()

    desks(course)

    assert comments_in_reports(course, "Ann Ash") == ["Last words"]
    assert "were behind the review" in capfd.readouterr().err


def test_the_reports_follow_a_change_unasked(course, desks):  # noqa: F811
    desks(course).comment(ANN, "No need to press anything")

    until(lambda: "No need" in text_if_there(course / "reports" / "grades.csv"))


def test_reports_that_cannot_be_updated_are_said_to_be_behind(course, desks, capfd):  # noqa: F811
    (course / "reports" / "grades.csv").write_text("edited in a spreadsheet")
    desk = desks(course)
    desk.comment(ANN, "Last words")

    desk.process.terminate()

    desk.process.communicate()
    assert desk.process.returncode == 2 and "still hold the old marks" in capfd.readouterr().err


def text_if_there(path):
    """A report is away for a moment while it is replaced."""
    return path.read_text(encoding="utf-8") if os.path.exists(path) else ""
