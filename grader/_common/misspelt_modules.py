"""Tells a misspelt standard module from a helper or a package that is missing."""

import ast
import importlib

from grader._source import Source
from grader._spelling import standard_module_meant

_ACT_WHEN_IMPORTED = ("antigravity", "this")


def module_meant(name: str, source: Source) -> str | None:
    """The standard module that `name` is one slip from, if the program uses it as it would use that one."""
    meant = standard_module_meant(name)
    if not meant or "." in name or not (used := _names_used_from(name, source)):
        return meant
    if meant in _ACT_WHEN_IMPORTED:
        return None
    try:
        module = importlib.import_module(meant)
    except ImportError:  # it belongs to another system
        return None
    return meant if any(hasattr(module, each) for each in used) else None


def _names_used_from(module: str, source: Source) -> set[str]:
    aliases: set[str] = set()
    used: set[str] = set()
    for node in source.nodes:
        if isinstance(node, ast.Import):
            aliases.update(alias.asname or alias.name for alias in node.names if alias.name == module)
        elif isinstance(node, ast.ImportFrom) and node.module == module:
            used.update(alias.name for alias in node.names)
    for node in source.nodes:
        if isinstance(node, ast.Attribute) and getattr(node.value, "id", None) in aliases:
            used.add(node.attr)
        elif isinstance(node, ast.Name) and "*" in used:
            used.add(node.id)
    return used
