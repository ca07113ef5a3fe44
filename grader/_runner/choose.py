"""Picks the driver and the Python to run submissions with."""

import os
import shutil
import subprocess
import sys
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from typing import Literal

from grader._errors import UsageError
from grader._model.running import Host, Limits, Program

from .affinity import on_this_processor
from .base import Driver
from .messages import Ready
from .shared import SharedDriver

DriverName = Literal["auto", "fork", "portable"]


def find_host(
    python: str | None = None, driver: DriverName = "auto", require_confinement: bool = False
) -> Host:
    can_fork = hasattr(os, "fork") and hasattr(os, "openpty")
    if driver == "fork" and not can_fork:
        raise UsageError("--driver fork needs a system with fork and terminals. Use --driver portable.")
    fast = driver == "fork" or (driver == "auto" and can_fork)
    executable = _real_python(python) if python else sys.executable
    return Host(executable, "fork" if fast else "portable", require_confinement)


def with_packages(host: Host, packages: Sequence[str]) -> Host:
    if not packages:
        return host
    from .packages import folder_with

    return replace(host, packages=folder_with(packages, host.python))


def open_driver(program: Program, limits: Limits, host: Host) -> Driver:
    if host.driver == "fork":
        from .fork import ForkDriver  # its imports are Unix-only

        return ForkDriver(program, limits, host)
    from .portable import PortableDriver

    return PortableDriver(program, limits, host)


@contextmanager
def open_drivers(program: Program, limits: Limits, host: Host) -> Iterator[tuple[Driver, Driver | None]]:
    """One that gives each game a fresh process and, where that is allowed, one that plays many in one."""
    with ExitStack() as stack:
        if host.driver == "fork" or host.jobs == 1:
            stack.enter_context(on_this_processor())
        fresh = stack.enter_context(open_driver(program, limits, host))
        # A process that a game has started cannot be told from the next game's.
        reuse = host.reuse and limits.processes == 1
        yield fresh, stack.enter_context(SharedDriver(program, limits, host)) if reuse else None


def probe(limits: Limits, host: Host) -> Ready:
    """Find out, without running anyone's code, which protection games will have."""
    with open_driver(Program("empty.py", ""), limits, host) as driver:
        return driver.start()


def _real_python(python: str) -> str:
    """Launchers and version managers' shims need the environment that games do not get."""
    if not (found := shutil.which(python)):
        raise UsageError(f"--python {python}: there is no such program.")
    script = "import sys; print(sys.version_info >= (3, 8) and sys.executable)"
    try:
        answer = subprocess.run(
            [found, "-I", "-X", "utf8", "-c", script],
            capture_output=True,
            stdin=subprocess.DEVNULL,
            timeout=60,
        )
    except (OSError, subprocess.TimeoutExpired) as error:
        raise UsageError(f"--python {python}: {error}") from None
    executable = answer.stdout.decode(errors="replace").strip()
    if not os.path.isfile(executable):
        raise UsageError(f"--python {python}: this is not Python 3.8 or later.")
    return executable
