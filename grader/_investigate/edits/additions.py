"""Edits that add a statement: one of the program's own, or one that it seems to lack."""

import ast
import re
from collections.abc import Iterator, Sequence
from functools import cache, partial
from itertools import islice, permutations
from typing import NamedTuple

from grader._model.exercise import Vocabulary
from grader._source import span

from .copies import Candidate, Family, Hunk
from .outline import LOOPS, Outline, is_docstring, names_read
from .values import likeness

_SIMPLE = (ast.Expr, ast.Assign, ast.AugAssign, ast.Return, ast.Delete)
_LEAVES = (ast.Break, ast.Continue, ast.Return, ast.Raise)
_FIRST_VALUES = ("0", "[]", "False", "True", '""', "None")
_MOST_NAMES, _MOST_CALLS = 10, 24
_PLACEHOLDER = 2.4  # taken off the cost where a `pass` waits to be replaced
_UNSTICKS = 2  # and where the statement sets what its loop is waiting for


class _Gap(NamedTuple):
    beside: ast.stmt  # in the same block
    before: ast.stmt | None
    after: ast.stmt | None

    @property
    def is_placeholder(self) -> bool:
        return isinstance(self.beside, ast.Pass)


class _Own(NamedTuple):
    """One of the program's statements, with the shapes of those that come before and after it."""

    text: str
    names: frozenset[str]
    follows: set[str]
    precedes: set[str]
    only_talks: bool
    resets: bool


def addition_families(outline: Outline, words: Vocabulary) -> Iterator[Family]:
    """One for each gap, as there are very many of these edits."""
    own = cache(partial(_own_statements, outline, words))

    def edits_in(gap: _Gap) -> Iterator[Candidate]:
        stuck = _never_changed(outline, gap)
        for text, cost in (*_lacking(outline, gap, words), *_borrowed(outline, gap, own())):
            yield _added(outline, gap, text, cost - _UNSTICKS * (text.partition(" ")[0] in stuck))

    for gap in _gaps(outline):
        yield Family(0 if gap.is_placeholder else 1.6, partial(edits_in, gap), _lines_to_reach(outline, gap))


def _lines_to_reach(outline: Outline, gap: _Gap) -> Sequence[int]:
    """A statement in the gap can matter only in a game that runs one of these lines."""
    node = gap.beside
    if isinstance(node, ast.FunctionDef):
        return (node.lineno,)
    return outline.head(gap.after if gap.after and hasattr(node, "body") else node)


def _never_changed(outline: Outline, gap: _Gap) -> set[str]:
    """The variables that the loop around the gap tests and never sets."""
    loop = outline.parent[gap.beside]
    if not isinstance(loop, ast.While):
        return set()
    changed = {n.id for n in ast.walk(loop) if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Store)}
    return set(names_read(loop.test)) - changed


def _gaps(outline: Outline) -> Iterator[_Gap]:
    for block in outline.blocks:
        body: list[ast.stmt | None] = [None, *block.body, None]
        for index, node in enumerate(block.body):
            before, after = body[index], body[index + 2]
            if isinstance(node, ast.Pass):
                yield _Gap(node, before, after)
                continue
            if before is None and not isinstance(block.owner, ast.Module):
                yield _Gap(node, None, node)
            if not isinstance(node, (*_LEAVES, ast.Import)) and not isinstance(
                after, ast.Pass | ast.FunctionDef
            ):
                yield _Gap(node, node, after)


def _added(outline: Outline, gap: _Gap, text: str, cost: float) -> Candidate:
    node = gap.beside
    keyword = text.partition(" ")[0]
    summary = (
        f"`{keyword}` added" if keyword in ("break", "continue", "return", "global") else "a statement added"
    )
    if gap.is_placeholder:
        is_meant = isinstance(outline.parent[node], ast.ExceptHandler | ast.ClassDef)
        return outline.rewrite(node, text, cost if is_meant else max(cost / 4, cost - _PLACEHOLDER), summary)
    line = span(node)[-1] if gap.before else node.lineno - 1
    change = Hunk(line + 1, line, [(line, outline.indent(node) + text)])
    return Candidate(cost, summary, (change,), line, None, _lines_to_reach(outline, gap))


def _lacking(outline: Outline, gap: _Gap, words: Vocabulary) -> Iterator[tuple[str, float]]:
    node, scope = gap.beside, outline.scope(gap.beside)
    own, at_end = outline.own_variables(scope), gap.after is None
    nearby = outline.variables_near(node)
    if at_end and any(isinstance(each, LOOPS) for each in outline.above(node)):
        yield from (("break", 2), ("continue", 2.6))
    if at_end:
        yield "exit()", 3
    if isinstance(scope, ast.FunctionDef):
        if at_end:
            yield "return", 2.6
        if (at_end and outline.parent[node] is not scope) or gap.is_placeholder:
            for value in (*own[::-1][:_MOST_NAMES], "True", "False"):
                yield f"return {value}", 3.4
        if node is scope.body[0] and gap.before is None:
            shared = [name for name in own if name in outline.variables(scope)]
            yield from ((f"global {name}", 1.8) for name in shared)
            if len(shared) > 1:
                yield f"global {', '.join(shared)}", 2.2
    for name in nearby[:_MOST_NAMES]:
        for value in _FIRST_VALUES if gap.is_placeholder else _FIRST_VALUES[:2]:
            yield f"{name} = {value}", 4.8
    for function in outline.functions:
        if not outline.reads[function.name] and not function.name.startswith("__"):
            # A program that is all definitions lacks the call at its end.
            cost = 1.6 if at_end and isinstance(outline.parent[node], ast.Module) else 3.2
            yield from ((call, cost) for call in _calls(outline, function, nearby))
    if isinstance(loop := outline.parent[node], ast.While) and at_end:
        for name in sorted(names_read(loop.test).intersection(own)):
            yield from ((f"{name} += 1", 2.6), (f"{name} -= 1", 2.6))
    for statement in words.statements:
        for name in nearby[:_MOST_NAMES] if "{}" in statement else [""]:
            yield statement.replace("{}", name), 1.6
    for one, other in permutations(nearby[:4], 2):
        yield from ((f"{one}.remove({other})", 4.4), (f"{one}.append({other})", 4.8))


def _calls(outline: Outline, function: ast.FunctionDef, variables: list[str]) -> Iterator[str]:
    name, wanted = function.name, [argument.arg for argument in function.args.args]
    if isinstance(outline.parent[function], ast.ClassDef):
        callees, wanted = [f"{owner}.{name}" for owner in variables[:4]], wanted[1:]
    else:
        callees = [name]
    choices = permutations(variables[:_MOST_NAMES], min(len(wanted), 3))
    best = [tuple(max(variables or [""], key=lambda each: likeness(each, one)) for one in wanted)]
    best += sorted(choices, key=lambda choice: -sum(map(likeness, choice, wanted)))
    calls = (f"{callee}({', '.join(arguments)})" for arguments in best for callee in callees)
    return islice(calls, _MOST_CALLS)


def _borrowed(outline: Outline, gap: _Gap, own: list[_Own]) -> Iterator[tuple[str, float]]:
    """A statement is likelier here if the program has one like it between the same neighbours."""
    before, after = (_shape(outline, node) for node in (gap.before, gap.after))
    nearby = outline.variables_near(gap.beside)[:_MOST_NAMES]
    beside = [outline.text(node) for node in (gap.before, gap.after) if isinstance(node, _SIMPLE)]
    for statement in own:
        if statement.only_talks or (statement.text.startswith("return") and gap.after):
            continue
        fits = (before in statement.follows) + (after in statement.precedes)
        cost = 4.2 - 0.8 * fits + 1.5 * (statement.text in beside)
        if statement.resets and (gap.before is None or _is_reset(gap.before)):
            # What is set up once may be needed each time round, and most likely beside its like.
            alike = max(
                (likeness(statement.text, text) for text in beside if text != statement.text), default=0
            )
            cost = min(cost, 2.3 - 0.6 * alike)
        unknown = outline.unknown(statement.names, gap.beside)
        if not unknown:
            yield statement.text, cost
        if len(unknown) < 2 and (fits or gap.is_placeholder):
            for text, extra in _renamed(statement, unknown, nearby):
                yield text, cost + extra


def _renamed(statement: _Own, unknown: frozenset[str], nearby: list[str]) -> Iterator[tuple[str, float]]:
    """With one name in another's place; or one word of its names, as `player` in `player_hand`."""
    for old in unknown or dict.fromkeys(re.findall(r"(?<![\w.'\"])[^\W\d]\w*(?![\w('\"])", statement.text)):
        for new in nearby:
            if new != old:
                cost = 1.4 - likeness(old, new)
                yield re.sub(rf"\b{old}\b", new, statement.text), cost
                ours, theirs = set(old.split("_")), set(new.split("_"))
                if len(ours) > 1 and len(ours - theirs) == len(theirs - ours) == 1:
                    yield statement.text.replace(min(ours - theirs), min(theirs - ours)), cost - 0.4


def _own_statements(outline: Outline, words: Vocabulary) -> list[_Own]:
    found: dict[str, _Own] = {}
    for block in outline.blocks:
        shapes = ["", *(_shape(outline, node) for node in block.body), ""]
        for index, node in enumerate(block.body):
            if is_docstring(node) or not isinstance(node, _SIMPLE):
                continue
            text = outline.text(node)
            talks = text.startswith(("print(", "time.sleep(")) and not any(t in text for t in words.texts)
            entry = found.setdefault(text, _Own(text, names_read(node), set(), set(), talks, _is_reset(node)))
            entry.follows.update({shapes[index]} - {""})
            entry.precedes.update({shapes[index + 2]} - {""})
    return list(found.values())


def _is_reset(node: ast.stmt) -> bool:
    """Whether it gives a variable a first value. A table of several is not set up again."""
    return isinstance(node, ast.Assign) and not names_read(node.value) and not _is_a_table(node.value)


def _is_a_table(value: ast.expr) -> bool:
    return len(getattr(value, "elts", getattr(value, "keys", ()))) > 1


def _shape(outline: Outline, node: ast.stmt | None) -> str:
    """Its first line, without the variables."""
    if node is None:
        return ""
    return re.sub(r"(?<![\w.])[^\W\d]\w*(?![\w(])", "_", outline.lines[node.lineno - 1].strip())
