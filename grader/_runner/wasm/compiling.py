"""Copies the standard library to /library.zip, with the modules that are most used compiled.

Pyodide runs this, as only it can write its own bytecode. Compiling is most of the time that an import takes.
"""

import marshal
import sys
import zipimport
from typing import Any

_COMMON = """
    argparse asyncio base64 bisect calendar copy csv dataclasses datetime decimal difflib enum fractions
    getpass glob hashlib heapq http.client importlib.metadata json logging pathlib pdb pickle platform pprint
    queue random re secrets shutil statistics string subprocess tempfile textwrap threading traceback typing
    unittest urllib.request uuid
"""
_UNCHECKED = (1).to_bytes(4, "little") + bytes(8)  # so that Python looks for no source to compare


def _import_and_keep_code() -> dict[str, Any]:
    """Each module's code, by its path."""
    compiled: dict[str, Any] = {}
    plain_compile = vars(zipimport)["_compile_source"]

    def compile_once(path: str, source: bytes) -> Any:
        if path not in compiled:
            compiled[path] = plain_compile(path, source)
        return compiled[path]

    vars(zipimport)["_compile_source"] = compile_once
    for name in (*_COMMON.split(), "zipfile"):
        __import__(name)
    return compiled


def main() -> None:
    compiled, library = _import_and_keep_code(), sys.path[0]
    from importlib.util import MAGIC_NUMBER
    from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

    with ZipFile(library) as old, ZipFile("/library.zip", "w") as new:
        for name in old.namelist():
            if code := compiled.get(f"{library}/{name}"):
                new.writestr(
                    ZipInfo(name + "c"), MAGIC_NUMBER + _UNCHECKED + marshal.dumps(code), ZIP_DEFLATED
                )
            else:
                new.writestr(ZipInfo(name), old.read(name), ZIP_DEFLATED)


if __name__ == "__main__":
    main()
