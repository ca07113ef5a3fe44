"""Recognise files that are not a program to play, and say why.

Failing a working program is far worse than a vaguer message, so each test here needs proof.
Whatever is in doubt is left for the driver to run.
"""

import ast
import re

from grader._model.naming import Naming
from grader._model.submission import Unreadable
from grader._source import syntax_error, tree_of

from .text import HAS_NULS, decode

_SAVE_AS_PY = "Paste your code into a new file in IDLE (File > New File), save it, and hand in that .py file."
_FORMATS = (
    ("word", "a Word document", rb"\xd0\xcf\x11\xe0|PK\x03\x04.*(?:word/|\[Content_Types\])"),
    ("pdf", "a PDF document", rb"%PDF-"),
    ("binary", "a zip archive or a word processor's document", rb"PK\x03\x04"),
    ("binary", "a picture", rb"\x89PNG|\xff\xd8\xff"),
)
_TEXT_FORMATS = (
    ("rtf", "a rich text (RTF) document", r"\{\\rtf"),
    ("notebook", "a Jupyter or Colab notebook", r'\{\s*"(?:cells|nbformat|metadata)"\s*:'),
    ("web-page", "a web page", r"(?i)<(?:!doctype|html|p>|div)"),
)
_SHELL = re.compile(r"Python \d\.\d+\.\d+\S* [(|]|>>>|=+ RESTART|Type \"(?:help|copyright)\", ")
_STRAIGHTEN = str.maketrans("‘’‚“”„", "'''\"\"\"")
# Compiling is slow, so it is only done for a source that shows one of these signs.
_SIGNS = re.compile(r"[‘’‚“”„]|\bprint[ \t]+[^ \t(]|\bprint[\"']|raw_input|TODO")


def wrong_format(start: bytes) -> Unreadable | None:
    """Judge a file by its first bytes."""
    for kind, what, pattern in _FORMATS:
        if re.match(pattern, start, re.DOTALL):
            return not_python(what, kind)
    text = decode(start)
    for kind, what, text_pattern in _TEXT_FORMATS:
        if re.match(text_pattern, text.lstrip()):
            return not_python(what, kind)
    if "\0" in text.rstrip("\0") and len(re.findall(r"[\0-\x08\x0e-\x19]", text)) > len(text) / 25:
        return not_python(HAS_NULS, "binary")
    return None


def not_python(what: str, kind: str) -> Unreadable:
    return Unreadable(kind, f"This file is {what}, not a Python program.", _SAVE_AS_PY)


def diagnose(source: str, naming: Naming) -> Unreadable | None:
    if _SHELL.match(source.lstrip()):  # no program can start like this
        return Unreadable(
            "idle-shell",
            "This file is a saved copy of IDLE's Shell window, not your program.",
            "Save the other window, the one where you wrote your code, and hand in that file.",
            line=1,
        )
    if all(line.lstrip()[:1] in ("", "#") for line in source.split("\n")):
        message = "This file has only comments, and no code." if source.strip() else "This file is empty."
        return Unreadable("empty", message, "Save your program, then check that you hand in the right file.")
    if not _SIGNS.search(source):
        return None
    if error := syntax_error(source):
        return (_curly_quotes(source, error) or _print_statement(source, error)) if error.lineno else None
    tree = tree_of(source)
    return _raw_input(source, tree) or _starter(source, tree, naming)


def _curly_quotes(source: str, error: SyntaxError) -> Unreadable | None:
    if not error.lineno or not (_has_curly(error.msg) or _straight_quotes_fix(source, error.lineno)):
        return None
    return Unreadable(
        "curly-quotes",
        f"Line {error.lineno} has curly quotes (“ ” or ‘ ’). Python only knows straight ones (\" or ').",
        "Word processors and chat apps make quotes curly. Type them again in IDLE.",
        error.lineno,
        has_code=True,
        may_be_typo=True,
    )


def _has_curly(text: str) -> bool:
    return text != text.translate(_STRAIGHTEN)


def _straight_quotes_fix(source: str, number: int) -> bool:
    lines = source.split("\n")
    if number > len(lines) or not _has_curly(lines[number - 1]):
        return False
    lines[number - 1] = lines[number - 1].translate(_STRAIGHTEN)
    after = syntax_error("\n".join(lines))
    return after is None or (after.lineno or 0) > number


def _print_statement(source: str, error: SyntaxError) -> Unreadable | None:
    if "Missing parentheses in call to 'print'" not in error.msg:
        return None
    return Unreadable(
        "python-2",
        f"Line {error.lineno} uses print without parentheses. That is Python 2, and this is Python 3.",
        'Put parentheses around what you print, like this: print("Hello").',
        error.lineno,
        has_code=True,
        may_be_typo="raw_input" not in source,
    )


def _raw_input(source: str, tree: ast.Module) -> Unreadable | None:
    # A program can be written for both Pythons, or keep an old function that it never uses.
    if re.search(r"raw_input(?!\()|def raw_input|\binput\b\s*\(|\bexcept\b|version|import \*", source):
        return None
    used = {node.id for node in ast.walk(tree) if isinstance(node, ast.Name)}
    live = (
        part
        for part in tree.body
        if not isinstance(part, (ast.FunctionDef, ast.ClassDef)) or part.name in used
    )
    lines = [node.lineno for part in live for node in _calls(part, "raw_input")]
    if not lines:
        return None
    return Unreadable(
        "python-2",
        f"Line {min(lines)} uses raw_input. That is Python 2, and this is Python 3.",
        "In Python 3 the same function is called input.",
        min(lines),
        has_code=True,
    )


def _starter(source: str, tree: ast.Module, naming: Naming) -> Unreadable | None:
    functions = [part.name for part in tree.body if isinstance(part, ast.FunctionDef)]
    if not (re.search(r"#[ \t]*TODO", source) and all(map(_is_scaffolding, tree.body))):
        return None
    if not (functions if naming.starter_has_helpers else all(map(_is_blank, tree.body))):
        return None
    # A program that was written but never started is a different mistake.
    if _calls(tree, "input", *functions) or any(isinstance(node, ast.While) for node in ast.walk(tree)):
        return None
    return Unreadable(
        "starter",
        f"This file is still the starter: it has TODO comments, and no code that {naming.purpose}.",
        "If you wrote more than this, save your work and check that you hand in the right file.",
        has_code=True,
    )


def _is_scaffolding(part: ast.stmt) -> bool:
    if isinstance(part, ast.FunctionDef):
        return not part.decorator_list
    simple = isinstance(part, (ast.Import, ast.ImportFrom, ast.Assign, ast.AnnAssign, ast.Expr, ast.Pass))
    return simple and not any(isinstance(node, ast.Call) for node in ast.walk(part))


def _is_blank(part: ast.stmt) -> bool:
    if isinstance(part, ast.FunctionDef):
        return all(map(_is_blank, part.body))
    is_text = isinstance(part, ast.Expr) and isinstance(part.value, ast.Constant)
    return is_text or isinstance(part, (ast.Import, ast.ImportFrom, ast.Pass))


def _calls(tree: ast.AST, *names: str) -> list[ast.Call]:
    calls = (node for node in ast.walk(tree) if isinstance(node, ast.Call))
    return [call for call in calls if isinstance(call.func, ast.Name) and call.func.id in names]
