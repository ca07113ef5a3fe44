"""The installed `grader.exe`, on Python for Windows under Wine. `.ci/windows-python` sets that up."""

import json
import os
import shutil
import signal
import subprocess
import time

import pytest
from conftest import PLAIN, PROGRAMS, ROOT, edited, graded, needs_runtime, write_class

WINDOWS = ROOT / ".venv" / "windows"
PYTHON, GRADER = WINDOWS / "python" / "python.exe", WINDOWS / "python" / "Scripts" / "grader.exe"
# Its packages are installed uncompiled, so without the bytecode every start would compile them again.
ENV = {
    **{name: value for name, value in os.environ.items() if name != "PYTHONDONTWRITEBYTECODE"},
    "WINEPREFIX": str(WINDOWS / "wine"),
    "WINEDEBUG": "-all",
    "GRADER_DRIVER": "portable",  # Deno cannot start under Wine 8
    "WINEPATH": f"{PYTHON.parent};{PYTHON.parent / 'Library' / 'bin'}",
}
PIPES = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)  # Python under Wine takes nothing else
SHUFFLE = "random.shuffle(deck)"
UNREADABLE = {"ann": "", "bo": "\n"}  # they need no games, which are slow to start here

pytestmark = pytest.mark.skipif(
    not (WINDOWS / "ready").exists(), reason="needs Wine and Python for Windows: run .ci/windows-python"
)


@pytest.fixture(scope="module", autouse=True)
def wine_server():
    """Kept running, as starting it takes seconds. It serves only our own prefix."""
    # Wine asks its server about every file, which is three times as fast when both are on one processor.
    allowed = os.sched_getaffinity(0)
    os.sched_setaffinity(0, [max(allowed)])
    subprocess.run(["wineserver", "--wait"], env=ENV)
    subprocess.run(["wineserver", "--persistent"], env=ENV, check=True)
    subprocess.run(["wine", "wineboot"], env=ENV, **dict.fromkeys(PIPES, subprocess.DEVNULL), check=True)
    yield
    subprocess.run(["wineserver", "--kill"], env=ENV)
    os.sched_setaffinity(0, allowed)


def start(*command, cwd):
    return subprocess.Popen(["wine", *map(str, command)], cwd=cwd, env=ENV, **PIPES, errors="replace")


def run(*command, cwd):
    process = start(*command, cwd=cwd)
    said = "".join(process.communicate())
    return process.returncode, said


def graded_on_windows(*args, cwd, out="on-windows"):
    status, said = run(GRADER, "grade", *args, "--out", out, cwd=cwd)
    assert status == 0, said
    results = json.loads((cwd / out / "results.json").read_bytes())["submissions"]
    return {result["file"].replace("\\", "/").rpartition("/")[2]: result for result in results}


def outcomes(results):
    def finding(each):
        return each["rule"], each["kind"], each["message"], each["line"], each["game"]

    return {name: (r["score"], r["rules"], list(map(finding, r["findings"]))) for name, r in results.items()}


@pytest.mark.parametrize(
    ("size", "options"), [(3, ["--no-lines"]), pytest.param(12, [], marks=pytest.mark.thorough)]
)
def test_labelled_programs_get_the_same_findings_and_marks(tmp_path, size, options):
    (tmp_path / "class").mkdir()
    for path in sorted((PROGRAMS / "corpus" / "programs").iterdir())[:: 72 // size]:
        shutil.copy(path, tmp_path / "class")

    here = graded("class", *options, cwd=tmp_path, lines=True)
    there = graded_on_windows("class", *options, cwd=tmp_path)

    assert len(there) == size
    assert {bool(result["findings"]) for result in there.values()} == {True, False}
    assert outcomes(there) == outcomes(here)


def play_once(source, cwd):
    (cwd / "program.txt").write_text(source)
    script = (
        "from grader._model.running import *; from grader._runner.choose import *\n"
        "with open_driver(Program('p.py', open('program.txt').read()), Limits(), find_host()) as driver:\n"
        "    tail, ending = driver.play(Setup(), lambda *_: None)\n"
        "print(tail.strip(), ending.kind, ending.message)"
    )
    return run(PYTHON, "-c", script, cwd=cwd)[1].strip()


@pytest.mark.parametrize(
    ("source", "said"),
    [
        ("import faulthandler\nfaulthandler._sigsegv()", "killed"),
        ("import ctypes\nctypes.windll.kernel32.ExitProcess(0xC00000FD)", "killed"),
        ("import sys\nsys.exit(3)", "exited"),
        ("import asyncio\nprint(asyncio.run(asyncio.sleep(0, 'ran')))", "ran exited"),
        ("import socket\nsocket.socket().bind(('127.0.0.1', 0))", "may not use the network"),
        ("import shutil\nshutil.copy2('p.py', '../copy.py')", "may not"),
        ("import os\nopen('kept', 'w').close()\nos.chmod('kept', 0o400)", "exited"),
    ],
)
def test_how_a_game_ends(tmp_path, source, said):
    assert said in play_once(source, tmp_path)


@needs_runtime
def test_by_default_a_program_runs_in_the_sandbox_or_not_at_all(tmp_path, monkeypatch):
    monkeypatch.delitem(ENV, "GRADER_DRIVER")
    write_class(tmp_path / "class", {"ann": PLAIN})

    status, said = run(GRADER, "grade", "class", "--no-lines", cwd=tmp_path)

    said = " ".join(said.split())
    if status:
        assert "no program was run: Deno could not start Python" in said and "--driver portable" in said
        assert not (tmp_path / "reports" / "results.json").exists()
    else:  # under a newer Wine
        assert "100/100" in said and "in a WebAssembly sandbox" in said


def test_a_sandboxs_process_is_spoken_to_and_kept_within_its_limits(tmp_path):
    # Python stands in for Deno, and takes the first argument, `run`, for its script.
    # Wine 8 does not tell another process's use of the processor, so that limit is not tried.
    (tmp_path / "run").write_text(
        "import json, sys\n"
        "size = int.from_bytes(sys.stdin.buffer.read(5)[1:])\n"
        "exec(json.loads(sys.stdin.buffer.read(size))[0])\n"
    )
    script = r"""
import os, sys
from grader._model.running import Host, Limits
from grader._runner.wasm import process
host = Host("", "wasm", deno=sys.executable, runtime=os.getcwd())
for code, wall_seconds in [
    (r"sys.stdout.buffer.write(b'.\0\0\0\4well')", 100),
    ("sys.stdin.read()", 0.2),
    ("hoard = b'x' * 300_000_000; sys.stdin.read()", 100),
]:
    machine = process.SandboxProcess(host, Limits(memory_mb=64, wall_seconds=wall_seconds), {})
    print(machine.play(code, 100, "", str))
    machine.close()
"""
    (tmp_path / "script.py").write_text(script)

    assert run(PYTHON, "script.py", cwd=tmp_path)[1].split()[-3:] == ["well", "wall", "memory"]


def test_a_report_that_is_open_elsewhere_leaves_all_the_old_ones(tmp_path):
    write_class(tmp_path / "class", {"ann": ""})
    graded_on_windows("class", cwd=tmp_path, out="out")
    reports = [tmp_path / "out" / name for name in ("index.html", "grades.csv", "results.json")]
    before = [path.read_bytes() for path in reports]
    write_class(tmp_path / "class", UNREADABLE)

    with start(PYTHON, "-c", "page = open('out/index.html'); input('open')", cwd=tmp_path) as reader:
        assert reader.stdout.read(4) == "open"
        status, said = run(GRADER, "grade", "class", "--out", "out", cwd=tmp_path)

    assert status == 2
    assert "index.html" in said and "close it" in said and "Traceback" not in said
    assert [path.read_bytes() for path in reports] == before


def test_more_jobs_than_windows_can_wait_for(tmp_path):
    script = "from grader._batch.capacity import allowed_jobs; print(allowed_jobs(200))"
    write_class(tmp_path / "class", UNREADABLE)

    assert 2 * int(run(PYTHON, "-c", script, cwd=tmp_path)[1]) < 63
    assert len(graded_on_windows("class", "--jobs", 200, cwd=tmp_path)) == 2


def test_files_whose_paths_have_over_260_characters(tmp_path):
    # The folders stay within that, as Wine 8 cannot resolve a longer path.
    deep = "d" * (240 - len(str(tmp_path)))
    write_class(tmp_path / deep / "class", {"annabel_featherstonehaugh_cholmondeley": ""})

    assert len(graded_on_windows(f"{deep}/class", cwd=tmp_path, out=f"{deep}/out")) == 1
    assert [len(str(page)) > 260 for page in (tmp_path / deep / "out" / "students").iterdir()] == [True]


def test_ctrl_c_stops_cleanly(tmp_path):
    def temporary_folders():
        return list((WINDOWS / "wine" / "drive_c").glob("users/*/**/Temp/grader-*"))

    slow = edited(SHUFFLE, f"sum(range(2_000_000))\n{SHUFFLE}", source=PLAIN)
    write_class(tmp_path / "class", {"ann": slow, "bo": slow + "\n"})
    before = temporary_folders()
    grader = start(PYTHON, "-m", "grader", "grade", "class", cwd=tmp_path)
    while not any(list(folder.glob("*/scratch")) for folder in set(temporary_folders()) - set(before)):
        assert grader.poll() is None
        time.sleep(0.2)

    grader.send_signal(signal.SIGINT)  # Wine hands it on as Ctrl-C
    said = "".join(grader.communicate())

    assert grader.returncode == 130
    assert "Stopped" in said and "Traceback" not in said
    assert temporary_folders() == before
