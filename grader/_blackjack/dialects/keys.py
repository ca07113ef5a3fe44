"""Finds what a program wants typed for a move, by what each answer does.

`hit` is the answer after which it sometimes asks again and sometimes does not. `stand` always ends the turn.
The words on the screen put the answers in order, and decide only where a bug keeps a move from working.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from grader._blackjack.game.words import Words
from grader._session.answers import marked_words
from grader._session.probing import Policy
from grader._session.transcript import Transcript, Turn, words_in

from .talker import HIT_WORDS, STAND_WORDS, Talker

NONSENSE = "zzq"
DEALS, MOST_DEALS = 8, 24
FEW_GAMES = 4
_MOST_WORDS = 40
FEW_HITS, _MOST_HITS = 3, 16
_MENU_LINES = 6
_LABEL_BEFORE, _LABEL_AFTER = r"([^\W\d]+)\W*\b{key}\b", r"\b{key}\b\W*(?:to |for )?([^\W\d]+)"


@dataclass(frozen=True)
class Keys:
    hit: str
    stand: str
    sites: frozenset[int]  # from which a move is asked for
    asked: Transcript  # a game at its first move

    def offers(self, word: str) -> bool:
        """Whether the question names this answer, with these capitals."""
        return word in re.findall(r"\w+", self.asked.last.prompt)

    def hitting(self, hits: int) -> Policy:
        """So many times, and then standing."""

        def policy(asked: Sequence[int]) -> str | None:
            if asked[-1] not in self.sites or len(asked) > min(hits + 1, _MOST_HITS):
                return None
            return self.hit if len(asked) <= hits else self.stand

        return policy


def differ(talks: Sequence[Transcript]) -> bool:
    """Whether the last turns of these games are not all the same, as they would be with no card in them."""
    return len({(tuple(talk.last.printed), talk.last.site) for talk in talks}) > 1


def likeliest_first(talker: Talker, asked: Sequence[Transcript], usual: Words) -> list[list[str]]:
    """The answers to try for a hit, and those for standing."""
    # The cards on show are among the words around the question too.
    offers = [talker.answers_to_try(talk.last) for talk in asked[:4]]
    words = [word for word in offers[0] if all(word in others for others in offers)]
    turn = asked[0].last
    marked, offered = marked_words(turn.prompt), offered_words(turn)

    def in_order(own: str, common: Sequence[str]) -> list[str]:
        def likelihood(word: str) -> tuple[bool, ...]:
            is_offered = word.lower() in offered
            is_usual = word.lower() in common or _label_of(word, turn) in common
            return word == own and is_offered, is_offered and is_usual, word.lower() in marked, is_usual

        return sorted(dict.fromkeys([own, *words]), key=likelihood, reverse=True)[:_MOST_WORDS]

    return [in_order(usual.hit, HIT_WORDS), in_order(usual.stand, STAND_WORDS)]


def _menu(turn: Turn) -> str:
    return " ".join(line.text for line in turn.lines[-_MENU_LINES:]).lower()


def offered_words(turn: Turn) -> set[str]:
    return {*marked_words(turn.prompt), *re.findall(r"\w+", _menu(turn))}


def _label_of(key: str, turn: Turn) -> str:
    """The word that a menu puts beside a number, as in `2. Stand`, `2 to stay` or `Stand (2)`."""
    if not key.isdecimal():
        return ""
    menu = _menu(turn)
    # The first choice shows on which side of its number each label stands.
    first = re.search(_LABEL_BEFORE.format(key=1), menu)
    pattern = _LABEL_BEFORE if first and first[1] in HIT_WORDS else _LABEL_AFTER
    label = re.search(pattern.format(key=key), menu)
    return label[1] if label else ""


def keys_that_work(
    talker: Talker, asked: Sequence[Transcript], hits: Sequence[str], stands: Sequence[str]
) -> Keys | None:
    for hit in hits:
        if talker.bench.spent or talker.after(asked[0], hit).ending.runaway:
            return None
        if sites := _move_sites_if_hit(talker, asked, hit):
            others = [word for word in stands if word != hit]
            ending = (word for word in others if _ends_the_turn(talker, asked, word, hit, sites))
            stand = next(ending, None)
            if stand is None and talker.has_started_again(asked[0]):
                return None  # a bet for the next round brings new cards too
            # If no answer ends the turn, that is a bug, and the question tells which was meant to.
            return Keys(hit, stand or others[0], sites, asked[0])
    return None


def keys_on_offer(
    talker: Talker, asked: Sequence[Transcript], hits: Sequence[str], stands: Sequence[str], usual: Words
) -> Keys | None:
    """The two answers that the question itself names, for a program in which one of them goes wrong."""
    turn = asked[0].last
    offered = offered_words(turn)
    found = []
    for words, common in ((hits, (usual.hit, *HIT_WORDS)), (stands, (usual.stand, *STAND_WORDS))):
        named = [w for w in words if w.lower() in offered and {w.lower(), _label_of(w, turn)} & {*common}]
        found += [word for word in named if not _is_like_nonsense(talker, asked[0], word)][:1] or named[:1]
    if len(found) < 2:
        return None
    sites = _sites_that_ask_alike(talker, asked, found[0], {turn.site: turn})
    return Keys(found[0], found[1], sites, asked[0])


def _move_sites_if_hit(talker: Talker, asked: Sequence[Transcript], word: str) -> frozenset[int]:
    """Where it asks for a move, if this word takes a card. Nothing if it does not."""
    first = asked[0].last
    after = [talker.after(talk, word) for talk in asked[:3]]
    if not differ(after):
        return frozenset()  # a new card would show
    after += [talker.after(talk, word) for talk in asked[3:]]
    if len({talk.last.site for talk in after}) == 1 and not ask_alike(after[0].last, first):
        more = (talker.typing(seed) for seed in range(DEALS + 1, MOST_DEALS + 1))
        after += [talker.after(talk, word) for talk in more if talk.last.site == first.site]
    sites = {talk.last.site for talk in after}
    moves = {first.site: first}
    for site in sites - {first.site, None}:
        here = [talk for talk in after if talk.last.site == site]
        # Where a loop asks for every move, the same words from another place are another question.
        is_alike = first.site not in sites and ask_alike(here[0].last, first)
        if is_alike and len(sites) == 1:  # so this word may have ended the turn
            is_alike = any(talker.after(talk, word).last.site not in (None, first.site) for talk in here)
        if is_alike or _leads_to_itself(talker, here, word, first):
            moves[site] = here[0].last
    asks_again = not sites.isdisjoint(moves)
    if not asks_again or (sites <= moves.keys() and _changes_nothing(talker, asked, word)):
        return frozenset()
    if first.site in sites:
        return frozenset(site for site in moves if site is not None)
    return _sites_that_ask_alike(talker, asked, word, moves)


def _leads_to_itself(talker: Talker, here: Sequence[Transcript], word: str, first: Turn) -> bool:
    """As "Hit again?" does until the player is bust, where "Play again?" leads to the first move."""
    once = [talker.after(talk, word) for talk in here]
    if any(ask_alike(talk.last, first) for talk in once):
        return False
    again = [talk for talk in once if ask_alike(talk.last, here[0].last)]
    if not again:
        return False
    # A round that ends at its deal also leads from "Play again?" to itself.
    later = talker.after(again[0], *[word] * _MOST_HITS).turns[len(again[0].turns) :]
    return not ask_alike(later[0], first) and not ask_alike(later[-1], here[0].last)


def _changes_nothing(talker: Talker, asked: Sequence[Transcript], word: str) -> bool:
    """Whether it is only asked again, and shown what it had been shown already."""
    if _is_like_nonsense(talker, asked[0], word):
        once, twice = talker.after(asked[0], word), talker.after(asked[0], word, word)
        return once.last.texts == twice.last.texts
    return all(set(talker.after(talk, word).last.texts) <= set(talk.last.texts) for talk in asked[:3])


def _sites_that_ask_alike(
    talker: Talker, asked: Sequence[Transcript], hit: str, known: dict[int | None, Turn]
) -> frozenset[int]:
    """A function that calls itself asks the same question by ever longer chains of calls."""
    wordings = {words_in(turn.prompt) for turn in known.values()}
    sites = set(known)
    for talk in asked:
        for _ in range(FEW_HITS):
            talk = talker.after(talk, hit)
            if talk.last.site is None or words_in(talk.last.prompt) not in wordings:
                break
            sites.add(talk.last.site)
    return frozenset(site for site in sites if site is not None)


def _is_like_nonsense(talker: Talker, deal: Transcript, word: str) -> bool:
    reply, refusal = (talker.after(deal, each).last for each in (word, NONSENSE))
    said = "\n".join(refusal.texts).lower().replace(NONSENSE, word.lower())
    return "\n".join(reply.texts).lower() == said and ask_alike(refusal, deal.last)


def _ends_the_turn(
    talker: Talker, asked: Sequence[Transcript], word: str, hit: str, move_sites: frozenset[int]
) -> bool:
    talks = []
    for talk in asked[:FEW_GAMES]:
        talks.append(talker.after(talk, word))
        # A bug in the dealer's turn may spoil some games, where a word that it cannot take spoils all.
        always_fails = len(talks) > 2 and all(each.ending.failed for each in talks)
        if talks[-1].last.site in move_sites or always_fails:
            return False
    plays_on = len({tuple(talk.last.texts) for talk in talks}) > 1  # or else it only quits
    return plays_on and not is_refused(talker, asked[0], word, hit)


def is_refused(talker: Talker, deal: Transcript, word: str, hit: str) -> bool:
    """Whether a hit after this word brings just what it would have brought anyway."""
    talk = talker.after(deal, word, hit)
    return len(talk.turns) == len(deal.turns) + 2 and talk.last.texts == talker.after(deal, hit).last.texts


def ask_alike(one: Turn, other: Turn) -> bool:
    """The same question may come by another chain of calls, as when a second round is started."""
    return one.site == other.site or (one.site is not None and words_in(one.prompt) == words_in(other.prompt))
