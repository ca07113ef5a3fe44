"""Notices what a game leaves behind in its process: a thread, an exit handler or a changed module.

It watches every object that the program can reach from the modules that it names, however deep that lies.
"""

from __future__ import annotations

import _thread
import gc
import os
import sys
from _io import _IOBase

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

# With one of these, a program can reach a module that it does not name.
_REFLECTION = frozenset(
    ("getattr", "vars", "eval", "exec", "modules", "importlib", "__import__", "__dict__", "__globals__")
)
_MOST_OBJECTS = 100_000  # beyond this, looking costs more than a fresh process
_HEAP_TYPE = 1 << 9  # any other class is built in, and cannot be changed
# What these remember changes no answer.
_CACHES = ("_abc_data", "_lru_cache_wrapper")
_Module, _Function = type(sys), type(lambda: None)
_FIXED = (tuple, frozenset, type(len))  # though what they hold may change


class Leftovers:
    def __init__(self, names: frozenset[str]) -> None:
        self._exit_handlers = sys.modules["atexit"]._ncallbacks if "atexit" in sys.modules else int
        self._renewed = [sys.modules, vars(sys)]  # each game has a new `__main__` and a new `stdin`
        self._renewed_before: object = None
        reached = _within_reach(names)
        self._is_too_much = len(reached) > _MOST_OBJECTS
        self._kept = [item for item in reached if type(item) not in _FIXED and not self._is_renewed(item)]
        self._at_first = self._state()

    def look_before(self) -> None:
        self._renewed_before = [place.copy() for place in self._renewed]

    def found(self) -> bool:
        return self._is_too_much or self._renewed != self._renewed_before or self._state() != self._at_first

    def _is_renewed(self, item: Any) -> bool:
        return item is self._renewed[0] or item is self._renewed[1]

    def _state(self) -> object:
        process = self._exit_handlers(), _thread._count(), sys.getrecursionlimit(), os.getcwd()
        return process, gc.get_referents(*self._kept)


def _within_reach(names: frozenset[str]) -> list[Any]:
    """Every object that holds others, in the named modules and in all that those hold."""
    reaches_all = not names.isdisjoint(_REFLECTION)
    waiting: list[Any] = [sys.modules, vars(sys.modules["builtins"]), vars(os.environ)["_data"]]
    # A module's variables are also every one of its functions' globals, and are not entered that way.
    namespaces = {id(vars(module)) for module in sys.modules.values() if isinstance(module, _Module)}
    for name, module in list(sys.modules.items()):
        package = name.partition(".")[0]
        if isinstance(module, _Module) and name != "__main__" and (reaches_all or package in names):
            waiting.append(vars(module))
    # Compiled patterns change no answer either, and to compile one again can take most of a game.
    patterns = {id(getattr(sys.modules.get("re"), name, None)) for name in ("_cache", "_cache2")}
    found: dict[int, Any] = {}
    while waiting and len(found) <= _MOST_OBJECTS:
        item = waiting.pop()
        if id(item) in found or id(item) in patterns or not _can_change(item):
            continue
        found[id(item)] = item
        if _is_a_hook(item):
            waiting.append(vars(item))  # what else it holds is the grader's, which resets it
            continue
        waiting += [held for held in gc.get_referents(item) if id(held) not in namespaces]
        if type(item) is dict:  # such as `random._os`
            waiting += [vars(item[name]) for name in names if isinstance(item.get(name), _Module)]
    return list(found.values())


def _can_change(item: Any) -> bool:
    kind = type(item)
    if issubclass(kind, (_Module, _IOBase)) or kind.__name__ in _CACHES or _is_ours(kind.__module__):
        return False
    if issubclass(kind, type):
        return bool(item.__flags__ & _HEAP_TYPE)
    return kind is dict or gc.is_tracked(item)


def _is_a_hook(item: Any) -> bool:
    return type(item) is _Function and _is_ours(item.__globals__.get("__name__"))


def _is_ours(module: object) -> bool:
    return str(module).partition(".")[0] == __package__
