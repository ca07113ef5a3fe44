"""What a program finds around it: the skipped clock, its threads, its modules, and Windows' keyboard."""

import sys
import venv

import pytest
from test_drivers import needs_fork, opened, play

from grader._model.running import Limits, Program, Setup
from grader._runner.choose import find_host, open_driver

QUICK = Limits(cpu_seconds=1, wall_seconds=5)
DECK = "deck = []\n{}\nfor n in range(52):\n    deck.append([n])\nprint(deck[0])"
REMINDS = """
import queue, threading, time
def remind():
    while True:
        time.sleep(300)
        print("Still there?")
threading.Thread(target=remind, daemon=True).start()
"""
WORKS = """
lock, event, results, done = threading.Lock(), threading.Event(), queue.Queue(), []
lock.acquire()
def work():
    for _ in range(3):
        time.sleep(6)
    print("Worked")
    done.append(1), event.set(), results.put(1), lock.release()
worker = threading.Thread(target=work, daemon=True)
worker.start()
"""
MODULES = {
    "big": "print('Welcome to big')\ntables = [[kind(n) for n in range(60)] for kind in (int, str, float, "
    "complex, bytes)]\nimport os\nimported_by = os.getpid()",
    "dice": "import os, random\nown = random.Random()\ndef seed():\n    global state\n"
    "    state = os.urandom(8)\nseed()",
    "dies": "import posix\nposix._exit(1)",
    "nosy": "import sys\nopen(sys.prefix + '/left.txt', 'w')",
}


@pytest.fixture(params=[pytest.param("fork", marks=needs_fork), "portable"])
def driver_name(request):
    return request.param


def printed(source, driver_name="auto", moves=(), **setup):
    with opened(source, driver_name, QUICK) as driver:
        texts, ending = play(driver, moves, **setup)
    assert ending.kind == "exited", ending
    return "".join(texts)


@pytest.fixture(scope="module")
def python(tmp_path_factory):
    """One with MODULES installed."""
    folder = tmp_path_factory.mktemp("python")
    venv.create(folder, symlinks=sys.platform != "win32")
    for name, source in MODULES.items():
        (next(folder.rglob("site-packages")) / f"{name}.py").write_text(source)
    return next(path for path in (folder / "bin/python", folder / "Scripts/python.exe") if path.exists())


def opened_with(python, source, driver="auto"):
    return open_driver(Program("program.py", source), QUICK, find_host(str(python), driver))


def test_every_way_to_tell_the_time_follows_the_clock():
    source = """
import time
from datetime import date, datetime, timezone
for value in (
    datetime.now().second, datetime.now(timezone.utc), datetime.utcnow(), datetime.today(), date.today(),
    time.localtime().tm_sec, time.gmtime(), time.ctime(), time.asctime(), time.strftime("%S"),
):
    print(value)
"""
    first, again, later = (printed(source, clock=clock).splitlines() for clock in (0, 0, 1))

    assert first == again
    assert [line for line, other in zip(first, later, strict=True) if line == other] == []


def test_a_wait_by_datetime_ends_at_once(driver_name):
    source = """
import datetime, time
end = datetime.datetime.now() + datetime.timedelta(hours=1)
while datetime.datetime.now() < end:
    time.sleep(60)
print(type(end), time.gmtime(0).tm_year, time.strftime("%Y", time.gmtime(0)))
"""
    assert printed(source, driver_name) == "<class 'datetime.datetime'> 1970 1970\n"


def test_a_daemon_threads_sleep_ends_when_the_clock_gets_there(driver_name):
    source = REMINDS + "input('A')\ntime.sleep(290)\ninput('B')\ntime.sleep(20)\nprint('C')"

    assert printed(source, driver_name, ["", ""]) == "ABStill there?\nC\n"


@pytest.mark.parametrize(
    "wait",
    [
        "worker.join()",
        "worker.join(1); assert not done; worker.join(60)",
        "event.wait()",
        "results.get()",
        "lock.acquire()",
        "while worker.is_alive(): time.sleep(1)",
        "while not done: pass",
    ],
)
def test_waiting_for_a_sleeping_thread_is_skipped(wait):
    assert printed(f"{REMINDS}{WORKS}{wait}\nprint('Next')") == "Worked\nNext\n"


def test_a_thread_that_outlasts_the_main_one_finishes():
    assert printed(REMINDS + WORKS.replace("daemon=True", "daemon=False")) == "Worked\n"


def test_a_thread_that_never_rests_does_not_hold_up_sleeps():
    source = "import threading, time\n"
    source += "threading.Thread(target=lambda: [0 for _ in iter(int, 1) if 0], daemon=True).start()\n"

    assert printed(source + "for _ in range(500): time.sleep(60)\nprint('Up')") == "Up\n"


@pytest.mark.parametrize("line", ["import big", "__import__('big')"])
def test_a_modules_lists_are_not_the_programs(python, driver_name, line):
    with opened_with(python, DECK.format(line), driver_name) as driver:
        piles = play(driver, survey=True)[1].piles
        assert {len(pile.labels) for pile in piles} == {52}
        stacked = Setup(pile=piles[0], order=tuple(range(51, -1, -1)))

        assert driver.play(stacked, None)[0].endswith("[9]\n")


@needs_fork
def test_a_module_is_imported_once_for_all_games(python):
    with opened_with(python, "import big\nprint(big.imported_by)") as driver:
        assert play(driver)[0] == play(driver)[0] == [f"{driver._process.pid}\n"]


@pytest.mark.parametrize("value", ["dice.state", "dice.own.random()"])
def test_a_modules_own_generator_follows_each_games_seed(python, value):
    with opened_with(python, f"import dice\nprint({value})") as driver:
        first, other, again = (play(driver, seed=seed)[0] for seed in (1, 2, 1))

    assert first == again != other


def test_a_module_has_no_more_rights_than_the_program(python, driver_name):
    with opened_with(python, "import nosy", driver_name) as driver:
        assert play(driver)[1].error == "PermissionError"
    assert not (python.parent.parent / "left.txt").exists()


@needs_fork
def test_a_module_that_cannot_be_preloaded_is_left_to_the_games(python, driver_name):
    with opened_with(python, "print('Hello')\nif input():\n    import dies", driver_name) as driver:
        assert play(driver, [""])[0] == ["Hello\n", ""]


def test_windows_sounds_and_keys_work_everywhere(driver_name):
    source = """
import msvcrt, subprocess
from winsound import *
Beep(440, 60_000), PlaySound("win.wav", SND_FILENAME | SND_ASYNC), MessageBeep(MB_OK)
while msvcrt.kbhit():
    msvcrt.getch()
print("Press a key")
while not msvcrt.kbhit():
    pass
print(msvcrt.getch(), msvcrt.getwch(), subprocess._mswindows)
"""
    with opened(source, driver_name) as driver:
        texts, _ = play(driver, ["", "hit"])

    assert texts == ["Press a key\n", "", f"b'\\r' h {sys.platform == 'win32'}\n"]
