"""Finds which of a program's questions asks for a move, and gets past the others that every round has.

The move is usually the first question after the deal. It may also lie behind a bet or an offer to double, and
a program with no loop asks for each move in another place.
"""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

from grader._blackjack.game.words import Words
from grader._session.answers import NO
from grader._session.transcript import Transcript, Turn

from .keys import (
    DEALS,
    FEW_GAMES,
    FEW_HITS,
    MOST_DEALS,
    Keys,
    ask_alike,
    differ,
    keys_on_offer,
    keys_that_work,
    likeliest_first,
    offered_words,
)
from .talker import Talker, refusals

_MOST_OTHER_QUESTIONS = 3  # between the deal and the first move
_LIKELY_WORDS = 4  # tried for a hit, at a question that is not the first


def find_keys(talker: Talker, usual: Words) -> Keys | None:
    """None if no question is a move. `usual` is the handout's keys, which are tried first."""
    for _ in range(_MOST_OTHER_QUESTIONS + 1):
        if not (questions := _first_questions(talker)):
            return None
        asked, *rarer = questions
        hits, stands = likeliest_first(talker, asked, usual)
        keys = keys_that_work(talker, asked, hits, stands) or _elsewhere(talker, rarer, asked[0].last, usual)
        if not keys and (refusal := _refusal_before_the_move(talker, asked, usual)):
            talker.pass_over(asked[0], refusal)
        elif keys := keys or keys_on_offer(talker, asked, hits, stands, usual):
            _pass_over_a_wait_for_the_dealer(talker, keys, asked)
            return replace(keys, sites=_with_later_moves(talker, keys, asked))
        elif talker.has_started_again(asked[0]) or not _pass_over(talker, asked[0]):
            break
    return None


def _first_questions(talker: Talker) -> list[list[Transcript]]:
    """More deals are played where a few do not show which question is the usual one."""
    questions = _by_question([talker.typing(seed) for seed in range(1, DEALS + 1)])
    if len(questions) > 1 and len(questions[0]) <= 2 * len(questions[1]):
        questions = _by_question([talker.typing(seed) for seed in range(1, MOST_DEALS + 1)])
    return [group[:DEALS] for group in questions]


def _by_question(talks: Sequence[Transcript]) -> list[list[Transcript]]:
    """The games that stop at each question, the commonest first. None at all if most ask nothing."""
    by_site: dict[int | None, list[Transcript]] = defaultdict(list)
    for talk in talks:
        by_site[talk.last.site].append(talk)
    groups = sorted(by_site.values(), key=len, reverse=True)
    if not groups or groups[0][0].last.site is None:
        return []
    return [group for group in groups if group[0].last.site is not None]


def _elsewhere(
    talker: Talker, questions: Sequence[Sequence[Transcript]], first: Turn, usual: Words
) -> Keys | None:
    """Keys that work at one of these questions. At "play again", the hit leads back to the `first`."""
    for asked in (group for group in questions if len(group) > 1):
        hits, stands = likeliest_first(talker, asked, usual)
        if keys := keys_that_work(talker, asked, hits[:_LIKELY_WORDS], stands):
            back = sum(ask_alike(talker.after(talk, keys.hit).last, first) for talk in asked)
            if 2 * back < len(asked):
                return keys
    return None


def _refusal_before_the_move(talker: Talker, asked: Sequence[Transcript], usual: Words) -> str | None:
    """The answer to an offer, such as a double, behind which the move is asked for."""
    for refusal in refusals(asked[0].last.prompt):
        behind = _by_question([talker.after(talk, refusal) for talk in asked])[:1]
        is_past_it = behind and not ask_alike(behind[0][0].last, asked[0].last)
        if is_past_it and _elsewhere(talker, behind, asked[0].last, usual):
            return refusal
    return None


def _pass_over(talker: Talker, talk: Transcript) -> bool:
    """Returns whether any answer leads to another question."""
    for answer in talker.ways_past(talk):
        after = talker.after(talk, answer)
        if after.ending.runaway or talker.bench.spent:
            break
        if after.last.site not in (None, talk.last.site):
            talker.pass_over(talk, answer)
            return True
    return False


def _pass_over_a_wait_for_the_dealer(talker: Talker, keys: Keys, asked: Sequence[Transcript]) -> None:
    """A question may come between `stand` and the dealer's turn. Up to it, every game says the same."""
    stood = [talker.after(talk, keys.stand) for talk in asked[:FEW_GAMES] if talk.last.site in keys.sites]
    if len(stood) < FEW_GAMES or differ(stood) or stood[0].last.site in (None, *keys.sites):
        return None
    for answer in dict.fromkeys([*refusals(stood[0].last.prompt), *NO, *talker.ways_past(stood[0])]):
        after = [talker.after(talk, answer) for talk in stood]
        if any(talk.ending.runaway or _is_dealt_again(talker, keys, talk) for talk in after):
            return None
        if differ(after):
            return talker.pass_over(stood[0], answer)


def _with_later_moves(talker: Talker, keys: Keys, asked: Sequence[Transcript]) -> frozenset[int]:
    """A program with no loop asks for each move in another place, and perhaps in other words."""
    talks = [talk for talk in asked if talk.last.site in keys.sites]
    closings = [talker.after(talk, keys.stand).last for talk in talks[:FEW_GAMES]]
    sites = set(keys.sites)
    for _ in range(FEW_HITS):
        talks = [talker.after(talk, keys.hit) for talk in talks if talk.last.site in sites]
        for talk in talks:
            turn = talk.last
            if turn.site is None or turn.site in sites or any(ask_alike(turn, each) for each in closings):
                continue
            offers_both = {keys.hit.lower(), keys.stand.lower()} <= offered_words(turn)
            if not offers_both or talker.has_started_again(talk):
                continue
            after = talker.after(talk, keys.hit)
            if not after.ending.failed and not _is_dealt_again(talker, keys, after):
                sites.add(turn.site)
    return frozenset(sites)


def _is_dealt_again(talker: Talker, keys: Keys, talk: Transcript) -> bool:
    """Whether a game has come back to its first move, or to a question before that."""
    return ask_alike(talk.last, keys.asked.last) or talker.has_started_again(talk)
