"""A parsed copy: its blocks, its scopes, and the text of each part."""

import ast
import builtins
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from itertools import groupby
from typing import NamedTuple

from grader._source import Source, span

from .copies import Candidate, Copy, Hunk, Numbered, indent_of, respelt

Part = ast.expr | ast.stmt
Scope = ast.Module | ast.FunctionDef
LOOPS = (ast.While, ast.For)
_BUILT_IN = frozenset(dir(builtins))


class Body(NamedTuple):
    owner: ast.AST
    body: list[ast.stmt]


class Outline:
    def __init__(self, copy: Copy) -> None:
        self.lines = copy.lines
        self.source = Source(copy.text)
        self.nodes = self.source.nodes
        self.parent = {child: node for node in self.nodes for child in ast.iter_child_nodes(node)}
        self._stored: dict[ast.AST, list[str]] = {}
        self._visible: dict[ast.AST, list[str]] = {}
        for node in self.nodes:
            if name := _variable_set_by(node):
                self._stored.setdefault(self.scope(node), []).append(name)

    def above(self, node: ast.AST) -> Iterator[ast.AST]:
        while node in self.parent:
            node = self.parent[node]
            yield node

    def scope(self, node: ast.AST) -> ast.AST:
        """The function that holds it, or else the module."""
        while node in self.parent and not isinstance(node := self.parent[node], Scope):
            pass
        return node

    def statement(self, node: ast.AST) -> ast.stmt:
        while not isinstance(node, ast.stmt):
            node = self.parent[node]
        return node

    def own_variables(self, scope: ast.AST) -> list[str]:
        return list(dict.fromkeys(self._stored.get(scope, ())))

    def variables(self, node: ast.AST) -> list[str]:
        """Those that it can read, the nearest first."""
        if (inner := self.scope(node)) not in self._visible:
            names = (name for scope in (inner, *self.above(inner)) for name in self._stored.get(scope, ()))
            self._visible[inner] = list(dict.fromkeys(names))
        return self._visible[inner]

    def variables_near(self, node: Part) -> list[str]:
        """Those of its scope, the most closely mentioned first, whether or not anything sets them."""
        scope = self.scope(node)
        mentions = sorted(self.mentions[scope], key=lambda mention: abs(mention[0] - node.lineno))
        return list(dict.fromkeys([*(name for _, name in mentions), *self.own_variables(scope)]))

    def unknown(self, names: frozenset[str], node: ast.AST) -> frozenset[str]:
        """Those of `names` that would mean nothing beside `node`."""
        return (names - self._defined - _BUILT_IN).difference(self.variables(node))

    @cached_property
    def functions(self) -> list[ast.FunctionDef]:
        return [node for node in self.nodes if isinstance(node, ast.FunctionDef)]

    @cached_property
    def _defined(self) -> frozenset[str]:
        defined = {node.name for node in self.nodes if isinstance(node, ast.FunctionDef | ast.ClassDef)}
        return frozenset(defined.union(n.asname or n.name for n in self.nodes if isinstance(n, ast.alias)))

    @cached_property
    def reads(self) -> Counter[str]:
        """How often each name or attribute is read."""
        return Counter(
            node.id if isinstance(node, ast.Name) else node.attr
            for node in self.nodes
            if isinstance(node, ast.Name | ast.Attribute) and isinstance(node.ctx, ast.Load)
        )

    @cached_property
    def mentions(self) -> dict[ast.AST, list[tuple[int, str]]]:
        """For each scope, the lines on which it names a variable or an attribute of `self`."""
        found = defaultdict(list)
        for node in self.nodes:
            if isinstance(node, ast.Name) and node.id not in self._defined and node.id not in _BUILT_IN:
                parent = self.parent[node]
                is_own = node.id == "self" and isinstance(parent, ast.Attribute)
                found[self.scope(node)].append((node.lineno, ast.unparse(parent) if is_own else node.id))
        return found

    @cached_property
    def keepers(self) -> dict[str, list[str]]:
        """For each function, the variables that are set to what it gives."""
        found: dict[str, list[str]] = defaultdict(list)
        for node in self.nodes:
            if isinstance(node, ast.Assign) and isinstance(node.value, ast.Call):
                found[self.text(node.value.func)] += [t.id for t in node.targets if isinstance(t, ast.Name)]
        return found

    @cached_property
    def numbers_given(self) -> dict[str, list[int]]:
        """For each variable, the plain numbers that it is set to."""
        found: dict[str, list[int]] = defaultdict(list)
        for node in self.nodes:
            if isinstance(node, ast.Assign) and type(number := getattr(node.value, "value", None)) is int:
                found[self.text(node.targets[0])].append(number)
        return found

    @cached_property
    def sums(self) -> list[str]:
        return list(dict.fromkeys(self.text(node) for node in self.nodes if isinstance(node, ast.BinOp)))

    @cached_property
    def tests(self) -> list[tuple[ast.expr, frozenset[str]]]:
        """Every comparison and every other simple condition, with the names that it reads."""
        found: list[ast.expr] = [node for node in self.nodes if isinstance(node, ast.Compare)]
        for node in self.nodes:
            if isinstance(node, ast.If | ast.While | ast.IfExp):
                parts = node.test.values if isinstance(node.test, ast.BoolOp) else [node.test]
                parts = [part.operand if isinstance(part, ast.UnaryOp) else part for part in parts]
                found += [part for part in parts if isinstance(part, ast.Name | ast.Attribute | ast.Call)]
        return [(test, names_read(test)) for test in found]

    @cached_property
    def blocks(self) -> list[Body]:
        """Only those whose statements each have their lines to themselves. An `elif` is no block."""
        return [
            block
            for block in self._bodies()
            if all(map(self._starts_its_line, block.body)) and not self.is_elif(block.body[0])
        ]

    def _bodies(self) -> Iterator[Body]:
        """Each file's top level is a body of its own, so that no edit reaches from one file into the next."""
        for node in self.nodes:
            for field in ("body", "orelse", "finalbody"):
                if isinstance(body := getattr(node, field, None), list):
                    for _, statements in groupby(body, key=self.file_of):
                        yield Body(node, list(statements))

    def file_of(self, node: ast.stmt) -> str:
        return self.source.place(node.lineno).file

    def _starts_its_line(self, node: ast.stmt) -> bool:
        return node.col_offset == len(self.indent(node)) and not getattr(node, "decorator_list", None)

    def is_elif(self, node: ast.stmt) -> bool:
        return isinstance(node, ast.If) and self.lines[node.lineno - 1].lstrip().startswith("elif")

    def indent(self, node: ast.stmt) -> str:
        return indent_of(self.lines[node.lineno - 1])

    def column(self, line: int, offset: int | None) -> int:
        """Python counts bytes."""
        text = self.lines[line - 1]
        return offset or 0 if text.isascii() else len(text.encode()[:offset].decode(errors="ignore"))

    def columns(self, node: Part) -> tuple[int, int]:
        """On its first line."""
        start = self.column(node.lineno, node.col_offset)
        if node.end_lineno != node.lineno:
            return start, len(self.lines[node.lineno - 1].rstrip())
        return start, self.column(node.lineno, node.end_col_offset)

    def text(self, node: Part) -> str:
        """On one line."""
        if node.end_lineno != node.lineno:
            return ast.unparse(node)
        return self.lines[node.lineno - 1][slice(*self.columns(node))]

    def head(self, node: ast.AST) -> range:
        """The lines that Python reports when it runs this part."""
        statement = self.statement(node)
        if isinstance(statement, ast.FunctionDef):
            return span(statement)[1:] or span(statement)  # a default matters when it is called
        body = getattr(statement, "body", None)
        return range(statement.lineno, max(body[0].lineno, statement.lineno + 1)) if body else span(statement)

    def rewrite(self, node: Part, new: str, cost: float, summary: str, part: Part | None = None) -> Candidate:
        """`node` gives way to `new`. `part` is what to point to, if that is less."""
        first, last = node.lineno, node.end_lineno or node.lineno
        before = self.lines[first - 1][: self.column(first, node.col_offset)]
        after = self.lines[last - 1][self.column(last, node.end_col_offset) :]
        change, part = Hunk(first, last, ((first, before + new + after),)), part or node
        return Candidate(cost, summary, (change,), part.lineno, self.columns(part), self.head(node))

    def respell(
        self, node: ast.AST, line: int, columns: tuple[int, int], new: str, cost: float, summary: str
    ) -> Candidate:
        """Some characters of `node` give way to `new`."""
        changes = respelt(line, self.lines[line - 1], *columns, new)
        return Candidate(cost, summary, changes, line, columns, self.head(node))

    def between(self, left: Part, right: Part, new: str, cost: float) -> Iterator[Candidate]:
        """The operator between two parts gives way to `new`."""
        line = right.lineno
        start = self.column(line, left.end_col_offset) if left.end_lineno == line else 0
        gap = self.lines[line - 1][start : self.column(line, right.col_offset)]
        if (old := gap.strip(" ()")) and old != new:
            start += gap.index(old)
            spaced = f" {new} " if new[0].isalpha() and gap == old else new
            yield self.respell(right, line, (start, start + len(old)), spaced, cost, f"`{old}` to `{new}`")

    def replace(self, run: Sequence[ast.stmt], code: str, cost: float, summary: str) -> Candidate:
        """Statements of one block give way to `code`, which may have several lines."""
        first = run[0]
        lines = [(first.lineno, self.indent(first) + text) for text in code.split("\n")]
        change = Hunk(first.lineno, span(run[-1])[-1], lines)
        return Candidate(cost, summary, (change,), first.lineno, self.columns(first), self.head(first))

    def insert_before(self, node: ast.stmt, code: str, cost: float, summary: str) -> Candidate:
        """`code` may have several lines. It points to the gap after the last line above that holds any."""
        above = node.lineno - 1
        while above > 1 and self.lines[above - 1].strip()[:1] in ("", "#"):
            above -= 1
        lines = [(node.lineno, self.indent(node) + text) for text in code.split("\n")]
        change = Hunk(node.lineno, node.lineno - 1, lines)
        if above < self.source.extent_around(node.lineno).start:
            return Candidate(cost, summary, (change,), node.lineno, self.columns(node), self.head(node))
        return Candidate(cost, summary, (change,), above, None, self.head(node))

    def insert_after(self, node: ast.stmt, code: str, cost: float, summary: str) -> Candidate:
        """`code` may have several lines."""
        line = span(node)[-1]
        change = Hunk(line + 1, line, [(line, self.indent(node) + text) for text in code.split("\n")])
        return Candidate(cost, summary, (change,), line, None, self.head(node))

    def loops_around(self, node: ast.AST) -> int:
        scope = self.scope(node)
        return sum(isinstance(each, LOOPS) and self.scope(each) is scope for each in self.above(node))

    def indented(self, statements: Sequence[ast.stmt], indent: str) -> list[Numbered]:
        old = self.indent(statements[0])
        numbers = range(statements[0].lineno, span(statements[-1]).stop)
        lines = ((number, self.lines[number - 1]) for number in numbers)
        return [
            (n, indent + text[len(old) :] if text and text.startswith(old) else text) for n, text in lines
        ]


def names_read(node: ast.AST) -> frozenset[str]:
    """Apart from those that it sets itself, as a comprehension does."""
    names = [each for each in ast.walk(node) if isinstance(each, ast.Name)]
    loops = (each for each in ast.walk(node) if isinstance(each, ast.comprehension | ast.For))
    own = {each.id for loop in loops for each in ast.walk(loop.target) if isinstance(each, ast.Name)}
    return frozenset(name.id for name in names if isinstance(name.ctx, ast.Load)) - own


def renamed(node: ast.AST, names: Mapping[str, str]) -> str:
    """Its text, with other names for some of its variables."""
    variables = [(each, each.id) for each in ast.walk(node) if isinstance(each, ast.Name)]
    for variable, name in variables:
        variable.id = names.get(name, name)
    try:
        return ast.unparse(node)
    finally:
        for variable, name in variables:
            variable.id = name


def called_name(node: ast.AST) -> str:
    """The name of the function or method that it calls; empty if it is no call."""
    function = getattr(node, "func", None)
    return getattr(function, "id", getattr(function, "attr", ""))


def parameters(scope: ast.AST) -> list[str]:
    return [each.arg for each in scope.args.args] if isinstance(scope, ast.FunctionDef) else []


def is_docstring(node: ast.AST) -> bool:
    return isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)


def _variable_set_by(node: ast.AST) -> str | None:
    if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
        return node.id
    return node.arg if isinstance(node, ast.arg) else None
