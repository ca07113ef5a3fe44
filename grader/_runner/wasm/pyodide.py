"""Gets the Python for WebAssembly: a pinned Pyodide.

Each file is fetched once, kept, and used only if it has the pinned hash.
"""

import hashlib
import os
import sys
import urllib.request
import zlib
from collections.abc import Callable
from http.client import HTTPException
from pathlib import Path
from ssl import PROTOCOL_TLS_CLIENT

from grader._errors import UsageError
from grader._files import write_atomically

VERSION = "314.0.8"
SITE = f"https://cdn.jsdelivr.net/pyodide/v{VERSION}/full/"  # where the Pyodide project publishes
INFO = {"abi_version": "2026_0", "arch": "wasm32", "platform": "emscripten_5_0_3", "python": "3.14.2"}
FILES = {
    "pyodide.mjs": "1bb8cc14f9405aaa7cd4e00c12edd0a8539de9cc026618d6ee5a9663f367dc70",
    "pyodide.asm.mjs": "22514b8be6980e28a02c8b1d6387ce8dfe666fc4edf8d547cff5dce29ff4d972",
    "pyodide.asm.wasm": "e14d49ceca9b4a0e274ea918f3a898de2d3880b6e5573a6cfe1a2267ecc70329",
    "python_stdlib.zip": "2bd3394a145bfbbe5bbc9d9d6ab9136abbb986c6fef6c142b3a2962227aa5c28",
}
VARIABLE = "GRADER_RUNTIME"
_PACKAGE = f"the folder of the unpacked npm package pyodide@{VERSION}"
_MOST_BYTES, _SECONDS, _TRIES = 20_000_000, 120, 3
_GZIP_OR_ZLIB = 32 + zlib.MAX_WBITS


def local_copy() -> Path | None:
    return Path(named) if (named := os.environ.get(VARIABLE)) else None


def runtime(local: Path | None, cache: Path, site: str = SITE) -> dict[str, bytes]:
    """`local` is the unpacked npm package, which is then the only source."""
    if not local:
        return {name: kept(cache / name, digest, _download, site) for name, digest in FILES.items()}
    folder = local / "package" if (local / "package").is_dir() else local
    found = {name: sound(folder / name, digest) for name, digest in FILES.items()}
    if wrong := [name for name, data in found.items() if data is None]:
        given_as = VARIABLE if local == local_copy() else "--runtime"
        raise UsageError(
            f"{given_as} {local}: {wrong[0]} is missing, or is not that of Pyodide {VERSION}. "
            f"Give {_PACKAGE}."
        )
    return {name: data for name, data in found.items() if data}


def sound(path: Path, digest: str) -> bytes | None:
    """What the file holds, if it has this hash."""
    data = path.read_bytes() if path.is_file() else b""
    return data if hashlib.sha256(data).hexdigest() == digest else None


def kept(path: Path, digest: str, fetch: Callable[[str], bytes], site: str) -> bytes:
    """The file at `path`, which is fetched if it is missing or damaged."""
    if data := sound(path, digest):
        return data
    print(f"Fetching {path.name}. That is done only once.", file=sys.stderr)
    for _ in range(_TRIES):  # the reply may have been cut
        data = fetch(site + path.name)
        if hashlib.sha256(data).hexdigest() == digest:
            path.parent.mkdir(parents=True, exist_ok=True)
            write_atomically(path, data)
            return data
    raise UsageError(
        f"{site}{path.name}: this is not the file that was expected, so it was not used. "
        f"Try another network, or set {VARIABLE} to {_PACKAGE}."
    )


def _download(url: str) -> bytes:
    for _ in range(_TRIES):
        try:
            return _body_of(url)
        except (OSError, HTTPException, zlib.error) as error:
            problem = error
    raise UsageError(
        f"{url} could not be fetched ({problem}). "
        f"Try again with the internet, or set {VARIABLE} to {_PACKAGE}."
    )


def _body_of(url: str) -> bytes:
    import truststore  # the system's certificates: Python on a Mac may have none, and a school adds its own

    request = urllib.request.Request(url, headers={"Accept-Encoding": "gzip"})
    with urllib.request.urlopen(
        request, timeout=_SECONDS, context=truststore.SSLContext(PROTOCOL_TLS_CLIENT)
    ) as reply:
        body: bytes = reply.read(_MOST_BYTES)
        if reply.headers.get("Content-Encoding", "").lower() in ("gzip", "x-gzip", "deflate"):
            return zlib.decompressobj(_GZIP_OR_ZLIB).decompress(body, _MOST_BYTES)
        return body
