"""Finds Deno, and says how to start it so that it may do nothing that it was not asked to."""

import os
import sys
from importlib import import_module
from pathlib import Path
from typing import Any

from grader._errors import UsageError

from ..packages import NotInstalled, folder_with

REQUIREMENT = "deno==2.9.9"
# Without these it would fetch modules from a few well-known hosts, and obey files that lie above its folder.
_NOTHING_ELSE = (
    *(
        "--no-prompt",
        "--no-remote",
        "--deny-import",
        "--no-npm",
        "--no-config",
        "--no-lock",
        "--no-code-cache",
    ),
    "--quiet",
)
_ENGINE = (
    "--disallow-code-generation-from-strings",
    "--stack-size=3000",  # kB, of the 4 MB that it has on Windows
    "--max-old-space-size=200",
    # A sandbox lasts for seconds, so it optimises only the busiest code, and that quickly.
    *(
        "--wasm-tiering-budget=400000000",
        "--no-wasm-inlining",
        "--no-wasm-loop-unrolling",
        "--no-wasm-loop-peeling",
    ),
)


def find_deno() -> str:
    """It is installed with the grader on Windows and macOS. Elsewhere it is fetched if it is ever needed."""
    try:
        return str(import_module("deno").find_deno_bin())
    except (ImportError, FileNotFoundError):
        pass
    try:
        folder = folder_with([REQUIREMENT], sys.executable, "to run Python under WebAssembly")
    except NotInstalled as error:
        raise UsageError(
            f"Deno is not installed, and pip could not fetch it ({error.reason}). "
            f"Install it with: pip install {REQUIREMENT}"
        ) from None
    return str(Path(folder, "bin", "deno.exe" if os.name == "nt" else "deno"))


def popen_options(deno: str, script: Path, *args: str, may_write: bool = False) -> dict[str, Any]:
    """It may read the folder that the script is in, and perhaps write there."""
    allowed = ["--allow-read=.", *(["--allow-write=."] if may_write else [])]  # no comma can split this
    # Any script may use Deno's caches and storage. Nothing can be made beneath a file, so there are none.
    nowhere = str(script / "nowhere")
    env = dict.fromkeys(("DENO_DIR", "TMPDIR", "TMP", "TEMP"), nowhere)
    env |= dict.fromkeys(("HOME", "USERPROFILE"), str(script.parent))
    env |= dict.fromkeys(("DENO_NO_UPDATE_CHECK", "DENO_NO_PACKAGE_JSON", "NO_COLOR"), "1")
    env |= {name: os.environ[name] for name in ("SYSTEMROOT",) if name in os.environ} | {"TZ": "UTC"}
    command = [deno, "run", *_NOTHING_ELSE, f"--v8-flags={','.join(_ENGINE)}", *allowed, str(script), *args]
    return {"args": command, "cwd": script.parent, "env": env}
