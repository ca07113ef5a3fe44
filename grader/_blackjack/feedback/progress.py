"""Tells an unfinished program from a faulty one, and says how far along the handout it is.

A step is not built yet when the games show that it is missing, and nothing in the source could do it. That
changes only what the student is told, never the mark.
"""

import ast
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from grader._blackjack.game.cards import SUITS
from grader._blackjack.game.spec import Spec
from grader._blackjack.referee import faults
from grader._model.exercise import Unfinished
from grader._model.faults import Fault
from grader._model.results import Progress, RuleScore
from grader._source import Source

from .phrases import phrases


@dataclass(frozen=True)
class _Step:
    name: str  # completes "Your program does not have ... yet", and lists what works
    rules: tuple[str, ...]
    build: str = ""
    missing: tuple[type[Fault], ...] = ()
    attempted: Callable[[Source, Spec], bool] = lambda source, spec: True
    proves_built: tuple[type[Fault], ...] = ()


def _texts(source: Source) -> list[str]:
    return [n.value.lower() for n in source.nodes if isinstance(n, ast.Constant) and isinstance(n.value, str)]


def _shows_the_table(source: Source, spec: Spec) -> bool:
    label = "hand_text(player_hand)" if spec.layout else spec.strings.label("player_hand")
    for function in source.nodes:
        if isinstance(function, ast.FunctionDef) and label in ast.unparse(function):
            return any(source.calls(function.name))
    return not spec.counts_blocks or any("hand" in text or "card" in text for text in _texts(source))


def _names_a_suit(source: Source, spec: Spec) -> bool:
    if not spec.counts_blocks:  # the starter names the suits itself, and some cards have none
        return any(source.calls("shuffle", "choice", "sample", "randint")) or _shows_the_table(source, spec)
    return any(suit[:-1] in text for suit in SUITS for text in _texts(source)) or _shows_the_table(
        source, spec
    )


def _asks(source: Source, spec: Spec) -> bool:
    return any(source.calls("input", "readline"))


def _announces(source: Source, spec: Spec) -> bool:
    wins = (
        spec.strings.label(outcome).lower().partition("{")[0].strip()
        for outcome in ("win", "dealer_bust", "tie")
    )
    return any(win in text for win in wins for text in _texts(source))


def _has_a_dealer(source: Source, spec: Spec) -> bool:
    stands_on = spec.rules.dealer_stands_on
    limits = (node.value for node in source.nodes if isinstance(node, ast.Constant))
    is_unknowable = spec.wording == "free"  # its results have no text to look for
    return (
        is_unknowable
        or _announces(source, spec)
        or any(limit in (stands_on - 1, stands_on) for limit in limits)
    )


def _knows(move: str) -> Callable[[Source, Spec], bool]:
    def knows(source: Source, spec: Spec) -> bool:
        word = spec.words.typed(move).lower()
        return any(text.strip() in (word, word[0]) for text in _texts(source))

    return knows


_STEPS = (
    _Step(
        "the deck",
        ("deck",),
        "{first_step}",
        (faults.NoBlock,),
        _names_a_suit,
    ),
    _Step(
        "the deal",
        ("deal", "count", "status"),
        "Next, move two cards from the deck to each hand, add each hand up, and call print_game_status.",
        (faults.NoBlock,),
        _shows_the_table,
    ),
    _Step(
        "the player's turn",
        ("player-turn", "player-bust"),
        "Next, write a loop that asks for `{hit}` or `{stand}`. "
        "A hit adds one card and shows the table again.",
        (faults.NoPrompt,),
        _asks,
    ),
    _Step(
        "the dealer's turn",
        ("dealer-turn",),
        "Next, after `{stand}`, let the dealer take cards while below {stands_on}, "
        "and then show the table once more.",
        (faults.NoEnding, faults.NoFinalBlock),
        _has_a_dealer,
        (faults.DealerChoice, faults.DealerEarly, faults.DealerAfterBust),
    ),
    _Step(
        "the result",
        ("outcome",),
        "Next, compare the two counts, and print who won.",
        (faults.NoResult, faults.NoEnding),
        _announces,
    ),
    _Step(
        "doubling",
        ("double",),
        "Next, add `{double}` to the moves.",
        (faults.DoubleIgnored,),
        _knows("double"),
    ),
    _Step(
        "splitting", ("split",), "Next, add `{split}` to the moves.", (faults.SplitIgnored,), _knows("split")
    ),
)


def unfinished(
    found: Sequence[Fault], rules: Sequence[RuleScore], source: Source, spec: Spec
) -> Unfinished | None:
    steps = [step for step in _STEPS if spec.applies(step.rules[0])]
    for number, step in enumerate(steps):
        fault = next((fault for fault in found if isinstance(fault, step.missing)), None)
        judged = any(isinstance(other, step.proves_built) for other in found)
        if step.rules == ("outcome",):  # it may be written in words that the source does not give away
            judged = any(rule.rule == "outcome" and rule.score for rule in rules)
        if fault and not judged and source.nodes and not step.attempted(source, spec):
            works = tuple(done.name for done in steps[:number] if _works(done, rules))
            progress = Progress(
                number + 1,
                len(steps),
                works,
                step.build.format(first_step=_first_step(spec), **phrases(spec)),
            )
            return Unfinished(progress, fault.kind, f"Your program does not have {step.name} yet.")
    return None


def _first_step(spec: Spec) -> str:
    if spec.rules.endless:
        return "Start by writing a way to pick one card at random."
    like = "" if spec.layout else ", each like [5, 'diamonds'],"
    return f"Start by making a list of all {spec.rules.deck_size} cards{like} and shuffling it."


def _works(step: _Step, rules: Sequence[RuleScore]) -> bool:
    """Whether it has been seen to work, as far as the program goes."""
    own = [rule for rule in rules if rule.rule in step.rules]
    return bool(own) and all(rule.status != "failed" and rule.score for rule in own)
