"""Finds the fewest small fixes after which Python can read a program.

Python's own error says where to look. Each fix there is tried, and kept if the error goes or moves on.
"""

import ast
import builtins
import re
from collections import Counter
from collections.abc import Hashable, Iterator
from typing import NamedTuple

from grader._investigate.edits.copies import Copy
from grader._source import span, syntax_error, tree_of

from .excerpts import excerpt_around, is_code
from .fixes import Fix
from .in_line import closed_later, line_fixes
from .indents import indent_fixes, tab_fixes
from .pasted import pasted_fixes

_MOST_LINES_READ = 500_000  # in all the copies that are tried
_MOST_READINGS = 2500  # of a whole program
_MOST_KEPT = 6  # half-mended copies that are taken further
_LONGEST_LINE = 300
_LONGEST_STATEMENT = 30  # lines


class SyntaxStep(NamedTuple):
    before: Copy
    error: SyntaxError
    fix: Fix


class Repair(NamedTuple):
    copy: Copy
    steps: tuple[SyntaxStep, ...]

    @property
    def sure(self) -> bool:
        """A header that lacks both its colon and its body is likelier unfinished than mistyped twice."""
        colons = {step.fix.line for step in self.steps if step.fix.summary == "a missing colon"}
        bodies = {
            _line_named_in(step.error) for step in self.steps if isinstance(step.error, IndentationError)
        }
        return all(step.fix.sure for step in self.steps) and colons.isdisjoint(bodies)


def repairs(copy: Copy, most: int) -> list[Repair]:
    """All the different programs that the fewest fixes give, the likeliest first."""
    error = syntax_error(copy.text)
    waiting = [(Repair(copy, ()), error)] if error else []
    readings = min(_MOST_READINGS, _MOST_LINES_READ // len(copy.lines))
    for _ in range(most):
        done: list[Repair] = []
        further = []
        for repair, error in waiting:
            for fix in _promising_fixes(repair.copy, error):
                if (readings := readings - 1) < 0:
                    return _different_programs(done)
                mended = Repair(
                    repair.copy.changed(fix.changes), (*repair.steps, SyntaxStep(repair.copy, error, fix))
                )
                if not (left := syntax_error(mended.copy.text)):
                    done.append(mended)
                elif _has_moved_on(error, left, fix):
                    further.append((mended, left))
        if found := _different_programs(done):
            return found
        waiting = sorted(further, key=lambda each: -(each[1].lineno or 0))[:_MOST_KEPT]
    return []


def _promising_fixes(copy: Copy, error: SyntaxError) -> Iterator[Fix]:
    """Leaves out those that fail on an excerpt, which is much quicker to read than a long program."""
    excerpt = excerpt_around(copy, error)
    for fix in _fixes(copy, error):
        if excerpt:
            changes = [change for change in fix.changes if change.last <= len(excerpt.lines)]
            left = syntax_error(excerpt.changed(changes).text)
            if left and not _has_moved_on(error, left, fix):
                continue
        yield fix


def _has_moved_on(error: SyntaxError, left: SyntaxError, fix: Fix) -> bool:
    """Python may report a later quote or bracket before an earlier colon, so the error can also move back."""
    return bool(left.lineno) and left.lineno not in (error.lineno, fix.line)


def _different_programs(done: list[Repair]) -> list[Repair]:
    """The first of each that means the same, without any in which a mended line does nothing."""
    touched = {change.first for repair in done for step in repair.steps for change in step.fix.changes}
    found: dict[Hashable, Repair] = {}
    for repair in done:
        depth, parts = _smallest_parts(tree_of(repair.copy.text).body, touched)
        mended = {step.fix.line for step in repair.steps}
        if not any(_does_nothing(node) and node.lineno in mended for node in _statements(parts)):
            found.setdefault((depth, *map(ast.dump, parts)), repair)
    return list(found.values())


def _smallest_parts(body: list[ast.stmt], lines: set[int], depth: int = 0) -> tuple[int, list[ast.stmt]]:
    """The statements that hold these lines, and how deep they lie. A whole program is slow to compare."""
    parts = [part for part in body if not lines.isdisjoint(span(part))]
    inner = getattr(parts[0], "body", None) if len(parts) == 1 else None
    if inner and parts[0].lineno < min(lines) and max(lines) <= span(inner[-1])[-1]:
        return _smallest_parts(inner, lines, depth + 1)
    return depth, parts


def _statements(parts: list[ast.stmt]) -> Iterator[ast.stmt]:
    return (node for part in parts for node in ast.walk(part) if isinstance(node, ast.stmt))


def _does_nothing(statement: ast.stmt) -> bool:
    """As `x / y == input()` and `hello, world` do. Python can read them, but nobody meant them."""
    if isinstance(statement, ast.AnnAssign):
        return statement.value is None
    if not isinstance(statement, ast.Expr):
        return False
    acts = ast.Call | ast.IfExp | ast.ListComp | ast.Await | ast.Yield | ast.YieldFrom
    return not isinstance(statement.value, acts | ast.Constant)  # a lone text is a comment


def _fixes(copy: Copy, error: SyntaxError) -> Iterator[Fix]:
    if not error.lineno:
        return
    yield from pasted_fixes(copy, error.lineno)
    code = [n for n, text in enumerate(copy.lines, 1) if is_code(text)]
    if not (before := [n for n in code if n <= error.lineno]):
        return
    if isinstance(error, TabError):
        yield from tab_fixes(copy, before[-1])
    if isinstance(error, IndentationError) or "outside" in error.msg:
        yield from indent_fixes(copy, code, before)
        return
    words = Counter(re.findall(r"\w+", copy.text)) + Counter(2 * dir(builtins))
    for line in dict.fromkeys([*before[:-3:-1], _line_named_in(error) or before[-1]]):
        if len(copy.lines[line - 1]) <= _LONGEST_LINE:
            yield from line_fixes(line, copy.lines[line - 1], words)
    if "never closed" in error.msg:
        yield from closed_later(copy, [n for n in code if n > error.lineno][:_LONGEST_STATEMENT])
    yield from indent_fixes(copy, code, before)


def _line_named_in(error: SyntaxError) -> int | None:
    """Where the bracket or the block that Python complains of was opened."""
    named = re.search(r"on line (\d+)", error.msg)
    return int(named[1]) if named else None
