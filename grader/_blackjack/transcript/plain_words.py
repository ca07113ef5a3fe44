"""The few English words whose meaning is plain, for what no experiment can tell.

A program that congratulates every loser is as consistent as a right one. So where a line plainly says who has
won, it is taken at its word. Anything less than plain is left to be learnt from the games.
"""

import re
from functools import lru_cache

from grader._blackjack.game.rules import Outcome

_DEALER = r"dealer|computer|comp|house|bank|banker|opponent|cpu|casino"
_PLAYER = r"you|player|user"
_WINS, _LOSES = r"wins?|won", r"loses?|lost|loose"
# After the verb, more words could turn the sense round, as in "you win nothing".
_END = r"(?= ?$| (?:with|by|this|the (?:game|round|hand|bet)|again)\b)"
_CLAUSES: tuple[tuple[Outcome, str], ...] = (
    ("win", rf"(?:(?:{_PLAYER})(?: have| ve| has)? (?:{_WINS})|(?:{_DEALER})(?: has)? (?:{_LOSES})){_END}"),
    ("loss", rf"(?:(?:{_PLAYER})(?: have| ve| has)? (?:{_LOSES})|(?:{_DEALER})(?: has)? (?:{_WINS})){_END}"),
    ("tie", r"(?:it s|its|it is) a (?:tie|draw|push)$|(?:tie|push)$"),
)
_CHEERS: tuple[tuple[Outcome, str], ...] = (
    ("win", r"congrat(?:ulation)?s\b"),
    ("loss", r"better luck next time"),
)
_LEAD = r"(?:(?:and|so|sorry|congratulations|congrats|the) )*"
_CONDITION = re.compile(r"\b(?:if|when|unless|would|could)\b|\?")


def names_the_dealer(words: str) -> bool:
    return re.search(rf"\b(?:{_DEALER})s?\b", words) is not None


def names_the_player(words: str) -> bool:
    return re.search(rf"\b(?:{_PLAYER})[sr]?\b", words) is not None


def names_a_hidden_card(words: str) -> bool:
    return re.fullmatch(r"(?:card )?(?:hidden|face down)(?: card)?", words) is not None


@lru_cache(maxsize=4096)
def who_won(line: str) -> Outcome | None:
    """By a clause such as "you win" or "the dealer has won". None if there is none, or they disagree."""
    return _said(line, _CLAUSES)


@lru_cache(maxsize=4096)
def cheer(line: str) -> Outcome | None:
    """By words of praise or pity. They may be about something else, such as a 21 that goes on to tie."""
    return _said(line, _CHEERS)


def _said(line: str, patterns: tuple[tuple[Outcome, str], ...]) -> Outcome | None:
    text = line[:300].lower()
    if _CONDITION.search(text):
        return None
    clauses = [" ".join(re.findall(r"[a-z]+|\d+", part)) for part in re.split(r"[.,;!()-]|: ", text)]
    found = {
        outcome
        for outcome, pattern in patterns
        for each in clauses
        if re.match(_LEAD + f"(?:{pattern})", each)
    }
    return found.pop() if len(found) == 1 else None
