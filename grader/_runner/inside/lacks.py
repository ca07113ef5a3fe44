"""What Python lacks under WebAssembly, such as windows and threads.

Beginners often import a module and never use it, so only a use may keep a program from being graded.
"""

from __future__ import annotations

import errno
import sys
from _frozen_importlib import ModuleSpec  # importlib is slow to import

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, ClassVar, NoReturn

WINDOWS = ("turtle", "tkinter")  # not there at all, so they get stand-ins
_FAILING = ("threading", "asyncio", "multiprocessing", "concurrent", "zoneinfo")  # there, until they are used
LACKS = {name: f"`{name}`" for name in (*WINDOWS, *_FAILING, "locale")} | {
    "size": "a size or index over 2,147,483,647"
}
_TOO_LARGE = ("C ssize_t", "C long", "index-sized integer")  # these have 32 bits here


class NotInWebAssembly(Exception):
    """Its text is a key of `LACKS`."""


class _StandIn(type):
    """Anything in a missing module. It can be named, looked into and inherited from, but not called."""

    def __getattr__(cls, name: str) -> Any:
        if name.startswith("__"):
            raise AttributeError(name)
        return cls

    def __call__(cls, *args: object, **options: object) -> NoReturn:
        raise NotInWebAssembly(cls._missing_module)


class StandInFinder:
    """For `sys.meta_path`. It supplies the modules for windows, and every module inside them."""

    hidden: ClassVar[set[str]] = set()  # packages that failed for lack of their compiled parts

    def find_spec(self, name: str, *_: object) -> ModuleSpec | None:
        if name in self.hidden:
            raise ModuleNotFoundError(f"No module named {name!r}", name=name)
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
    """The lack that caused this error. Empty if the error is the program's own."""
    if isinstance(error, NotInWebAssembly):
        return str(error)
    if isinstance(error, OverflowError) and any(words in str(error) for words in _TOO_LARGE):
        return "size"
    if isinstance(error, OSError) and error.errno in (errno.ENOSYS, errno.ENOTSUP):
        return "system"
    lack, link = "", error.__traceback__
    while link:
        names = link.tb_frame.f_globals
        package = str(names.get("__name__")).partition(".")[0]
        if names is vars(sys.modules["__main__"]):
            lack = ""
        elif package in _FAILING:
            lack = lack or package
        link = link.tb_next
    return lack
