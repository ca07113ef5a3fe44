"""Mends a misspelt name or attribute, or a missing import, that has crashed a program."""

import ast
import builtins
import collections
import itertools
import math
import random
import re
import sys
import time
from collections.abc import Iterable, Iterator
from pathlib import PurePath

from grader._common.misspelt_modules import module_meant
from grader._investigate.edits.copies import Copy, Hunk
from grader._investigate.edits.outline import Outline
from grader._model.running import Ending
from grader._spelling import one_slip_apart, standard_module_meant

from .fixes import Fix

_MODULES = (random, time, math, sys, collections, itertools)
_OWNERS = {
    owner.__name__: owner for owner in (list, str, dict, set, tuple, int, float, collections.deque, *_MODULES)
}
_NO_ATTRIBUTE = re.compile(r"(?P<owner>\w+)'(?: object)? has no attribute '(?P<name>\w+)'")
_CONSTANTS = ("True", "False", "None")


def name_fixes(copy: Copy, ending: Ending) -> list[Fix]:
    """The likeliest first."""
    quoted = re.findall(r"'(\w+)'", ending.message)
    if not quoted or not ending.line or ending.line > len(copy.lines):
        return []
    outline = Outline(copy)
    if ending.error in ("NameError", "UnboundLocalError"):
        return [*_imports(outline, quoted[0], ending.line), *_variables(outline, quoted[0])]
    if ending.error == "AttributeError" and (found := _NO_ATTRIBUTE.search(ending.message)):
        return list(_attributes(outline, found["name"], found["owner"]))
    if ending.error == "ImportError" and len(quoted) > 1:
        return list(_attributes(outline, quoted[0], quoted[1]))
    if ending.error == "ModuleNotFoundError" and (meant := module_meant(quoted[0], outline.source)):
        return list(_renamed(outline, quoted[0], meant, sure=True))
    return []


def _imports(outline: Outline, name: str, line: int) -> Iterator[Fix]:
    names = [node for node in outline.nodes if isinstance(node, ast.Name) and node.id == name]
    if not names or any(isinstance(node.ctx, ast.Store) for node in names):
        return
    if not (statement := _import_for(name, [outline.parent[node] for node in names])):
        return
    source = outline.source
    extent = source.extent_around(line)
    statements = next(node.body for node in outline.nodes if isinstance(node, ast.Module))
    body = [node for node in statements if node.lineno in extent]
    plain = next((node.lineno for node in body if not hasattr(node, "body")), None)
    has_room_above = body[0].lineno > extent.start and not getattr(body[0], "decorator_list", None)
    if not (at := extent.start if has_room_above else plain):
        return
    # It shares a line, so that the others keep their numbers.
    change = Hunk(at, at, [(at, f"{statement}; {outline.lines[at - 1]}")])
    advised = Hunk(body[0].lineno, body[0].lineno - 1, [(extent.start, statement)])
    whole = "that file" if len(source.extents) > 1 else "your program"
    sentence = f"{source.place(line).opening} uses `{name}`, so {whole} needs `{statement}` near the top."
    columns = next((outline.columns(node) for node in names if node.lineno == line), None)
    yield Fix(line, columns, "a missing import", sentence, [change], [advised])


def _import_for(name: str, uses: list[ast.AST]) -> str | None:
    attributes = [use.attr for use in uses if isinstance(use, ast.Attribute)]
    if len(attributes) == len(uses):
        if name in sys.stdlib_module_names:
            return f"import {name}"
        modules = (m for m in _MODULES if m.__name__[0] == name[0] and all(hasattr(m, a) for a in attributes))
        return next(
            (f"import {m.__name__} as {name}" for m in modules if not standard_module_meant(name)), None
        )
    if all(isinstance(use, ast.Call) and getattr(use.func, "id", "") == name for use in uses):
        return next((f"from {m.__name__} import {name}" for m in _MODULES if hasattr(m, name)), None)
    return None


def _variables(outline: Outline, name: str) -> Iterator[Fix]:
    defined = set()
    for node in outline.nodes:
        if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
            if not isinstance(outline.parent[node], ast.AugAssign):
                defined.add(node.id)
        elif isinstance(node, ast.arg):
            defined.add(node.arg)
        elif isinstance(node, ast.FunctionDef | ast.ClassDef | ast.alias):
            defined.add(getattr(node, "asname", None) or node.name)
    uses = [node for node in outline.nodes if isinstance(node, ast.Name) and node.id == name]
    if all(_is_called(outline, use) for use in uses):
        built_in = [each for each in dir(builtins) if callable(getattr(builtins, each))]
    else:  # `lst` is a variable that was never set, and no slip for `list`
        built_in = [
            each for each in dir(builtins) if each in _CONSTANTS or each.endswith(("Error", "Exception"))
        ]
    yield from _respelt(outline, name, defined, built_in)


def _is_called(outline: Outline, node: ast.AST) -> bool:
    return getattr(outline.parent[node], "func", None) is node


def _attributes(outline: Outline, name: str, owner: str) -> Iterator[Fix]:
    """Only a name that the owner has can be meant. `owner` is the name of a type or a module."""
    if any(hasattr(each, name) for each in _OWNERS.values()):
        return  # it is spelt well, and asked of the wrong thing
    classes = {node.name for node in outline.nodes if isinstance(node, ast.ClassDef)}
    if owner in classes or any(PurePath(file).stem == owner for file in outline.source.extents):
        own = {n.attr for n in outline.nodes if isinstance(n, ast.Attribute) and isinstance(n.ctx, ast.Store)}
        yield from _respelt(outline, name, own | {function.name for function in outline.functions}, ())
    elif standard := _OWNERS.get(owner):
        uses = [node for node in outline.nodes if isinstance(node, ast.Attribute) and node.attr == name]
        names = [each for each in dir(standard) if not each.startswith("_")]
        if uses and not any(_is_called(outline, use) for use in uses):
            names = [each for each in names if not callable(getattr(standard, each))]
        yield from _respelt(outline, name, set(), names)


def _respelt(outline: Outline, name: str, own: set[str], standard: Iterable[str]) -> Iterator[Fix]:
    for other in (*sorted(own), *sorted(set(standard) - own)):
        typed, meant = (word.lower().replace("_", "") for word in (name, other))
        if other == name or not (typed == meant or one_slip_apart(typed, meant)):
            continue
        sure = not _may_be_two_things(typed, meant, is_own=other in own)
        if other in own and not outline.reads[other] and (outline.reads[name] > 1 or name in own):
            yield from _renamed(outline, other, name, sure)  # it is misspelt where it is set
        if name not in own:
            yield from _renamed(outline, name, other, sure)


def _may_be_two_things(typed: str, meant: str, is_own: bool) -> bool:
    """As `phand` and `dhand`, `card1` and `card2`, or a program's own `card` and `cards` may."""
    is_plural = is_own and (typed == meant + "s" or meant == typed + "s")
    return is_plural or typed[:1] != meant[:1] or re.findall(r"\d", typed) != re.findall(r"\d", meant)


def _renamed(outline: Outline, old: str, new: str, sure: bool) -> Iterator[Fix]:
    """Wherever the code has it."""
    named = ("id", "attr", "name", "arg", "module")
    nodes = [n for n in outline.nodes if any(getattr(n, field, None) == old for field in named)]
    ends = {(node.end_lineno if isinstance(node, ast.Attribute) else node.lineno) for node in nodes}  # type: ignore[attr-defined]
    pattern = re.compile(rf"\b{old}\b")
    lines = sorted(line for line in ends if line and pattern.search(outline.lines[line - 1]))
    if lines and (first := pattern.search(outline.lines[lines[0] - 1])):
        changes = [Hunk(n, n, [(n, pattern.sub(new, outline.lines[n - 1]))]) for n in lines]
        sentence = f"{outline.source.place(lines[0]).opening} has `{old}` where it needs `{new}`."
        if len(lines) > 1:
            sentence += f" It is spelt that way on {len(lines)} lines."
        yield Fix(lines[0], first.span(), "a misspelt name", sentence, changes, sure=sure)
