"""What a browser's Python lacks: windows and threads. Importing them does no harm, and using them is noticed.

Beginners often import a module and never use it, so only a use may keep a program from being graded.
"""

from __future__ import annotations

import sys
from importlib.machinery import ModuleSpec

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, NoReturn

WINDOWS = ("turtle", "tkinter")  # not there at all, so they get stand-ins
_THREADS = ("threading", "asyncio", "multiprocessing", "concurrent")  # there, but they fail when started


class NotInABrowser(Exception):
    """Its text is the name of the module that was used."""


class _StandIn(type):
    """Anything in a missing module. It can be named, looked into and inherited from, but not called."""

    def __getattr__(cls, name: str) -> Any:
        if name.startswith("__"):
            raise AttributeError(name)
        return cls

    def __call__(cls, *args: object, **options: object) -> NoReturn:
        raise NotInABrowser(cls._missing_module)


class StandInFinder:
    """For `sys.meta_path`. It supplies the modules for windows, and every module inside them."""

    def find_spec(self, name: str, *_: object) -> ModuleSpec | None:
        if name.partition(".")[0] not in WINDOWS:
            return None
        return ModuleSpec(name, self, is_package=True)  # type: ignore[arg-type]

    def create_module(self, spec: ModuleSpec) -> None:
        return None

    def exec_module(self, module: Any) -> None:
        package = module.__name__.partition(".")[0]
        # An exception, so that it can also follow `except`.
        stand_in = _StandIn(package, (Exception,), {"_missing_module": package})
        vars(module).update(__all__=[], __getattr__=lambda name: _StandIn.__getattr__(stand_in, name))


def lack_behind(error: BaseException) -> str:
    """The module whose lack caused this error. Empty if the error is the program's own."""
    if isinstance(error, NotInABrowser):
        return str(error)
    lack, link = "", error.__traceback__
    while link:
        names = link.tb_frame.f_globals
        package = str(names.get("__name__")).partition(".")[0]
        if names is vars(sys.modules["__main__"]):
            lack = ""
        elif package in _THREADS:
            lack = lack or package
        link = link.tb_next
    return lack
