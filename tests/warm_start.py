"""Runs the `grader` command in a fork of a Python that has already imported it.

Importing takes most of a short command's time. The fork is a process of its own, with its own folder,
streams, environment and exit status, and starts at `grader.__main__`. It cannot show how the grader is
imported, or that a result holds under another hash seed: a test of those gives `run_grader` `fresh=True`.
"""

import atexit
import gc
import json
import os
import pkgutil
import runpy
import subprocess
import sys
import tempfile
import threading
from functools import cache
from importlib import import_module
from pathlib import Path

_STREAMS = ("stdin", "stdout", "stderr")
_NOT_IMPORTED = (
    "grader.__main__",
    "grader._pytest_plugin",
    "grader._cli.pytest_items",
    "grader._runner.inside",
)
_in_use = threading.Lock()


def _read_at_start(environment):
    """The variables that Python reads before any of the grader runs."""
    return {
        name: value
        for name, value in environment.items()
        if name.startswith(("PYTHON", "LANG", "LC_", "TZ", "TMP"))
    }


_ENVIRONMENT = dict(os.environ)
_AT_START = _read_at_start(_ENVIRONMENT)


def run(args, cwd, typed, environment):
    """The finished command, or None where only a new Python would behave as the test expects."""
    if sys.platform != "linux" or _read_at_start(environment) != _AT_START or _in_use.locked():
        return None
    if any(path.stem in sys.stdlib_module_names for path in Path(cwd).glob("*.py")):
        return None  # `python -m` could import it in place of Python's own
    with _in_use, tempfile.TemporaryDirectory() as folder:
        stdin, stdout, stderr = (Path(folder, name) for name in _STREAMS)
        stdin.write_text(typed, encoding="utf-8")
        server = _server()
        server.stdin.write(
            json.dumps([args, os.path.abspath(cwd), dict(environment), folder]).encode() + b"\n"
        )
        server.stdin.flush()
        status = int(server.stdout.readline())
        return subprocess.CompletedProcess(args, status, stdout.read_text("utf-8"), stderr.read_text("utf-8"))


@cache
def _server():
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    server = subprocess.Popen([sys.executable, __file__], env=_ENVIRONMENT, **pipes)
    atexit.register(server.communicate)
    return server


def _warm_up():
    from pygments.lexers import PythonLexer

    import grader
    from grader._exercises import load_assignment

    for module in pkgutil.walk_packages(grader.__path__, "grader."):
        if not module.name.startswith(_NOT_IMPORTED):
            import_module(module.name)
    # Each of these is worked out once in a process.
    PythonLexer()
    for name in ("classic", "milestone-1"):
        exercise = load_assignment(name).exercise
        exercise.prepare()
        exercise.starter()
    gc.freeze()


def _serve():
    """Forks for each request, and answers with the exit status. Returns the request in the fork alone."""
    with open(0, "rb", buffering=0, closefd=False) as requests:
        for line in requests:
            if not (child := os.fork()):
                return json.loads(line)
            os.write(1, b"%d\n" % os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]))
    sys.exit()


def _be_the_command(args, cwd, environment, folder):
    for number, name in enumerate(_STREAMS):
        with open(Path(folder, name), "ab" if number else "rb") as stream:
            os.dup2(stream.fileno(), number)
    os.chdir(cwd)
    os.environ.clear()
    os.environ.update(environment)
    sys.argv[1:] = args
    runpy.run_module("grader", run_name="__main__", alter_sys=True)


if __name__ == "__main__":
    del sys.path[0]  # the tests' folder
    _warm_up()
    _be_the_command(*_serve())
