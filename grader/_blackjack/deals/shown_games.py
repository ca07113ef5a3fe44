"""Turns a game that was played into what a report shows."""

from dataclasses import replace

from grader._blackjack.deals.rehearsal import Rehearsal
from grader._blackjack.game.cards import FACE_DOWN, UNSEEN, Card, Deal, Hand, has_unseen, without
from grader._blackjack.game.plans import Plan
from grader._blackjack.game.rules import BEST, DECK_SIZE, Rules
from grader._blackjack.transcript.blocks import Block
from grader._blackjack.transcript.events import Beat, GameTranscript
from grader._model import results

_MOST_LINES, _LONGEST_LINE, _MOST_STEPS, _MOST_CARDS = 160, 240, 24, 14
_AFTER_FLAG = 24  # lines kept after the mistake


def show_game(
    transcript: GameTranscript, plan: Plan, flagged: int | None = None, compare: bool = True
) -> results.ShownGame:
    """`plan` holds the cards dealt and the moves typed. `flagged` is the line at fault."""
    lines, rules = transcript.shown_lines(), transcript.spec.rules
    if flagged is not None:
        lines = lines[: flagged + _AFTER_FLAG]
    kept = shortened(lines)
    cut = len(lines) - len(kept)

    def place(line: int) -> int:
        half = _MOST_LINES // 2
        return max(0, min(line if line < half or not cut else max(half, line - cut), len(kept) - 1))

    # Of many rounds, the one that goes wrong and the one before it tell the story.
    wrong = sum(beats[0].start <= (flagged or 0) for beats in transcript.rounds)
    steps = [
        results.Step(
            _caption(transcript, beat, block, number), _hands(block, rules), place(_last_line(beat, block))
        )
        for number, beats in enumerate(transcript.rounds)
        for beat in beats
        for block in beat.blocks
        if block.start < len(lines) and number >= wrong - 2
        if (block.carried and block.hands[0] and block.dealer)
        or {"player_hand", "dealer_hand"} <= block.values.keys()
    ]
    dealable = plan.deal is not None and len(plan.deal.cards) <= DECK_SIZE // 2
    # The reference can only be compared with a game in which it says the same things.
    dealable = (
        dealable and transcript.spec.wording == "exact" and not any(map(has_unseen, _tables(transcript)))
    )
    expected = shortened(_expected(transcript, plan)) if compare and dealable else ()
    at = None if flagged is None or not kept else place(flagged)
    moves = tuple(line.typed for line in lines if line.typed is not None)
    return results.ShownGame(plan.code, moves, kept, expected, tuple(steps[:_MOST_STEPS]), at)


def _tables(transcript: GameTranscript) -> list[Hand]:
    return [block.cards for beat in transcript.rounds[0] for block in beat.blocks]


def _expected(transcript: GameTranscript, plan: Plan) -> tuple[results.Line, ...]:
    """The reference's game with the same cards, and the program's own free choice on 21."""
    assert plan.deal
    rules, beats = transcript.spec.assigned.rules, transcript.rounds[0]
    asked = any(b.asks == "move" and b.blocks and rules.count(b.blocks[-1].hands[-1]) == BEST for b in beats)
    rest = iter(without(rules.deck(), plan.deal.cards))
    dealer = tuple(next(rest, Card("2")) if card == FACE_DOWN else card for card in plan.deal.dealer)
    deal = Deal(plan.deal.player, dealer, plan.deal.second)
    return Rehearsal(
        transcript.spec.assigned, replace(plan, deal=deal, rounds=1), asked
    ).transcript.shown_lines()


def shortened(lines: tuple[results.Line, ...]) -> tuple[results.Line, ...]:
    if len(lines) > _MOST_LINES:
        half = _MOST_LINES // 2
        lines = (*lines[:half], results.Line(f"[{len(lines) - _MOST_LINES} more lines]"), *lines[-half:])
    return tuple(
        line if len(line.text) <= _LONGEST_LINE else replace(line, text=line.text[:_LONGEST_LINE] + "…")
        for line in lines
    )


def _last_line(beat: Beat, block: Block) -> int:
    return beat.end if block is beat.blocks[-1] else block.end


def _caption(transcript: GameTranscript, beat: Beat, block: Block, round_number: int) -> str:
    if block is not beat.blocks[0]:
        return "Then"
    if beat.move is None:
        return f"Round {round_number + 1}: the deal" if round_number else "The deal"
    typed = transcript.typed.get(beat.start - 1, beat.move)
    return f"After “{typed}”" if typed.strip() else "After an empty line"


def _faces(hand: Hand, rules: Rules) -> tuple[tuple[str, str], ...]:
    cards = (FACE_DOWN if card.suit == UNSEEN else card for card in hand[:_MOST_CARDS])
    return tuple(("A" if card.is_ace and rules.aces != "1" else card.rank, card.suit) for card in cards)


def _hands(block: Block, rules: Rules) -> tuple[results.Hand, ...]:
    seats = [("Dealer", "dealer"), ("You", "player"), ("Your second hand", "second")]
    return tuple(
        results.Hand(owner, _faces(hand, rules), block.number(f"{seat}_count"))
        for (owner, seat), hand in zip(seats, (block.dealer, *block.hands), strict=False)
    )
