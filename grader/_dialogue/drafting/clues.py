"""What a solution's text suggests typing. A clue only proposes: running the solution decides."""

import ast
import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property

from grader._source import Source, span

from .patterns import texts_that_fit

_MOST, _MOST_SAMPLES = 60, 12  # of each kind
_QUOTED = re.compile(r'"([^"\n]{1,60})"|(?<!\w)\'([^\'\n]{1,60})\'(?!\w)')
_FOR_EXAMPLE = re.compile(r"(?:e\.g\.|such as|for example|like)[,:]? *([^()?]*[^()?:. ])", re.IGNORECASE)
_FIELD = re.compile(r"\{[^{}]*\}|%[-\d.]*[dsf]|\n")
_MATCHES = ("search", "match", "fullmatch", "findall", "finditer", "sub", "compile")
_CONTAINERS = (ast.List, ast.Tuple, ast.Set, ast.Dict)
# Methods whose arguments are looked for in a text, and are not the program's own words.
_SEARCHES = (
    "split rsplit partition rpartition strip lstrip rstrip removeprefix removesuffix "
    "startswith endswith replace count find rfind index join"
).split()


class Clues:
    def __init__(self, source: Source, typed: Sequence[str] = (), calls: Sequence[str] = ()) -> None:
        """`typed` and `calls` are from scenarios that the teacher has written."""
        self.source, self._typed = source, typed
        self.lines_with_calls = [*source.lines, *calls]
        self._parent = {child: node for node in source.nodes for child in ast.iter_child_nodes(node)}
        self._names = {getattr(node, "id", getattr(node, "attr", "")) for node in source.nodes}

    def about(self, function: ast.FunctionDef) -> "Clues":
        """Without the functions that this one never leads to."""
        needed, waiting = set(), [function]
        while waiting:
            needed.add(found := waiting.pop())
            names = {getattr(node, "id", "") for node in ast.walk(found)}
            waiting += [each for each in self.source.functions if each.name in names and each not in needed]
        lines = list(self.source.lines)
        for other in self.source.functions:
            if (
                other not in needed
                and isinstance(self._parent[other], ast.Module)
                and not other.decorator_list
            ):
                lines[other.lineno - 1 : span(other)[-1]] = [""] * len(span(other))
        return Clues(Source("\n".join(lines)), self._typed, self.lines_with_calls)

    def mentions(self, *names: str) -> bool:
        """Whether its code has any of these as a name or after a dot."""
        return not self._names.isdisjoint(names)

    @cached_property
    def writes_files(self) -> bool:
        given = (part for call in self.source.calls("open") for part in (*call.args[1:], *call.keywords))
        modes = _texts(node for part in given for node in ast.walk(part))
        return self.mentions("write_text") or any(
            mode[:1] in ("w", "a", "x") and len(mode) < 4 for mode in modes
        )

    @cached_property
    def keys(self) -> list[str]:
        """Texts and numbers that it may compare an answer with, whole."""
        tests = (test for test in self._tests(ast.Eq, ast.NotEq) if not any(map(_is_remainder, test)))
        found = [value for test in tests for value in _values(test)]
        for node in self.source.nodes:
            if isinstance(node, ast.MatchValue):
                found += _values([node.value])
            elif isinstance(node, _CONTAINERS):
                found += _values(node.keys if isinstance(node, ast.Dict) else node.elts)
                found += _texts(node.values) if isinstance(node, ast.Dict) else ()
        for test in self._tests(ast.In, ast.NotIn):
            found += [letter for text in _texts(test[1:]) if len(text) <= 10 for letter in text]
        return _distinct(str(value) for value in found)

    @cached_property
    def separators(self) -> list[str]:
        calls = list(self.source.calls("split", "rsplit", "partition", "rpartition"))
        named = [text for call in calls for text in _texts(call.args[:1])]
        return _distinct([*named, *([" "] if any(not call.args for call in calls) else [])])

    @cached_property
    def wrappers(self) -> list[str]:
        """Signs of money or of a percentage that it looks for."""
        signs = (sign for text in self.sought for sign in text)
        return _distinct(sign for sign in signs if sign == "%" or unicodedata.category(sign) == "Sc")

    @cached_property
    def sought(self) -> list[str]:
        return _distinct([*self.arguments_of(*_SEARCHES), *self.fragments])

    @cached_property
    def fragments(self) -> list[str]:
        """Texts that it looks for inside an answer."""
        sought = [text for test in self._tests(ast.In, ast.NotIn) for text in _texts(test[:1])]
        found = [*sought, *self.arguments_of("replace", "count", "find", "rfind", "index")]
        words = [text for texts in self.fitting if len(texts) <= 3 for text in texts if text.isalpha()]
        return _distinct(text for text in (*found, *words) if text.strip())

    @cached_property
    def fitting(self) -> list[list[str]]:
        """For each of its regular expressions, some texts that fit."""
        calls = (call for call in self.source.calls(*_MATCHES) if ast.unparse(call.func).startswith("re."))
        patterns = [call.args[0] for call in calls if call.args]
        names = {pattern.id for pattern in patterns if isinstance(pattern, ast.Name)}
        for node in self.source.nodes:
            if isinstance(node, ast.Assign) and getattr(node.targets[0], "id", "") in names:
                patterns.append(node.value)
        return [texts_that_fit(pattern) for pattern in _texts(patterns)[:_MOST_SAMPLES]]

    @cached_property
    def limits(self) -> list[float]:
        """Numbers that it may compare an answer with, or count by."""
        return sorted({value for value in _values(self.source.nodes) if not isinstance(value, str)})[:_MOST]

    @cached_property
    def thresholds(self) -> list[int]:
        """Whole numbers that something must be over or under."""
        tests = self._tests(ast.Lt, ast.LtE, ast.Gt, ast.GtE)
        return sorted({value for test in tests for value in _values(test) if isinstance(value, int)})

    @cached_property
    def divisors(self) -> list[int]:
        taken = (node.right for node in self.source.nodes if _is_remainder(node))  # type: ignore[attr-defined]
        return sorted({value for value in _values(taken) if isinstance(value, int) and value > 1})

    @cached_property
    def minds_zero(self) -> bool:
        """Whether it compares something with 0, other than a remainder, or is ready to divide by it."""
        tests = self._tests(ast.Eq, ast.NotEq, ast.Lt, ast.LtE, ast.Gt, ast.GtE)
        is_compared = any(0 in _values(test) and not any(map(_is_remainder, test)) for test in tests)
        return is_compared or self.mentions("ZeroDivisionError")

    @property
    def evens_out_capitals(self) -> bool:
        changes_case = self.mentions(
            "lower", "upper", "casefold", "title", "capitalize", "swapcase", "IGNORECASE"
        )
        return changes_case and not self.mentions("isupper", "islower")

    @property
    def expects_sentences(self) -> bool:
        has_a_space = " " in (*self.keys, *self.sought)
        return (
            has_a_space or bool(self.fragments) or self.mentions("split", "isspace", "isalpha", "startswith")
        )

    @property
    def minds_signs(self) -> bool:
        return self.minds_zero or self.mentions("abs")

    @cached_property
    def may_need_order(self) -> bool:
        """Whether it asks which of two things is the greater, as a search of a sorted list does."""
        tests = self._tests(ast.Lt, ast.LtE, ast.Gt, ast.GtE)
        return any(not _values(test) for test in tests)

    @cached_property
    def rounds(self) -> bool:
        return self.mentions("round") or any(re.search(r"\.\d+f", text) for text in _texts(self.source.nodes))

    @cached_property
    def samples(self) -> list[str]:
        """Answers that its comments put in quotes, or that its questions give as examples."""
        comments = (line.partition("#")[2] for line in self.source.lines)
        quoted = [one or other for text in comments for one, other in _QUOTED.findall(text)]
        prompts = (text for call in self.source.calls("input") for text in _texts(ast.walk(call)))
        offered = [each.strip("'\"") for text in prompts for each in _FOR_EXAMPLE.findall(text)]
        return _distinct([*self._typed, *quoted, *offered])[:_MOST_SAMPLES]

    @cached_property
    def wording(self) -> list[str]:
        """The pieces of text that it may print as they stand, the longest first."""
        pieces = set()
        for node in self.source.nodes:
            if isinstance(node, ast.Constant) and isinstance(node.value, str) and self._may_be_printed(node):
                pieces.update(_FIELD.split(node.value))
        return sorted((piece for piece in pieces if piece.strip()), key=lambda piece: (-len(piece), piece))

    def arguments_of(self, *methods: str) -> list[str]:
        calls = (call for call in self.source.calls(*methods) if isinstance(call.func, ast.Attribute))
        firsts = (node for call in calls for first in call.args[:1] for node in ast.walk(first))
        return _distinct(_texts(firsts))

    def variable_for(self, prompt: str) -> str:
        """The name under which the answer to this question is kept. Empty if that is not plain to see."""
        for call in self.source.calls("input"):
            if any(
                text.strip() and text.strip().split("\n")[-1] in prompt for text in _texts(ast.walk(call))
            ):
                node: ast.AST = call
                while not isinstance(node, ast.stmt):
                    node = self._parent[node]
                return getattr(node.targets[0], "id", "") if isinstance(node, ast.Assign) else ""
        return ""

    def _tests(self, *operators: type) -> Iterator[list[ast.expr]]:
        """The two sides of each such comparison."""
        for node in self.source.nodes:
            if isinstance(node, ast.Compare):
                sides = [node.left, *node.comparators]
                for place, operator in enumerate(node.ops):
                    if isinstance(operator, operators):
                        yield sides[place : place + 2]

    def _may_be_printed(self, node: ast.expr) -> bool:
        holder = self._parent[node]
        if isinstance(holder, ast.Dict) and node in holder.keys:
            return False
        if isinstance(holder, _CONTAINERS):
            holder = self._parent[holder]
        if isinstance(holder, ast.Call):
            return getattr(holder.func, "attr", "") not in (*_SEARCHES, *_MATCHES)
        if isinstance(holder, ast.Attribute):
            return holder.attr == "format"
        return not isinstance(holder, ast.Compare | ast.Expr | ast.MatchValue | ast.keyword | ast.Subscript)


def _is_remainder(node: ast.AST) -> bool:
    return isinstance(node, ast.BinOp) and isinstance(node.op, ast.Mod)


def _values(nodes: Iterable[ast.AST | None]) -> list[str | float]:
    constants = (node.value for node in nodes if isinstance(node, ast.Constant))
    return [
        value for value in constants if isinstance(value, str | int | float) and not isinstance(value, bool)
    ]


def _texts(nodes: Iterable[ast.AST | None]) -> list[str]:
    return [value for value in _values(nodes) if isinstance(value, str)]


def _distinct(texts: Iterable[str]) -> list[str]:
    fit = (text for text in texts if text and text.isprintable() and len(text) <= 60 and text != "__main__")
    return list(dict.fromkeys(fit))[:_MOST]
