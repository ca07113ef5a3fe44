"""Has the kernel confine this process: resource limits anywhere, Landlock and seccomp on Linux.

`confine` takes the limits and the folders that may be read, applies what this system offers, and says what
it could not. `start_game` adds what each game's own process needs. Nothing here can be undone afterwards.
"""

from __future__ import annotations

import os
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

try:
    import resource
except ImportError:
    resource = None  # type: ignore[assignment]

SYSTEM_FILES = ("/dev/urandom", "/dev/random", "/etc/localtime", "/usr/share/zoneinfo")
_LIBRARIES = ("/lib", "/lib64", "/usr/lib", "/usr/lib64", "/etc/ld.so.cache")

_CREATE_RULESET, _ADD_RULE, _RESTRICT_SELF = 444, 445, 446
_WRITE_FILE, _READ_FILE, _READ_DIR, _TRUNCATE = 1 << 1, 1 << 2, 1 << 3, 1 << 14
_REMOVE_OR_MAKE_PLAIN = 1 << 4 | 1 << 5 | 1 << 7 | 1 << 8
_RIGHTS_BY_VERSION = {1: 13, 2: 14, 3: 15, 4: 15}  # 16 since
_PDEATHSIG, _SECCOMP, _NO_NEW_PRIVS, _SIGKILL, _FILTER_MODE = 1, 22, 38, 9, 2
_CAP_READ_SEARCH = 1 << 2

_tighten: list[Callable[[], object]] = []


def python_folders(packages: str) -> list[str]:
    """Cut `sys.path` down to the Python installation and the assignment's `packages`, and return it.

    An editable install puts a whole project on the path, and a project may hold submissions.
    """
    prefixes = tuple(os.path.join(os.path.realpath(p), "") for p in (sys.prefix, sys.base_prefix))
    standard = os.path.dirname(os.__file__)
    sys.path[:] = [
        path
        for path in sys.path
        if path.startswith(standard)
        or path.endswith(("site-packages", "dist-packages"))
        or (os.path.realpath(path).startswith(prefixes) and path.endswith(("lib-dynload", "DLLs", ".zip")))
    ]
    if packages:  # after Python's own modules, and before any other version that is installed
        installed = [path for path in sys.path if path.endswith(("site-packages", "dist-packages"))]
        sys.path[:] = [*(path for path in sys.path if path not in installed), packages, *installed]
    return [os.path.realpath(path) for path in sys.path]


def grader_folders(readable: list[str]) -> list[str]:
    """This grader, and any that is installed in the class's Python. They hold right games and scenarios."""
    own = os.path.dirname(os.path.dirname(os.path.dirname(os.path.realpath(__file__))))
    return [own, *filter(os.path.isdir, (os.path.join(folder, "grader") for folder in readable))]


def confine(config: dict[str, Any], readable: list[str]) -> str:
    """Returns why the kernel could not confine this process, or "" if it has."""
    limits = config["limits"]
    set_limit("RLIMIT_AS", limits["memory_mb"] << 20)
    set_limit("RLIMIT_FSIZE", limits["file_size_kb"] << 10)
    set_limit("RLIMIT_NOFILE", 64)
    set_limit("RLIMIT_CORE", 0)
    if sys.platform == "win32":
        import msvcrt

        msvcrt.SetErrorMode(msvcrt.SEM_NOGPFAULTERRORBOX)  # or a crash waits for a click on a dialog
    if sys.platform != "linux":
        return "only Linux can confine a program"
    if not config["filters"] or sys.maxsize < 1 << 32:
        return "there is no system call table for this processor"
    try:
        return _confine_linux(config["filters"], readable)
    except ImportError:
        return "this Python has no ctypes"


def start_game(cpu_seconds: float | None) -> None:
    """Add what cannot be put on the warm process itself."""
    if cpu_seconds:
        set_limit("RLIMIT_CPU", int(cpu_seconds) + 2)  # for when the timer's handler never gets to run
    for step in _tighten:
        step()


def set_limit(name: str, value: int) -> None:
    if resource is not None:
        try:  # noqa: SIM105 (contextlib is slow to import)
            resource.setrlimit(getattr(resource, name), (value, value))
        except (ValueError, OSError):
            pass  # already lower, or macOS refusing a memory limit


def _confine_linux(filters: tuple[bytes, bytes], readable: list[str]) -> str:
    import ctypes

    libc = ctypes.CDLL(None, use_errno=True)
    words = ctypes.c_uint64 * 3
    libc.prctl.argtypes = [ctypes.c_int, ctypes.c_ulong, ctypes.c_void_p, ctypes.c_ulong, ctypes.c_ulong]
    prctl = libc.prctl
    libc.syscall.restype = ctypes.c_long

    def syscall(*args: Any) -> int:
        return int(libc.syscall(*[ctypes.c_long(arg) if isinstance(arg, int) else arg for arg in args]))

    def installer(code: bytes) -> Callable[[], int]:
        buffer = ctypes.create_string_buffer(code)
        program = words(len(code) // 8, ctypes.addressof(buffer))
        return lambda keep=buffer: int(prctl(_SECCOMP, _FILTER_MODE, program, 0, 0))  # type: ignore[misc]

    def die_with_parent() -> None:
        prctl(_PDEATHSIG, _SIGKILL, None, 0, 0)

    die_with_parent()
    _tighten.append(die_with_parent)
    prctl(_NO_NEW_PRIVS, 1, None, 0, 0)
    # Root keeps only the right to reach a Python in another user's home; Landlock still has its say.
    header, sets = (ctypes.c_uint32 * 2)(0x20080522, 0), ctypes.c_uint32 * 6
    if libc.capset(header, sets(_CAP_READ_SEARCH, _CAP_READ_SEARCH)):
        libc.capset(header, sets())
    landlocked = _landlock(syscall, words, readable)
    if installer(filters[0])():
        return "this kernel refused seccomp"
    install = installer(filters[1])
    _tighten.append(lambda: install() and os._exit(1))
    return "" if landlocked else "this kernel has no Landlock"


def _reading_around(path: str, closed: list[str]) -> list[tuple[str, int]]:
    """Rules for reading all of `path` but the `closed` folders. Landlock can only allow, never forbid."""
    if any((path + os.sep).startswith(folder + os.sep) for folder in closed):
        return []
    if not any(folder.startswith(path + os.sep) for folder in closed):
        return [(path, _READ_FILE | _READ_DIR)]
    rules = [(path, _READ_DIR)]  # Python lists a folder to import from it
    with os.scandir(path) as entries:
        for entry in entries:
            if not entry.is_symlink():  # a rule would open whatever it leads to
                rules += _reading_around(entry.path, closed)
    return rules


def _landlock(syscall: Callable[..., int], words: Any, readable: list[str]) -> bool:
    version = syscall(_CREATE_RULESET, None, 0, 1)
    if version < 1:
        return False
    handled = (1 << _RIGHTS_BY_VERSION.get(version, 16)) - 1
    ruleset = syscall(_CREATE_RULESET, words(handled), 8, 0)
    read, write = _READ_FILE | _READ_DIR, _WRITE_FILE | _TRUNCATE
    libraries = (*_LIBRARIES, os.path.join(sys.base_prefix, "lib"))
    closed = grader_folders(readable)
    folders = set(map(os.path.realpath, (*readable, *libraries)))
    rules = [rule for folder in folders for rule in _reading_around(folder, closed)]
    rules += [(path, read) for path in SYSTEM_FILES]
    rules += [(os.devnull, read | write), (".", read | write | _REMOVE_OR_MAKE_PLAIN)]
    for path, rights in rules:
        try:
            fd = os.open(path, os.O_PATH)
        except OSError:
            continue
        rights &= handled if os.path.isdir(path) else handled & ~_READ_DIR
        syscall(_ADD_RULE, ruleset, 1, words(rights, fd), 0)
        os.close(fd)
    restricted = syscall(_RESTRICT_SELF, ruleset, 0) == 0
    if ruleset >= 0:
        os.close(ruleset)
    return restricted
