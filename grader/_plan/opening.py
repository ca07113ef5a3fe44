"""Gets a program past whatever it asks before the deal."""

from collections.abc import Iterator
from itertools import islice

from .._blackjack.plans import Plan
from .._blackjack.prompts import key, opening_answers
from .._driver.model import Setup
from .session import Played, Session

_MOST_TRIES = 150


def first_game(session: Session) -> Played:
    """Play once, and leave the session with answers that lead to the cards."""
    first = _try(session, {})
    known: dict[str, str] = {}
    opening = first.reader.rounds[0][0]
    if opening.asks == "move" and not opening.blocks:
        # It named the moves before showing any cards: either the block is missing, or these are the rules.
        other = _try(session, {key(opening.wording): "hit"})
        if _was_only_a_greeting(opening.wording, other):
            first, known = other, session.openings
    if not first.seen:
        for played in islice(_other_answers(session, known, first), _MOST_TRIES):
            if played.seen:
                return session.keep(played)
    session.openings = known
    return session.keep(first)


def _try(session: Session, answers: dict[str, str]) -> Played:
    session.openings = answers
    return session.run(Plan(seed=session.seed), Setup(session.seed))


def _was_only_a_greeting(prompt: str, played: Played) -> bool:
    """Whether `hit` was taken for no move: a fresh deal followed it, or the program would not deal at all."""
    deal = played.reader.rounds[0][0]
    if not deal.blocks:
        return len(played.reader.typed) == 1 and not played.ending.failed
    return len(deal.blocks[0].cards) == 4 and deal.asks is not None and deal.wording != prompt


def _other_answers(session: Session, answers: dict[str, str], played: Played) -> Iterator[Played]:
    """Depth first: an answer that leads to a new question is followed up before the next is tried."""
    asked = played.reader.opening_questions
    question = next((prompt for prompt in asked if key(prompt) not in answers), None)
    if question is None and len(asked) == 1 == len(answers) and "hit" in answers.values():
        question = asked[0]
    if question is None or played.ending.runaway:
        return
    for answer in opening_answers(question):
        if session.spent:
            return
        tried = answers | {key(question): answer}
        yield (other := _try(session, tried))
        yield from _other_answers(session, tried, other)
