"""Says what is known of where a mistake is, from the source and the lines that ran. It needs no edit.

A line is named as the place to look only where the mistake is the line itself: a misspelt text, a function
that is never called, or a missing `return`. Where a line only shows the mistake, as a print does, that is
told as a fact.
"""

import ast
from collections.abc import Sequence
from dataclasses import replace
from difflib import get_close_matches

from grader._model.evidence import Location
from grader._model.faults import Fault
from grader._model.results import Region
from grader._session.transcript import Transcript
from grader._source import Source, only, span

from . import faults
from .literals import Literals, pieces_of
from .matching import holds
from .singled_out import question_outside_any_loop, uncalled_printer, verdict_of_a_function

_PRINTERS = ("print", "pprint", "write", "exit", "quit")
_DRAWS = ("randint", "randrange", "randbelow", "choice", "choices", "sample", "shuffle", "random", "uniform")
_WHICH_ENDS = "Look up which ends your random function includes. randint() and randrange() differ."


def about_a_run(fault: Fault, line: int | None, run: Transcript, source: Source) -> Location | None:
    """`run` is traced, and shows the fault at this line of its own."""
    ran = [number for stretch in run.ending.trace for number in stretch]
    match fault:
        case faults.NoName() | faults.WrongValue() | faults.AboutFile():
            return None
        case faults.NoFunction():
            return _where_defined(fault.function, source)
        case faults.AboutCall():
            return _about_a_call(fault, ran, source)
        case faults.Misworded():
            written = Literals(source).lines.get(fault.literal, set())
            misspelt = only(written) or only(written.intersection(ran))
            return Location(misspelt) if misspelt else None
        case faults.NeverAsks():
            return _never_asks(ran, source)
        case faults.EndsEarly() if question := question_outside_any_loop(source):
            return question
        case faults.SecretChanges():
            return _second_pick(run, source)
        case faults.EndsEarly() | faults.WrongExit():
            return _where_it_ended(ran, source)
        case faults.KeepsAsking() | faults.WrongPrompt() if ran and line is not None:
            asker = _asker(_stretch(run, line), source)
            return Location(None, fact=f"{source.place(asker).opening} asked it.") if asker else None
        case faults.AboutText() | faults.GivenAway() if line is not None:
            return _about_a_reply(fault, line, run, source)
    return None


def about_the_range(fault: faults.AboutRange, source: Source) -> Location | None:
    """The one line that picks at random, if there is only one."""
    draws = list(source.calls(*_DRAWS))
    line = only({call.lineno for call in draws})
    if not line:
        return None
    stops_short = fault.number == str(fault.high) and any(source.calls("randrange"))
    goes_past = fault.number == str(fault.high + 1) and any(source.calls("randint"))
    return Location(line, _WHICH_ENDS if stops_short or goes_past else "")


def _second_pick(run: Transcript, source: Source) -> Location | None:
    """The one line that picks at random, if there is only one and it ran in two turns."""
    line = only({call.lineno for call in source.calls(*_DRAWS)})
    if sum(line in stretch for stretch in run.ending.trace) < 2:
        return None
    return Location(line, "What leads back to it after a guess?", fact="This line picked a number again.")


def _stretch(run: Transcript, line: int) -> Sequence[int]:
    """The lines of the source that ran between the questions around this line of the transcript."""
    number = sum(question.line < line for question in run.questions)
    return run.ending.trace[number] if number < len(run.ending.trace) else ()


# Replies


def _about_a_reply(
    fault: faults.AboutText | faults.GivenAway, line: int, run: Transcript, source: Source
) -> Location | None:
    facts, stretch = [], _stretch(run, line)
    is_prompt = any(question.line == line for question in run.questions)
    if _is_to_blame(fault, line, run) and (printer := _printer(fault.printed, is_prompt, stretch, source)):
        facts.append(f"{source.place(printer).opening} printed that.")
    if isinstance(fault, faults.NotSaid | faults.WrongLine) and fault.wanted:
        unused = _print_of(fault.wanted, source)
        if unused and not any(unused in lines for lines in run.ending.trace):
            facts.append(f"{source.place(unused).opening} has the right text, but did not run.")
            if cause := uncalled_printer(unused, source) or verdict_of_a_function(unused, stretch, source):
                return replace(cause, fact=f"{facts[-1]} {cause.fact}".strip())
    return Location(None, fact=" ".join(facts)) if facts else None


def _is_to_blame(fault: faults.AboutText | faults.GivenAway, line: int, run: Transcript) -> bool:
    """Whether the quoted line is the wrong one. Where a text is missing, it may be any of a long reply's."""
    if not fault.printed.strip():
        return False
    if isinstance(fault, faults.NotSaid | faults.NoSuchLine | faults.NotAsDescribed):
        return all(len(turn.texts) == 1 for turn in run.turns if line in turn.span)
    return True


def _printer(printed: str, is_prompt: bool, stretch: Sequence[int], source: Source) -> int | None:
    """The only line that ran and could have printed this."""
    # A prompt prints a whole line only if it has a line break in it.
    texts = [node.value for node in source.nodes if isinstance(node, ast.Constant)]
    has_breaks = any(isinstance(text, str) and "\n" in text for text in texts)
    printers = (*_PRINTERS, "input") if is_prompt or has_breaks else _PRINTERS
    calls = [call for call in source.calls(*printers) if call.lineno in stretch and call.args]
    return only({call.lineno for call in calls if _could_print(call, printed)})


def _could_print(call: ast.Call, printed: str) -> bool:
    parts: list[ast.expr] = []
    for argument in call.args:
        parts += argument.values if isinstance(argument, ast.JoinedStr) else [argument]
    texts = [part.value for part in parts if isinstance(part, ast.Constant) and isinstance(part.value, str)]
    if any("\n" in text.strip() for text in texts):
        return True
    return all(piece in printed for text in texts for piece in pieces_of(text))


def _print_of(wanted: str, source: Source) -> int | None:
    """The one print that has this text written in it."""
    lines = set()
    for call in source.calls("print"):
        for node in ast.walk(call):
            if isinstance(node, ast.Constant) and isinstance(node.value, str) and holds(node.value, wanted):
                lines.add(call.lineno)
    return only(lines)


# Questions


def _asker(stretch: Sequence[int], source: Source) -> int | None:
    """A stretch ends where the program waits."""
    calls = source.calls("input")
    return only({call.lineno for call in calls if stretch and stretch[-1] in span(call)})


def _where_it_ended(ran: Sequence[int], source: Source) -> Location | None:
    """A text that stands alone, as a long comment may, runs too but does nothing."""
    statements = (node for node in source.nodes if isinstance(node, ast.Expr))
    idle = {node.lineno for node in statements if isinstance(node.value, ast.Constant)}
    last = next((line for line in reversed(ran) if line not in idle), None)
    return Location(None, fact=f"The last line to run was {source.place(last)}.") if last else None


def _never_asks(ran: Sequence[int], source: Source) -> Location | None:
    inputs = list(source.calls("input"))
    if not inputs:
        return Location(None, "Your program has no input() yet.") if "input" not in source.text else None
    start = only(_outermost(_functions_that_ask(inputs, source), source))
    if not start or any(line in ran for line in span(start)[1:]):
        return None
    calls = [call for call in source.calls(start.name) if call.lineno not in span(start)]
    if not calls:
        hint = f"Your program never calls `{start.name}`. A function does nothing until it is called."
        return Location(start.lineno, hint)
    if len(calls) == 1 and calls[0].lineno not in ran:
        where = source.place(calls[0].lineno).opening
        return Location(None, fact=f"{where} calls `{start.name}`, but did not run.")
    return None


def _functions_that_ask(inputs: Sequence[ast.Call], source: Source) -> set[ast.FunctionDef]:
    """Those that call input(), and those that call one of them."""
    found: set[ast.FunctionDef] = set()
    waiting = list(inputs)
    while waiting:
        function = source.function_around(waiting.pop().lineno)
        if function and function not in found:
            found.add(function)
            waiting.extend(source.calls(function.name))
    return found


def _outermost(functions: set[ast.FunctionDef], source: Source) -> list[ast.FunctionDef]:
    """Those that no other function calls."""
    outermost = []
    for function in functions:
        callers = {source.function_around(call.lineno) for call in source.calls(function.name)}
        if callers <= {None, function}:
            outermost.append(function)
    return outermost


# Functions


def _where_defined(name: str, source: Source) -> Location:
    by_name = {function.name: function for function in source.functions}
    if function := by_name.get(name):
        outer = next((each for each in source.functions if function.lineno in span(each)[1:]), None)
        if outer:
            return Location(function.lineno, f"`{name}` is inside `{outer.name}`, so only that can call it.")
        return Location(None, fact=f"{source.place(function.lineno).opening} has a `def` for it.")
    if close := get_close_matches(name.lower(), by_name, 1, 0.75):
        return Location(by_name[close[0]].lineno, f"This function is called `{close[0]}`. Is it the one?")
    return Location(None)


def _about_a_call(fault: faults.AboutCall, ran: Sequence[int], source: Source) -> Location | None:
    function = only([each for each in source.functions if each.name == fault.function])
    if not function:
        return None
    if isinstance(fault, faults.WrongArguments):
        return Location(function.lineno)
    if isinstance(fault, faults.CallFails):
        return None
    whole = Region(function.lineno, span(function)[-1], function.name)
    own = [line for line in ran if line > function.lineno and source.function_around(line) is function]
    if isinstance(fault, faults.FunctionAsks | faults.FunctionExits):
        stoppers = {call.lineno for call in source.calls("input", "exit", "quit")}
        return Location(own[-1]) if own and own[-1] in stoppers else Location(None, region=whole)
    if not own or not isinstance(fault, faults.WrongReturn | faults.WrongType | faults.ReturnsNothing):
        return Location(None, region=whole)
    returns = [node for node in ast.walk(function) if isinstance(node, ast.Return)]
    last = next((node for node in returns if own[-1] in span(node)), None)
    calls_itself = any(call.lineno in span(function) for call in source.calls(function.name))
    if calls_itself:  # the last line to run may be an inner call's
        return Location(None, region=whole)
    if last:
        return Location(None, region=whole, fact=f"{source.place(last.lineno).opening} returned that.")
    if not isinstance(fault, faults.ReturnsNothing):
        return Location(None, region=whole)
    hint = f"`{function.name}` came to its end without reaching a `return`."
    if any(call.lineno == own[-1] for call in source.calls("print")):
        return Location(own[-1], f"{hint} Printing a value does not return it.")
    return Location(span(function)[-1], f"{hint} What should it give back then?", gap=True)
