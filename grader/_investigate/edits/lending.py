"""Edits that borrow from the teacher's solution, in the student's own names.

A piece of the solution is an expression, or a few statements. It is tried where the student has one like
it, or none. A whole function is lent only where the student has written next to nothing.
"""

import ast
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import islice, product
from typing import NamedTuple

from grader._source import span

from .copies import Candidate, Hunk, deeper
from .outline import LOOPS, Outline, called_name, is_docstring, names_read, parameters, renamed
from .values import likeness

_SUMMARY = "{} from the solution"
_LONGEST_RUN = 3  # of statements, each with all that is inside it
_MOST_STATEMENTS = 6  # in all, lent or replaced by one edit
_BARELY_BEGUN = 2  # statements in a function that the solution's may replace
_MOST_NAMINGS = 4  # ways to put one piece into the student's names
_MOST_CHOICES = 4  # of the student's variables, for one of the solution's
_MOST_PIECES = 8  # tried in one place
_DEFINITIONS = (ast.FunctionDef, ast.ClassDef, ast.Import, ast.ImportFrom, ast.Global)


class _Naming(NamedTuple):
    names: dict[str, str]  # the student's variable for each of the solution's
    cost: float


class _Offer(NamedTuple):
    cost: float
    code: str
    whole: int  # how many statements the function or program that it comes from has

    def share(self, beyond: str = "") -> float:
        """How much of the whole it brings in, apart from lines that are there already."""
        known = set(map(str.strip, beyond.split("\n")))
        return sum(line.strip() not in known for line in self.code.split("\n")) / self.whole


def lent_edits(outline: Outline, solution: Outline, function: str) -> Iterator[Candidate]:
    """`function` names the one that is called. If it is empty, the whole program is run."""
    lender = _Lender(outline, solution, function)
    ways = (lender.unwritten, lender.expressions, lender.checks, lender.branches, lender.statements)
    for candidate in (candidate for way in ways for candidate in way()):
        yield candidate._replace(is_lent=True)


def _statements_of(scope: ast.AST) -> list[ast.stmt]:
    return [node for node in getattr(scope, "body", ()) if not is_docstring(node)]


def _is_a_stub(function: ast.FunctionDef) -> bool:
    """Whether it holds no more than a starter file does."""
    for node in function.body:
        is_plain_result = isinstance(node, ast.Return) and not names_read(node)
        if not (is_plain_result or is_docstring(node) or isinstance(node, ast.Pass)):
            return False
    return True


class _Lender:
    def __init__(self, outline: Outline, solution: Outline, function: str) -> None:
        self._outline, self._solution, self._function = outline, solution, function
        self._our_uses, self._their_uses = _uses(outline), _uses(solution)
        self._our_functions = {each.name: each for each in outline.functions}

    def unwritten(self) -> Iterator[Candidate]:
        outline = self._outline
        for theirs in self._solution.functions:
            ours = self._our_functions.get(theirs.name)
            if ours and ours.body[0].lineno > ours.lineno and _size(_statements_of(ours)) <= _BARELY_BEGUN:
                names = dict(zip(parameters(theirs), parameters(ours), strict=False))
                code = "\n".join(renamed(node, names) for node in _statements_of(theirs))
                cost = 0.4 if _is_a_stub(ours) else 4.6
                edit = outline.replace(
                    _statements_of(ours) or ours.body, code, cost, _SUMMARY.format("a function")
                )
                changes = (*edit.changes, *self._needed_by(theirs))
                yield edit._replace(changes=changes, needs=span(ours))
            elif not ours and theirs.name == self._function:
                last = outline.source.extents[""][-1]
                added = Hunk(last + 1, last, [(last, text) for text in ast.unparse(theirs).split("\n")])
                yield Candidate(3, _SUMMARY.format("a function"), (added, *self._needed_by(theirs)), 0)

    def _needed_by(self, function: ast.FunctionDef) -> list[Hunk]:
        """The solution's other functions, imports and constants that it uses and the student lacks."""
        module = self._outline.nodes[0]
        lacking, needed = set(self._outline.unknown(names_read(function), module)) - {function.name}, []
        top = [
            node
            for node in self._solution.nodes
            if self._solution.parent.get(node) is self._solution.nodes[0]
        ]
        while found := [node for node in top if node not in needed and _defined_by(node) & lacking]:
            needed += found
            for node in found:
                lacking |= self._outline.unknown(names_read(node), module) - {function.name}
        code = "\n".join(ast.unparse(node) for node in top if node in needed)
        return [Hunk(1, 0, [(1, text) for text in code.split("\n")])] if code else []

    def expressions(self) -> Iterator[Candidate]:
        """A condition gives way to one of the solution's conditions, a result to a result, and so on."""
        outline, pieces = self._outline, list(_parts(self._solution))
        for role, ours in _parts(outline):
            own = ast.unparse(ours)
            offers = [
                (text, 2 + cost + 1.5 * (1 - likeness(own, text)))
                for their_role, theirs in pieces
                if their_role == role and self._belongs(theirs, ours)
                for text, cost in self._in_our_names([theirs], ours)
                if text != own
            ]
            for text, cost in sorted(offers, key=lambda offer: offer[1])[:_MOST_PIECES]:
                yield outline.rewrite(ours, text, cost, _SUMMARY.format(role))
                if role == "a condition":
                    yield outline.rewrite(ours, f"not ({text})", cost + 0.6, _SUMMARY.format(role))
                    for word in ("and", "or"):
                        joined = ast.unparse(ast.parse(f"({own}) {word} ({text})"))
                        yield outline.rewrite(ours, joined, cost + 0.8, _SUMMARY.format(role))

    def checks(self) -> Iterator[Candidate]:
        """A statement runs only under one of the solution's conditions."""
        outline = self._outline
        tests = [test for role, test in _parts(self._solution) if role == "a condition"]
        for ours in (run[0] for run in _runs(outline) if len(run) == 1):
            offers = [
                o for test in tests if self._belongs(test, ours) for o in self._in_our_names([test], ours)
            ]
            indent = outline.indent(ours)
            for text, cost in sorted(offers, key=lambda offer: offer[1])[:_MOST_PIECES]:
                lines = [(ours.lineno, f"{indent}if {text}:"), *outline.indented([ours], deeper(indent))]
                edit = outline.replace([ours], "", 3.2 + cost, _SUMMARY.format("a check"))
                yield edit._replace(changes=(Hunk(ours.lineno, span(ours)[-1], lines),))
                if outline.loops_around(ours):
                    skip = f"if not ({text}):\n    continue"
                    yield outline.insert_before(ours, skip, 3.4 + cost, _SUMMARY.format("a check"))

    def branches(self) -> Iterator[Candidate]:
        """Where each branch prints its own case, one of the solution's cases goes in front."""
        outline, summary = self._outline, _SUMMARY.format("a branch")
        short = [node for node in _printing_cases(self._solution) if len(node.body) == 1]
        for ours in _printing_cases(outline):
            line, indent = ours.lineno, outline.indent(ours)
            keyword, _, rest = outline.lines[line - 1].lstrip().partition("if")
            for theirs in (node for node in short if self._belongs(node, ours)):
                whole = _size(_statements_of(self._solution.scope(theirs)))
                for code, cost in self._in_our_names([theirs.test, *theirs.body], ours):
                    test, _, body = code.partition("\n")
                    texts = (f"{indent}{keyword}if {test}:", deeper(indent) + body, f"{indent}elif{rest}")
                    change = Hunk(line, line, [(line, text) for text in texts])
                    edit = outline.rewrite(ours.test, "", 2.4 + cost, summary)
                    yield edit._replace(changes=(change,), borrows=2 / whole)

    def statements(self) -> Iterator[Candidate]:
        """A few of the solution's statements go in before one of the student's, after it, or in its place."""
        outline, pieces, summary = self._outline, list(_runs(self._solution)), _SUMMARY.format("statements")
        for ours in _runs(outline):
            own, offers = "\n".join(map(ast.unparse, ours)), []
            for theirs in (piece for piece in pieces if self._fits(piece, ours[0])):
                whole = _size(_statements_of(self._solution.scope(theirs[0])))
                for code, cost in self._in_our_names(theirs, ours[0]):
                    offers.append(_Offer(3 + cost + 0.3 * _size(theirs), code, whole))
            alike = [o._replace(cost=o.cost + 0.3 * _size(ours) - _overlap(own, o.code)) for o in offers]
            for offer in sorted(alike)[: 2 * _MOST_PIECES]:
                edit = outline.replace(ours, offer.code, offer.cost, summary)
                yield edit._replace(borrows=offer.share(beyond=own))
            for offer in sorted(offers)[:_MOST_PIECES] if len(ours) == 1 else ():
                for add in (outline.insert_before, outline.insert_after):
                    yield add(ours[0], offer.code, offer.cost + 0.4, summary)._replace(borrows=offer.share())

    def _belongs(self, theirs: ast.AST, ours: ast.AST) -> bool:
        """Where both programs have a function of some name, its pieces are lent only to its namesake."""
        their_home = getattr(self._solution.scope(theirs), "name", "")
        our_home = getattr(self._outline.scope(ours), "name", "")
        return their_home == our_home or their_home not in self._our_functions

    def _fits(self, piece: Sequence[ast.stmt], place: ast.stmt) -> bool:
        """A loop goes inside no more loops than it came from, or it would do the work of the student's."""
        has_a_loop = any(isinstance(part, LOOPS) for node in piece for part in ast.walk(node))
        if has_a_loop and self._outline.loops_around(place) > self._solution.loops_around(piece[0]):
            return False
        return self._belongs(piece[0], place)

    def _in_our_names(self, piece: Sequence[ast.AST], place: ast.AST) -> Iterator[tuple[str, float]]:
        for naming in self._namings(piece, place):
            with suppress(ValueError):  # before Python 3.12, not every expression fits inside an f-string
                yield "\n".join(renamed(node, naming.names) for node in piece), naming.cost

    def _namings(self, piece: Sequence[ast.AST], place: ast.AST) -> list[_Naming]:
        """The likeliest first. There is none if the piece needs a function or a module that is lacking."""
        mentioned = [part for node in piece for part in ast.walk(node) if isinstance(part, ast.Name)]
        visible = self._solution.variables(piece[0])
        theirs = list(dict.fromkeys(part.id for part in mentioned if part.id in visible))
        if self._outline.unknown(frozenset(part.id for part in mentioned).difference(theirs), place):
            return []
        set_here = {part.id for part in mentioned if isinstance(part.ctx, ast.Store)}
        choices = [self._choices(name, piece[0], place, name in set_here) for name in theirs]
        found = []
        for chosen in islice(product(*choices), 300):
            names = [name for name, _ in chosen]
            if len(set(names)) == len(names):
                found.append(_Naming(dict(zip(theirs, names, strict=True)), sum(cost for _, cost in chosen)))
        return sorted(found, key=lambda naming: naming.cost)[:_MOST_NAMINGS]

    def _choices(
        self, name: str, piece: ast.AST, place: ast.AST, may_be_new: bool
    ) -> list[tuple[str, float]]:
        """What of ours may stand for a variable of theirs, by how alike their names and their uses are."""
        their_scope, our_scope = self._solution.scope(piece), self._outline.scope(place)
        if getattr(their_scope, "name", "") == getattr(our_scope, "name", ""):
            arguments = dict(zip(parameters(their_scope), parameters(our_scope), strict=False))
            if name in arguments:
                return [(arguments[name], 0)]
        ours, uses = self._outline.variables(place), self._their_uses[name]
        found = []
        for other in ours:
            shared = len(uses & self._our_uses[other]) / max(1, len(uses | self._our_uses[other]))
            found.append((other, 0.6 * (1 - shared) * (1 - 0.5 * likeness(name, other))))
        found = sorted(found, key=lambda choice: choice[1])[:_MOST_CHOICES]
        if isinstance(place, ast.expr):  # the student may work out on the spot what the solution keeps
            parts = (part for part in ast.walk(place) if isinstance(part, ast.Call | ast.Subscript))
            found += [(ast.unparse(part), 0.3) for part in islice(parts, _MOST_CHOICES)]
        if may_be_new:
            found.append((name + "_" * (name in ours), 0.3))
        return sorted(found, key=lambda choice: choice[1])


def _uses(outline: Outline) -> dict[str, set[str]]:
    """For each variable, the ways in which it is used, such as being looped over or added to."""
    found: dict[str, set[str]] = defaultdict(set)
    for node in outline.nodes:
        if isinstance(node, ast.Name):
            parent = outline.parent[node]
            field = next((name for name, value in ast.iter_fields(parent) if value is node), "")
            found[node.id].add(
                f"{type(parent).__name__} {field} {getattr(parent, 'attr', called_name(parent))}"
            )
    return found


def _parts(outline: Outline) -> Iterator[tuple[str, ast.expr]]:
    """The expressions that can be lent, each with the part that it plays."""
    for node in outline.nodes:
        if isinstance(node, ast.If | ast.While | ast.IfExp) and not isinstance(node.test, ast.Constant):
            yield "a condition", node.test
            if isinstance(node.test, ast.BoolOp):
                yield from (("a condition", part) for part in node.test.values)
        elif isinstance(node, ast.For | ast.comprehension):
            yield "a loop's range", node.iter
        elif isinstance(node, ast.Assign | ast.AugAssign | ast.Return) and node.value:
            yield "a value", node.value
        elif isinstance(node, ast.Call) and called_name(node) != "input":
            yield from ((f"an argument of `{called_name(node)}`", part) for part in node.args)


def _printing_cases(outline: Outline) -> Iterator[ast.If]:
    for node in outline.nodes:
        if isinstance(node, ast.If) and called_name(getattr(node.body[0], "value", node)) == "print":
            yield node


def _runs(outline: Outline) -> Iterator[Sequence[ast.stmt]]:
    for block in outline.blocks:
        for start in range(len(block.body)):
            for stop in range(start + 1, min(start + _LONGEST_RUN, len(block.body)) + 1):
                run = block.body[start:stop]
                if (
                    isinstance(run[-1], _DEFINITIONS)
                    or is_docstring(run[-1])
                    or _size(run) > _MOST_STATEMENTS
                ):
                    break
                yield run


def _size(run: Sequence[ast.stmt]) -> int:
    return sum(isinstance(part, ast.stmt) for node in run for part in ast.walk(node))


def _overlap(one: str, other: str) -> float:
    """From 0 to 1: the share of their words and signs that two texts have in common."""
    ours, theirs = (set(text.replace("(", " ").replace(")", " ").split()) for text in (one, other))
    return len(ours & theirs) / len(ours | theirs)


def _defined_by(node: ast.AST) -> set[str]:
    if isinstance(node, ast.FunctionDef | ast.ClassDef):
        return {node.name}
    if isinstance(node, ast.Import | ast.ImportFrom):
        return {alias.asname or alias.name for alias in node.names}
    if isinstance(node, ast.Assign) and "input" not in names_read(node):
        return {target.id for target in node.targets if isinstance(target, ast.Name)}
    return set()
