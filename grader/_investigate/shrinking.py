"""Finds the smallest game that shows a mistake, and makes sure that its replay code shows it too."""

from collections.abc import Hashable

from grader._model.evidence import Cause, Game, Witness
from grader._model.exercise import Inquiry

_MOST_TRIES = 80
_MOST_RUNAWAY_TRIES = 12
_MOST_REPLAYS = 3


def best_witness(cause: Cause) -> Witness:
    """Of the games that have been played, the one that shows it most plainly."""
    return min(cause.showable, key=_preference)


def smallest_witness(cause: Cause, inquiry: Inquiry) -> Witness | None:
    if not cause.showable:
        return None
    witness = best_witness(cause)
    return witness if cause.hidden else _shrink(witness, inquiry)


def replayable(smallest: Witness, cause: Cause, inquiry: Inquiry) -> Witness:
    """The game as a replay gives it. Where that no longer shows the mistake, another that does."""
    others = sorted(cause.showable, key=_preference)
    by_chance = [witness for witness in others if witness.game.record.by_chance]
    for witness in (smallest, *others[:_MOST_REPLAYS], *by_chance[:1]):
        game = witness.game if witness.game.record.by_chance else inquiry.as_replayed(witness.game)
        if game and (same := _same_mistake(game, witness)):
            return same
    return smallest


def _preference(witness: Witness) -> tuple[int, int, tuple[int, ...]]:
    """Best a game with nothing else wrong before it. Of long games, the one that goes wrong soonest."""
    record = witness.game.record
    lateness = (witness.sighting.line or 0) if record.is_long else 0
    return lateness, _earlier_faults(witness), record.size


def _earlier_faults(witness: Witness) -> int:
    sightings, own = witness.game.verdict.sightings, witness.sighting
    return len(
        {other.fault.kind for other in sightings if (other.line or 0) < (own.line or 0)} - {own.fault.kind}
    )


def _same_mistake(game: Game, like: Witness) -> Witness | None:
    """A sighting that is no likelier to be a mere symptom."""
    for sighting in game.verdict.sightings:
        same = sighting.fault.signature == like.sighting.fault.signature
        if same and set(sighting.accounts) <= set(like.sighting.accounts):
            return Witness(game, sighting)
    return None


def _shrink(witness: Witness, inquiry: Inquiry) -> Witness:
    most_tries = _MOST_RUNAWAY_TRIES if witness.game.ending.runaway else _MOST_TRIES
    tried: set[Hashable] = set()
    queue = list(witness.game.record.simpler_plans())
    while queue and len(tried) < most_tries:
        if (plan := queue.pop(0)) in tried:
            continue
        tried.add(plan)
        if not (game := inquiry.attempt(plan)):
            continue
        if (same := _same_mistake(game, witness)) and _preference(same) < _preference(witness):
            witness = same
            queue = list(game.record.simpler_plans())
    return witness
