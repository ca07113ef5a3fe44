"""The one pass that decides which faults are mistakes in their own right, and which are only symptoms.

The referee records every fault, each with its accounts: the other faults that would explain it. A fault is
a symptom if the program has such another, in circumstances no rarer than its own. What is left is gathered
into causes, the first to fix first. A cause that only ever follows something unusual is put down to that.
"""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Mapping
from dataclasses import dataclass

from grader._model.evidence import Cause, Exploration, ProgramFault, Witness
from grader._model.exercise import Exercise
from grader._model.faults import Account, Circumstance, Crashed, Fault, Kind

_HIDDEN = "hidden"  # counts as a circumstance: what a student cannot see explains nothing that they can


@dataclass(frozen=True, eq=False)
class _Claim:
    fault: Fault
    accounts: tuple[Account, ...]
    circumstances: frozenset[object]
    basis: Witness | ProgramFault


class _Explainers:
    """Answers whether any of some claims accounts for another."""

    def __init__(self, claims: Iterable[_Claim]) -> None:
        self._claims = list(claims)
        self._found: dict[Account, set[frozenset[object]]] = {}

    def explain(self, claim: _Claim) -> bool:
        for account in claim.accounts:
            if account not in self._found:
                self._found[account] = {other.circumstances for other in self._claims if account(other.fault)}
            if any(circumstances <= claim.circumstances for circumstances in self._found[account]):
                return True
        return False


def find_causes(exploration: Exploration, exercise: Exercise) -> list[Cause]:
    witnesses = [Witness(game, sighting) for game in exploration.games for sighting in game.verdict.sightings]
    proved = [each for each in exploration.faults if not each.fault.doubt]
    if not witnesses and not proved:
        return []
    kinds = exercise.kinds
    claims = [_Claim(each.fault, each.accounts, frozenset(), each) for each in proved]
    claims += [_claim(witness, kinds) for witness in witnesses]
    causes = []
    groups: dict[Hashable, list[Witness]] = defaultdict(list)
    for claim in _in_their_own_right(claims, kinds):
        if isinstance(claim.basis, Witness):
            groups[claim.fault.signature].append(claim.basis)
        else:
            causes.append(Cause(kinds[claim.fault.kind].rule, claim.basis, _shown_by(claim, claims)))
    for signature, group in groups.items():
        # Symptoms count here: "only after" must be true of every game.
        seen = [witness.sighting for witness in witnesses if witness.sighting.fault.signature == signature]
        causes.append(_cause(tuple(group), frozenset.intersection(*(s.circumstances for s in seen)), kinds))
    # What only a hidden scenario shows must not push aside a finding that the student can see.
    return sorted(causes, key=lambda c: (c.hidden, kinds[c.kind].rank, c.fault.precedence, -len(c.witnesses)))


def _claim(witness: Witness, kinds: Mapping[str, Kind]) -> _Claim:
    """A fault of bad input is nothing unusual for coming after bad input."""
    sighting = witness.sighting
    rule = kinds[sighting.fault.kind].rule
    circumstances: set[object] = {
        each for each in sighting.circumstances if each.rule != rule or not each.takes_blame
    }
    circumstances.update(sighting.conditions)
    if witness.game.hidden:
        circumstances.add(_HIDDEN)
    return _Claim(sighting.fault, sighting.accounts, frozenset(circumstances), witness)


def _in_their_own_right(claims: list[_Claim], kinds: Mapping[str, Kind]) -> list[_Claim]:
    everything = _Explainers(claims)
    roots = {claim for claim in claims if not everything.explain(claim)}
    settled = set(roots)
    while unsettled := [claim for claim in claims if claim not in settled]:
        explainers = _Explainers(settled)
        if not (step := [claim for claim in unsettled if explainers.explain(claim)]):
            # These explain only each other, so the one that is best fixed first stands.
            first = min(kinds[claim.fault.kind].rank for claim in unsettled)
            step = [claim for claim in unsettled if kinds[claim.fault.kind].rank == first]
            roots.update(step)
        settled.update(step)
    return [claim for claim in claims if claim in roots]


def _shown_by(root: _Claim, claims: list[_Claim]) -> tuple[Witness, ...]:
    """The games with a symptom of a fault that no game proves by itself."""
    symptoms = (claim for claim in claims if any(account(root.fault) for account in claim.accounts))
    return tuple(claim.basis for claim in symptoms if isinstance(claim.basis, Witness))


def _cause(
    witnesses: tuple[Witness, ...], always: frozenset[Circumstance], kinds: Mapping[str, Kind]
) -> Cause:
    fault = witnesses[0].sighting.fault
    rule = kinds[fault.kind].rule
    unusual = (circumstance for circumstance in always if circumstance.rule != rule)
    if not (after := min(unusual, key=lambda each: (not each.takes_blame, each.rule), default=None)):
        return Cause(rule, witnesses=witnesses)
    if isinstance(fault, Crashed) and fault.on_bad_input and after.rule == "bad-input":
        return Cause(after.rule, witnesses=witnesses, renamed="bad-input-crash")
    return Cause(after.rule if after.takes_blame else rule, witnesses=witnesses, only_after=after)
