"""Makes what a Python under WebAssembly starts from, once, and keeps it in the user's cache.

Starting Pyodide from nothing takes seconds, most of them in compiling Python. So the common modules are
compiled ahead, and an **image** is saved of the memory of a Python that has started. Each thing that is kept
is named for all that it was made from, and is made again if it is damaged.
"""

import gzip
import hashlib
import os
import shutil
import subprocess
import tempfile
import time
import zlib
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

from filelock import FileLock
from platformdirs import user_cache_path

from grader._errors import UsageError
from grader._files import write_atomically

from . import pyodide
from .deno import popen_options

MACHINE = ("python.js", "folder.js", "machine.js")
SANDBOX = "sandbox.mjs"
_HERE = Path(__file__).parent
_ENGINE = ("pyodide.asm.mjs", "pyodide.asm.wasm")
_SECONDS = 900
_UNUSED_SECONDS = 14 * 24 * 3600  # after which something that was kept is removed


def cache_folder() -> Path:
    return user_cache_path("blackjack-grader", appauthor=False)


def script_of(*names: str) -> bytes:
    """These files of JavaScript as one. A page that is a single file cannot import."""
    return b"\n".join((_HERE / name).read_bytes() for name in names)


def inside_files() -> dict[str, bytes]:
    return {
        f"inside/{path.name}": path.read_bytes() for path in sorted(_HERE.with_name("inside").glob("*.py"))
    }


def programs_python(deno: str, runtime: Mapping[str, bytes]) -> dict[str, bytes]:
    """The files that the Python for a student's program starts from."""
    files = {name: runtime[name] for name in _ENGINE}
    script = script_of("deno.js", *MACHINE, "preparing.js")
    sources = {"python_stdlib.zip": runtime["python_stdlib.zip"], "compiling.py": script_of("compiling.py")}
    files["library.zip"] = gzip.decompress(made(deno, script, files | sources, "library.zip"))
    files["program.image"] = gzip.decompress(made(deno, script, files | inside_files(), "program.image"))
    return files


def sandbox_folder(deno: str) -> Path:
    """A folder that holds all that a sandbox reads."""
    files = programs_python(deno, pyodide.runtime(pyodide.local_copy(), cache_folder()))
    files |= inside_files() | {SANDBOX: script_of("deno.js", *MACHINE, "sandbox.js")}
    folder = _place_for(files)
    with FileLock(folder.with_suffix(".lock")):
        _write(folder, files)
    return folder.resolve()


def made(deno: str, script: bytes, files: Mapping[str, bytes], output: str) -> bytes:
    """The file called `output`, gzipped, that the script makes in a folder of these files."""
    files = {**files, "make.mjs": script}
    kept = _place_for(files)
    with FileLock(kept.with_suffix(".lock")):
        with suppress(OSError, EOFError, zlib.error):
            gzip.decompress(packed := kept.read_bytes())  # which checks that it is whole
            return packed
        packed = gzip.compress(_run(deno, files, output), 6, mtime=0)
        write_atomically(kept, packed)
    _remove_unused(kept.parent)
    return packed


def _run(deno: str, files: Mapping[str, bytes], output: str) -> bytes:
    with tempfile.TemporaryDirectory(prefix="grader-") as name:
        folder = Path(name).resolve()
        _write(folder, files)
        options = popen_options(deno, folder / "make.mjs", str(folder), output, may_write=True)
        try:
            run = subprocess.run(**options, input=b"", capture_output=True, timeout=_SECONDS)
        except (OSError, subprocess.TimeoutExpired) as error:
            raise UsageError(f"Deno could not be run ({error}).") from None
        if run.returncode or not (folder / output).is_file():
            raise UsageError(f"Deno could not start Python ({complaint_in(run.stderr, run.returncode)}).")
        return (folder / output).read_bytes()


def complaint_in(said: bytes, status: int) -> str:
    """What Deno said as it stopped, on one line and without its stack."""
    lines = [line for line in said.decode(errors="replace").splitlines() if not line.startswith("    at ")]
    return " ".join(" ".join(lines).split())[-400:] or f"exit status {status}"


def _write(folder: Path, files: Mapping[str, bytes]) -> None:
    for name, data in files.items():
        path = folder / name
        if not (path.is_file() and path.read_bytes() == data):
            path.parent.mkdir(parents=True, exist_ok=True)
            write_atomically(path, data)


def _place_for(files: Mapping[str, bytes]) -> Path:
    digest = hashlib.sha256()
    for name, data in sorted(files.items()):
        digest.update(f"{name}\0{len(data)}\0".encode())
        digest.update(data)
    place = cache_folder() / "wasm" / digest.hexdigest()[:24]
    place.parent.mkdir(parents=True, exist_ok=True)
    with suppress(OSError):
        os.utime(place)  # it is in use
    return place


def _remove_unused(folder: Path) -> None:
    for path in folder.iterdir():
        with suppress(OSError):
            if time.time() - path.stat().st_mtime > _UNUSED_SECONDS:
                remove = shutil.rmtree if path.is_dir() else os.remove
                remove(path)
