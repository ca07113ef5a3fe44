"""Works out what an assignment must supply so that students have what the teacher's solution has."""

import ast
import importlib.metadata
from typing import NamedTuple

from grader._intake.helpers import hides_a_standard_module
from grader._model.running import Attachment
from grader._model.submission import Submission
from grader._model.supplies import Supplies
from grader._source import Source, SourceFile

_STOOD_IN_FOR = {"replit"}


class TakenAlong(NamedTuple):
    supplies: Supplies
    kept_back: list[str]  # helpers that hold part of the answer

    def described(self) -> list[tuple[str, str]]:
        """For the teacher: a heading and a sentence each."""
        lines = []
        if names := ", ".join(file.name for file in self.supplies.files):
            lines.append(("Files", f"Every student is given {names}, from assignment/files."))
        if names := ", ".join(self.kept_back):
            advice = "If your handout gives that to students, copy it into assignment/files."
            lines.append(
                ("Files", f"Students are not given {names}, which may hold part of the answer. {advice}")
            )
        if names := ", ".join(self.supplies.packages):
            lines.append(("Packages", f"Students may use {names}."))
        return lines


def taken_along(solution: Submission) -> TakenAlong:
    files, kept_back = list(solution.attachments), []
    for helper in solution.helpers:
        if _holds_only_values(helper):
            files.append(Attachment(helper.name, helper.source.encode()))
        else:
            kept_back.append(helper.name)
    return TakenAlong(Supplies(tuple(files), packages=_packages(solution)), kept_back)


def _holds_only_values(helper: SourceFile) -> bool:
    """Such as a logo, or a list of words."""
    doing = (ast.FunctionDef, ast.ClassDef, ast.Lambda, ast.For, ast.While, ast.If, ast.comprehension)
    nodes = Source(helper.source).nodes
    return bool(nodes) and not any(isinstance(node, doing) for node in nodes)


def _packages(solution: Submission) -> tuple[str, ...]:
    """Each by the name that pip knows, if it is installed. An import under `try` is not required."""
    nodes = Source(solution.code).nodes
    optional = {inner for node in nodes if isinstance(node, ast.Try) for inner in ast.walk(node)}
    modules: set[str] = set()
    for node in nodes:
        if isinstance(node, ast.Import) and node not in optional:
            modules.update(alias.name.partition(".")[0] for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and node not in optional and node.module and not node.level:
            modules.add(node.module.partition(".")[0])
    own = {helper.name.partition("/")[0].removesuffix(".py") for helper in solution.helpers}
    own.add(solution.name.removesuffix(".py"))
    foreign = [
        module for module in sorted(modules - own - _STOOD_IN_FOR) if not hides_a_standard_module(module)
    ]
    installed = importlib.metadata.packages_distributions() if foreign else {}
    return tuple(dict.fromkeys(installed.get(module, [module])[0] for module in foreign))
