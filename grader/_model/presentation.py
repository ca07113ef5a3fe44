"""What the outputs need from an exercise in order to show its results.

The outputs know games, steps, lines and rules. Every word, picture or pattern that belongs to one exercise
reaches them through a `Presentation`, which the commands hand in. It is given a student's text as it is, and
the outputs make whatever it returns safe to show.
"""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from .results import Hand, Unit


@dataclass(frozen=True)
class ListedItem:
    """Something that a printed line may list in any order, so that lines are compared item by item."""

    pattern: re.Pattern[str]  # its only group is the whole item
    key: Callable[[str], str]  # the same for every allowed way to print one item


@dataclass(frozen=True, eq=False)
class Presentation:
    title: str
    rule_titles: Mapping[str, str]
    inputs: str  # what the grader chooses for a game, in the plural, as in "with the same ..."
    scenario_not_reached: str  # a sentence for a scenario that could not be set up
    listed_item: ListedItem
    hands_as_text: Callable[[Sequence[Hand]], list[str]]  # one step, as a terminal's columns
    # A folder with `pictures.html`, which has the macros `hands(hands)` and `coverage_grid(coverage)`,
    # and `pictures.css`, which styles them. Each page sets `--picture-size`.
    templates: Path
    unit: Unit = "game"
    milestone: str = ""  # if the assignment is only a first part: what is checked, and what comes next
