"""Reads one scenario, and proves it against the reference."""

import re
from collections import Counter
from dataclasses import replace
from difflib import get_close_matches
from typing import Annotated

from msgspec import Meta, Struct

from .._blackjack.cards import RANKS, SEATS, SUITS, Card, Deal, Hand
from .._blackjack.plans import Plan, moves_for
from .._blackjack.reader import Reader
from .._blackjack.reference import Rehearsal, rehearse
from .._blackjack.rules import BEST, Rules, Spec
from .documents import Document
from .model import Scenario, tidy

_RANK_NAMES = {"ACE": "A", "JACK": "J", "QUEEN": "Q", "KING": "K", "1": "A"}
_Typed = Annotated[str, Meta(pattern=r"^[^\x00-\x1f]{0,200}\Z")]
_Hand = Annotated[list[str], Meta(min_length=2)]


class _Deal(Struct, forbid_unknown_fields=True):
    player: _Hand
    dealer: _Hand
    second: list[str] = []


class _Expect(Struct, forbid_unknown_fields=True):
    last_line: str | None = None
    after_move: dict[Annotated[int, Meta(ge=0)], str | list[str]] = {}


class _Scenario(Struct, forbid_unknown_fields=True):
    name: Annotated[str, Meta(min_length=1, max_length=200)]
    deal: _Deal | None = None
    seed: Annotated[int, Meta(ge=0, le=10**18 - 1)] | None = None
    moves: Annotated[list[_Typed], Meta(max_length=30)] | None = None
    policy: str | None = None
    rounds: Annotated[int, Meta(ge=1, le=5)] = 1
    expect: _Expect | None = None
    points: Annotated[float, Meta(ge=0, le=10_000)] = 0
    hidden: bool = False


def read_scenario(document: Document, spec: Spec, expectations: bool = True) -> Scenario:
    written = document.convert(_Scenario)
    if (written.deal is None) == (written.seed is None):
        raise document.error("a scenario needs either `deal` or `seed`. Give one of the two.", "seed")
    if written.rounds > 1 and not spec.rules.rounds:
        raise document.error("this assignment has one round a run. Delete `rounds`.", "rounds")
    if written.expect and not written.deal:
        mend = "Use `deal`, or delete `expect`: the rules are checked anyway."
        raise document.error(
            f"a seed gives each program different cards, so no text is certain. {mend}", "expect"
        )
    deal = _deal(document, written.deal, spec.rules) if written.deal else None
    plan = Plan(
        deal, tuple(written.moves or ()), _policy(document, written), written.seed or 0, rounds=written.rounds
    )
    if deal and written.moves is None and not written.policy and not spec.rules.deal_only:
        plan = replace(plan, moves=moves_for(deal, spec.rules))
    expect = (written.expect if expectations else None) or _Expect()
    after_move = tuple(
        (move, line.rstrip())
        for move, texts in expect.after_move.items()
        for text in ([texts] if isinstance(texts, str) else texts)
        for line in text.splitlines()
    )
    scenario = Scenario(
        written.name, plan, document.where(), after_move, tidy(written.points), written.hidden
    )
    if deal:
        _prove(document, scenario, expect.last_line, spec)
    return scenario


def _deal(document: Document, written: _Deal, rules: Rules) -> Deal:
    left = Counter(rules.deck()) + Counter(Card(card.rank) for card in rules.deck())

    def card(text: str, *place: str | int) -> Card:
        name, _, suit = (part.strip() for part in text.upper().partition(" OF "))
        rank, suit = _RANK_NAMES.get(name, name), suit.lower()
        if rank not in RANKS or suit not in ("", *SUITS):
            mend = "Write 1 to 10, A, J, Q or K, or add a suit: 7 of hearts. Put commas between cards."
            raise document.error(f"`{text}` is not a card. {mend}", *place)
        found = Card(rules.rank(rank), suit)
        for wanted in {found, Card(found.rank)}:
            left[wanted] -= 1
            if left[wanted] < 0:
                copies = sum(wanted in (other, Card(other.rank)) for other in rules.deck())
                what = (
                    f"{copies} aces" if wanted.value == 1 and not suit else f"{copies} of the card {wanted}"
                )
                raise document.error(f"one deck has only {what}. Change this one to another card.", *place)
        return found

    def hand(seat: str) -> Hand:
        return tuple(card(text, "deal", seat, n) for n, text in enumerate(getattr(written, seat)))

    return Deal(hand("player"), hand("dealer"), hand("second"))


def _policy(document: Document, written: _Scenario) -> int:
    if written.policy is None:
        return 0
    match = re.fullmatch(r"hit until bust|stand at (\d{1,2})", " ".join(written.policy.lower().split()))
    if not match:
        raise document.error("`policy` must be `hit until bust` or like `stand at 17`.", "policy")
    return int(match[1] or BEST)


def _prove(document: Document, scenario: Scenario, last_line: str | None, spec: Spec) -> None:
    rehearsal = rehearse(spec, scenario.plan)
    _check_cards_and_moves(document, scenario.plan, rehearsal)
    reader = rehearsal.reader
    results = reader.rounds[0][-1].results
    last = reader.lines[results[-1] if results else -1]
    if last_line is not None and last_line != last:
        message = (
            f"with these cards the game ends `{last}`, not `{last_line}`. Change the cards or this line."
        )
        raise document.error(message, "expect", "last_line")
    if scenario.after_move:
        _check_text(document, scenario, reader, "")
        on_21 = " when it goes straight to the dealer on 21, as a student may"
        _check_text(document, scenario, rehearse(spec, scenario.plan, asks_on_21=False).reader, on_21)


def _check_cards_and_moves(document: Document, plan: Plan, rehearsal: Rehearsal) -> None:
    assert plan.deal
    typed = [beat.move for beat in rehearsal.reader.rounds[0][1:]]
    if len(typed) < len(plan.moves):
        message = f"the game is over before move {len(typed) + 1}, `{plan.moves[len(typed)]}`. Delete it."
        raise document.error(message, "moves", len(typed))
    for seat in SEATS:
        given, needed = len(plan.deal.of(seat)), len(rehearsal.drawn.of(seat))
        who = "the second hand" if seat == "second" else f"the {seat}"
        if needed > given:
            message = f"the deal runs out: {who} takes another card after these {given}. Add one to `{seat}`."
            raise document.error(message, "deal", seat)
        if needed < given:
            message = (
                f"{who} takes only {needed} of these {given} cards. Delete the rest, or check the moves."
            )
            raise document.error(message, "deal", seat)


def _check_text(document: Document, scenario: Scenario, reader: Reader, when: str) -> None:
    moves = len(reader.rounds[0]) - 1
    if not when and (late := max(move for move, _ in scenario.after_move)) > moves:
        message = f"there is no move {late}: this game has {moves}. The deal is move 0."
        raise document.error(message, "expect", "after_move", str(late))
    if missing := scenario.missing_text(reader):
        move, text = missing
        beat = reader.rounds[0][move]
        near = get_close_matches(text, reader.lines[beat.start : beat.end + 1], 1)
        mend = f"The nearest line is `{near[0]}`." if near else "Give a whole line that it prints."
        message = f"the reference does not print `{text}` after move {move}{when}. {mend}"
        raise document.error(message, "expect", "after_move", str(move))
