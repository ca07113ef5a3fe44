"""Gathers the faults of all games into causes: one mistake, one finding."""

from collections import defaultdict
from dataclasses import dataclass, field

from .._blackjack.messages import catalogue
from .._blackjack.verdict import Fault
from .._plan.session import Played

# Where a fault never shows without one of these, that is where to look.
_ONLY_AFTER = {
    "bad-input": (
        "bad input",
        "Bad input must change nothing. What does your loop do before it checks the move?",
    ),
    "rounds": (
        "the first round",
        "Which variables must start afresh in each round, and which must carry over?",
    ),
    "split": ("a split", "Follow this game from `split`. Is each hand dealt with by itself?"),
    "double": ("a double", "Follow this game from `double`. What does that path skip that `hit` does not?"),
}


@dataclass
class Cause:
    kind: str
    rule: str
    faults: list[Fault] = field(default_factory=list)  # of the program as a whole
    witnesses: list[tuple[Played, Fault]] = field(default_factory=list)
    only_after: str = ""
    hint: str = ""  # in place of the kind's own

    @property
    def visible(self) -> list[tuple[Played, Fault]]:
        return [(played, fault) for played, fault in self.witnesses if not played.hidden]


def signature(fault: Fault) -> tuple[str, object]:
    """Faults with the same signature are the same mistake."""
    ending = fault.facts.get("ending")
    return fault.kind, (ending.error, ending.line) if fault.kind == "crash" and ending else None


def find_causes(games: list[Played], whole: list[Fault]) -> list[Cause]:
    """At most one for each rule, the first to fix first."""
    groups: dict[tuple[str, object], list[tuple[Played, Fault]]] = defaultdict(list)
    for played in games:
        for fault in played.verdict.faults:
            groups[signature(fault)].append((played, fault))
    if not groups and not whole:
        return []
    messages = catalogue()
    causes = [Cause(fault.kind, messages[fault.kind].rule, [fault]) for fault in whole]
    causes += [_cause(kind, witnesses) for (kind, _), witnesses in groups.items()]
    order = list(messages)
    # What only a hidden scenario shows must not push aside a finding that the student can see.
    causes.sort(key=lambda c: (not (c.faults or c.visible), order.index(c.kind), -len(c.witnesses)))
    kept: list[Cause] = []
    for cause in causes:
        if root := next((root for root in causes if _explains(root, cause)), None):
            if root.faults and messages[cause.kind].rule in ("deck", "deal"):
                root.witnesses += cause.witnesses  # games that show the wrong deck
        elif all(other.rule != cause.rule for other in kept):
            kept.append(cause)
    return kept


def _explains(root: Cause, cause: Cause) -> bool:
    names = {cause.kind}
    if cause.kind == "crash":
        ending = cause.witnesses[0][1].facts["ending"]
        names.add(
            "empty-deck" if ending.error == "IndexError" and "empty" in ending.message else ending.error
        )
    return (
        not names.isdisjoint(catalogue()[root.kind].explains)
        and root.only_after in ("", cause.only_after)
        and bool(root.faults or root.visible)
    )


def _cause(kind: str, witnesses: list[tuple[Played, Fault]]) -> Cause:
    rule = catalogue()[kind].rule
    contexts = {fault.context for _, fault in witnesses}
    if len(contexts) > 1 and "" not in contexts and rule != "bad-input":
        contexts = contexts - {"bad-input", "rounds"} or contexts  # those games had a split or a double too
    if len(contexts) > 1 or not (context := contexts.pop()) or context == rule:
        return Cause(kind, rule, witnesses=witnesses)
    rules = witnesses[0][0].reader.spec.rules
    if kind == "crash" and context == "bad-input" and witnesses[0][1].facts["move"] not in rules.moves:
        return Cause("bad-input-crash", context, witnesses=witnesses)
    only_after, hint = _ONLY_AFTER[context]
    # A split or a double is part of the game, so the rule that it breaks keeps the blame.
    return Cause(kind, rule if context in rules.moves else context, [], witnesses, only_after, hint)
