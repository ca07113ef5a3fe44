"""Picks the driver and the Python to run submissions with."""

import os
import shutil
import subprocess
import sys
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from functools import lru_cache
from typing import TYPE_CHECKING, Literal, cast, get_args

import msgspec

from grader._errors import GraderError, UsageError
from grader._model.running import Host, Limits, Program

from .affinity import on_this_processor
from .base import Driver
from .messages import Ready
from .shared import SharedDriver

if TYPE_CHECKING:
    from .wasm.driver import WasmDriver

DriverName = Literal["auto", "fork", "portable", "wasm"]
VARIABLE = "GRADER_DRIVER"  # for where there is no --driver to give


def find_host(
    python: str | None = None, driver: DriverName = "auto", require_confinement: bool = False
) -> Host:
    """The host for a person's own program, which need not be confined."""
    if driver == "wasm":
        return _sandbox_host(python, "")
    can_fork = hasattr(os, "fork") and hasattr(os, "openpty")
    if driver == "fork" and not can_fork:
        raise UsageError("--driver fork needs a system with fork and terminals. Use --driver portable.")
    fast = driver == "fork" or (driver == "auto" and can_fork)
    executable = _real_python(python) if python else sys.executable
    return Host(executable, "fork" if fast else "portable", require_confinement)


def confining_host(
    python: str | None = None, driver: DriverName = "auto", require_confinement: bool = False
) -> Host:
    """The host for other people's programs. It confines them, unless a driver is named that cannot."""
    host = find_host(python, driver, require_confinement)
    if driver == "auto" and (why_not := _why_not_confined(host)):
        return _sandbox_host(python, why_not)
    return host


def driver_in_force(option: DriverName) -> str:
    """The driver that other people's programs would get. Finding that out starts no sandbox."""
    if (driver := driver_asked_for(option)) != "auto":
        return driver
    return "wasm" if _why_not_confined(host := find_host()) else host.driver


def driver_asked_for(option: DriverName) -> DriverName:
    """By the option or, failing that, by the environment."""
    named = (os.environ.get(VARIABLE) or option) if option == "auto" else option
    if named not in get_args(DriverName):
        raise UsageError(f"{VARIABLE} is {named!r}. Set it to one of: {', '.join(get_args(DriverName))}.")
    return cast(DriverName, named)


@lru_cache
def _why_not_confined(host: Host) -> str:
    """Empty if the kernel confines this host's programs."""
    if sys.platform != "linux":
        return "only Linux can confine a program"
    return probe(Limits(), replace(host, require_confinement=False)).why_not


def _sandbox_host(python: str | None, why: str) -> Host:
    """Gets the sandbox ready, and sees it start. `why` it is needed is empty if it was asked for."""
    from .wasm.deno import find_deno
    from .wasm.images import sandbox_folder

    needed = f"Programs are run in a sandbox here, as {why}. " if why else ""
    unconfined = "To run programs that you trust without it, give --driver portable."
    if python:
        raise UsageError(f"--python: {needed}The sandbox has a Python of its own. {unconfined}")
    try:
        deno = find_deno()
        host = Host(sys.executable, "wasm", deno=deno, runtime=str(sandbox_folder(deno)))
        probe(Limits(), host)
    except (UsageError, GraderError, OSError) as error:
        reason = str(error).rstrip(".")
        raise UsageError(
            f"{needed}The sandbox could not start, so no program was run: {reason}. {unconfined}"
        ) from None
    return host


def with_packages(host: Host, packages: Sequence[str]) -> Host:
    if not packages:
        return host
    from .packages import folder_with

    return replace(host, packages=folder_with(packages, host.python))


def open_driver(program: Program, limits: Limits, host: Host) -> "Driver | WasmDriver":
    if host.driver == "wasm":
        from .wasm.driver import Sandbox, WasmDriver

        return WasmDriver(Sandbox(program, limits, host), "single")
    if host.driver == "fork":
        from .fork import ForkDriver  # its imports are Unix-only

        return ForkDriver(program, limits, host)
    from .portable import PortableDriver

    return PortableDriver(program, limits, host)


@contextmanager
def open_drivers(
    program: Program, limits: Limits, host: Host
) -> Iterator[tuple["Driver | WasmDriver", "Driver | WasmDriver | None"]]:
    """One that gives each game a fresh process and, where that is allowed, one that plays many in one."""
    with ExitStack() as stack:
        if host.driver != "portable" or host.jobs == 1:
            stack.enter_context(on_this_processor())
        fresh = open_driver(program, limits, host)
        stack.enter_context(fresh)
        # A process that a game has started cannot be told from the next game's.
        if not host.reuse or limits.processes > 1:
            yield fresh, None
        elif isinstance(fresh, Driver):
            yield fresh, stack.enter_context(SharedDriver(program, limits, host))
        else:
            yield fresh, fresh.sharing()


def probe(limits: Limits, host: Host) -> Ready:
    """Find out, without running anyone's code, which protection games will have."""
    if host.driver == "wasm":
        ready = _sandbox_seen_to_start(host.deno, host.runtime)
        return msgspec.structs.replace(ready, folders=(*filter(None, [host.packages]), *ready.folders))
    return _started(limits, host)


@lru_cache
def _sandbox_seen_to_start(deno: str, runtime: str) -> Ready:
    return _started(Limits(), Host("", "wasm", deno=deno, runtime=runtime))


def _started(limits: Limits, host: Host) -> Ready:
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
