"""Lists what a program imports, from its text, for `inside/preload.py`."""

import ast
from collections import defaultdict
from functools import lru_cache
from typing import NamedTuple

from grader._source import Source, files_in, syntax_error


class Import(NamedTuple):
    module: str
    taken: list[str]  # the names in its `from ... import`
    used: list[str]  # the attributes that are used of it


@lru_cache(maxsize=8)  # each of a program's drivers asks
def imports_of(source: str) -> list[Import]:
    sound = (file.source for file in files_in(source) if not syntax_error(file.source))
    nodes = [node for text in sound for node in Source(text).nodes]
    attributes = defaultdict(list)
    for node in nodes:
        if isinstance(node, ast.Attribute) and isinstance(node.value, ast.Name):
            attributes[node.value.id].append(node.attr)
    found = []
    for node in nodes:
        if isinstance(node, ast.Import):
            found += [Import(alias.name, [], attributes[alias.asname or alias.name]) for alias in node.names]
        elif isinstance(node, ast.ImportFrom) and node.module and not node.level:
            found.append(Import(node.module, [alias.name for alias in node.names], []))
    return found
