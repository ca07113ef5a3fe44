"""Finds an assignment by name or path, and lays an instructor's settings over those it extends."""

import os
from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache
from pathlib import Path
from typing import Annotated, Any

import msgspec
from msgspec import Meta, Struct

from .._blackjack.rules import OUTCOMES, RULE_TITLES, Rules, Spec, Strings
from .._driver.model import Limits
from .._errors import UsageError
from .._intake.files import VENV_MARKER, is_clutter
from .documents import Document, read_documents, unknown
from .model import Assignment, Scenario, tidy
from .scenarios import read_scenario

_PACKAGE = Path(__file__).parent.parent
# The wheel carries the checkout's top-level folder inside the package.
SHIPPED = _PACKAGE / "_scenarios" if (_PACKAGE / "_scenarios").is_dir() else _PACKAGE.parent / "scenarios"
_ENDINGS = (".yaml", ".yml", ".yaml.txt", ".yml.txt")  # Notepad and TextEdit add .txt, and hide it
SETTINGS_FILES = tuple(f"assignment{ending}" for ending in _ENDINGS)
_TURNED_ON_BY = {
    "aces": "aces: 1/11",
    "hole-card": "hole_card: true",
    "bet": "chips: 100",
    **{rule: f"{rule}: true" for rule in ("naturals", "double", "split", "rounds")},
}
_POINTS_FOR_NEW_RULE = 5

_Rubric: Any = msgspec.defstruct(
    "_Rubric",
    [
        (rule.replace("-", "_"), Annotated[float, Meta(ge=0, le=10_000)], _POINTS_FOR_NEW_RULE)
        for rule in RULE_TITLES
    ],
    rename="kebab",
    forbid_unknown_fields=True,
)


class _Settings(Struct, forbid_unknown_fields=True):
    format: int = 1
    name: str = ""
    extends: str = ""
    inherit_scenarios: bool = True
    strict: bool = False
    partial_credit: Annotated[float, Meta(ge=0, lt=1)] = 0.5
    rules: Rules = Rules()
    strings: Strings = Strings()
    limits: Limits = Limits()
    rubric: _Rubric = msgspec.field(default_factory=_Rubric)


def shipped_names() -> list[str]:
    return sorted(path.parent.name for path in SHIPPED.glob("*/assignment.yaml"))


def load_assignment(option: str = "classic") -> Assignment:
    assignment, problems = inspect_assignment(option)
    if problems:
        raise UsageError("\n".join(problems))
    return assignment


@lru_cache
def option_for_students(option: str, spec: Spec) -> str:
    """What a replay command gives --assignment. Students may not have the instructor's folder."""
    if option in shipped_names():
        return option
    for name in shipped_names():
        shipped = _merge(_layers(find_settings(name)))
        if (shipped.rules, shipped.strings) == (spec.rules, spec.strings):
            return name
    return Path(option).name if Path(option).is_absolute() else option


def inspect_assignment(option: str, extra: Path | None = None) -> tuple[Assignment, list[str]]:
    """The assignment with its valid scenarios (only `extra`'s, if given), and what is wrong with others."""
    layers = _layers(find_settings(option))
    settings = _merge(layers)
    _check_rubric(layers[-1], settings.rules)
    spec = Spec(settings.rules, settings.strings, settings.strict)
    scenarios: dict[str, Scenario] = {}
    problems: list[str] = []
    for depth, layer in enumerate(layers):
        if not layer.convert(_Settings).inherit_scenarios:
            scenarios.clear()
        inherited = depth + 1 < len(layers)
        files = [] if extra else scenario_files(layer.path.parent)
        # A scenario written for other rules or strings keeps its cards, if they still make a game.
        base = _merge(layers[: depth + 1])
        same = (base.rules, base.strings) == (spec.rules, spec.strings)
        scenarios |= _read_all(files, spec, [] if inherited else problems, expectations=same)
    scenarios |= _read_all([extra] if extra else [], spec, problems, expectations=True)
    points = zip(RULE_TITLES, msgspec.structs.astuple(settings.rubric), strict=True)
    rubric = {rule: tidy(value) for rule, value in points if spec.rules.applies(rule)}
    name = layers[-1].data.get("name") or layers[-1].path.resolve().parent.name
    found = Assignment(
        name, option, spec, settings.limits, rubric, settings.partial_credit, (*scenarios.values(),)
    )
    if not found.max_score:
        raise layers[-1].error("nothing is worth any points. Give at least one rule some.", "rubric")
    return found, problems


def settings_in(folder: Path) -> Path | None:
    found = [path for path in sorted(folder.iterdir()) if path.name.lower() in SETTINGS_FILES]
    if len(found) > 1:
        raise UsageError(f"{found[1]}: {found[0].name} is here too, and only one can be read. Delete one.")
    return found[0] if found else None


def find_settings(option: str) -> Path:
    path = SHIPPED / option if option in shipped_names() else Path(option)
    if path.is_dir():
        found = settings_in(path)
        if not found and not scenario_files(path):
            raise UsageError(f"{path}: this folder has no assignment.yaml and no scenarios.")
        return found or path / SETTINGS_FILES[0]
    if not path.is_file():
        raise UsageError(f"--assignment: {unknown('assignment or folder', option, shipped_names())}")
    return path


def _layers(path: Path) -> list[Document]:
    """The settings file, after all that it extends."""
    documents = (read_documents(path) if path.exists() else []) or [Document(path, {}, {(): 1})]
    if len(documents) > 1:
        raise documents[1].error("an assignment is one set of settings. Put scenarios in files of their own.")
    document = documents[0]
    if isinstance(document.data, dict) and str(document.data.get("format", "1")) != "1":
        raise document.error("this grader reads `format: 1`. Install a newer one.", "format")
    base = document.convert(_Settings).extends
    if path.resolve() == (SHIPPED / "classic" / SETTINGS_FILES[0]).resolve():
        return [document]
    if base and base not in shipped_names():
        raise document.error(unknown("assignment", base, shipped_names()), "extends")
    return [*_layers(SHIPPED / (base or "classic") / SETTINGS_FILES[0]), document]


def _merge(layers: list[Document]) -> _Settings:
    data: dict[str, Any] = {}
    for layer in layers:
        for key, value in layer.data.items():
            data[key] = data.get(key, {}) | value if isinstance(value, dict) else value
    top = layers[-1]
    settings = replace(top, data=data).convert(_Settings)
    if contradiction := settings.rules.contradiction():
        name, reason = contradiction
        raise top.error(f"`{name}` makes no sense here: {reason}", "rules", name)
    results = [settings.strings.label(outcome) for outcome in OUTCOMES]
    if twice := next((o for o, text in zip(OUTCOMES, results, strict=True) if results.count(text) > 1), None):
        raise top.error(
            "two results have the same text, so they cannot be told apart. Change one.", "strings", twice
        )
    return settings


def _check_rubric(layer: Document, rules: Rules) -> None:
    """Only the top layer's: points that are inherited go quietly with their rule."""
    for rule, points in layer.data.get("rubric", {}).items():
        if float(points) and not rules.applies(rule):
            setting = _TURNED_ON_BY.get(rule, "deal_only: false")
            mend = f"Add `{setting}` under `rules`, or delete these points."
            raise layer.error(
                f"the rule `{rule}` is off, so its points would not count. {mend}", "rubric", rule
            )


def scenario_files(folder: Path) -> list[Path]:
    """At any depth, but not in another assignment's folder."""
    found: list[Path] = []
    seen = set()  # a link can lead in a circle
    for place, folders, names in os.walk(folder, followlinks=True):
        here = Path(place)
        if here.resolve() in seen or (here != folder and any(n.lower() in SETTINGS_FILES for n in names)):
            folders.clear()
            continue
        seen.add(here.resolve())
        folders[:] = sorted(name for name in folders if not is_clutter(name, VENV_MARKER in names))
        found += [here / name for name in names if name.lower().endswith(_ENDINGS) and name[0] != "."]
    return sorted(path for path in found if path.name.lower() not in SETTINGS_FILES)


def _read_all(files: list[Path], spec: Spec, problems: list[str], expectations: bool) -> dict[str, Scenario]:
    scenarios: dict[str, Scenario] = {}
    for document in _documents(files, problems):
        try:
            scenario = read_scenario(document, spec, expectations)
            if other := scenarios.get(scenario.name):
                raise document.error(f"the scenario at {other.where} has this name too. Rename one.", "name")
            scenarios[scenario.name] = scenario
        except UsageError as error:
            problems.append(str(error))
    return scenarios


def _documents(files: list[Path], problems: list[str]) -> Iterator[Document]:
    for path in files:
        try:
            yield from read_documents(path)
        except UsageError as error:
            problems.append(str(error))
