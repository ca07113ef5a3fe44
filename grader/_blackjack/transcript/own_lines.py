"""Reads the lines that are not the handout's: by the program's dialect, or else by the cards in them."""

from collections.abc import Collection, Mapping, Sequence

from grader._blackjack.game.cards import Hand, face_up, without
from grader._blackjack.game.dialect import After, Meaning, Spot
from grader._blackjack.game.spec import Spec

from .blocks import NEVER_MET, UNREAD, Block, Mention
from .hands import as_assigned, hand_reader
from .prompts import words_of
from .spots import Value, meaning_at, values_in

LONGEST_HAND = 12  # any longer is the deck
_COUNTS = ("player_count", "dealer_count")
_COUNT_AFTER: dict[str, Meaning] = {"player_hand": "player_count", "dealer_hand": "dealer_count"}
_POINTS = range(1, 32)  # of a card or a hand


def own_mentions(
    lines: Sequence[str], first: int, after: After, spec: Spec, before: Block | None, taken: Collection[int]
) -> list[Mention]:
    """`lines` start at line `first` of the transcript. Those in `taken` have been read already."""
    meanings = spec.dialect.meanings if spec.dialect else {}
    found: list[Mention] = []
    for value in values_in(lines, after, hand_reader(spec).words):
        line, cards = first + value.line, as_assigned(value.cards, spec.rules)
        meaning = meaning_at(value.spot, meanings)
        if line in taken:
            continue
        held, up = _known_cards(before, found)
        known = {"player_hand": held, "dealer_hand": up, "dealer_card": up}.get(meaning or "", ())
        if meaning is None or (without(known, cards) and not _is_placed(value.spot, meanings)):
            meaning = _whose_hand(cards, held, up, after, found) or meaning
        has_no_label = not words_of(value.spot.shape)
        if has_no_label and _is_the_dealers_next(cards, held, found):
            meaning = "dealer_hand"
        if meaning in ("dealer_card", "dealer_hand"):  # one line may show either, as the game goes on
            meaning = "dealer_card" if len(cards) == 1 else "dealer_hand"
        is_unsure = has_no_label or value.spot not in meanings
        if meaning in _COUNTS and is_unsure and found and found[-1].line == line:
            # Where both sides' lines look alike, a count that follows a hand is of that hand.
            meaning = _COUNT_AFTER.get(found[-1].field, meaning)
        if meaning and _is_whole(value, meaning):
            found.append(Mention(meaning, line, "" if value.number is None else str(value.number), cards))
        elif meaning not in ("nothing", "repeat") and (cards or value.number in _POINTS):
            # Only a line that was never met before can have dealt a card unnoticed.
            found.append(
                Mention(UNREAD, line, "") if meaning == "unclear" else Mention(UNREAD, line, NEVER_MET, cards)
            )
    return found


def _is_placed(spot: Spot, meanings: Mapping[Spot, Meaning]) -> bool:
    """Whether its own words or its place tell whose it is. Another deal may come in the first one's words."""
    as_dealt = spot._replace(after="deal")
    return bool(words_of(spot.shape)) or spot in meanings or (bool(spot.heading) and as_dealt in meanings)


def _is_the_dealers_next(cards: Hand, held: Hand, earlier: Sequence[Mention]) -> bool:
    """Whether these are the dealer's cards as they were just shown, with one more."""
    last = next((each.cards for each in reversed(earlier) if each.field == "dealer_hand"), ())
    return len(last) > 1 and cards[:-1] == last and bool(without(held, cards))


def _is_whole(value: Value, meaning: Meaning) -> bool:
    if meaning in ("nothing", "unclear", "repeat"):
        return False
    if meaning in ("player_count", "dealer_count", "player_total", "dealer_total", "deck"):
        return value.number is not None
    return 0 < len(value.cards) <= LONGEST_HAND


def _known_cards(before: Block | None, earlier: Sequence[Mention]) -> tuple[Hand, Hand]:
    """The player's, and those of the dealer's that are face up."""
    if before:
        return (before.held, face_up(before.dealer)) if len(before.hands) == 1 else ((), ())
    first = {mention.field: mention.cards for mention in reversed(earlier)}
    return first.get("player_hand", ()), first.get("dealer_card", ())


def _whose_hand(
    cards: Hand, held: Hand, up: Hand, after: After, earlier: Sequence[Mention]
) -> Meaning | None:
    """A line that was never met before is known if it holds all the cards of one side."""
    if len(cards) < 2 or not held:
        return None
    may_be_dealers = bool(up) and not without(up, cards)
    may_be_players = not without(held, cards) and len(cards) <= len(held) + (after == "hit")
    is_told = any(mention.field == "player_hand" for mention in earlier)
    if may_be_players and not (is_told and may_be_dealers):
        return "player_hand"
    return "dealer_hand" if may_be_dealers else None
