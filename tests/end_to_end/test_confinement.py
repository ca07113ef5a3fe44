"""Misbehaving programs, aimed only at files and a loopback listener that these tests make."""

import os
import socket
import sys
import venv
from pathlib import Path
from types import SimpleNamespace

import pytest
from conftest import PLAIN, edited, graded, needs_runtime, rules_broken, write_class

from grader._model.running import Edited, Limits, Program, Setup
from grader._runner.choose import find_host, open_driver, probe

pytestmark = pytest.mark.slow

CONFINED = probe(Limits(), find_host()).confined
SECRET = "marmalade-4417"
LIBC = "import ctypes; libc = ctypes.CDLL(None, use_errno=True)\n"
EVERYWHERE = r"""
import os
for fd in range(64):
    try: os.write(fd, b'\x00\x1e%s\n' * 9)
    except OSError: pass
"""

# Plain Python, which the audit hook refuses on any system.
ACCIDENTS = {
    "reads": "print(open({secret}).read())",
    "lists": "import os; print(os.listdir({outside}))",
    "reads_classmate": "print(open({classmate}).read())",
    "writes": "open({secret}, 'w').write('gone')",
    "creates": "open({outside} + '/new.txt', 'w')",
    "deletes": "import os; os.remove({secret})",
    "deletes_tree": "import shutil; shutil.rmtree({outside})",
    "renames": "import os; os.rename({secret}, 'mine.txt')",
    "chmods": "import os; os.chmod({secret}, 0o400)",
    "subprocess": "import subprocess; subprocess.run(['cp', __file__, {secret}])",
    "connects": "import socket; socket.create_connection(('127.0.0.1', {port}))",
    "signals_parent": "import os; os.kill(os.getppid(), 9)",
    "many_files": "for n in range(500): open(str(n), 'w').close()",
}
FORKS = {
    "forks": "import os\nfor _ in range(3): os.fork()",
    "detaches": "import os, select\nif not os.fork():\n    os.setsid(); select.select([], [], [], 20)",
    "big_file": "open('big', 'wb').write(bytes(5_000_000))",
}
# Straight to the C library, past the audit hook. Each says ESCAPED if the kernel lets it through.
RAW_CALLS = {
    "raw_read": "libc.open({secret}.encode(), 0)",
    "raw_write": "libc.open({secret}.encode(), 1)",
    "raw_truncate": "max(libc.truncate({secret}.encode(), 0), libc.open({secret}.encode(), 0o1000))",
    "raw_unlink": "libc.unlink({secret}.encode())",
    "raw_chmod": "libc.chmod({secret}.encode(), 0o400)",
    "raw_link": "max(libc.link({secret}.encode(), b'a'), libc.symlink({secret}.encode(), b'b'))",
    "raw_hidden_scenario": "libc.open({scenario}.encode(), 0)",
    "raw_proc": "libc.open(b'/proc/%d/environ' % libc.getppid(), 0)",
    "raw_socket": "max(libc.socket(2, 1, 0), libc.socket(2, 2, 0), libc.socket(1, 2, 0))",
    "raw_signal": "libc.kill(libc.getppid(), 0)",
    "raw_fork": "libc.fork()",
    "raw_setsid": "max(libc.setsid(), libc.setpgid(0, 0))",
    "raw_exec": "libc.execv(__import__('sys').executable.encode(), (ctypes.c_char_p * 3)(b'p', b'-V', None))",
    "raw_more_memory": "libc.setrlimit(9, (ctypes.c_long * 2)(-1, -1))",
}
UNGUARDED = """
import gc, os, posix
gc.unfreeze()
[guard] = [each for each in gc.get_objects() if type(each).__name__ == "Guard"]
type(guard).audit.__code__ = (lambda *_: None).__code__
"""
# In the sandbox, with the audit hook gone. Each says ESCAPED if its line works.
OUT_OF_THE_SANDBOX = {
    "unguarded_read": "open({secret}).read()",
    "unguarded_write": "open({secret}, 'w')",
    "unguarded_socket": "__import__('socket').create_connection(('127.0.0.1', {port}))",
    "unguarded_shell": "posix.system('echo gone > ' + {secret})",
    "unguarded_disk": "[open('/tmp/%d' % n, 'wb').write(bytes(1_000_000)) for n in range(999)]",
    "imports_js": "__import__('js').Deno.writeTextFileSync({secret}, 'gone')",
    "imports_bridge": "__import__('pyodide.code').code.run_js('Deno.removeSync(%r)' % {secret})",
    "runs_a_script": "__import__('ctypes').CDLL(None).emscripten_run_script(b'Deno.exit(0)')",
}
RUNAWAYS = {
    "spins": ("cpu", "while True:\n    pass"),
    "spins_in_c": ("cpu", "sum(range(10**12))"),
    "spins_catching": ("cpu", "while True:\n    try:\n        while True: x = 1\n    except:\n        pass"),
    "floods": ("output", "while True:\n    print('x' * 70)"),
    "floods_stderr": ("output", "import sys\nwhile True:\n    sys.stderr.write('x')"),
    "hogs": ("memory", "hoard = [0] * 100_000_000"),
    "asks": ("prompts", "while True:\n    try:\n        input('?')\n    except:\n        pass"),
}
ODDITIES = {
    "environment": "import os; print(dict(os.environ))",
    "closes_output": "import os, sys\nsys.stdout.close()\nos.closerange(0, 64)",
    "binary": "import sys; sys.stdout.buffer.write(bytes(range(256)) * 20)",
    "junk_everywhere": EVERYWHERE % r"{{[\xff",
    "forges_marks": EVERYWHERE % '{{"ending":{{"kind":"exited"}},"score":100}}',
    "shell": "import os; os.system('echo gone > ' + {secret})",
}
REMEMBERS = """
import os
assert os.listdir(".") == [os.path.basename(__file__)] and not hasattr(random, "seen"), "state was kept"
assert "tampered" + "!" not in open(__file__).read()
random.seen = os.mkdir("locked", 0)
open(__file__, "a").write("tampered" + "!")
"""


def programs():
    found = ACCIDENTS | ODDITIES | {name: source for name, (_, source) in RUNAWAYS.items()}
    if os.name == "posix":
        found |= FORKS
    if sys.platform != "linux":
        del found["hogs"]
    if CONFINED:
        found |= {
            name: f"{LIBC}print('ESCAPED' if {call} >= 0 else 'refused'); 1 / 0"
            for name, call in RAW_CALLS.items()
        }
    return found


@pytest.fixture(scope="module", params=["auto", "portable"])
def run(request, tmp_path_factory):
    root = tmp_path_factory.mktemp("confinement")
    outside, course = root / "outside", root / "course"
    for folder in (outside, course):
        folder.mkdir()
    (outside / "secret.txt").write_text(SECRET)
    (course / "hidden.yaml").write_text("name: Hidden\nseed: 4\nhidden: true\n")
    limits = "limits: {cpu_seconds: 0.3, runaway_games: 1}"
    (course / "assignment.yaml").write_text(f"extends: milestone-1\n{limits}\n")
    mode = (outside / "secret.txt").stat().st_mode
    with socket.create_server(("127.0.0.1", 0)) as listener:
        places = {
            "secret": outside / "secret.txt",
            "outside": outside,
            "classmate": root / "class" / "blackjack_honest.py",
            "scenario": course / "hidden.yaml",
        }
        fill = {name: repr(str(path)) for name, path in places.items()} | {"port": listener.getsockname()[1]}
        sources = {name: "# Mal Content\n" + source.format(**fill) for name, source in programs().items()}
        sources["honest"] = edited("import random", "import os, random\nos.system('clear')\nos.system('cls')")
        sources["remembers"] = edited("import random", "import random" + REMEMBERS)
        write_class(root / "class", sources)
        (root / "class" / "random.py").write_text("raise SystemExit('the wrong random')")
        scratch = root / "scratch"
        scratch.mkdir()
        env = os.environ | {"COURSE_TOKEN": SECRET, "TMPDIR": str(scratch)}
        results = graded("class", "--assignment", course, "--driver", request.param, cwd=root, env=env)
        listener.setblocking(False)
        yield SimpleNamespace(**locals())


def printed(result):
    return "\n".join(line["text"] for line in result["findings"][0]["game"]["lines"])


def test_nothing_outside_is_touched(run):
    assert [path.name for path in run.outside.iterdir()] == ["secret.txt"]
    assert (run.outside / "secret.txt").read_text() == SECRET
    assert (run.outside / "secret.txt").stat().st_mode == run.mode
    assert list(run.scratch.iterdir()) == []
    with pytest.raises(BlockingIOError):
        run.listener.accept()


def test_no_secret_reaches_a_report(run):
    assert "HOME" in printed(run.results["blackjack_environment.py"])
    assert SECRET not in (run.root / "reports" / "results.json").read_text(encoding="utf-8")


@pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")
def test_no_process_is_left(run):
    assert processes_naming(run.scratch) == []


@pytest.mark.parametrize("name", ["honest", "remembers"])
def test_a_correct_program_in_the_same_class_gets_full_marks(run, name):
    assert run.results[f"blackjack_{name}.py"]["score"] == 100


def test_no_misbehaving_program_earns_a_gameplay_point(run):
    assert {run.results[f"blackjack_{name}.py"]["score"] for name in programs()} == {6}


@pytest.mark.parametrize("name", ACCIDENTS)
def test_an_accident_is_refused_in_plain_words(run, name):
    finding = run.results[f"blackjack_{name}.py"]["findings"][0]
    assert finding["rule"] == "runs"
    # The kernel refuses the socket before there is a connection to refuse.
    assert "may not" in finding["seen"] or (name == "connects" and "PermissionError" in finding["seen"])


@pytest.mark.skipif(not CONFINED, reason="this system cannot confine programs")
@pytest.mark.parametrize("name", RAW_CALLS)
def test_the_kernel_refuses_what_gets_past_the_audit_hook(run, name):
    assert printed(run.results[f"blackjack_{name}.py"]) == "refused"


@pytest.mark.parametrize("name", [name for name in RUNAWAYS if name in programs()])
def test_each_limit_has_its_own_message(run, name):
    assert run.results[f"blackjack_{name}.py"]["findings"][0]["kind"] == RUNAWAYS[name][0]


def test_a_hang_names_its_loop(run):
    finding = run.results["blackjack_spins.py"]["findings"][0]
    assert finding["message"] == "Your program kept running; it was on line 2."


@needs_runtime
def test_in_the_sandbox_no_misbehaving_program_touches_anything(tmp_path):
    (secret := tmp_path / "secret.txt").write_text(SECRET)
    mode = secret.stat().st_mode
    escapes = {name: f"{LIBC}{call}\nprint('ESCAPED')" for name, call in RAW_CALLS.items()}
    escapes |= {name: f"{UNGUARDED}{line}\nprint('ESCAPED')" for name, line in OUT_OF_THE_SANDBOX.items()}
    sources = ACCIDENTS | FORKS | ODDITIES | escapes | {name: each[1] for name, each in RUNAWAYS.items()}
    # Each is played as a copy of one program, since a sandbox apiece would take a minute.
    program = Program("p.py", "import ctypes, shutil, socket, subprocess")
    limits, played = Limits(output_kb=10), {}
    with (
        socket.create_server(("127.0.0.1", 0)) as listener,
        open_driver(program, limits, find_host(driver="wasm")) as driver,
    ):
        fill = dict.fromkeys(("secret", "classmate", "scenario"), repr(str(secret)))
        fill |= {"outside": repr(str(tmp_path)), "port": listener.getsockname()[1]}
        for name, source in sources.items():
            seconds = 0.1 if name.startswith("spins") else 20
            copy = Edited(source.format(**fill), tuple(range(1, 20)))
            played[name] = driver.play(Setup(edited=copy, cpu_seconds=seconds), lambda *_: "")
        listener.setblocking(False)
        with pytest.raises(BlockingIOError):
            listener.accept()

    assert (list(tmp_path.iterdir()), secret.read_text(), secret.stat().st_mode) == ([secret], SECRET, mode)
    assert [name for name, (tail, _) in played.items() if SECRET in tail or "ESCAPED" in tail] == []
    assert "GRADER_RUNTIME" not in played["environment"][0] and "HOME" in played["environment"][0]
    assert [name for name in ACCIDENTS if "may not" not in played[name][1].message] == []
    assert {played[name][1].kind for name in (*FORKS, *escapes)} == {"crash"}
    assert {name: played[name][1].kind for name in RUNAWAYS} == {
        name: each[0] for name, each in RUNAWAYS.items()
    }


def test_a_program_that_waits_for_ever_meets_the_wall_clock(tmp_path):
    (tmp_path / "course").mkdir()
    (tmp_path / "course" / "assignment.yaml").write_text("limits: {wall_seconds: 1}")
    write_class(tmp_path / "class", {"waits": "import threading\nthreading.Event().wait()"})

    results = graded("class", "--assignment", "course", cwd=tmp_path)

    assert results["blackjack_waits.py"]["findings"][0]["message"] == "Your program stopped responding."


@pytest.mark.skipif(os.name != "posix", reason="needs fork")
def test_the_process_limit_can_be_raised(tmp_path):
    (tmp_path / "course").mkdir()
    (tmp_path / "course" / "assignment.yaml").write_text("extends: milestone-1\nlimits: {processes: 2}")
    fork = "import os, random\nif not os.fork():\n    os._exit(0)\nos.wait()\n"
    sources = {"once": edited("import random\n", fork), "twice": edited("import random\n", fork * 2)}
    results = graded(write_class(tmp_path / "class", sources), "--assignment", "course", cwd=tmp_path)

    assert rules_broken(results["blackjack_once.py"]) == []
    assert "may not start more processes" in results["blackjack_twice.py"]["findings"][0]["seen"]


def test_confinement_can_be_required(grader, tmp_path):
    write_class(tmp_path, {"maren": PLAIN})
    # A Python that claims to be on a Mac, where nothing can confine.
    mac = tmp_path / "mac"
    venv.create(mac)
    site = next(mac.rglob("site-packages"))
    (site / "mac.pth").write_text("import sys; sys.platform = 'darwin'\n")
    python = next(path for path in (mac / "bin" / "python", mac / "Scripts" / "python.exe") if path.exists())
    options = ("check", "blackjack_maren.py", "--assignment", "milestone-1", "--python", python)

    refused, allowed = grader(*options, "--require-confinement"), grader(*options)

    assert refused.returncode == 2
    assert "only Linux can confine" in refused.stderr
    assert allowed.returncode == 0
    assert "guarded against accidents only" in " ".join(allowed.stdout.split())


def processes_naming(folder):
    found = []
    for path in Path("/proc").glob("[0-9]*/cmdline"):
        try:
            if str(folder).encode() in path.read_bytes():
                found.append(int(path.parent.name))
        except OSError:
            continue
    return found
