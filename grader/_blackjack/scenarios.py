"""Reads one scenario, and proves it against the reference."""

import re
from collections import Counter
from dataclasses import replace
from difflib import get_close_matches
from typing import Annotated

from msgspec import Meta, Struct

from grader._assignment.documents import Document
from grader._blackjack.deals.rehearsal import Rehearsal
from grader._blackjack.deals.script import ScriptedGame
from grader._blackjack.game.cards import RANKS, SEATS, SUITS, Card, Deal, Hand
from grader._blackjack.game.plans import Plan, moves_for
from grader._blackjack.game.rules import BEST, Rules
from grader._blackjack.game.spec import Spec
from grader._blackjack.transcript.events import GameTranscript
from grader._model.assignment import tidy
from grader._model.exercise import Scenario

_RANK_NAMES = {"ACE": "A", "JACK": "J", "QUEEN": "Q", "KING": "K", "1": "A"}
_SUIT_LETTERS = {suit[0]: suit for suit in SUITS}
_Typed = Annotated[str, Meta(pattern=r"^[^\x00-\x1f]{0,200}\Z")]
_Card = str | list[str]  # `10 of spades` or `10s`; or `[10, spades]`
_Hand = Annotated[list[_Card], Meta(min_length=2)]


class _Deal(Struct, forbid_unknown_fields=True):
    player: _Hand
    dealer: _Hand
    second: list[_Card] = []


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
    moves = tuple(spec.words.move(move, spec.rules.moves) for move in written.moves or ())
    if not spec.rules.bad_input and (bad := [move for move in moves if move not in spec.rules.moves]):
        mend = "Delete it, or put `bad_input: true` under `rules`."
        raise document.error(
            f"`{bad[0]}` is no move, and this assignment leaves bad input open. {mend}", "moves"
        )
    plan = Plan(deal, moves, _policy(document, written), written.seed or 0, rounds=written.rounds)
    if deal and written.moves is None and not written.policy and not spec.rules.deal_only:
        plan = replace(plan, moves=moves_for(deal, spec.rules))
    expect = (written.expect if expectations else None) or _Expect()
    after_move = tuple(
        (move, line.rstrip())
        for move, texts in expect.after_move.items()
        for text in ([texts] if isinstance(texts, str) else texts)
        for line in text.splitlines()
    )
    script = ScriptedGame(written.name, plan, after_move)
    if deal:
        _prove(document, script, expect.last_line, spec)
    return Scenario(written.name, document.where(), script, tidy(written.points), written.hidden)


def _deal(document: Document, written: _Deal, rules: Rules) -> Deal:
    left = Counter(rules.deck()) + Counter(Card(card.rank) for card in rules.deck() if card.suit)

    def card(given: _Card, *place: str | int) -> Card:
        name, suit = _rank_and_suit(given)
        rank = _RANK_NAMES.get(name, name)
        if rank not in RANKS or suit not in ("", *SUITS):
            raise document.error(_not_a_card(given), *place)
        found = Card(rules.rank(rank), suit if rules.suits else "")
        for wanted in {found, Card(found.rank)}:
            left[wanted] -= 1
            if left[wanted] < 0:
                copies = sum(wanted in (other, Card(other.rank)) for other in rules.deck())
                what = (
                    f"{copies} aces" if wanted.value == 1 and not suit else f"{copies} of the card {wanted}"
                )
                holder = "one deck has" if rules.decks == "1" else "a game can be dealt"
                raise document.error(f"{holder} only {what}. Change this one to another card.", *place)
        return found

    def hand(seat: str) -> Hand:
        return tuple(card(given, "deal", seat, n) for n, given in enumerate(getattr(written, seat)))

    return Deal(hand("player"), hand("dealer"), hand("second"))


def _rank_and_suit(card: _Card) -> tuple[str, str]:
    """As written, whether or not a deck has them."""
    parts = card if isinstance(card, list) else card.upper().split(" OF ")
    if len(parts) == 2:
        name, suit = (part.strip() for part in parts)
        return name.upper(), _SUIT_LETTERS.get(suit.lower(), suit.lower())
    if isinstance(card, list):
        return "", ""
    name = card.strip().upper()
    if name[:-1] in ("1", *RANKS) and name[-1:].lower() in _SUIT_LETTERS:
        return name[:-1], _SUIT_LETTERS[name[-1].lower()]
    return name, ""


def _not_a_card(card: _Card) -> str:
    if isinstance(card, list):
        mend = "A card in brackets is a rank, a comma and a suit: [7, hearts]."
        return f"`[{', '.join(card)}]` is not a card. {mend}"
    if card.strip().lower() in (*SUITS, *_SUIT_LETTERS):
        return (
            f"`{card}` is a suit, but it stands here as a card of its own. A hand is a list of cards, "
            "so give each card its own brackets: [[10, spades], [7, hearts]]."
        )
    mend = "Write 1 to 10, A, J, Q or K, or add a suit: 7 of hearts, 7h or [7, hearts]."
    return f"`{card}` is not a card. {mend} Put commas between cards."


def _policy(document: Document, written: _Scenario) -> int:
    if written.policy is None:
        return 0
    match = re.fullmatch(r"hit until bust|stand at (\d{1,2})", " ".join(written.policy.lower().split()))
    if not match:
        raise document.error("`policy` must be `hit until bust` or like `stand at 17`.", "policy")
    return int(match[1] or BEST)


def _prove(document: Document, script: ScriptedGame, last_line: str | None, spec: Spec) -> None:
    rehearsal = Rehearsal(spec, script.plan)
    _check_cards_and_moves(document, script.plan, rehearsal)
    transcript = rehearsal.transcript
    results = transcript.rounds[0][-1].results
    last = transcript.lines[results[-1] if results else -1]
    if last_line is not None and spec.line(last_line, {}) != last:
        message = (
            f"with these cards the game ends `{last}`, not `{last_line}`. Change the cards or this line."
        )
        raise document.error(message, "expect", "last_line")
    if script.after_move:
        _check_text(document, script, transcript, "")
        on_21 = " when it goes straight to the dealer on 21, as a student may"
        _check_text(document, script, Rehearsal(spec, script.plan, asks_on_21=False).transcript, on_21)


def _check_cards_and_moves(document: Document, plan: Plan, rehearsal: Rehearsal) -> None:
    assert plan.deal
    typed = [beat.move for beat in rehearsal.transcript.rounds[0][1:]]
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


def _check_text(document: Document, script: ScriptedGame, transcript: GameTranscript, when: str) -> None:
    moves = len(transcript.rounds[0]) - 1
    if not when and (late := max(move for move, _ in script.after_move)) > moves:
        message = f"there is no move {late}: this game has {moves}. The deal is move 0."
        raise document.error(message, "expect", "after_move", str(late))
    if missing := script.missing_text(transcript):
        move, text = missing
        beat = transcript.rounds[0][move]
        near = get_close_matches(text, transcript.lines[beat.start : beat.end + 1], 1)
        mend = f"The nearest line is `{near[0]}`." if near else "Give a whole line that it prints."
        message = f"the reference does not print `{text}` after move {move}{when}. {mend}"
        raise document.error(message, "expect", "after_move", str(move))
