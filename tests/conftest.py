import json
import os
import shutil
import signal
import subprocess
import sys
from pathlib import Path

import pytest
import warm_start
import yaml

from grader._runner.choose import driver_in_force, find_host

pytest.register_assert_rewrite("own_handouts")

ROOT = Path(__file__).parent.parent
PROGRAMS = ROOT / "tests" / "programs"
# The handout's own game, written the plainest way. Tests make one edit to it.
PLAIN = (PROGRAMS / "corpus" / "programs" / "blackjack_maren_tolliver.py").read_text(encoding="utf-8")

# On GitHub Actions the grader adds its own output, which tests ask for when they want it.
for name in ("GITHUB_ACTIONS", "GITHUB_STEP_SUMMARY"):
    os.environ.pop(name, None)
RUNTIME = ROOT / ".venv" / "pyodide"  # from .ci/pyodide
needs_runtime = pytest.mark.skipif(not RUNTIME.is_dir(), reason="Pyodide is not here: run .ci/pyodide")
os.environ["GRADER_RUNTIME"] = str(RUNTIME)  # no test fetches it from the internet
# The tests' own programs are harmless, and some need threads. Those about the sandbox ask for it by name.
if not os.environ.get("GRADER_DRIVER") and driver_in_force("auto") == "wasm":
    os.environ["GRADER_DRIVER"] = find_host().driver
# A shell starts background jobs with Ctrl-C ignored, and the commands under test would inherit that.
signal.signal(signal.SIGINT, signal.default_int_handler)
if hasattr(signal, "SIGHUP"):
    signal.signal(signal.SIGHUP, signal.SIG_DFL)  # under nohup, they would inherit SIG_IGN


def run_grader(*args, cwd, fresh=False, **options):
    """Run the real command. `options` are those of `subprocess.run`; `fresh` asks for a new Python."""
    args = [str(each) for each in args]
    if not fresh and set(options) <= {"input", "env"}:
        run = warm_start.run(args, cwd, options.get("input") or "", options.get("env") or os.environ)
        if run:
            return run
    command = [sys.executable, "-m", "grader", *args]
    return subprocess.run(command, cwd=cwd, capture_output=True, encoding="utf-8", **options)


def graded(folder, *args, cwd, lines=False, **options):
    """Grade a folder with the real command, and return each file's result by its name."""
    run = run_grader("grade", folder, *args, *([] if lines else ["--no-lines"]), cwd=cwd, **options)
    assert run.returncode == 0, run.stdout + run.stderr
    results = json.loads((cwd / "reports" / "results.json").read_text(encoding="utf-8"))
    return {Path(result["file"]).name: result for result in results["submissions"]}


@pytest.fixture
def course(graded_once, tmp_path):
    """A test's own copy of the class that its module has graded, in a new place."""
    return shutil.copytree(graded_once, tmp_path / "course")


def edited(*changes, source=PLAIN):
    for old, new in zip(changes[::2], changes[1::2], strict=True):
        assert old in source
        source = source.replace(old, new)
    return source


def write_class(folder, sources):
    folder.mkdir(parents=True, exist_ok=True)
    for name, source in sources.items():
        (folder / f"blackjack_{name}.py").write_text(source, encoding="utf-8")
    return folder


def labels(path):
    return yaml.safe_load(path.read_text(encoding="utf-8"))


def rules_broken(result):
    return [finding["rule"] for finding in result["findings"]]


@pytest.fixture
def grader(tmp_path):
    """Run the real command in the test's own folder."""
    return lambda *args, cwd=tmp_path, **options: run_grader(*args, cwd=cwd, **options)
