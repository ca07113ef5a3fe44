"""Puts a program's dialect together, or says why it cannot be read."""

import dataclasses
from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace

from grader._blackjack.game.cards import FACES, Card
from grader._blackjack.game.dialect import After, CardWords, Dialect, Meaning, Questions
from grader._blackjack.game.rules import Rules
from grader._blackjack.game.spec import Spec
from grader._blackjack.game.words import Words
from grader._blackjack.transcript.spots import OF_CARDS, meaning_at
from grader._model.learner import CannotLearn
from grader._session.transcript import Transcript

from .card_words import find_card_words
from .keys import Keys
from .meanings import Meanings, find_meanings
from .players_hand import PlayersHand, find_players_hand, with_unread_cards
from .samples import SampleGame, play_sample, read_sample
from .talker import Talker, cannot, opening_of
from .unread import first_unread

_CLEAR_LEAD = 3  # turns that one reading of the cards explains, and the next best does not
_ENOUGH_CARDS = 40  # for a face to have come up


class Speech(NamedTuple):
    """How a program tells the game."""

    dialect: Dialect
    suits: bool
    ranks: bool  # it tells a king from a 10
    hole_card: bool
    unread: CannotLearn | None  # why a part of its game cannot be followed

    def within(self, rules: Rules) -> Rules:
        """The rules, asking of its cards only what it shows of them."""
        suits, ranks = rules.suits and self.suits, rules.ranks and self.ranks
        return replace(rules, suits=suits, ranks=ranks, hole_card=rules.hole_card or self.hole_card)


def find_speech(talker: Talker, keys: Keys | None) -> Speech:
    """Raises `CannotLearn` if not even the deal can be read."""
    talks = play_sample(talker, keys)
    if not talks:
        raise cannot(talker.typing(1), "It is too slow for its words to be learnt.")
    words, games, player = _best_reading(talks, keys)
    moves = keys.sites if keys else frozenset()
    questions = Questions(opening_of(talks[0]), moves, talker.passed_over, talker.pauses)
    meanings = find_meanings(games, player)
    cards = _cards_by_line(games, meanings)
    return Speech(
        Dialect(words, meanings, _shown(games, meanings), questions, _examples(games, meanings)),
        suits=bool(cards) and all(2 * sum(not card.suit for card in each) < len(each) for each in cards),
        ranks=bool(cards) and all(len(each) < _ENOUGH_CARDS or _has_a_face(each) for each in cards),
        hole_card=_hides_a_card(games, meanings),
        unread=first_unread(games, player, meanings),
    )


def _best_reading(
    talks: Sequence[Transcript], keys: Keys | None
) -> tuple[CardWords, list[SampleGame], PlayersHand]:
    """Of the ways in which its cards may be written, the first, unless another plainly explains more."""
    samples = {words: read_sample(talks, keys, words) for words in find_card_words(talks)}
    players = {words: hand for words, games in samples.items() if (hand := find_players_hand(games))}
    if not players:
        raise cannot(talks[0], "No line was found that shows the player's first cards, or their total.")
    most = max(player.fit for player in players.values())
    words, *as_good = (words for words, player in players.items() if player.fit > most - _CLEAR_LEAD)
    if as_good and words != next(iter(samples)):
        raise cannot(talks[0], "Its cards have names of their own, and no total tells what each is worth.")
    if game := with_unread_cards(samples[words], players[words]):
        raise cannot(game.talk, "One of the player's cards here is written in a way that could not be read.")
    return words, samples[words], players[words]


def as_spoken(spec: Spec, speech: Speech, words: Words, own_cards: bool) -> Spec:
    """The assignment in the program's words. `own_cards`: it does not deal them in the handout's lines."""
    if own_cards:
        return replace(
            spec, rules=speech.within(spec.rules), words=words, dialect=speech.dialect, spoken_for=spec
        )
    return replace(
        spec, words=words, dialect=dataclasses.replace(speech.dialect, shown=None), spoken_for=spec
    )


def _has_a_face(cards: Sequence[Card]) -> bool:
    return any(card.rank in FACES for card in cards)


def _cards_by_line(games: Sequence[SampleGame], meanings: Meanings) -> list[list[Card]]:
    """All the cards that each kind of line has shown."""
    found: dict[tuple[str, int | None], list[Card]] = defaultdict(list)
    for value in (value for game in games for turn in game.turns for value in turn.as_shown):
        if meaning_at(value.spot, meanings) in OF_CARDS:
            found[value.spot.shape, value.spot.slot] += value.cards
    return [cards for cards in found.values() if cards]


def _shown(games: Sequence[SampleGame], meanings: Meanings) -> frozenset[tuple[After, Meaning]]:
    """What follows each move in most games. A round that ends at once does not count."""
    turns = [turn for game in games for turn in game.turns if turn.goes_on or turn.after == "stand"]
    turns = turns or [game.turns[0] for game in games]
    played = Counter(turn.after for turn in turns)
    times = Counter(
        (turn.after, meaning) for turn in turns for meaning in set(turn.meant(meanings)) if meaning
    )
    return frozenset(each for each, count in times.items() if count > played[each[0]] / 4)


def _hides_a_card(games: Sequence[SampleGame], meanings: Meanings) -> bool:
    deals = [game.turns[0].meant(meanings) for game in games]
    return 2 * sum("dealer_hand" in meant or "dealer_new" in meant for meant in deals) < len(deals)


def _examples(games: Sequence[SampleGame], meanings: Meanings) -> tuple[tuple[Meaning, str], ...]:
    """The first line that had each meaning."""
    found: dict[Meaning, str] = {}
    for turn in (turn for game in games for turn in game.turns):
        for value, meaning in zip(turn.values, turn.meant(meanings), strict=True):
            if meaning and meaning not in ("nothing", "unclear", "repeat"):
                found.setdefault(meaning, " ".join(turn.lines[value.line].split())[:120])
    return tuple(found.items())
