"""Ctrl-C, a killed run, a dead worker and a full disk."""

import json
import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest
from conftest import PLAIN, graded, write_class
from test_confinement import processes_naming

pytestmark = [
    pytest.mark.skipif(sys.platform != "linux", reason="finds its own processes in /proc"),
    pytest.mark.slow,
]

OPTIONS = ("class", "--assignment", "milestone-1", "--jobs", "1", "--no-lines")
WAITS = "# Wai Ting\nimport threading\nopen('waiting', 'w').close()\nthreading.Event().wait()"


def eventually(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


@pytest.fixture
def stuck(tmp_path):
    """A second run, which has graded Bob and is now held up by Zed, who waits for ever."""
    write_class(tmp_path / "class", {"ann": PLAIN})
    graded(*OPTIONS, cwd=tmp_path)
    write_class(tmp_path / "class", {"bob": PLAIN, "zed": WAITS})
    (tmp_path / "tmp").mkdir()
    with subprocess.Popen(
        [sys.executable, "-m", "grader", "grade", *OPTIONS],
        cwd=tmp_path,
        env=os.environ | {"TMPDIR": str(tmp_path / "tmp")},
        stdout=subprocess.DEVNULL,
        stderr=subprocess.PIPE,
        text=True,
        start_new_session=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),  # a background job inherits SIG_IGN
    ) as process:
        eventually(lambda: any("waiting" in names for _, _, names in os.walk(tmp_path / "tmp")))
        yield process
        process.kill()


def scores(folder):
    results = json.loads((folder / "reports" / "results.json").read_text(encoding="utf-8"))
    return [result["score"] for result in results["submissions"]]


def test_ctrl_c_leaves_no_process_and_the_next_run_carries_on(stuck, tmp_path):
    os.killpg(stuck.pid, signal.SIGINT)

    assert "Traceback" not in stuck.communicate()[1]
    assert stuck.returncode == 130
    eventually(lambda: not processes_naming(tmp_path / "tmp"))
    assert list((tmp_path / "tmp").iterdir()) == []
    assert scores(tmp_path) == [100]

    kept = {path: path.stat().st_mtime_ns for path in (tmp_path / "reports" / ".cache").iterdir()}
    (tmp_path / "class" / "blackjack_zed.py").unlink()
    graded(*OPTIONS, cwd=tmp_path)
    assert scores(tmp_path) == [100, 100]
    assert {path: path.stat().st_mtime_ns for path in (tmp_path / "reports" / ".cache").iterdir()} == kept


def test_a_worker_that_gets_ctrl_c_and_the_parents_signal_together_leaves_quietly(stuck):
    worker = worker_of(stuck)
    for number in (signal.SIGSTOP, signal.SIGINT, signal.SIGTERM, signal.SIGCONT):
        os.kill(worker, number)

    assert "Traceback" not in stuck.communicate()[1]


def test_a_killed_run_leaves_the_last_reports_and_no_process(stuck, tmp_path):
    os.killpg(stuck.pid, signal.SIGKILL)
    stuck.wait()

    eventually(lambda: not processes_naming(tmp_path / "tmp"))
    assert scores(tmp_path) == [100]


@pytest.mark.parametrize("number", [signal.SIGTERM, signal.SIGKILL])
def test_no_worker_outlives_the_main_process(stuck, tmp_path, number):
    worker = worker_of(stuck)
    os.kill(stuck.pid, number)

    # The worker holds this pipe too, and would wait out its game's 30 seconds.
    assert "Traceback" not in stuck.communicate(timeout=25)[1]
    eventually(lambda: worker not in processes_naming("grader") and not processes_naming(tmp_path / "tmp"))
    if number == signal.SIGTERM:
        assert list((tmp_path / "tmp").iterdir()) == []


@pytest.mark.parametrize(
    "command", [[Path(sys.executable).with_name("grader")], [sys.executable, "-m", "grader"]]
)
def test_ctrl_c_during_start_up_prints_no_traceback(tmp_path, command):
    (tmp_path / "click.py").write_text("import signal\nsignal.raise_signal(signal.SIGINT)")

    run = subprocess.run(command, env=os.environ | {"PYTHONPATH": str(tmp_path)}, capture_output=True)

    assert (run.returncode, run.stderr) == (130, b"Stopped.\n")


def test_a_dead_worker_is_not_graded_and_the_rest_are(stuck, tmp_path):
    os.kill(worker_of(stuck), signal.SIGKILL)

    assert stuck.wait() == 3
    assert scores(tmp_path) == [100, 100, None]
    assert list((tmp_path / "tmp").iterdir()) == []


def worker_of(run):
    [stat] = [path for path in Path("/proc").glob("[0-9]*/stat") if parent_of(path) == run.pid]
    return int(stat.parent.name)


def parent_of(stat):
    try:
        return int(stat.read_text().rpartition(")")[2].split()[1])
    except OSError:
        return None


def test_a_full_disk_leaves_the_last_reports(grader, tmp_path):
    import resource

    write_class(tmp_path / "class", {"ann": PLAIN})
    graded(*OPTIONS, cwd=tmp_path)
    (tmp_path / "reports" / "notes.txt").write_text("mine")

    def files():
        return {
            p: p.read_bytes()
            for p in (tmp_path / "reports").rglob("*")
            if p.is_file() and ".cache" not in p.parts
        }

    before = files()
    write_class(tmp_path / "class", {"bob": PLAIN})
    run = grader(
        "grade", *OPTIONS, preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (16_000, 16_000))
    )

    assert run.returncode == 3
    assert "Traceback" not in run.stderr
    assert files() == before
