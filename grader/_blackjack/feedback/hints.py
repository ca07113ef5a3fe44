"""Hints that take something for granted, such as a loop. Each is given only where that was seen.

A hint in messages.yaml takes nothing for granted, and stands in every other case.
"""

import ast
import random
from collections.abc import Collection

from grader._blackjack.game.words import Words
from grader._blackjack.referee import faults, situations
from grader._model.faults import Fault, Situation
from grader._source import Source

_PRINTER = "print_game_status"
_READERS = ("input", "readline")
_ALWAYS_TRUE = "`{}` is true whatever was typed, since a text beside `or` is compared with nothing."


def sharper_hint(fault: Fault, held: Collection[Situation], source: Source, words: Words) -> str | None:
    """`held` is the situations that went right in some game."""
    if not source.nodes:
        return None
    match fault:
        case faults.SameGame() if not _uses_chance(source):
            return "Your program calls none of the functions of `random`. Which one would mix the deck?"
        case faults.NoBlock() if _defines(_PRINTER, source) and not _mentions(_PRINTER, source):
            return f"Nothing calls {_PRINTER}. A function does nothing until it is called."
        case faults.StandDraws() | faults.BadInputDraws() if test := _always_true(words.hit, source):
            return _ALWAYS_TRUE.format(test)
        case faults.HitIgnored() | faults.BadInputEnds() if test := _always_true(words.stand, source):
            return _ALWAYS_TRUE.format(test)
        case faults.TurnCut() | faults.BadInputEnds() if _asks_outside_any_loop(source):
            return "No loop goes back to your question. How could it be asked again and again?"
        case faults.DealerChoice():
            return _about_the_dealer(fault, held, source)
    return None


def printer(source: Source) -> str:
    """What to call the part of this program that prints the status block."""
    return _PRINTER if _defines(_PRINTER, source) else "the code for the block"


def _about_the_dealer(fault: faults.DealerChoice, held: Collection[Situation], source: Source) -> str | None:
    most = situations.most_dealer_draws(held)
    if isinstance(fault, faults.DealerStops) and most == fault.draws == 0:
        return "Follow this game from the end of your turn. Which line should give the dealer a card?"
    if isinstance(fault, faults.DealerStops) and most == fault.draws == 1:
        return "Once the dealer has taken a card, what should make it look at its count again?"
    if most < 2 or not any(isinstance(node, ast.While) for node in source.nodes):
        return None
    if isinstance(fault, faults.DealerStops):
        return f"Look at the dealer's loop. What makes it stop at {fault.total} in this game?"
    if situations.dealer_took(0) not in held:
        return "Is the dealer's count tested before it takes its first card?"
    return f"Look at the dealer's loop. Is its condition still true at {fault.total}, with these cards?"


def _uses_chance(source: Source) -> bool:
    new_names = [node.asname for node in source.nodes if isinstance(node, ast.alias) and node.asname]
    return any(source.calls(*random.__all__, *new_names))


def _defines(name: str, source: Source) -> bool:
    return any(isinstance(node, ast.FunctionDef) and node.name == name for node in source.nodes)


def _mentions(name: str, source: Source) -> bool:
    return any(name in (getattr(node, "id", None), getattr(node, "attr", None)) for node in source.nodes)


def _always_true(move: str, source: Source) -> str | None:
    """The program's test for this move, if it is like `move == "hit" or "h"`."""
    for test in (node.test for node in source.nodes if isinstance(node, ast.If | ast.While)):
        if isinstance(test, ast.BoolOp) and isinstance(test.op, ast.Or):
            has_bare_text = any(isinstance(part, ast.Constant) and part.value for part in test.values)
            if has_bare_text and repr(move).lower() in (text := ast.unparse(test)).lower():
                return text[:80]
    return None


def _asks_outside_any_loop(source: Source) -> bool:
    """Whether every question is asked at the top level, or in a function that is called once from there."""
    repeatable: list[ast.AST] = [n for n in source.nodes if isinstance(n, ast.While | ast.For | ast.ClassDef)]
    for function in source.nodes:
        if isinstance(function, ast.FunctionDef) and not _is_called_once(function, source):
            repeatable.append(function)
    within = {id(node) for holder in repeatable for node in ast.walk(holder)}
    questions = list(source.calls(*_READERS))
    return bool(questions) and not any(id(question) in within for question in questions)


def _is_called_once(function: ast.FunctionDef, source: Source) -> bool:
    holders = (ast.While, ast.For, ast.FunctionDef, ast.Lambda)
    within = {id(node) for holder in source.nodes if isinstance(holder, holders) for node in ast.walk(holder)}
    calls = list(source.calls(function.name))
    return len(calls) == 1 and id(calls[0]) not in within
