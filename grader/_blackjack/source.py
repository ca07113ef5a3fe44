"""What can be told about a program from its text alone."""

import ast
import warnings
from collections.abc import Iterator
from functools import cached_property

_CLOCKS = frozenset(
    "time time_ns now utcnow today monotonic monotonic_ns perf_counter perf_counter_ns process_time "
    "localtime gmtime ctime asctime strftime times getpid id hash uuid1".split()
)


def span(node: ast.stmt | ast.expr) -> range:
    return range(node.lineno, (node.end_lineno or node.lineno) + 1)


class Source:
    def __init__(self, text: str) -> None:
        self._text = text
        self.lines = text.split("\n")

    @cached_property
    def _nodes(self) -> list[ast.AST]:
        try:
            with warnings.catch_warnings():
                warnings.simplefilter("ignore")
                return list(ast.walk(ast.parse(self._text)))
        except (SyntaxError, ValueError, RecursionError, MemoryError):
            return []

    def _calls(self, *names: str) -> Iterator[ast.Call]:
        for node in self._nodes:
            if (
                isinstance(node, ast.Call)
                and getattr(node.func, "attr", getattr(node.func, "id", "")) in names
            ):
                yield node

    @cached_property
    def _constants(self) -> dict[str, ast.Constant]:
        """Names that are given a plain value once and never changed."""
        stores = [n.id for n in self._nodes if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Store)]
        return {
            target.id: node.value
            for node in self._nodes
            if isinstance(node, ast.Assign) and isinstance(node.value, ast.Constant)
            for target in node.targets
            if isinstance(target, ast.Name) and stores.count(target.id) == 1
        }

    def _constant(self, node: ast.AST) -> ast.Constant | None:
        if isinstance(node, ast.Name):
            return self._constants.get(node.id) if isinstance(node.ctx, ast.Load) else None
        return node if isinstance(node, ast.Constant) else None

    def fixed_seed_line(self) -> int | None:
        fixed = (call for call in self._calls("seed", "Random") if call.args)
        return next(
            (c.lineno for c in fixed if getattr(self._constant(c.args[0]), "value", None) is not None), None
        )

    def is_clock_seeded(self) -> bool:
        if "seed" not in self._text and "Random" not in self._text:
            return False
        return not self.fixed_seed_line() and (not self._nodes or any(self._calls(*_CLOCKS)))

    def ignored_inputs(self) -> frozenset[int]:
        """The lines of each input() whose answer is dropped, or kept in a name that is never read."""
        read = {n.id for n in self._nodes if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Load)}
        dropped = {
            node.value
            for node in self._nodes
            if isinstance(node, ast.Expr)
            or (
                isinstance(node, ast.Assign)
                and all(isinstance(t, ast.Name) and t.id not in read for t in node.targets)
            )
        }
        calls = set(self._calls("input"))
        used = {line for call in calls - dropped for line in span(call)}
        return frozenset({line for call in calls & dropped for line in span(call)} - used)
