"""Judges what a program must and must not use. It reads the syntax tree, so comments never count."""

import ast
import builtins
import re
from collections.abc import Callable, Iterator
from functools import cached_property

from grader._model.faults import Sighting, Verdict
from grader._source import Source

from . import faults
from .rules import situation
from .script import Script, SourceRule

_NAME = r"[^\W\d]\w*"
_DOTTED = rf"{_NAME}(?:\.{_NAME})*"
_THING = re.compile(rf"import {_DOTTED}|(?:def|class) {_NAME}|\.{_NAME}\(\)|{_DOTTED}\(\)")
_COMPREHENSIONS = (ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp)
_FOR = (ast.For, ast.AsyncFor, *_COMPREHENSIONS)
_DEFS = (ast.FunctionDef, ast.AsyncFunctionDef)
# Each construct's words in a finding, and its nodes.
_CONSTRUCTS: dict[str, tuple[str, tuple[type[ast.AST], ...]]] = {
    "for": ("`for`", _FOR),
    "while": ("`while`", (ast.While,)),
    "loop": ("a loop", (*_FOR, ast.While)),
    "break": ("`break`", (ast.Break,)),
    "continue": ("`continue`", (ast.Continue,)),
    "if": ("`if`", (ast.If, ast.IfExp)),
    "match": ("`match`", (ast.Match,)),
    "def": ("`def`", _DEFS),
    "return": ("`return`", (ast.Return,)),
    "lambda": ("`lambda`", (ast.Lambda,)),
    "class": ("`class`", (ast.ClassDef,)),
    "global": ("`global`", (ast.Global,)),
    "try": ("`try`", (ast.Try,)),
    "raise": ("`raise`", (ast.Raise,)),
    "with": ("`with`", (ast.With,)),
    "import": ("`import`", (ast.Import, ast.ImportFrom)),
    "comprehension": ("a comprehension", _COMPREHENSIONS),
    "f-string": ("an f-string", (ast.JoinedStr,)),
    "slice": ("a slice", (ast.Slice,)),
    "recursion": ("recursion", ()),
}
CONSTRUCTS = list(_CONSTRUCTS)


def is_thing(text: str) -> bool:
    """Whether a rule can be about it."""
    return text in _CONSTRUCTS or _THING.fullmatch(text) is not None


def is_module(text: str) -> bool:
    return re.fullmatch(_DOTTED, text) is not None


def judge_source(script: Script, source: Source) -> Verdict:
    """A program that Python cannot read keeps no rule, and breaks none."""
    if not source.nodes:
        return Verdict()
    place, uses = situation("source", script), _Uses(source)
    found = (fault for rule in script.source_rules for fault in _faults(script, rule, uses))
    sightings = tuple(Sighting(fault, place, None) for fault in found)
    return Verdict(sightings, frozenset(() if sightings else {place}))


def _faults(script: Script, rule: SourceRule, uses: "_Uses") -> Iterator[faults.AboutSource]:
    facts = script.name, script.order, None, None
    if rule.how == "uses":
        if not any(uses.lines_with(thing, counts_own=True) for thing in rule.things):
            yield faults.MustUse(*facts, " or ".join(map(_words, rule.things)))
    elif rule.how == "never_uses":
        for thing in rule.things:
            if lines := uses.lines_with(thing, counts_own=False):
                yield faults.MustNotUse(*facts, _words(thing), min(lines))
    else:
        allowed = (*rule.things, *uses.own_modules, "__future__")
        for line, names in uses.imports:
            if not any(_lies_in(name, module) for name in names for module in allowed):
                yield faults.MustNotUse(*facts, _words(f"import {names[0]}"), line)


def _words(thing: str) -> str:
    if thing.startswith("import "):
        return f"the module `{thing.removeprefix('import ')}`"
    return _CONSTRUCTS[thing][0] if thing in _CONSTRUCTS else f"`{thing}`"


def _lies_in(name: str, module: str) -> bool:
    return f"{name}.".startswith(f"{module}.")


class _Uses:
    """Where a program, with its helpers, uses each thing."""

    def __init__(self, source: Source) -> None:
        self._source, self._nodes = source, source.nodes
        self.own_modules = [re.split(r"[/.]", name)[0] for name in source.extents if name]

    def lines_with(self, thing: str, counts_own: bool) -> list[int]:
        """`counts_own` says whether a function that the student wrote counts, if it has the same name."""
        keyword, _, name = thing.partition(" ")
        if thing == "recursion":
            return list(self._recursive_calls())
        if thing in _CONSTRUCTS:
            kinds = _CONSTRUCTS[thing][1]
            return self._lines(lambda node: isinstance(node, kinds) and not _is_main_guard(node))
        if keyword == "import":
            return [line for line, names in self.imports if any(_lies_in(each, name) for each in names)]
        if name:
            kinds = _DEFS if keyword == "def" else (ast.ClassDef,)
            return self._lines(lambda node: isinstance(node, kinds) and getattr(node, "name", "") == name)
        if thing.startswith("."):
            return self._method(thing[1:-2], counts_own)
        return self._function(thing[:-2], counts_own)

    @cached_property
    def imports(self) -> list[tuple[int, list[str]]]:
        """Each with the names of the modules that it may mean. `from os import path` may mean `os.path`."""
        found = []
        for node in self._nodes:
            if isinstance(node, ast.Import):
                found += [(node.lineno, [alias.name]) for alias in node.names]
            elif isinstance(node, ast.ImportFrom) and node.module and not node.level:
                found.append((node.lineno, [node.module, *(f"{node.module}.{a.name}" for a in node.names)]))
        for call in self._source.calls("__import__", "import_module"):
            if call.args and isinstance(call.args[0], ast.Constant):
                found.append((call.lineno, [str(call.args[0].value)]))
        return sorted(found)

    def _lines(self, is_it: Callable[[ast.AST], bool]) -> list[int]:
        return [getattr(node, "lineno", 1) for node in self._nodes if is_it(node)]

    def _function(self, wanted: str, counts_own: bool) -> list[int]:
        """Where it is called, or passed on to be called, under any name."""

        def is_it(node: ast.AST) -> bool:
            if not (isinstance(node, ast.Name | ast.Attribute) and isinstance(node.ctx, ast.Load)):
                return False
            if counts_own and node in self._callees and ast.unparse(node).rpartition(".")[2] == wanted:
                return True
            return any(f".{name}".endswith(f".{wanted}") for name in self._full_names(node))

        return self._lines(is_it)

    def _full_names(self, node: ast.expr) -> list[str]:
        """What the expression may stand for outside the student's own code, such as `math.sqrt`."""
        if isinstance(node, ast.Attribute):
            modules = (name for name in self._full_names(node.value) if not hasattr(builtins, name))
            return [f"{module}.{node.attr}" for module in modules]
        if not isinstance(node, ast.Name):
            return []
        if node.id in self._imported:
            return [
                name for name in self._imported[node.id] if name.partition(".")[0] not in self.own_modules
            ]
        # A variable may be called `sum` or `max`. To call that name is still to call Python's own.
        if node.id in self._defined or (node.id in self._assigned and node not in self._callees):
            return []
        starred = [] if hasattr(builtins, node.id) else self._imported.get("*", [])
        return [name[:-1] + node.id for name in starred] or [node.id] * hasattr(builtins, node.id)

    def _method(self, name: str, counts_own: bool) -> list[int]:
        if name in self._methods and not counts_own:
            return []  # nothing in the text tells whose method is meant
        called_names = {node.id for node in self._callees if isinstance(node, ast.Name)}
        kept = {
            node.value
            for node in self._nodes
            if isinstance(node, ast.Assign) and getattr(node.targets[0], "id", None) in called_names
        }

        def is_it(node: ast.AST) -> bool:
            if isinstance(node, ast.Call) and getattr(node.func, "id", "") == "getattr":
                return any(getattr(each, "value", None) == name for each in node.args[1:2])
            if not (isinstance(node, ast.Attribute) and node.attr == name):
                return False
            owner = getattr(node.value, "id", "")
            if owner in self.own_modules:
                return False
            return node in self._callees or node in kept or owner in ("str", "list", "dict", "set")

        return self._lines(is_it)

    def _recursive_calls(self) -> Iterator[int]:
        """The lines of the calls by which a function can come back to itself."""
        calls: dict[str, list[tuple[str, int]]] = {}
        for function in self._source.functions:
            for node in ast.walk(function):
                if isinstance(node, ast.Call) and self._source.function_around(node.lineno) is function:
                    calls.setdefault(self._label(function), []).append((self._callee(node), node.lineno))
        for start, made in calls.items():
            for callee, line in made:
                reached, waiting = set(), [callee]
                while waiting:
                    reached.add(name := waiting.pop())
                    waiting += {each for each, _ in calls.get(name, ())} - reached
                if start in reached:
                    yield line

    def _label(self, function: ast.FunctionDef) -> str:
        is_method = any(function in node.body for node in self._nodes if isinstance(node, ast.ClassDef))
        return "." * is_method + function.name

    def _callee(self, call: ast.Call) -> str:
        """A method counts only if it is called on `self` itself: `self.items.pop()` is the list's."""
        if isinstance(call.func, ast.Attribute):
            owner = getattr(call.func.value, "id", "")
            return call.func.attr if owner in self.own_modules else f".{call.func.attr}" * (owner == "self")
        return getattr(call.func, "id", "")

    @cached_property
    def _callees(self) -> set[ast.expr]:
        return {node.func for node in self._nodes if isinstance(node, ast.Call)}

    @cached_property
    def _imported(self) -> dict[str, list[str]]:
        """For each name that an import binds, what it stands for."""
        names: dict[str, list[str]] = {}
        for node in self._nodes:
            for alias in node.names if isinstance(node, ast.Import | ast.ImportFrom) else ():
                if isinstance(node, ast.ImportFrom) and node.level:
                    continue
                if isinstance(node, ast.ImportFrom):
                    names.setdefault(alias.asname or alias.name, []).append(f"{node.module}.{alias.name}")
                else:
                    top = alias.name.partition(".")[0]
                    names.setdefault(alias.asname or top, []).append(alias.name if alias.asname else top)
        return names

    @cached_property
    def _methods(self) -> set[str]:
        classes = (node for node in self._nodes if isinstance(node, ast.ClassDef))
        return {node.name for each in classes for node in each.body if isinstance(node, _DEFS)}

    @cached_property
    def _defined(self) -> set[str]:
        """The names of the student's own functions and classes."""
        names = {self._label(function) for function in self._source.functions}
        for node in self._nodes:
            if isinstance(node, ast.ClassDef):
                names.add(node.name)
            elif isinstance(node, ast.Assign) and isinstance(node.value, ast.Lambda):
                names.add(getattr(node.targets[0], "id", ""))
        return names

    @cached_property
    def _assigned(self) -> set[str]:
        stored = (
            node for node in self._nodes if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store)
        )
        return {node.id for node in stored} | {node.arg for node in self._nodes if isinstance(node, ast.arg)}


def _is_main_guard(node: ast.AST) -> bool:
    return isinstance(node, ast.If) and "__name__" in ast.unparse(node.test)
