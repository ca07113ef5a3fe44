"""What to try, for each way in which Python can stop.

A piece of advice is given only where Python's own message shows that it applies. Anything else gets advice
that is true of any error.
"""

import ast
import re
from typing import NamedTuple

from grader._model.running import Ending
from grader._source import Source, span

from .terms import Terms
from .unset_names import why_unset


class _Advice(NamedTuple):
    error: str
    message: str  # a pattern that Python's message must hold; `words` may quote its named groups
    words: str
    code: str = ""  # a pattern that the statement must hold, as the error may come from a library it calls


_TEXT_AND_NUMBER = r"'str' and '(int|float)'|'(int|float)' and 'str'"
_SEVERAL_AND_NUMBER = r"""^(?=.*\b(list|tuple|dict)(' and|'$| \(not))(?=.*['"](int|float)['"])"""
_NO_FILES = "A {program} needs only the screen and the keyboard. Take this part out."
_FOR_ANY_ERROR = "Print the values that this line uses, just before it runs."

# The first that fits is given.
_ADVICE = [
    _Advice("TypeError", "NoneType", "A value here is None. Where does it come from?"),
    _Advice(
        "TypeError",
        r'concatenate str \(not "(?P<kind>\w+)"\)',
        "`+` can join text only to other text, and this line gives it a value of type `{kind}`. "
        "str() makes text of any value.",
        r"\+",
    ),
    _Advice("TypeError", _TEXT_AND_NUMBER, "One value here is text and the other is a number."),
    _Advice(
        "TypeError",
        _SEVERAL_AND_NUMBER,
        "This line mixes a number with a list, tuple or dictionary. Do you have {mix_up}?",
    ),
    _Advice(
        "TypeError", "indices must be", "The place in the square brackets must be a whole number.", r"\["
    ),
    _Advice("TypeError", "'str' object cannot be interp", "This line needs a number, and gets text."),
    _Advice(
        "TypeError", "not callable", "This line puts round brackets after something that is no function."
    ),
    _Advice(
        "TypeError",
        "^'(builtin_function_or_method|function|method)'|'(builtin_function_or_method|function|method)'$",
        "This line uses a function itself, and not what it returns. Round brackets call a function.",
    ),
    _Advice("TypeError", "not subscriptable", "This line puts square brackets after a value with no parts."),
    _Advice(
        "TypeError",
        r"missing \d+ required|takes .* given",
        "This call does not give the function as many values as it takes.",
    ),
    _Advice(
        "ValueError", r"for int\(\)", "int() needs text that is a whole number, and this text is not.", "int"
    ),
    _Advice(
        "ValueError", "string to float", "float() needs text that is a number, and this text is not.", "float"
    ),
    _Advice(
        "ValueError", "not enough values to", "There are fewer values than names left of the `=` or `in`."
    ),
    _Advice("ValueError", "too many values to", "There are more values than names left of the `=` or `in`."),
    _Advice("ValueError", "not in list", "The list does not hold what this line looks for."),
    _Advice("ValueError", "empty range", "There is no number to pick between these two ends. Print them."),
    _Advice("IndexError", "empty", "There was nothing in it to take. {emptied}"),
    _Advice(
        "IndexError",
        "out of range",
        "Python was asked for a place that the list or text does not have. Places start at 0.",
    ),
    _Advice("KeyError", "", "Python did not find that key. Print the key just before this line."),
    _Advice("AttributeError", "^'NoneType'", "The value before the dot is None. Where does it come from?"),
    _Advice(
        "AttributeError",
        r"^'(?P<kind>\w+)' object has no attribute '(?P<name>\w+)'",
        "The value before the dot is of type `{kind}`, and has no `{name}`.",
    ),
    _Advice("AttributeError", r"module .* no attribute '(?P<name>\w+)'", "That module has no `{name}`."),
    _Advice("ZeroDivisionError", "", "This line divides by zero."),
    _Advice("RecursionError", "", "A function keeps calling itself. What should make it stop?"),
    _Advice(
        "ModuleNotFoundError",
        "",
        "Check the spelling of what you import, and that you hand in all your files.",
    ),
    _Advice("ImportError", "", "Check the spelling of what you import."),
    _Advice("OSError", "too large", "Your program wrote a very large file. A {program} does not need to."),
    _Advice("OSError", "", _NO_FILES),
    _Advice("PermissionError", "", _NO_FILES),
    _Advice(
        "FileNotFoundError",
        "",
        "There is no such file beside your program. Check its name, and hand it in too.",
    ),
    _Advice(
        "SyntaxError",
        "non-printable",
        "This line has an invisible character, as pasted text often does. Type the line again.",
    ),
    _Advice("SyntaxError", "outside|not properly in", "Check how far this line is indented."),
    _Advice("SyntaxError", "", "Python could not read on from here. Check this line and the one above."),
    _Advice(
        "IndentationError",
        "expected an indented block",
        "A line that ends in a colon needs at least one indented line under it.",
    ),
    _Advice(
        "IndentationError",
        "",
        "The spaces at the start of this line do not line up with the lines around it.",
    ),
    _Advice("TabError", "", "This line mixes tabs and spaces. Indent with one or the other."),
]


def advice(ending: Ending, source: Source, terms: Terms) -> str:
    if ending.runaway:
        return _on_a_runaway(ending, source, terms)
    statement = _statement_on(ending.line or 0, source)
    if re.match(r"\s*raise\b", statement):
        if ending.frames and ending.frames[0][1] != "<module>":  # the grader made the call
            return "This line raises the error on purpose. Should it, for these values?"
        return "This line raises the error on purpose, and nothing catches it. Where is a `try` needed?"
    name = re.search(r"'(\w+)'", ending.message)
    if ending.error in ("NameError", "UnboundLocalError") and name and ending.line:
        return why_unset(name[1], ending.line, source)
    for error, message, words, code in _ADVICE:
        found = re.search(message, ending.message)
        if error == ending.error and found and re.search(code, statement):
            return words.format_map(vars(terms) | found.groupdict())
    return _FOR_ANY_ERROR


def _statement_on(line: int, source: Source) -> str:
    """The text of the innermost statement that holds the line."""
    holders = [node for node in source.nodes if isinstance(node, ast.stmt) and line in span(node)]
    return "\n".join(source.lines[number - 1] for number in span(holders[-1])) if holders else ""


def _on_a_runaway(ending: Ending, source: Source, terms: Terms) -> str:
    loops = [node for node in source.nodes if isinstance(node, ast.While | ast.For)]
    if any(loop.lineno <= (ending.line or 0) <= (loop.end_lineno or 0) for loop in loops):
        return (
            f"Look at that loop. What has to change for it to stop, and does it change in this {terms.run}?"
        )
    return "Follow your program with the same input. What keeps it from finishing?"
