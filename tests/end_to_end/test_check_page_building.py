"""`grader bundle browser`: what goes into the file, and where Pyodide comes from."""

import base64
import gzip
import re
import shutil
import threading
from functools import partial
from http.server import HTTPServer, SimpleHTTPRequestHandler

import pytest
from check_page import RUNTIME, build, needs_runtime
from downloads import write_files

from grader import UsageError
from grader._course import pyodide

pytestmark = [needs_runtime, pytest.mark.slow]

PRIVATE = {
    "assignment.yaml": "# rhubarb\nstrings: {win: You win!}",
    "games.yaml": "- {name: Custard, seed: 1}\n- {name: Rhubarb, hidden: true, seed: 98765431}",
    "model_answer.py": "print('rhubarb')",
}


@pytest.fixture
def site(tmp_path):
    """A loopback stand-in for Pyodide's download site."""
    folder = shutil.copytree(RUNTIME, tmp_path / "site")
    with HTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=folder)) as server:
        threading.Thread(target=server.serve_forever).start()
        yield f"http://127.0.0.1:{server.server_port}/"
        server.shutdown()


def test_it_holds_no_hidden_scenario_and_no_solution(tmp_path):
    write_files(tmp_path / "private", PRIVATE)

    page = build(tmp_path, "--assignment", "private").read_text(encoding="utf-8")

    packed = re.findall(r'data-file="\w+\.tar">([^<]+)<', page)
    text = re.sub(r'data-file="[^"]+">[^<]+<', "", page)
    text += "".join(gzip.decompress(base64.b64decode(each)).decode("latin-1") for each in packed)
    assert "Custard" in text
    assert "Mozilla Public License" in text
    for secret in ("rhubarb", "98765431", "model_answer.py"):
        assert secret not in text.lower()


def test_pyodide_is_fetched_once_and_kept(site, tmp_path):
    first = pyodide.runtime(None, tmp_path / "cache", site)
    shutil.rmtree(tmp_path / "site")

    assert pyodide.runtime(None, tmp_path / "cache", site) == first == pyodide.runtime(RUNTIME, tmp_path)


def test_a_download_with_another_hash_is_not_used_or_kept(site, tmp_path):
    (tmp_path / "site" / "pyodide.mjs").write_text("other")
    with pytest.raises(UsageError, match="not the file that was expected"):
        pyodide.runtime(None, tmp_path / "cache", site)
    assert not (tmp_path / "cache" / "pyodide.mjs").exists()


def test_a_failed_download_says_what_to_do(site, tmp_path):
    (tmp_path / "site" / "pyodide.mjs").unlink()
    with pytest.raises(UsageError, match="give --runtime"):
        pyodide.runtime(None, tmp_path / "cache", site)


@pytest.mark.parametrize(
    ("args", "words"),
    [
        (["--runtime", "."], "pyodide.mjs is missing"),
        (["--runtime", RUNTIME, "--out", "check.zip"], "must end in .html"),
        (["--runtime", RUNTIME, "--out", "mine.html"], "not a page that the grader built"),
    ],
)
def test_a_mistake_is_named_and_nothing_is_written(grader, tmp_path, args, words):
    (tmp_path / "mine.html").write_text("mine")

    run = grader("bundle", "browser", *args)

    assert (run.returncode, words in run.stderr) == (2, True), run.stderr
    assert [(path.name, path.read_text()) for path in tmp_path.iterdir()] == [("mine.html", "mine")]
