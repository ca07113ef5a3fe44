"""Picks out the installed packages that a program imports, as a sandbox cannot read them where they are."""

import re
import site
import sys
from collections.abc import Iterable
from functools import lru_cache
from importlib.metadata import Distribution, distributions
from pathlib import Path
from typing import NamedTuple

_COMPILED = (".so", ".pyd", ".dll", ".dylib")
_THE_GRADER = "grader"  # it holds right games and scenarios


class Loan(NamedTuple):
    files: dict[str, bytes]  # by their paths in a folder of packages
    incomplete: list[str]  # the modules whose compiled parts are left out. Some can do without them.


def package_folders(required: str) -> tuple[str, ...]:
    """The folder of those that the assignment requires, if there is one, and then this Python's own."""
    return (*([required] if required else []), *site.getsitepackages())


def loan_for(modules: Iterable[str], folders: tuple[str, ...]) -> Loan:
    """The packages that hold these modules, and all that those require."""
    wanted = {module.partition(".")[0] for module in modules} - sys.stdlib_module_names
    return _loan(frozenset(wanted), folders) if wanted else Loan({}, [])


@lru_cache(maxsize=4)
def _loan(modules: frozenset[str], folders: tuple[str, ...]) -> Loan:
    installed = _installed(folders)
    waiting = [name for name, package in installed.items() if modules & package.modules]
    loan, seen = Loan({}, []), set()
    while waiting:
        if (name := waiting.pop()) in seen or not (package := installed.get(name)):
            continue
        seen.add(name)
        waiting += package.requires
        plain = [path for path in package.files if not path.endswith(_COMPILED)]
        if len(plain) < len(package.files):
            loan.incomplete.extend(sorted(package.modules))
        present = [path for path in plain if (package.folder / path).is_file()]
        loan.files.update({path: (package.folder / path).read_bytes() for path in present})
    return loan


class _Package(NamedTuple):
    folder: Path
    files: list[str]
    modules: set[str]
    requires: list[str]


@lru_cache
def _installed(folders: tuple[str, ...]) -> dict[str, _Package]:
    found: dict[str, _Package] = {}
    for distribution in distributions(path=list(folders)):
        package = _described(distribution)
        if _THE_GRADER not in package.modules:
            found.setdefault(_name_in(distribution.metadata["Name"] or ""), package)
    return found


def _described(distribution: Distribution) -> _Package:
    # Its record also lists scripts, which lie outside the folder, and bytecode for another Python.
    paths = [path for path in distribution.files or () if path.parts[0] != ".." and path.suffix != ".pyc"]
    modules = {path.parts[0].partition(".")[0] for path in paths if path.suffix in (".py", *_COMPILED)}
    requires = [
        _name_in(line) for line in distribution.requires or () if "extra" not in line.partition(";")[2]
    ]
    return _Package(
        Path(str(distribution.locate_file(""))), [path.as_posix() for path in paths], modules, requires
    )


def _name_in(requirement: str) -> str:
    return re.sub(r"[-_.]+", "-", re.split(r"[^\w.-]", requirement, maxsplit=1)[0]).lower()
