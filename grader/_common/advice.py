"""What to try, for each way in which Python can stop."""

import ast
import builtins
import re
from difflib import get_close_matches

from grader._model.running import Ending
from grader._source import Source

from .terms import Terms

_ADVICE = {
    "NameError": "Python does not know that name. Is it spelt the same everywhere, and set before this line?",
    "UnboundLocalError": "This function uses a variable before giving it a value. Was it set outside it?",
    "IndexError": "Python was asked for a place that the list or text does not have. Places start at 0.",
    "KeyError": "That key is not in the dictionary. Print the key just before this line.",
    "TypeError": "A value here is not the kind this line needs, such as {mix_up}.",
    "ValueError": "A value here is the right kind, but not one this line can use. Print it just before.",
    "AttributeError": "That value has no such method. Check the spelling, and what the variable holds.",
    "ZeroDivisionError": "This line divides by zero.",
    "RecursionError": "A function keeps calling itself. What should make it stop?",
    "ModuleNotFoundError": "Check the spelling of what you import, and that you hand in all your files.",
    "ImportError": "Check the spelling of what you import.",
    "PermissionError": "A {program} needs only the screen and the keyboard. Take this part out.",
    "OSError": "A {program} needs only the screen and the keyboard. Take this part out.",
    "FileNotFoundError": "There is no such file beside your program. Check its name, and hand it in too.",
    "SyntaxError": "Check this line and the one above for a missing bracket, quote or colon, or = for ==.",
    "IndentationError": "The spaces at the start of this line do not line up with the lines around it.",
    "TabError": "This line mixes tabs and spaces. Indent with one or the other.",
}


def advice(ending: Ending, source: Source, terms: Terms) -> str:
    if ending.error == "OSError" and "too large" in ending.message:
        return f"Your program wrote a very large file. A {terms.program} does not need to write any."
    if ending.kind == "syntax" and "non-printable" in ending.message:
        return "This line has an invisible character, as pasted text often does. Type the line again."
    if ending.error == "IndexError" and "empty" in ending.message:
        return f"The list had nothing left in it. {terms.emptied}"
    unknown = re.search(r"'(\w+)'", ending.message) if ending.error == "NameError" else None
    if unknown and (
        close := get_close_matches(unknown[1], sorted(_known_names(source) - {unknown[1]}), 1, 0.85)
    ):
        return f"Python does not know the name `{unknown[1]}`. Did you mean `{close[0]}`?"
    usual = _ADVICE.get(ending.error, "Print the values that this line uses, just before it runs.")
    return usual.format_map(vars(terms))


def _known_names(source: Source) -> set[str]:
    names = set(dir(builtins))
    for node in source.nodes:
        if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
            names.add(node.id)
        elif isinstance(node, ast.arg):
            names.add(node.arg)
        elif isinstance(node, ast.FunctionDef | ast.ClassDef | ast.alias):
            names.add(node.name)
    return names
