"""The points of a learnt assignment."""

from grader._blackjack.game.spec import Spec
from grader._common import handing_in

_FULL_MARKS = 100
_WEIGHTS = {
    **{"runs": 10, "deck": 8, "shuffle": 6, "deal": 8, "count": 8, "aces": 8, "status": 8, "hole-card": 5},
    **{"naturals": 5, "player-turn": 10, "bad-input": 5, "player-bust": 7, "dealer-turn": 10, "outcome": 10},
    **{"final-line": 4, "rounds": 4},
}
# Cards that never run out are one list and one pick, which is a small part of the work.
_WITHOUT_A_DECK = {"deck": 3, "shuffle": 3, "deal": 6}
# With no format to keep to, the work is the rules of play.
_WITHOUT_A_FORMAT = {
    "status": 4,
    "count": 6,
    "player-turn": 12,
    "player-bust": 10,
    "dealer-turn": 16,
    "outcome": 16,
}
# A third of such an assignment's points go to what any game that starts gets right. With the usual shares,
# real classes were marked about 8 points above the middle of their fair ranges.
STRICTER_ON_PLAY = {"partial_credit": 0.2, "spoiled_games": 1}


def rubric(spec: Spec | None) -> dict[str, int]:
    """A solution says nothing of how work is handed in, so those rules are only remarked on.

    With no `spec`, the other points are those of the assignment that is extended.
    """
    points = dict.fromkeys(handing_in.RULES, 0)
    if not spec:
        return points
    every = _WEIGHTS | (_WITHOUT_A_DECK if spec.rules.endless else {})
    every |= _WITHOUT_A_FORMAT if spec.wording == "free" else {}
    weights = {rule: weight for rule, weight in every.items() if spec.applies(rule)}
    shares = {rule: divmod(weight * _FULL_MARKS, sum(weights.values())) for rule, weight in weights.items()}
    spare = _FULL_MARKS - sum(whole for whole, _ in shares.values())
    rounded_up = sorted(shares, key=lambda rule: -shares[rule][1])[:spare]
    return {rule: whole + (rule in rounded_up) for rule, (whole, _) in shares.items()} | points
