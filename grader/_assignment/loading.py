"""Lays an instructor's settings over those that they extend, and reads the scenarios of each layer."""

import re
import unicodedata
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path
from typing import Any

from grader._errors import UsageError
from grader._intake.candidates import other_purpose
from grader._model.assignment import Assignment, StyleSettings, tidy
from grader._model.exercise import Exercise, Scenario, Scripted
from grader._model.naming import Naming

from .check_files import check_files
from .documents import Document, read_documents
from .folders import (
    COURSE_FOLDER,
    SETTINGS_FILES,
    SHIPPED,
    find_settings,
    scenario_files,
    shipped_names,
)
from .misfits import unknown
from .settings import ExerciseReader, ReadsChecks, Settings
from .slips import Conventions
from .supplying import read_supplies


@dataclass(frozen=True)
class Inspection:
    assignment: Assignment  # with its valid scenarios
    problems: list[str]  # what is wrong with the others


@dataclass(frozen=True)
class Loader:
    readers: Mapping[str, ExerciseReader]  # by kind; the first is the default

    def load(self, option: str = "classic") -> Assignment:
        inspection = self.inspect(option)
        if inspection.problems:
            raise UsageError("\n".join(inspection.problems))
        return inspection.assignment

    def inspect(self, option: str, only: Path | None = None) -> Inspection:
        """With `only`, the scenarios are those of that one file."""
        return self._of_its_kind(option).inspect(option, only)

    def as_written(self, assignment: Assignment) -> tuple[Document, dict[str, Document]]:
        """Its own settings, and by name each of its scenarios, without any `expect` that has lapsed."""
        return self._of_its_kind(assignment.option).as_written(assignment)

    def naming(self, option: str) -> Naming:
        """How its programs are known. No scenario is read, so no solution is run."""
        return self._of_its_kind(option).naming()

    def _of_its_kind(self, option: str) -> "_KindLoader":
        # Its kind is not known until it has been read, so it may have any kind's keys.
        compared = tuple(key for reader in self.readers.values() for key in reader.conventions.compared)
        document = _settings_document(find_settings(option), Conventions(compared=compared))
        kind = self._kind(document)
        same = [name for name in shipped_names() if self._kind(_shipped_document(name)) == kind]
        return _KindLoader(self.readers[kind], same, document)

    def _kind(self, document: Document) -> str:
        data = document.data if isinstance(document.data, dict) else {}
        named, base = str(data.get("kind", "")), data.get("extends")
        if named and named not in self.readers:
            raise document.error(unknown("kind", named, list(self.readers)), "kind")
        if not isinstance(base, str) or not base:
            return named or self._default_kind(document, list(data))
        if base not in shipped_names():
            raise document.error(unknown("assignment", base, shipped_names()), "extends")
        inherited = self._kind(_shipped_document(base))
        if named and named != inherited:
            raise document.error(
                f"`{base}` is of the kind `{inherited}`. Delete `kind` or `extends`.", "kind"
            )
        return inherited

    def _default_kind(self, document: Document, keys: list[str]) -> str:
        """A key that only another kind has shows that `kind` was forgotten."""
        default = next(iter(self.readers))
        for key in keys:
            kinds = [
                kind for kind, each in self.readers.items() if key in each.schema.__struct_encode_fields__
            ]
            if kinds and default not in kinds:
                raise document.error(f"`{key}` needs the line `kind: {kinds[0]}`. Add it.", key)
        return default


def _settings_document(path: Path, keys: Conventions) -> Document:
    documents = (read_documents(path, keys) if path.exists() else []) or [Document(path, {}, {(): 1})]
    if len(documents) > 1:
        raise documents[1].error("an assignment is one set of settings. Put scenarios in files of their own.")
    document = documents[0]
    if isinstance(document.data, dict) and str(document.data.get("format", "1")) != "1":
        raise document.error("this grader reads `format: 1`. Install a newer one.", "format")
    return document


def _from_title(settings: Document) -> str:
    title = unicodedata.normalize("NFC", settings.data.get("title", ""))
    return "-".join(re.findall(r"[^\W_]+", title.lower()))


def _check_scripted(top: Document, exercise: Exercise, scenarios: Sequence[Scenario]) -> None:
    if not scenarios:
        raise top.error("this assignment has no scenarios. Write some in another .yaml file in its folder.")
    for rule, points in top.data.get("rubric", {}).items():
        if float(points) and rule not in exercise.rules:
            problem = f"no scenario tests the rule `{rule}`, so its points would not count. Delete them."
            raise top.error(problem, "rubric", rule)


@cache
def _shipped_document(name: str) -> Document:
    return _settings_document(SHIPPED / name / SETTINGS_FILES[0], Conventions())


@dataclass(frozen=True)
class _KindLoader:
    reader: ExerciseReader
    shipped: list[str]  # the assignments of its kind
    top: Document  # the assignment's own settings

    def inspect(self, option: str, only: Path | None) -> Inspection:
        layers = self._layers(self.top)
        top, settings = layers[-1], self._merged(layers)
        if purpose := other_purpose(settings.file_name.removesuffix(".py"), settings.file_name):
            raise top.error(f"such a file would not be graded: it is {purpose}. Choose another.", "file_name")
        exercise = self.reader.exercise(settings, top)
        problems: list[str] = []
        if only:
            is_python = only in check_files(only.parent)
            scenarios = self._read_all([] if is_python else [only], exercise, problems, expectations=True)
            self._add_checks(scenarios, [only] if is_python else [], problems)
        else:
            scenarios = self._scenarios(layers, exercise, problems)
        played: Sequence[Scenario] = list(scenarios.values())
        if isinstance(exercise, Scripted):
            exercise, played = exercise.with_scenarios(played, problems)
            if not problems and not only:
                _check_scripted(top, exercise, played)
        assignment = Assignment(
            name=top.data.get("name") or _from_title(top) or top.path.resolve().parent.name,
            option=option,
            students_option=self._students_option(option, layers),
            exercise=exercise,
            naming=self.reader.naming(exercise.identity),
            presentation=self.reader.presentation(exercise.identity),
            strict=settings.strict,
            limits=settings.limits,
            rubric={name: tidy(settings.points(name, rule.points)) for name, rule in exercise.rules.items()},
            partial_credit=settings.partial_credit,
            slip_points=settings.slip_points,
            spoiled_games=settings.spoiled_games,
            scenarios=tuple(played),
            grade_past_typos=settings.grade_past_typos,
            typo_cap=settings.typo_cap,
            supplies=read_supplies(settings, top.path.parent),
            for_students=settings.for_students,
            style=StyleSettings(settings.style_notes, tidy(settings.style_points), settings.starter),
        )
        if not assignment.max_score:
            raise top.error("nothing is worth any points. Give at least one rule some.", "rubric")
        return Inspection(assignment, problems)

    def naming(self) -> Naming:
        exercise = self.reader.exercise(self._merged(self._layers(self.top)), self.top)
        return self.reader.naming(exercise.identity)

    def as_written(self, assignment: Assignment) -> tuple[Document, dict[str, Document]]:
        layers = self._layers(self.top)
        played = {(scenario.name, scenario.where) for scenario in assignment.scenarios}
        written = {}
        for depth, layer in enumerate(layers, 1):
            same_game = self._plain_game(layers[:depth]) == self._plain_game(layers)
            for document in self._documents(scenario_files(layer.path.parent), []):
                if (document.data["name"], document.where()) in played:
                    data = {
                        key: value for key, value in document.data.items() if same_game or key != "expect"
                    }
                    written[data["name"]] = replace(document, data=data)
        return layers[-1], written

    def _layers(self, document: Document) -> list[Document]:
        """The settings, after all that they extend."""
        base = document.convert(self.reader.schema).extends or self.reader.base
        if not base or document.path.resolve() == _shipped_document(base).path.resolve():
            return [document]
        return [*self._layers(_shipped_document(base)), document]

    def _merged(self, layers: list[Document]) -> Settings:
        data: dict[str, Any] = {}
        for layer in layers:
            for key, value in layer.data.items():
                data[key] = data.get(key, {}) | value if isinstance(value, dict) else value
        return replace(layers[-1], data=data).convert(self.reader.schema)

    def _plain_game(self, layers: list[Document]) -> Exercise:
        """Equal for two assignments in which the reference plays and prints the same."""
        settings = self._merged(layers)
        settings.strict, settings.file_name = False, ""
        return self.reader.exercise(settings, layers[-1])

    def _students_option(self, option: str, layers: list[Document]) -> str:
        """A shipped assignment with the same game, or else the students' copy. Empty for the default."""
        for name in [option] if option in self.shipped else self.shipped:
            shipped = self._layers(_shipped_document(name))
            if name == option or self._plain_game(shipped) == self._plain_game(layers):
                return "" if name == "classic" else name
        return COURSE_FOLDER

    def _scenarios(
        self, layers: list[Document], exercise: Exercise, problems: list[str]
    ) -> dict[str, Scenario]:
        scenarios: dict[str, Scenario] = {}
        for depth, layer in enumerate(layers, 1):
            if not layer.convert(self.reader.schema).inherit_scenarios:
                scenarios.clear()
            # A scenario written for other rules or strings loses its text, and must still make a game.
            same_game = self._plain_game(layers[:depth]) == self._plain_game(layers)
            reported = problems if layer is layers[-1] else []
            own = self._read_all(scenario_files(layer.path.parent), exercise, reported, same_game)
            self._add_checks(own, check_files(layer.path.parent), reported)
            scenarios |= own
        return scenarios

    def _add_checks(self, scenarios: dict[str, Scenario], files: list[Path], problems: list[str]) -> None:
        for path in files:
            try:
                if not isinstance(self.reader, ReadsChecks):
                    raise UsageError(f"{path}: checks need the line `kind: dialogue` in assignment.yaml.")
                for check in self.reader.checks(path):
                    if (other := scenarios.setdefault(check.name, check)) is not check:
                        problems.append(f"{check.where}: {other.where} has this name too. Rename one.")
            except UsageError as error:
                problems.append(str(error))

    def _read_all(
        self, files: list[Path], exercise: Exercise, problems: list[str], expectations: bool
    ) -> dict[str, Scenario]:
        scenarios: dict[str, Scenario] = {}
        for document in self._documents(files, problems):
            try:
                scenario = self.reader.scenario(document, exercise, expectations)
                if other := scenarios.get(scenario.name):
                    raise document.error(
                        f"the scenario at {other.where} has this name too. Rename one.", "name"
                    )
                scenarios[scenario.name] = scenario
            except UsageError as error:
                problems.append(str(error))
        return scenarios

    def _documents(self, files: list[Path], problems: list[str]) -> Iterator[Document]:
        for path in files:
            try:
                yield from read_documents(path, self.reader.conventions)
            except UsageError as error:
                problems.append(str(error))
