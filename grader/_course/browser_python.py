"""Gathers the two Pythons of the page for students: the program's, and the grader's own."""

import gzip
import io
import json
import subprocess
import sys
import tarfile
import tempfile
import zipfile
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from grader._errors import UsageError
from grader._runner.embedded import PACKAGES
from grader._runner.wasm import images, pyodide
from grader._runner.wasm.deno import find_deno

_HERE = Path(__file__).with_name("browser")
_PLATFORM = "pyemscripten_2026_0_wasm32"
_MSGSPEC = "0.23.0"  # the one compiled package that the grader needs there
WHEEL = f"msgspec-{_MSGSPEC}-cp314-cp314-{_PLATFORM}.whl"
_WHEEL_HASH = "1836f50ad87e7c56600b648a1b75c3bbcce62835cb1f489435fc5fee8d068831"
_IMPORTING = """
import sys
sys.path[0], sys.dont_write_bytecode = "/site", True
import grader._browser.warming
grader._browser.warming.import_all_of("grader._investigate")
"""


class Pythons(NamedTuple):
    files: dict[str, bytes]  # gzipped, for the page to hold
    settings: dict[str, object]  # for `grader_python.js`
    worker: str  # the script that starts them


class Contents(NamedTuple):
    """Each file is by its path."""

    code: Mapping[str, bytes]  # the grader and its libraries
    own: Mapping[str, bytes]  # the teacher's assignments
    packages: Mapping[str, bytes]  # that programs may import


def wheel(local: Path | None, cache: Path) -> zipfile.ZipFile:
    given = local and pyodide.sound(local / WHEEL, _WHEEL_HASH)
    return zipfile.ZipFile(io.BytesIO(given or pyodide.kept(cache / WHEEL, _WHEEL_HASH, _from_pip, "")))


def pythons(runtime: Mapping[str, bytes], contents: Contents, options: Sequence[str]) -> Pythons:
    """The grader's has the assignments with these `options` loaded already."""
    deno = find_deno()
    files = images.programs_python(deno, runtime) | {"pyodide.mjs": runtime["pyodide.mjs"]}
    settings = {
        "info": pyodide.INFO,
        "compiled": next(name for name in contents.code if name.endswith(".so")),
    }
    given = {name: data for name, data in files.items() if name != "program.image"}
    given |= {"grader.tar": _tar(contents.code), "settings.json": json.dumps(settings).encode()}
    script = images.script_of("deno.js", "python.js") + _script_of("grader_python.js", "imaging.js")
    # In two steps, as the first is the slow one, and is the same for every assignment.
    imported = images.made(deno, script, given | {"script.py": _IMPORTING.encode()}, "grader.image")
    given |= {"own.tar": _tar(contents.own), "earlier.image": gzip.decompress(imported)}
    given["script.py"] = f"grader._browser.warming.prepare({list(options)!a})".encode()
    prepared = images.made(deno, script, given, "grader.image")

    packages = {f"{PACKAGES}/{name}": data for name, data in contents.packages.items()}
    files |= {name: given[name] for name in ("grader.tar", "own.tar")}
    files["inside.tar"] = _tar(images.inside_files() | packages)
    packed = {name: gzip.compress(data, 6, mtime=0) for name, data in files.items()}
    worker = images.script_of(*images.MACHINE) + _script_of("grader_python.js", "worker.js")
    return Pythons(packed | {"grader.image": prepared}, dict(settings), worker.decode())


def _script_of(*names: str) -> bytes:
    return b"".join(b"\n" + (_HERE / name).read_bytes() for name in names)


def _tar(files: Mapping[str, bytes]) -> bytes:
    out = io.BytesIO()
    with tarfile.open(fileobj=out, mode="w", format=tarfile.USTAR_FORMAT) as archive:
        for name, data in files.items():
            entry = tarfile.TarInfo(name)
            entry.size = len(data)
            archive.addfile(entry, io.BytesIO(data))
    return out.getvalue()


def _from_pip(name: str) -> bytes:
    """Pip knows which index and proxy this machine uses."""
    with tempfile.TemporaryDirectory() as folder:
        options = f"--no-deps --only-binary :all: --platform {_PLATFORM} --python-version 3.14 --retries 1"
        command = [sys.executable, "-m", "pip", "download", *options.split(), "--dest", folder]
        run = subprocess.run(
            [*command, f"msgspec=={_MSGSPEC}"], capture_output=True, text=True, errors="replace"
        )
        if not Path(folder, name).is_file():
            reason = (run.stderr.strip().splitlines() or ["no reason given"])[-1]
            raise UsageError(f"pip could not fetch {name} ({reason}). Put that file in the --runtime folder.")
        return Path(folder, name).read_bytes()
