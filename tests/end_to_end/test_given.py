"""What one run can be given, and what it reports, through the runner's own interface under each driver."""

import hashlib
import os
import socket
from dataclasses import replace
from datetime import datetime

import pytest
from conftest import needs_runtime

from grader._errors import GraderError
from grader._investigate.budget import BudgetedRunner
from grader._model.running import END_OF_INPUT, Attachment, Calls, CannedReply, Given, Limits, Program, Setup
from grader._runner.choose import find_host, open_driver
from grader._runner.shared import SharedDriver
from grader._session.folders import file_left, for_next_run
from grader._session.probing import Probe

pytestmark = pytest.mark.slow

FRESH = ["fork", "portable"] if hasattr(os, "fork") else ["portable"]
FRESH.append(pytest.param("wasm", marks=needs_runtime))
under_fresh_drivers = pytest.mark.parametrize("driver", FRESH)
under_every_driver = pytest.mark.parametrize("driver", [*FRESH, "shared"])
WRITES = Given(reports_files=True)


@pytest.fixture
def port():
    """Of a server on this machine, which nothing may reach."""
    with socket.create_server(("127.0.0.1", 0)) as server:
        yield server.getsockname()[1]
        server.setblocking(False)
        with pytest.raises(BlockingIOError):
            server.accept()


def run(driver, source, typed=(), attachments=(), **setup):
    program = Program("program.py", source, attachments=attachments)
    if driver == "shared":
        opened = SharedDriver(program, Limits(), find_host())
    else:
        opened = open_driver(program, Limits(), find_host(driver=driver))
    with opened:
        return Probe(BudgetedRunner(opened, Limits()), Setup(**setup), typed=tuple(typed)).transcript


@under_every_driver
def test_arguments_date_end_of_input_and_exit_status(driver):
    source = (
        "import sys, datetime\n"
        "print(sys.argv.pop(), sys.argv[1:], datetime.date.today(), sys.stdin.read().split())\n"
        "try:\n    input()\nexcept EOFError:\n    sys.exit(3)"
    )
    given = Given(arguments=("a b", "c"), date=datetime(2024, 2, 29, 12))

    seen = run(driver, source, ["x", END_OF_INPUT, END_OF_INPUT], given=given)

    assert "c ['a b'] 2024-02-29 ['x']" in seen.lines
    assert (seen.ending.kind, seen.ending.status) == ("exited", 3)


@pytest.mark.parametrize(
    ("leaving", "status"), [("sys.exit('No')", 1), ("sys.exit()", 0), ("os._exit(2)", 2)]
)
def test_each_way_to_exit_gives_its_status(leaving, status):
    assert run(FRESH[0], f"import os, sys\n{leaving}").ending.status == status


@under_every_driver
def test_calls_keep_objects_and_report_what_each_did(driver):
    source = (
        "class Full(ValueError): ...\n"
        "class Jar:\n"
        "    size = 0\n"
        "    def fill(self, amounts):\n"
        "        self.size += amounts.pop() + int(input('More? '))\n"
        "        print('Filled', end='')\n"
        "        if self.size > 5:\n"
        "            raise Full('too many')\n"
        "jar = 'the program has one too'\n"
        "def own():\n"
        "    return jar\n"
    )
    lines = ("jar = Jar()", "jar.fill([1, 2])", "jar.fill([9])", "jar.size", "own()", "absent()")

    seen = run(driver, source, ["1", "0"], call=Calls(lines, goes_on=True, watches_arguments=True))

    _, filled, overfilled, size, own = seen.calls
    assert filled.printed == "More? \nFilled"
    assert [(each.before, each.after) for each in filled.result.arguments] == [("[1, 2]", "[1]")]
    assert overfilled.result.raised[:2] == ("Full", "ValueError")
    assert (overfilled.result.crash.line, overfilled.result.crash.message) == (8, "too many")
    assert (size.result.returned, own.result.returned) == ("12", "'the program has one too'")
    assert seen.ending.undefined == "absent"


@under_fresh_drivers
def test_files_pass_from_run_to_run_even_if_never_closed(driver):
    source = (
        "import os\nlog = open('Log.txt', 'a')\nlog.write('x')\nif os.path.exists('old'): os.remove('old')"
    )
    own = (Attachment("Log.txt", b"from the student's own testing"), Attachment("old", b""))

    first = run(driver, source, attachments=own, given=replace(WRITES, absent=("log.txt",)))
    second = run(driver, source, attachments=own, given=for_next_run(first))

    assert (first.ending.removed, second.ending.removed) == (("old",), ())
    assert file_left(second, "log.txt").data == b"xx"


def test_a_large_file_comes_back_as_a_digest_and_is_never_a_mark():
    seen = run(FRESH[0], "open('big', 'wb').write(bytes(900_000))", given=WRITES)

    assert file_left(seen, "big").digest == hashlib.sha256(bytes(900_000)).hexdigest()
    with pytest.raises(GraderError, match="900,000 bytes"):
        for_next_run(seen)


@pytest.mark.skipif(os.name != "posix", reason="needs links and pipes")
def test_links_and_pipes_are_not_read(tmp_path, monkeypatch):
    from grader._runner.inside.folder import RunFolder

    (tmp_path / "outside").mkdir()
    (tmp_path / "outside" / "marks").write_text("private")
    (tmp_path / "run").mkdir()
    monkeypatch.chdir(tmp_path / "run")
    monkeypatch.setattr("gc.get_objects", list)
    folder = RunFolder([], [])
    os.symlink("../outside/marks", "file")
    os.symlink("../outside", "folder")
    os.mkfifo("pipe")
    (tmp_path / "run" / "plain").touch()

    assert [file["name"] for file in folder.report()["files"]] == ["plain"]


@under_fresh_drivers
def test_canned_replies_serve_urllib(driver, port):
    source = (
        "import json, urllib.error, urllib.request\n"
        "for path in ('rate?of=a%20b', 'gone', 'other'):\n"
        "    try:\n"
        f"        print(json.load(urllib.request.urlopen('https://127.0.0.1:{port}/' + path)))\n"
        "    except urllib.error.URLError as error:\n"
        "        print(type(error).__name__)\n"
    )
    network = (CannedReply("of=a b", b'{"rate": 2}'), CannedReply("/gone", b"", 404))

    seen = run(driver, source, given=Given(network=network))

    assert seen.lines == ("{'rate': 2}", "HTTPError", "URLError")
    assert seen.ending.addresses[1] == "https://127.0.0.1/gone"


def test_another_way_to_the_network_is_not_graded(port):
    source = (
        f"import socket\ntry:\n    socket.create_connection(('127.0.0.1', {port}))\nexcept OSError:\n    pass"
    )

    with pytest.raises(GraderError, match="cannot stand in for"):
        run(FRESH[0], source, given=Given(network=(CannedReply("", b""),)))
