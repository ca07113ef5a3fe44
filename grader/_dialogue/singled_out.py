"""Names a line where the program's shape and one traced run leave only that line to blame."""

import ast
from collections.abc import Sequence

from grader._model.evidence import Location
from grader._source import Source, only, span


def question_outside_any_loop(source: Source) -> Location | None:
    """For a program that ends too soon: its only input(), if nothing can lead back to that."""
    question = only(list(source.calls("input")))
    if not question or _may_run_again(question.lineno, source, frozenset()):
        return None
    return Location(question.lineno, fact="This is your only input(), and no loop leads back to it.")


def _may_run_again(line: int, source: Source, callees: frozenset[str]) -> bool:
    """Whether it is in a loop, or in a function that is called more than once, from a loop or by itself."""
    loops = (node for node in source.nodes if isinstance(node, ast.While | ast.For | ast.ListComp))
    if any(line in span(loop) for loop in loops):
        return True
    if not (function := source.function_around(line)):
        return False
    call = only(list(source.calls(function.name)))
    return (
        not call or function.name in callees or _may_run_again(call.lineno, source, callees | {function.name})
    )


def uncalled_printer(line: int, source: Source) -> Location | None:
    """The function that holds the line with the right text, if the program never names it."""
    function = source.function_around(line)
    names = {getattr(node, "id", getattr(node, "attr", "")) for node in source.nodes}
    if not function or function.name in names or function.name.startswith("__"):
        return None
    hint = f"Your program never calls `{function.name}`. A function does nothing until it is called."
    return Location(function.lineno, hint)


def verdict_of_a_function(right: int, ran: Sequence[int], source: Source) -> Location | None:
    """Where a function chose its yes or no, and so kept the `right` line from running.

    That line must be in a branch whose test is the call alone, and the function must work alone too.
    """
    functions = {function.name: function for function in source.functions}
    branches = [node for node in source.nodes if isinstance(node, ast.If) and right in span(node)]
    if not branches or branches[-1].lineno not in ran or not isinstance(call := branches[-1].test, ast.Call):
        return None
    function = functions.get(getattr(call.func, "id", ""))
    if not function or any(call.lineno in span(function) for call in source.calls(*functions)):
        return None
    last = next((line for line in reversed(ran) if line in span(function)[1:]), None)
    returned = (node for node in ast.walk(function) if isinstance(node, ast.Return) and last in span(node))
    if ending := next(returned, None):
        tests = (node for node in ast.walk(function) if isinstance(node, ast.If))
        chooser = next((node for node in tests if [ending] in (node.body, node.orelse)), ending)
        fact = f"`{function.name}` gave its answer on {source.place(ending.lineno)}."
        return Location(chooser.lineno, "Should this input get that answer?", fact=fact)
    if last is None or right > span(branches[-1].body[-1])[-1]:
        return None
    hint = f"`{function.name}` came to its end without reaching a `return`. What should it give back then?"
    return Location(span(function)[-1], hint, gap=True)
