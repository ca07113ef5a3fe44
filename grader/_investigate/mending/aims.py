"""What one search sets out to end."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from grader._model.evidence import Game
from grader._model.faults import FailedRun, Fault, Kind, Sighting


@dataclass(frozen=True)
class Aim:
    """One fault wherever it shows. With a `subject`, also all else but slips in the games about that."""

    fault: Fault
    kinds: Mapping[str, Kind] = field(compare=False)
    subject: str = ""

    def sightings_in(self, game: Game) -> list[Sighting]:
        is_about_it = bool(self.subject) and game.subject == self.subject
        return [
            sighting
            for sighting in game.verdict.sightings
            if sighting.fault.instance == self.fault.instance
            or (is_about_it and (game.setup.call or self.kinds[sighting.fault.kind].harm != "slip"))
        ]

    def sighting_in(self, game: Game) -> Sighting | None:
        return next(iter(self.sightings_in(game)), None)

    def headway(self, sighting: Sighting) -> tuple[int, ...]:
        """How far a game has got when it goes wrong like this. A wrong answer is further than a crash."""
        fault = sighting.fault
        headway = sighting.prompts, self.kinds[fault.kind].rank
        if isinstance(fault, FailedRun):
            return *headway, fault.ending.error != "NameError", fault.ending.line or 0
        # Of two slips in a game only the first may be told, so another in its place is a step forward.
        return *headway, self.kinds[fault.kind].harm == "slip" and fault.instance != self.fault.instance
