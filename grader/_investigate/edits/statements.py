"""Edits that reword, delete, guard or move the statements that a program has."""

import ast
from collections.abc import Iterator, Sequence
from itertools import pairwise

from grader._model.exercise import Vocabulary
from grader._source import span

from .copies import Candidate, Hunk, Numbered, deeper
from .expressions import tests_near
from .outline import LOOPS, Body, Outline, called_name, names_read

_KEYWORDS = {
    "if": ("elif", "while"),
    "elif": ("if",),
    "while": ("if",),
    "break": ("continue", "return"),
    "continue": ("break", "return"),
}
_DEFINITIONS = (ast.FunctionDef, ast.ClassDef, ast.Import, ast.ImportFrom, ast.Global, ast.Pass)
_GIVE_A_NEW_VALUE = "input int float lower upper strip title replace sorted list".split()
_LONGEST_RUN = 4  # of statements that are indented or guarded together, unless they end their block
_FARTHEST = 25  # lines by which a statement is moved
_MOST_NAMES = 8


def statement_edits(outline: Outline, words: Vocabulary) -> Iterator[Candidate]:
    for node in outline.nodes:
        if isinstance(node, ast.stmt):
            yield from _reworded(outline, node)
        if isinstance(node, ast.If):
            yield from _branches(outline, node, words)
            yield from _counted_down(outline, node)
        if isinstance(node, LOOPS):
            yield from _ending_taken_out_of(outline, node)
            yield from _setting_up_taken_out_of(outline, node)
    for block in outline.blocks:
        yield from _deleted(outline, block)
        yield from _reindented(outline, block)


def far_fetched_edits(outline: Outline) -> Iterator[Candidate]:
    for block in outline.blocks:
        for index, node in enumerate(block.body):
            if not isinstance(node, _DEFINITIONS):
                yield from _guarded(outline, block.body[index:])
                yield from _moved(outline, block, node)


def _whole(
    outline: Outline, node: ast.stmt, cost: float, summary: str, *changes: Hunk, near: Sequence[int] = ()
) -> Candidate:
    return Candidate(cost, summary, changes, node.lineno, outline.columns(node), (*outline.head(node), *near))


def _replaced(run: Sequence[ast.stmt], lines: Sequence[Numbered] = ()) -> Hunk:
    return Hunk(run[0].lineno, span(run[-1])[-1], lines)


def _reworded(outline: Outline, node: ast.stmt) -> Iterator[Candidate]:
    start, end = outline.columns(node)
    text = outline.lines[node.lineno - 1][start:end]
    keyword = text.replace("(", " ").partition(" ")[0]
    for other in _KEYWORDS.get(keyword, ()):
        columns = start, start + len(keyword)
        edit = outline.respell(node, node.lineno, columns, other, 1.5, f"`{keyword}` to `{other}`")
        # An `elif` that is never reached would be, as an `if`.
        yield edit._replace(needs=outline.head(outline.parent[node])) if keyword == "elif" else edit
    if isinstance(node, ast.AugAssign):
        for other in ("=", "+=", "-="):
            yield from outline.between(node.target, node.value, other, 1.8)
    elif isinstance(node, ast.Assign):
        yield from outline.between(node.targets[-1], node.value, "+=", 2.4)
        if isinstance(node.value, ast.Call):
            yield outline.rewrite(node, outline.text(node.value), 2.4, "a value no longer kept")
    elif isinstance(node, ast.Expr) and not isinstance(node.value, ast.Constant):
        yield from _value_kept(outline, node)
    elif isinstance(node, ast.Return):
        yield outline.rewrite(node, "break", 3, "`return` to `break`")


def _value_kept(outline: Outline, node: ast.Expr) -> Iterator[Candidate]:
    value, text = node.value, outline.text(node)
    if isinstance(value, ast.Compare):
        yield from outline.between(value.left, value.comparators[0], "=", 0.8)
    elif isinstance(value, ast.BinOp):
        yield outline.rewrite(node, f"{outline.text(value.left)} = {text}", 0.8, "a value kept")
    name, scope = called_name(value), outline.scope(node)
    if isinstance(scope, ast.FunctionDef) and name != "print":
        # A function that calls itself to go round again is seldom meant to carry on afterwards.
        yield outline.rewrite(node, f"return {text}", 1 if name == scope.name else 2.4, "`return` added")
    gives = (f for f in outline.functions if any(isinstance(n, ast.Return) and n.value for n in ast.walk(f)))
    if name in (*_GIVE_A_NEW_VALUE, *(function.name for function in gives)):
        for variable in outline.variables(node)[: 2 * _MOST_NAMES]:
            cost = 1.6 if variable in names_read(value) else 2.4
            yield outline.rewrite(node, f"{variable} = {text}", cost, "a value kept")


def _branches(outline: Outline, node: ast.If, words: Vocabulary) -> Iterator[Candidate]:
    indent, last = outline.indent(node), span(node.body[-1])[-1]
    if outline.is_elif(node):
        yield _whole(outline, node, 2.2, "a branch taken out", Hunk(node.lineno, last))
    elif node.orelse and outline.is_elif(following := node.orelse[0]):
        header = (following.lineno, outline.lines[following.lineno - 1].replace("elif", "if", 1))
        change = Hunk(node.lineno, following.lineno, [header])
        yield _whole(outline, node, 2.2, "a branch taken out", change)
    elif node.orelse:
        change = _replaced([node], outline.indented(node.orelse, indent))
        yield _whole(outline, node, 2.4, "a branch taken out", change)
    if not node.orelse and not outline.is_elif(node):
        change = _replaced([node], outline.indented(node.body, indent))
        yield _whole(outline, node, 2.4, "a condition taken out", change)
    if node.orelse and outline.is_elif(following := node.orelse[0]) and isinstance(following, ast.If):
        yield from _swapped_branches(outline, node, following)
    elif node.orelse:
        yield from _narrowed_else(outline, node, words)
    yield from _added_branch(outline, node, words)


def _counted_down(outline: Outline, node: ast.If) -> Iterator[Candidate]:
    """What is done once if there are any of something is done for each of them."""
    if node.orelse or outline.is_elif(node) or node.body[0].lineno == node.lineno:
        return
    last, header = span(node)[-1], outline.lines[node.lineno - 1].replace("if", "while", 1)
    for name in sorted(names_read(node.test).intersection(outline.numbers_given)):
        loop = Hunk(node.lineno, node.lineno, [(node.lineno, header)])
        step = Hunk(last + 1, last, [(last, f"{outline.indent(node.body[0])}{name} -= 1")])
        yield _whole(outline, node, 2, "`if` to a loop that counts down", loop, step)


def _ending_taken_out_of(outline: Outline, loop: ast.While | ast.For) -> Iterator[Candidate]:
    """A loop that settles the matter on its first turn: the last `else` in it belongs after it."""
    branch, line = loop.body[-1], None
    while isinstance(branch, ast.If) and branch.orelse and not line:
        line = _else_line(outline, branch)
        ending, branch = branch.orelse, branch.orelse[0]
    if line and not loop.orelse:
        change = Hunk(line, span(loop)[-1], outline.indented(ending, outline.indent(loop)))
        yield _whole(outline, ending[0], 1.6, "moved out of its loop", change, near=outline.head(loop))


def _setting_up_taken_out_of(outline: Outline, loop: ast.While | ast.For) -> Iterator[Candidate]:
    """A variable that starts afresh each time round is given its first value once, above the loop."""
    changing = {n.id for n in ast.walk(loop) if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Store)}
    for node in loop.body if len(loop.body) > 1 and loop.body[0].lineno > loop.lineno else ():
        if isinstance(node, ast.Assign) and changing.isdisjoint(names_read(node.value)):
            above = Hunk(loop.lineno, loop.lineno - 1, outline.indented([node], outline.indent(loop)))
            yield _whole(outline, node, 1.6, "moved out of its loop", above, _replaced([node]))


def _else_line(outline: Outline, node: ast.If) -> int | None:
    between = range(span(node.body[-1]).stop, node.orelse[0].lineno + 1)
    return next((n for n in between if outline.lines[n - 1].lstrip().startswith("else")), None)


def _swapped_branches(outline: Outline, node: ast.If, following: ast.If) -> Iterator[Candidate]:
    def lines(header: ast.If, branch: ast.If) -> list[Numbered]:
        keyword = "elif" if outline.is_elif(header) else "if"
        first = f"{outline.indent(header)}{keyword} {outline.text(branch.test)}:"
        if branch.body[0].lineno == branch.lineno:
            return [(branch.lineno, f"{first} {'; '.join(map(outline.text, branch.body))}")]
        return [(branch.lineno, first), *outline.indented(branch.body, outline.indent(branch.body[0]))]

    change = Hunk(node.lineno, span(following.body[-1])[-1], lines(node, following) + lines(following, node))
    yield _whole(outline, node, 2.4, "branches in another order", change)


def _narrowed_else(outline: Outline, node: ast.If, words: Vocabulary) -> Iterator[Candidate]:
    if not (line := _else_line(outline, node)):
        return
    tests = {test: 3.4 + cost for test, cost in tests_near(outline, node)}
    for text in (n for n in ast.walk(node.test) if isinstance(n, ast.Constant)):
        # The same test, for another of the words that the program must know.
        for other in (other for group in words.alternatives if text.value in group for other in group):
            tests[outline.text(node.test).replace(outline.text(text), repr(other))] = 1.8
    start = len(outline.indent(node))
    for test, cost in tests.items():
        yield outline.respell(
            node.orelse[0], line, (start, start + 4), f"elif {test}", cost, "`else` to `elif`"
        )


def _added_branch(outline: Outline, node: ast.If, words: Vocabulary) -> Iterator[Candidate]:
    """A twin of a one-line branch, for equal values, with a text that the program never mentions."""
    if not isinstance(node.test, ast.Compare) or len(node.body) > 1 or node.body[0].lineno == node.lineno:
        return
    test = ast.unparse(ast.Compare(node.test.left, [ast.Eq()], node.test.comparators[:1]))
    own = {n.value for n in outline.nodes if isinstance(n, ast.Constant)}
    last, body = span(node.body[0])[-1], node.body[0]
    for text in (n for n in ast.walk(body) if isinstance(n, ast.Constant)):
        others = (other for group in words.alternatives if text.value in group for other in group)
        for other in (other for other in others if other not in own):
            twin = outline.indent(body) + outline.text(body).replace(outline.text(text), repr(other))
            change = Hunk(last + 1, last, [(last, f"{outline.indent(node)}elif {test}:"), (last, twin)])
            yield Candidate(2.4, "a branch added", (change,), last, None, outline.head(node))


def _deleted(outline: Outline, block: Body) -> Iterator[Candidate]:
    for node in block.body:
        if not isinstance(node, _DEFINITIONS):
            left = [(node.lineno, outline.indent(node) + "pass")] if len(block.body) == 1 else []
            # Printing less may only hide the mistake, so edits to what the program does come first.
            cost = 3.8 if outline.text(node).startswith("print(") else 2.2
            yield _whole(outline, node, cost, "a statement taken out", _replaced([node], left))
    for one, other in pairwise(block.body):
        if not isinstance(one, _DEFINITIONS) and not isinstance(other, _DEFINITIONS):
            indent = outline.indent(one)
            lines = outline.indented([other], indent) + outline.indented([one], indent)
            short = min(one, other, key=lambda node: len(span(node)))
            change = _replaced([one, other], lines)
            yield _whole(outline, short, 2.3, "statements in another order", change, near=outline.head(one))


def _reindented(outline: Outline, block: Body) -> Iterator[Candidate]:
    """Statements leave the end of the block before them, or join it."""
    for index, node in enumerate(block.body):
        if isinstance(node, _DEFINITIONS):
            continue
        for depth, inner in enumerate(_closing_blocks(outline, node)):
            for count in range(1, min(len(inner), _LONGEST_RUN + 1)):
                run: Sequence[ast.stmt] = inner[-count:]
                change = _replaced(run, outline.indented(run, outline.indent(node)))
                cost = 1.6 + 0.2 * count + 0.4 * depth
                yield _whole(outline, run[0], cost, "less indented", change, near=outline.head(node))
            for run in _runs(block.body[index + 1 :]):
                change = _replaced(run, outline.indented(run, outline.indent(inner[0])))
                cost = 1.8 + 0.2 * min(len(run), _LONGEST_RUN) + 0.4 * depth
                yield _whole(outline, run[0], cost, "more indented", change, near=outline.head(inner[-1]))
        if isinstance(node, ast.If) and not node.orelse:
            for run in _runs(block.body[index + 1 :]):
                lines = outline.indented(run, outline.indent(node.body[0]))
                change = _replaced(run, [(run[0].lineno, outline.indent(node) + "else:"), *lines])
                yield _whole(outline, run[0], 2.8, "an `else` added", change)


def _closing_blocks(outline: Outline, node: ast.stmt) -> Iterator[list[ast.stmt]]:
    """The blocks that end where `node` ends, the outermost first."""
    while isinstance(node, (*LOOPS, ast.If, ast.With)):
        body = getattr(node, "orelse", None) or node.body
        if not outline.is_elif(body[0]):
            yield body
        node = body[-1]


def _runs(statements: Sequence[ast.stmt]) -> list[Sequence[ast.stmt]]:
    counts = {*range(1, min(len(statements), _LONGEST_RUN) + 1), len(statements)} - {0}
    return [statements[:count] for count in sorted(counts)]


def _guarded(outline: Outline, statements: Sequence[ast.stmt]) -> Iterator[Candidate]:
    node = statements[0]
    indent = outline.indent(node)
    is_plain = isinstance(node, ast.Assign) or not isinstance(
        getattr(node, "value", node), (ast.Call, *LOOPS)
    )
    for run in _runs(statements)[:2]:
        lines = outline.indented(run, deeper(indent))
        for test, cost in tests_near(outline, node):
            change = _replaced(run, [(node.lineno, f"{indent}if {test}:"), *lines])
            yield _whole(outline, node, 2.2 + len(run) + is_plain + cost, "a condition added", change)


def _moved(outline: Outline, home: Body, node: ast.stmt) -> Iterator[Candidate]:
    left = [(node.lineno, outline.indent(node) + "pass")] if len(home.body) == 1 else []
    for block in outline.blocks:
        first = block.body[0]
        if outline.scope(first) is not outline.scope(node) or node in outline.above(first):
            continue
        if outline.file_of(first) != outline.file_of(node):
            continue
        places = [(other.lineno, other) for other in block.body] + [
            (span(block.body[-1]).stop, block.body[-1])
        ]
        for line, other in places:
            distance = min(abs(line - node.lineno), abs(line - span(node).stop))
            if 0 < distance <= _FARTHEST:
                arrives = Hunk(line, line - 1, outline.indented([node], outline.indent(other)))
                cost = 2.8 + 0.08 * distance + 0.6 * (len(span(node)) > 1)
                changes = _replaced([node], left), arrives
                yield _whole(outline, node, cost, "a statement moved", *changes, near=outline.head(other))
