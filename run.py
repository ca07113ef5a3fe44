"""Sets up a private environment in .venv, and then does one job in it. Needs only Python 3.10 or later.

python3 run.py demo     grade a small course, with Blackjack in submissions/, into reports/
python3 run.py test     run the tests; further arguments go to pytest
python3 run.py setup    only install the development tools
"""

import compileall
import os
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).parent.resolve()
PYTHON = ROOT / ".venv" / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
# A file's tests share its fixtures, so each file stays with one worker.
# There is one worker more than there are cores, as the browser tests mostly wait.
WORKERS = min(os.cpu_count() or 1, 8) + 1
SPREAD = [
    f"--numprocesses={WORKERS}",
    "--dist=loadfile",
    "--no-loadscope-reorder",
    "-p",
    "tests.slowest_first",
]
JOBS = {
    "demo": (".", ["-m", "grader", "grade", "--course", "docs/demo", "--out", "reports"]),
    "test": (".[dev]", ["-m", "pytest", *SPREAD]),
    "setup": (".[dev]", ["-m", "grader", "--version"]),
}


def main() -> int:
    if len(sys.argv) < 2 or sys.argv[1] not in JOBS:
        sys.exit(__doc__)
    requirement, command = JOBS[sys.argv[1]]
    if not PYTHON.with_name("pip" + PYTHON.suffix).exists():
        venv.create(ROOT / ".venv", with_pip=True, symlinks=os.name != "nt")
    install = [PYTHON, "-m", "pip", "install", "--quiet", "--editable", requirement]
    compileall.compile_dir(ROOT / "grader", quiet=1)  # an editable install does not, and each game would pay
    return subprocess.call(install, cwd=ROOT) or subprocess.call([PYTHON, *command, *sys.argv[2:]], cwd=ROOT)


if __name__ == "__main__":
    sys.exit(main())
