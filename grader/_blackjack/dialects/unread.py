"""Says which part of a game cannot be followed, once the meanings of a program's lines are known."""

from collections.abc import Callable, Sequence

from grader._blackjack.game.cards import has_unseen
from grader._blackjack.transcript.plain_words import names_a_hidden_card, names_the_dealer, names_the_player
from grader._blackjack.transcript.spots import Value, meaning_at
from grader._model.learner import CannotLearn

from .keys import ask_alike
from .meanings import Meanings
from .players_hand import PlayersHand
from .samples import SampleGame, SampleTurn, totals, varying_spots
from .talker import cannot

_LAST_TOTALS = range(12, 32)
_OF_THE_DEALERS_TURN = ("dealer_hand", "dealer_total", "dealer_new")
_STANDS_AT_ONCE = 0.15  # the least share of its turns in which a dealer takes no card


def first_unread(games: Sequence[SampleGame], player: PlayersHand, meanings: Meanings) -> CannotLearn | None:
    stood = _first_moving("stand", games)

    def in_over(
        share: float, test: Callable[[SampleGame, Meanings], bool], reason: str
    ) -> CannotLearn | None:
        found = [game for game in stood if test(game, meanings)]
        return cannot(found[0].talk, reason) if len(found) > share * len(stood) else None

    second_player = "After the player stands, it asks for moves for another hand, as for a second player."
    unmatched = (
        "After the player stands, its lines could not be matched with the dealer's cards or their total."
    )
    hidden = "The dealer's hidden card is never shown, and no total tells what it was."
    whole = {
        hand.spot[1:4] for game in stood for hand in _dealers_hands(game, meanings) if len(hand.cards) > 1
    }

    def ends_on_the_face_up_card(game: SampleGame, meanings: Meanings) -> bool:
        """In the very line that shows more where the dealer has drawn."""
        if "dealer_card" not in game.turns[0].meant(meanings):
            return False
        return any(
            len(last.cards) == 1 and last.spot[1:4] in whole for last in _dealers_hands(game, meanings)[-1:]
        )

    crossed = "The cards that seem to be the player's are labelled as the dealer's, and the other way round."
    no_dealer = "No line was found that shows a dealer's cards, or their total."
    return (
        in_over(0.5, _plays_another_hand, second_player)
        or in_over(0.75, lambda game, _: not _has_a_dealer(game, player, meanings), no_dealer)
        or in_over(0.5, _has_crossed_labels, crossed)
        or _unread_hit(games, player, meanings)
        or in_over(0.5, _hides_the_dealers_turn, unmatched)
        or in_over(_STANDS_AT_ONCE, ends_on_the_face_up_card, hidden)
        or in_over(0.5, _ends_under_a_hidden_card, hidden)
    )


def _first_moving(move: str, games: Sequence[SampleGame]) -> list[SampleGame]:
    """The games that start with this move. A move that crashes is the program's own mistake."""
    played = (game for game in games if not game.talk.ending.failed and len(game.turns) > 1)
    return [game for game in played if game.turns[1].after == move]


def _unread_hit(games: Sequence[SampleGame], player: PlayersHand, meanings: Meanings) -> CannotLearn | None:
    """A hit that shows the old hand again, or nothing at all, is read: it is the program that is wrong."""
    hitting = _first_moving("hit", games)
    if player.hit or not hitting:
        return None
    spots = varying_spots([game.turns[1] for game in hitting])
    meant = [meaning_at(spot._replace(after="deal"), meanings) for spot in spots]
    if "player_hand" in meant or all(each not in (None, "unclear") for each in meant):
        return None
    return cannot(hitting[0].talk, "After a hit, no line was found that follows from the player's cards.")


def _has_a_dealer(game: SampleGame, player: PlayersHand, meanings: Meanings) -> bool:
    """Whether it shows a dealer's turn, or a card at the deal that is not the player's own."""
    deal, turn = game.turns[:2]
    if not set(turn.meant(meanings)).isdisjoint(_OF_THE_DEALERS_TURN):
        return True
    held = next((each.hand for each in player.follow(game)), ())
    for value, meaning in zip(deal.values, deal.meant(meanings), strict=True):
        is_own = set(value.cards) <= set(held) or (
            has_unseen(held) and totals(held)[0] in totals(value.cards)
        )
        if meaning in ("dealer_card", *_OF_THE_DEALERS_TURN) and not is_own:
            return True
    return False


def _has_crossed_labels(game: SampleGame, meanings: Meanings) -> bool:
    deal = game.turns[0]
    named = {
        (meaning, names_the_player(value.spot.label), names_the_dealer(value.spot.label))
        for value, meaning in zip(deal.values, deal.meant(meanings), strict=True)
    }
    return named >= {("player_hand", False, True), ("dealer_hand", True, False)}


def _ends_under_a_hidden_card(game: SampleGame, meanings: Meanings) -> bool:
    """Whether the line that stood for the hidden card at the deal is still above the dealer's last cards."""
    if not {"dealer_count", "dealer_total"}.isdisjoint(game.turns[1].meant(meanings)):
        return False
    masks = {each.spot.heading for each in game.turns[0].values if names_a_hidden_card(each.spot.label)}
    return any(last.spot.heading in masks for last in _dealers_hands(game, meanings)[-1:])


def _plays_another_hand(game: SampleGame, meanings: Meanings) -> bool:
    """Whether the move is asked for again, with other cards on show and before any dealer has played."""
    first, second = game.talk.turns[:2]
    turn = game.turns[1]
    if not ask_alike(first, second):
        return False
    dealt = game.turns[0].values
    own = {each.spot.shape: each.cards for each in dealt if meaning_at(each.spot, meanings) == "player_hand"}
    for value, meaning in zip(turn.values, turn.meant(meanings), strict=True):
        if len(value.cards) > 1 and own.get(value.spot.shape, value.cards) != value.cards:
            return meaning != "dealer_hand"
        if meaning in _OF_THE_DEALERS_TURN:
            return False
    return turn.is_cut_short or _has_unread_values(turn, meanings)


def _has_unread_values(turn: SampleTurn, meanings: Meanings) -> bool:
    return any(meaning in (None, "unclear") for meaning in turn.meant(meanings))


def _hides_the_dealers_turn(game: SampleGame, meanings: Meanings) -> bool:
    """Whether what could not be read may be the dealer's. Single cards prove no hand without its total."""
    turn = game.turns[1]
    meant = turn.meant(meanings)
    unread = [
        value for value, meaning in zip(turn.values, meant, strict=True) if meaning in (None, "unclear")
    ]
    if "dealer_hand" in meant or "dealer_total" in meant:
        return False
    if "dealer_new" in meant:
        return "dealer_count" not in meant and any(value.number in _LAST_TOTALS for value in unread)
    return bool(unread)


def _dealers_hands(game: SampleGame, meanings: Meanings) -> list[Value]:
    """Each showing of the dealer's hand, or of its face-up card, after the first move."""
    values = game.turns[1].values
    return [value for value in values if meaning_at(value.spot, meanings) in ("dealer_hand", "dealer_card")]
