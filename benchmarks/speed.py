"""Times this grader beside check50, plain pexpect and a bare fork, in one run. Linux only.

python benchmarks/speed.py [--runs 5] [--sizes 30 300 1000]
python benchmarks/speed.py --feedback    # only how long a student with a mistake waits
python benchmarks/speed.py --wasm        # only the sandbox and the page for students
"""

import argparse
import compileall
import json
import os
import shutil
import subprocess
import sys
import tempfile
import time
import venv
from collections.abc import Callable
from pathlib import Path
from statistics import median, quantiles
from typing import NamedTuple

import pexpect
import yaml
from playwright.sync_api import sync_playwright

import grader

CORPUS = Path(__file__).parent.parent / "tests" / "programs" / "corpus"
PROGRAM = CORPUS / "programs" / "blackjack_maren_tolliver.py"
RUNTIME = Path(__file__).parent.parent / ".venv" / "pyodide"  # from .ci/pyodide
GRADER = str(Path(sys.executable).with_name("grader"))
CPUS = sorted(os.sched_getaffinity(0))

CHECK50 = """
import check50, sys, time
start = time.perf_counter()
for _ in range(5):
    check50.run(sys.argv[1]).stdin("pizza").stdin("stand").stdout("won|lost|tie").exit(0)
print((time.perf_counter() - start) / 5)
"""
BARE_FORK = """
import os, time
start = time.perf_counter()
for _ in range(500):
    os.waitpid(os.fork() or os._exit(0), 0)
print((time.perf_counter() - start) / 500)
"""


def run(*command: object, cores: int = 1) -> tuple[float, float]:
    """Seconds taken, and the peak memory in MB of its largest process."""
    os.sched_setaffinity(0, CPUS[:cores])
    start = time.perf_counter()
    process = subprocess.Popen(list(map(str, command)), stdout=subprocess.DEVNULL)
    _, ending, usage = os.wait4(process.pid, 0)
    process.returncode = os.waitstatus_to_exitcode(ending)
    if process.returncode:
        sys.exit(f"{command} failed")
    return time.perf_counter() - start, usage.ru_maxrss / 1024


class Wait(NamedTuple):
    """Seconds from starting `grader check`."""

    first_feedback: float
    whole_check: float


def wait_for(program: Path) -> Wait:
    """On one core. The first line that a faulty program's check prints is the start of its feedback."""
    os.sched_setaffinity(0, CPUS[:1])
    start = time.perf_counter()
    with subprocess.Popen([GRADER, "check", program], stdout=subprocess.PIPE) as process:
        assert process.stdout
        process.stdout.readline()
        first = time.perf_counter() - start
        process.stdout.read()
    if process.returncode != 1:
        sys.exit(f"the check of {program} failed, or found nothing")
    return Wait(first, time.perf_counter() - start)


def feedback(check50: Path, every: int) -> None:
    """Times the check of every `every`th faulty program of the corpus."""
    labels = yaml.safe_load((CORPUS / "labels.yaml").read_text(encoding="utf-8"))
    faulty = [CORPUS / "programs" / name for name, label in labels.items() if label["faults"]][::every]
    game = reported(check50, CHECK50, f"{sys.executable} {PROGRAM}")
    wait_for(faulty[0])  # the first check after installing also plays the reference's games
    waits = [wait_for(program) for program in faulty]
    print(f"{len(faulty)} faulty programs, one core; a check50 game takes {game * 1000:.0f} ms")
    for name, seconds in zip(Wait._fields, zip(*waits, strict=True), strict=True):
        _, middle, upper = quantiles(seconds, n=4)
        print(
            f"{name.replace('_', ' '):15} median {middle:5.2f} s, {middle / game:4.1f} check50 games; "
            f"three in four within {upper / game:.1f}; slowest {max(seconds) / game:.1f}"
        )


def reported(python: object, script: str, *args: str) -> float:
    os.sched_setaffinity(0, CPUS[:1])
    return float(subprocess.check_output([str(python), "-c", script, *args]))


def pexpect_game() -> float:
    start = time.perf_counter()
    child = pexpect.spawn(sys.executable, [str(PROGRAM)])
    for move in ("pizza", "stand"):
        child.expect_exact("? ")
        child.sendline(move)
    child.expect(pexpect.EOF)
    child.close()
    return time.perf_counter() - start


def in_a_browser(page: Path) -> tuple[float, float]:
    """Seconds from opening the page to its feedback, and for checking again."""
    os.sched_setaffinity(0, CPUS[:2])
    with sync_playwright() as playwright:
        tab = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page(offline=True)
        times = [time.perf_counter()]
        tab.goto(page.as_uri())
        for _ in range(2):
            tab.evaluate("delete document.getElementById('report').dataset.result")
            tab.set_input_files("#file", PROGRAM)
            tab.wait_for_selector("""#report[data-result*='"score":100']""", state="attached")
            times.append(time.perf_counter())
    return times[1] - times[0], times[2] - times[1]


def make_class(folder: Path, size: int) -> Path:
    """The corpus's correct programs, over and over under different names."""
    labels = yaml.safe_load((CORPUS / "labels.yaml").read_text(encoding="utf-8"))
    names = [name for name, label in labels.items() if not label["faults"]]
    folder.mkdir()
    for number in range(size):
        name = names[number % len(names)]
        shutil.copy(CORPUS / "programs" / name, folder / name.replace(".py", f"_{number}.py"))
    return folder


def grade(path: Path, out: Path, cores: int, *options: str) -> tuple[float, float]:
    shutil.rmtree(out, ignore_errors=True)  # so that no earlier result is reused
    return run(GRADER, "grade", path, "--out", out, "--require-confinement", *options, cores=cores)


def games(out: Path) -> int:
    results = json.loads((out / "results.json").read_text(encoding="utf-8"))
    return sum(result["games"] for result in results["submissions"])


def compare(scratch: Path, check50: Path, runs: int) -> None:
    out, thirty = scratch / "out", make_class(scratch / "30", 30)

    def regrade() -> float:
        with next(thirty.iterdir()).open("a", encoding="utf-8") as file:
            file.write("\n")
        return run(GRADER, "grade", thirty, "--out", out, "--require-confinement", cores=2)[0]

    timers: dict[str, Callable[[], float]] = {
        "check50, a game": lambda: reported(check50, CHECK50, f"{sys.executable} {PROGRAM}"),
        "pexpect.spawn, a game": lambda: median(pexpect_game() for _ in range(3)),
        "bare fork": lambda: reported(sys.executable, BARE_FORK),
        "grade 1 file, one core, a game": lambda: grade(PROGRAM, out, 1)[0] / games(out),
        "grade 30 files, one core, a game": lambda: grade(thirty, out, 1)[0] / games(out),
        "grade 30 files, two cores, a game": lambda: grade(thirty, out, 2)[0] / games(out),
        "regrade 30 with one changed, two cores": regrade,
        "check, one core": lambda: run(GRADER, "check", PROGRAM)[0],
        "check, two cores": lambda: run(GRADER, "check", PROGRAM, cores=2)[0],
        "check, portable, one core": lambda: run(GRADER, "check", PROGRAM, "--driver", "portable")[0],
        "check, portable, two cores": lambda: run(GRADER, "check", PROGRAM, "--driver", "portable", cores=2)[
            0
        ],
        "check, no reuse, one core": lambda: run(GRADER, "check", PROGRAM, "--no-reuse")[0],
        "--help": lambda: run(GRADER, "--help")[0],
    }
    # Taken in turn, so that a change in the machine's speed falls on all alike.
    rounds = [{name: timer() for name, timer in timers.items()} for _ in range(runs)]
    medians = {name: median(times[name] for times in rounds) for name in timers}
    for name, seconds in medians.items():
        ratio = medians["check50, a game"] / seconds
        against = f"{ratio:.1f} times as fast as check50" if ratio >= 1 else f"{1 / ratio:.2f} check50 games"
        print(f"{name:40} {seconds * 1000:9.2f} ms   {against}")
    one, two = (medians[f"grade 30 files, {cores}, a game"] for cores in ("one core", "two cores"))
    first = two * games(out)
    print(f"{games(out) / 30:.0f} games a submission; two cores give {one / two:.2f} times one")
    print(f"regrading costs {medians['regrade 30 with one changed, two cores'] / first:.0%} of {first:.1f} s")


def webassembly(scratch: Path, check50: Path, runs: int) -> None:
    """The sandbox beside `fork`, and the page for students beside check50."""
    os.environ["GRADER_RUNTIME"] = str(RUNTIME)
    out, page = scratch / "out", scratch / "check.html"
    grade(PROGRAM, out, 2, "--driver", "wasm")  # the first run makes its image
    classes = {
        "classic": make_class(scratch / "ten", 10),
        "password-checker": CORPUS.parent / "password-checker",
    }
    for assignment, folder in classes.items():
        options = ("--assignment", assignment, "--driver")
        (native, _), (sandboxed, peak) = (grade(folder, out, 2, *options, name) for name in ("fork", "wasm"))
        print(
            f"a class for {assignment}: {native:.1f} s under fork, {sandboxed:.1f} s under wasm, which is "
            f"{sandboxed / native:.1f} times as long; its largest process takes {peak:.0f} MB"
        )
    run(GRADER, "bundle", "browser", "--out", page, cores=2)
    game = reported(check50, CHECK50, f"{sys.executable} {PROGRAM}")
    waits = [in_a_browser(page) for _ in range(runs)]
    for name, seconds in zip(("first feedback", "checking again"), zip(*waits, strict=True), strict=True):
        print(f"browser, {name}: {median(seconds):.1f} s, {median(seconds) / game:.1f} check50 games")


def scale(scratch: Path, sizes: list[int]) -> None:
    runs = [
        grade(make_class(scratch / f"scale-{n}", size), scratch / "out", 2) for n, size in enumerate(sizes)
    ]
    for size in sorted(set(sizes)):
        own = [run for run, each in zip(runs, sizes, strict=True) if each == size]
        seconds, peak = median(run[0] for run in own), max(run[1] for run in own)
        print(
            f"{size:5} submissions: {seconds:6.1f} s, {seconds / size * 1000:.0f} ms each, peak {peak:.0f} MB"
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=5, help="of the comparison; 0 skips it")
    parser.add_argument(
        "--sizes", type=int, nargs="*", default=[30, 300], help="classes; repeat one for a median"
    )
    parser.add_argument("--check50", type=Path, help="a Python that has check50; by default one is made")
    parser.add_argument("--feedback", action="store_true", help="time only the checks of faulty programs")
    parser.add_argument("--wasm", action="store_true", help="time only the sandbox and the browser")
    parser.add_argument("--every", type=int, default=3, metavar="N", help="take every Nth faulty program")
    args = parser.parse_args()
    compileall.compile_dir(Path(grader.__file__).parent, quiet=1)  # as installing does, and did for check50
    with tempfile.TemporaryDirectory() as folder:
        scratch = Path(folder)
        if (args.runs or args.feedback) and not args.check50:
            venv.create(scratch / "check50", with_pip=True)
            args.check50 = scratch / "check50" / "bin" / "python"
            subprocess.run([args.check50, "-m", "pip", "install", "--quiet", "check50"], check=True)
        if args.runs and RUNTIME.is_dir() and not args.feedback:
            webassembly(scratch, args.check50, args.runs)
        if args.wasm:
            return
        if args.runs or args.feedback:
            feedback(args.check50, args.every)
        if args.feedback:
            return
        if args.runs:
            compare(scratch, args.check50, args.runs)
        scale(scratch, args.sizes)


if __name__ == "__main__":
    main()
