"""The driver `wasm`. Whatever misbehaves here is aimed only at files and a listener that these tests make."""

import json
import os
import shutil
import socket
import subprocess
from dataclasses import replace

import pytest
from conftest import PLAIN, PROGRAMS, edited, graded, needs_runtime, write_class

from grader import GraderError
from grader._model.running import Edited, Limits, Program, Setup
from grader._runner.choose import find_host, open_driver
from grader._runner.wasm import images, process
from grader._runner.wasm.deno import popen_options

pytestmark = [needs_runtime, pytest.mark.slow]

# As if a program had got out of WebAssembly, and had all that Deno gives to any script.
IN_JAVASCRIPT = """
const [secret, address] = Deno.args;
const url = (await import("node:url")).pathToFileURL(secret).href;
const inAWorker = () => new Promise((resolve, reject) => {
  const code = `data:text/javascript,import ${JSON.stringify(url)}; postMessage(1)`;
  const worker = new Worker(code, { type: "module" });
  worker.onmessage = resolve;
  worker.onerror = (event) => reject(event.preventDefault());
});
const tries = {
  read: () => Deno.readFileSync(secret),
  write: () => Deno.writeTextFileSync(secret, ""),
  "write at home": () => Deno.writeTextFileSync("new", ""),
  environment: () => Deno.env.toObject(),
  connect: () => fetch(address),
  run: () => new Deno.Command(Deno.execPath(), { args: ["--version"] }).outputSync(),
  "import a file": () => import(url),
  "import a site": () => import(address),
  "import in a worker": inAWorker,
  store: () => localStorage.setItem("for", "the next student"),
  cache: () => caches.open("for the next student"),
  evaluate: () => eval("1"),
  "add up": () => 1 + 1,
};
const worked = [];
for (const [name, attempt] of Object.entries(tries)) {
  await (async () => attempt())().then(() => worked.push(name), () => {});
}
console.log(JSON.stringify(worked));
Deno.exit(0);
"""


@pytest.fixture(scope="module")
def host():
    return find_host(driver="wasm")


def play(driver, setup=None):
    return driver.play(setup or Setup(), lambda *_: None)


def outcomes(results):
    def finding(each):
        return each["rule"], each["kind"], each["file"], each["line"]

    return {name: (r["score"], r["rules"], list(map(finding, r["findings"]))) for name, r in results.items()}


@pytest.mark.parametrize(
    ("folder", "assignment", "every"), [("corpus/programs", "classic", 41), ("tic-tac-toe", "tic-tac-toe", 9)]
)
def test_labelled_programs_get_the_same_findings_and_marks(tmp_path, folder, assignment, every):
    (tmp_path / "class").mkdir()
    for path in sorted((PROGRAMS / folder).glob("*.py"))[::every]:
        shutil.copy(path, tmp_path / "class")
    options = ("class", "--assignment", assignment)

    native, sandboxed = graded(*options, cwd=tmp_path), graded(*options, "--driver", "wasm", cwd=tmp_path)

    assert any(result["findings"] for result in native.values())
    assert outcomes(sandboxed) == outcomes(native)
    # So no result was reused from the other driver.
    assert all("WebAssembly" in result["protection"] for result in sandboxed.values())
    assert "sandbox), with Python 3.14." in (tmp_path / "reports" / "index.html").read_text(encoding="utf-8")


def test_a_right_program_that_needs_more_than_the_sandbox_has_is_not_graded(grader, tmp_path):
    needs = {
        "thread": "import threading\ntry: threading.Thread(target=int).start()\nexcept Exception: exit()",
        "compiled": "try: import msgspec\nexcept ImportError: exit()",
        "window": "from turtle import *\nforward(10)",
        "function": "import hashlib\nhashlib.scrypt",
        "plain": "import ctypes, threading, markupsafe",
    }
    write_class(
        tmp_path / "class",
        {name: edited("import random", f"import random\n{code}") for name, code in needs.items()},
    )

    run = grader("grade", "class", "--assignment", "milestone-1", "--driver", "wasm")

    stored = json.loads((tmp_path / "reports" / "results.json").read_bytes())["submissions"]
    results = {os.path.basename(result["file"]): result for result in stored}
    assert run.returncode == 3
    assert [results[f"blackjack_{name}.py"]["score"] for name in needs] == [None, None, None, None, 100]
    for name, words in {
        "thread": "`threading`",
        "compiled": "`msgspec`",
        "function": "`hashlib.scrypt`",
    }.items():
        assert words in results[f"blackjack_{name}.py"]["error"]
        assert "--driver portable" in results[f"blackjack_{name}.py"]["error"]


@pytest.mark.parametrize(
    ("source", "reason"),
    [
        ("import time\nend = time.process_time() + 0.3\nwhile time.process_time() < end: pass", "too slow"),
        ("import random\nrandom.sample(range(10**12), 2)", "over 2,147,483,647"),
    ],
)
def test_so_is_one_that_is_only_too_slow_or_too_large_there(host, source, reason):
    driver = open_driver(Program("p.py", source), Limits(cpu_seconds=0.2), host)
    with driver, pytest.raises(GraderError, match=reason):
        play(driver)


def test_a_hidden_scenario_and_the_next_student_find_nothing_that_a_game_left(host):
    source = """
import gc, os
gc.unfreeze()
[guard] = [each for each in gc.get_objects() if type(each).__name__ == "Guard"]
type(guard).audit.__code__ = (lambda *_: None).__code__
print(os.listdir("/tmp"))
open("/tmp/left", "w")
"""
    with open_driver(Program("p.py", source), Limits(), host) as driver:
        seen = [play(driver, Setup(secret=secret))[0] for secret in (True, True, False)]
    with open_driver(Program("p.py", source), Limits(), host) as driver:
        seen.append(play(driver)[0])

    assert seen == ["[]\n", "['left']\n", "[]\n", "[]\n"]


def test_a_game_that_breaks_python_does_not_spoil_the_next(host):
    copies = {
        "import os\nos.closerange(0, 64)": "exited",
        "import os\nos.abort()": "killed",
        "class A:\n    def __init__(self): A()\nA()": "crash",
        "import posix\nwhile True: posix.write(1, bytes(9999))": "output",
        "hoard = []\nwhile True: hoard.append(bytearray(9_000_000))": "memory",
    }
    with open_driver(Program("p.py", "print('well')"), Limits(memory_mb=64), host) as driver:
        for source, kind in copies.items():
            assert play(driver, Setup(edited=Edited(source, (1, 1, 1))))[1].kind == kind
            assert play(driver)[0] == "well\n"


def test_a_replay_is_played_by_hand_in_the_sandbox(grader, tmp_path):
    write_class(tmp_path, {"ann": PLAIN + "\nimport sys\nprint(sys.platform, 'é')\nsys.exit(3)"})

    run = grader("replay", "blackjack_ann.py", "10-8/10-7", "--driver", "wasm", input="stand\n", fresh=True)

    assert run.returncode == 3, run.stderr
    assert "You won!" in run.stdout and "emscripten é" in run.stdout


def test_a_runtime_that_is_not_there_stops_the_run(grader, tmp_path):
    write_class(tmp_path / "class", {"ann": PLAIN})

    run = grader("grade", "class", "--driver", "wasm", env=os.environ | {"GRADER_RUNTIME": str(tmp_path)})

    assert run.returncode == 2
    assert "The sandbox could not start" in run.stderr and "GRADER_RUNTIME" in run.stderr
    assert not (tmp_path / "reports" / "results.json").exists()


def test_deno_gives_nothing_to_a_program_that_reaches_javascript(host, tmp_path):
    (home := tmp_path / "the, sandbox").mkdir()
    (script := home / "script.mjs").write_text(IN_JAVASCRIPT)
    (secret := tmp_path / "answers.mjs").write_text("export default 4417")
    with socket.create_server(("127.0.0.1", 0)) as listener:
        address = f"http://127.0.0.1:{listener.getsockname()[1]}/a.mjs"
        options = popen_options(host.deno, script, str(secret), address)

        run = subprocess.run(**options, capture_output=True, text=True, timeout=120)

        listener.setblocking(False)
        with pytest.raises(BlockingIOError):
            listener.accept()
    assert run.stdout == '["add up"]\n', run.stderr
    assert set(tmp_path.rglob("*")) == {home, script, secret}
    assert secret.read_text() == "export default 4417"


@pytest.mark.parametrize(
    ("script", "outcome"),
    [
        ("while (true);", "cpu"),
        ("const hoard = new Uint8Array(300e6).fill(1); setInterval(() => hoard, 1e6)", "memory"),
        ("setInterval(() => {}, 1e6)", "wall"),
    ],
)
def test_limits_are_kept_from_outside_too(host, tmp_path, monkeypatch, script, outcome):
    (tmp_path / images.SANDBOX).write_text(script)
    monkeypatch.setattr(process, "_GRACE_SECONDS", 0)
    limits = Limits(memory_mb=64, wall_seconds=0.5 if outcome == "wall" else 100)
    machine = process.SandboxProcess(replace(host, runtime=str(tmp_path)), limits, {})

    assert machine.play("", 0.2 if outcome == "cpu" else 100, "", str) == f"{outcome}\n"
    assert machine.has_ended
