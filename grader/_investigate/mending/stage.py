"""A copy of the program with the edits that are proved so far, and what all its games showed."""

from collections.abc import Hashable
from dataclasses import dataclass
from functools import cached_property

from grader._investigate.edits.copies import Copy
from grader._model.evidence import Cause, Exploration, Game
from grader._model.exercise import Inquiry
from grader._model.faults import Sighting, Situation


@dataclass(frozen=True)
class Stage:
    copy: Copy
    inquiry: Inquiry
    exploration: Exploration

    @cached_property
    def games(self) -> list[Game]:
        return [game for game in self.exploration.games if not game.hidden]

    @cached_property
    def broken(self) -> set[tuple[Hashable, Situation]]:
        return {(s.fault.instance, s.situation) for game in self.games for s in game.verdict.sightings}

    @cached_property
    def spoilt(self) -> set[Situation]:
        return {situation for _, situation in self.broken}

    @cached_property
    def instances(self) -> set[Hashable]:
        whole = {each.fault.instance for each in self.exploration.faults}
        return whole | {instance for instance, _ in self.broken}

    def has_already(self, sighting: Sighting) -> bool:
        """Whether it is one of this copy's faults: where it was seen, or where nothing could be."""
        instance, situation = sighting.fault.instance, sighting.situation
        unseen = situation not in self.exploration.held
        return (instance, situation) in self.broken or (unseen and instance in self.instances)

    def is_free_of(self, cause: Cause) -> bool:
        """Whether it is gone, and all that it spoilt has been seen to hold."""
        faults = [cause.fault, *(witness.sighting.fault for witness in cause.witnesses)]
        spoilt = {witness.sighting.situation for witness in cause.witnesses}
        return self.instances.isdisjoint(f.instance for f in faults) and spoilt <= self.exploration.held

    def is_no_worse_than(self, earlier: "Stage", required: set[Situation]) -> bool:
        """Whether it has no new fault, loses no situation, and leaves each fault of the whole program alone.

        The last refuses a deck that is padded until the right number of cards is left.
        """
        had = [each.fault for each in earlier.exploration.faults]
        if any(each.fault not in had for each in self.exploration.faults):
            return False
        lost = (earlier.exploration.held & required) - self.exploration.held - self.spoilt
        return self.instances <= earlier.instances and not lost

    def passes_whole(self, subject: str) -> bool:
        return not any(game.verdict.sightings for game in self.games if game.subject == subject)
