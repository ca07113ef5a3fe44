"""Reads a program's source for the line most likely behind a fault, among those that ran."""

import ast
from collections.abc import Collection, Iterator
from typing import TypeVar

from .cards import SUITS, Hand
from .rules import BEST, DEALER_STANDS_AT, MOVES
from .source import Source, span
from .verdict import Fault

_IN_PLACE = frozenset("shuffle append extend insert remove reverse sort".split())
_DEALER_KINDS = ("dealer-stops", "dealer-overdraws")
_BUST_KINDS = ("early-bust", "bust-on-21", "asks-after-bust", "dealer-after-bust", "turn-cut", "ends-on-21")

_T = TypeVar("_T")


def _one(found: Collection[_T]) -> _T | None:
    return next(iter(found)) if len(found) == 1 else None


class Suspects(Source):
    def keeps_nothing(self, ran: list[int]) -> tuple[str, int] | None:
        """The one line that keeps the value of a call that has none, like `deck = random.shuffle(deck)`."""
        kept = {node.value for node in self._nodes if isinstance(node, ast.Assign | ast.Return)}
        own = {node.name for node in self._nodes if isinstance(node, ast.FunctionDef)}
        found = [
            (name, call.lineno)
            for name in _IN_PLACE - own
            for call in self._calls(name)
            if call in kept and call.lineno in ran
        ]
        return _one(found)

    def only_talks(self, line: int) -> bool:
        """Whether a line is a print or a pause, and so unlikely to be where play goes wrong."""
        return any(call.lineno == line for call in self._calls("print", "sleep"))

    def deck_line(self, deck: Hand, right: Hand) -> int | None:
        """The one place that lists the suits, or the values, whichever the deck has wrong."""
        if strange := {card.suit for card in deck} - set(SUITS):
            return _one({n.lineno for n in self._nodes if isinstance(n, ast.Constant) and n.value in strange})
        per_suit = {tuple(sorted(card.rank for card in deck if card.suit == suit)) for suit in SUITS}
        if tuple(sorted(card.rank for card in right if card.suit == SUITS[0])) in per_suit:
            return _one({node.lineno for node, items in self._listings() if len({*items} & {*SUITS}) > 1})
        ranges = [call for call in self._calls("range") if call.args]
        lines = {
            c.lineno for c in ranges if getattr(self._constant(c.args[:2][-1]), "value", 0) in range(9, 16)
        }
        lines |= {node.lineno for node, items in self._listings() if len(items) > 7}
        return _one(lines) if len(per_suit) == 1 else None

    def _listings(self) -> Iterator[tuple[ast.expr, list[object]]]:
        for node in self._nodes:
            if isinstance(node, ast.List | ast.Tuple):
                yield node, [item.value for item in node.elts if isinstance(item, ast.Constant)]

    def returns_nothing(self, ran: list[int], running: set[str]) -> tuple[str, int] | None:
        """The one function whose value is used and which last ended without giving one, and where it ended.

        `ran` is in order of last run, and `running` names the functions that had not ended.
        """
        unused = {node.value for node in self._nodes if isinstance(node, ast.Expr)}
        found = []
        for node in self._nodes:
            if not isinstance(node, ast.FunctionDef) or node.name in running:
                continue
            calls = set(self._calls(node.name))
            own = [line for line in ran if line in span(node)[1:]]
            if not own or calls <= unused:
                continue
            # A function that calls itself and drops the answer ends after the call that it made.
            last = next((call.lineno for call in calls & unused if call.lineno in own), own[-1])
            returns = [part for part in ast.walk(node) if isinstance(part, ast.Return) and part.value]
            if not any(last in span(part) for part in returns):
                found.append((node.name, last))
        return _one(found)

    def suspect(self, fault: Fault, ran: list[int]) -> int | None:
        """`ran` is the lines run since the move that led to the fault."""
        if fault.kind in _DEALER_KINDS:
            return self._comparison(range(DEALER_STANDS_AT - 2, DEALER_STANDS_AT + 2), ran)
        if fault.kind in _BUST_KINDS:
            return self._comparison(range(BEST - 1, BEST + 2), ran)
        if fault.kind in ("wrong-result", "lost-on-21", "no-result", "two-results"):
            return self._result_test(fault, ran)
        if fault.facts.get("printed"):
            return self._wrong_text(fault.facts["printed"], fault.facts.get("wanted", ""))
        return None

    def _comparison(self, limits: range, ran: list[int]) -> int | None:
        """The one comparison with a number near the limit, or where a wrong number is named."""
        found = {
            node.lineno if constant.value in (BEST, DEALER_STANDS_AT) else constant.lineno
            for node in self._nodes
            if isinstance(node, ast.Compare) and node.lineno in ran
            for side in (node.left, *node.comparators)
            if (constant := self._constant(side)) and constant.value in limits
        }
        return _one(found)

    def _wrong_text(self, printed: str, wanted: str) -> int | None:
        found = {
            (
                len(part),
                node.lineno + node.value.partition(part)[0].count("\n") * (node.end_lineno != node.lineno),
            )
            for node in self._nodes
            if isinstance(node, ast.Constant) and isinstance(node.value, str)
            for part in node.value.split("\n")
            if len(part.strip()) > 3 and part in printed and part not in wanted and part not in MOVES
        }
        return _one([line for length, line in found if length == max(found)[0]])

    def _result_test(self, fault: Fault, ran: list[int]) -> int | None:
        """The test that led to the wrong result, or else the one that should have led to the right one."""
        wanted = fault.facts["wanted"]
        said = fault.facts.get("said") or [fault.facts.get("printed")]
        passed_over = self._tests_for(wanted, ran) if wanted not in said else []
        taken = [line for text in said if text != wanted for line in self._tests_for(text, ran, taken=True)]
        return next((lines[0] for lines in (taken, passed_over) if len(lines) == 1), None)

    def _tests_for(self, text: str | None, ran: list[int], taken: bool = False) -> list[int]:
        return [
            node.lineno
            for node in self._nodes
            if isinstance(node, ast.If) and node.lineno in ran
            for statement in node.body
            if not hasattr(statement, "body") and (statement.lineno in ran) == taken
            if any((c := self._constant(part)) and c.value == text for part in ast.walk(statement))
        ]
