"""The settings that every assignment has, and the protocol by which an exercise reads its own."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Annotated, Any, Protocol, runtime_checkable

import msgspec
from msgspec import Meta, Struct

from grader._model.exercise import Exercise, Identity, Scenario
from grader._model.naming import Naming
from grader._model.presentation import Presentation
from grader._model.running import Limits

from .documents import Document
from .slips import Conventions

_POINTS_FOR_NEW_RULE = 5
_FileName = Annotated[
    str,
    Meta(
        pattern=r"^(?:(?=[\w<])[\w-]{0,60}(?:<name>)?[\w-]{0,60}\.py)?\Z",
        description="like `game.py` or `game_<name>.py`, with only letters, digits, _ and - around `<name>`",
    ),
]
_Package = Annotated[
    str,
    Meta(
        pattern=r"^[A-Za-z0-9][\w.-]*(?<!\.whl)(?:\[[\w, .-]+\])?(?:[ ,]*[<>=!~]=? *[\w.*+!]+)*\Z",
        description="a package's name, like `art` or `emoji==2.14.0`",
    ),
]


class Settings(Struct, forbid_unknown_fields=True):
    """An exercise extends this with its own keys, and gives `rubric` its schema."""

    format: int = 1
    kind: str = ""
    name: str = ""
    extends: str = ""
    file_name: _FileName = ""  # each kind has its own default
    inherit_scenarios: bool = True
    strict: bool = False
    partial_credit: Annotated[float, Meta(ge=0, lt=1)] = 0.5
    slip_points: Annotated[float, Meta(gt=0, le=10_000)] = 2
    spoiled_games: Annotated[float, Meta(ge=0, le=1)] = 0.8
    grade_past_typos: bool = True
    typo_cap: Annotated[float, Meta(ge=0, le=1)] = 0.8
    starter: str = ""
    style_notes: bool = True
    style_points: Annotated[float, Meta(ge=0, le=10_000)] = 0
    requires: list[_Package] = []
    own_copies: bool = True
    for_students: bool = False
    limits: Limits = Limits()
    rubric: Any = None

    def points(self, rule: str, otherwise: float = 0) -> float:
        given = getattr(self.rubric, rule.replace("-", "_"))
        return float(otherwise if given is None else given)


def rubric_schema(rules: Iterable[str], default: float | None = _POINTS_FOR_NEW_RULE) -> Any:
    points = Annotated[float, Meta(ge=0, le=10_000)]
    fields = [(rule.replace("-", "_"), points, default) for rule in rules]
    return msgspec.defstruct("Rubric", fields, rename="kebab", forbid_unknown_fields=True)


class ExerciseReader(Protocol):
    """Makes an exercise and its scenarios from YAML. Each method raises `UsageError` for a mistake there."""

    @property
    def schema(self) -> type[Settings]: ...

    @property
    def conventions(self) -> Conventions: ...

    @property
    def base(self) -> str | None:
        """The shipped assignment that one of this kind extends if it names none."""

    def naming(self, identity: Identity) -> Naming: ...

    def presentation(self, identity: Identity) -> Presentation: ...

    def exercise(self, settings: Any, document: Document) -> Exercise:
        """`settings` is of the type `schema`."""

    def scenario(self, document: Document, exercise: Any, expectations: bool) -> Scenario:
        """Without `expectations`, the exact text that it names is passed over."""


@runtime_checkable
class ReadsChecks(Protocol):
    """A reader whose exercise can have a checks.py."""

    def checks(self, path: Path) -> list[Scenario]:
        """One for each check in the file, which is not run."""


@runtime_checkable
class WritesChecks(Protocol):
    """An exercise that can have a checks.py. For one of those, `Scripted.recorded` gives nothing."""

    def check_files(self, scenarios: Sequence[Scenario]) -> dict[str, bytes]:
        """The checks among these scenarios, and nothing of any other."""
