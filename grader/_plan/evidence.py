"""What a submission's games have shown, beyond each game's own verdict."""

from dataclasses import dataclass, field

from .._assignment.model import Scenario
from .._blackjack.sweep import Case
from .._blackjack.verdict import Fault
from .session import Played


@dataclass
class Evidence:
    scenarios: dict[Scenario, Played] = field(default_factory=dict)
    faults: list[Fault] = field(default_factory=list)  # of the program as a whole
    held: set[str] = field(default_factory=set)
    reached: set[Case] = field(default_factory=set)
