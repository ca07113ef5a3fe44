"""Finds the answers by which a program deals another round, and by which it stops."""

from grader._blackjack.transcript.prompts import words_of
from grader._session.answers import marked_words
from grader._session.transcript import Transcript

from .keys import Keys, ask_alike
from .talker import Talker

_YES_AND_NO = (("y", "n"), ("yes", "no"), ("1", "2"), ("1", "0"))
_MOST_ANSWERS = 30


def find_again(talker: Talker, keys: Keys) -> tuple[str, str] | None:
    """None unless it offers another round. Before the new deal it may ask what it asked before the first."""
    stood = talker.after(keys.asked, keys.stand)
    asked = stood.last
    if asked.site is None:
        return None
    usual = [word for pair in _YES_AND_NO for word in pair]
    answers = dict.fromkeys([*talker.answers_to_try(asked)[:_MOST_ANSWERS], *usual])
    after = {word: talker.after(stood, word) for word in answers}
    again = [word for word, talk in after.items() if _goes_on(talk)]
    stop = [word for word, talk in after.items() if talk.ending.kind == "exited"]
    marked = marked_words(asked.prompt)
    offered = [*marked, *words_of(asked.prompt).split()]
    on_offer = [(yes, no) for yes, no in _YES_AND_NO if yes in offered and no in offered]
    for pairs in (on_offer, [(yes, no) for yes in marked for no in marked], _YES_AND_NO):
        if pair := next(((yes, no) for yes, no in pairs if yes in again and no in stop), None):
            return pair
    return (again[0], stop[0]) if again and stop else None


def _goes_on(talk: Transcript) -> bool:
    """Whether more followed than a complaint."""
    if talk.last.site is None:
        return False
    return not ask_alike(talk.last, talk.turns[-2]) or len(talk.last.texts) > 2
