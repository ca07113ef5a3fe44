"""Finds what a solution wants typed, by what each answer does.

`hit` is the answer after which it sometimes asks again and sometimes does not. An answer was refused if a hit
then brings just what it would have brought anyway. `stand` is not refused, and always ends the turn.
"""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import product
from typing import NamedTuple

from grader._blackjack.deals.sweep import BAD_INPUTS
from grader._blackjack.game.words import Words
from grader._blackjack.transcript.prompts import words_of
from grader._model.learner import CannotLearn
from grader._session.answers import marked_words
from grader._session.probing import Policy, saying
from grader._session.transcript import Transcript, Turn

from .talker import HIT_WORDS, STAND_WORDS, Talker, cannot, failure

_SEEDS, _TRIED = range(1, 41), 20
_NONSENSE = "zzq"
_YES_AND_NO = (("y", "n"), ("yes", "no"), ("1", "2"), ("1", "0"))
_MOST_HITS = 16


class BadInput(NamedTuple):
    problem: str  # why it cannot be a rule; empty if it is always refused
    reply: str = ""


@dataclass(frozen=True)
class Moves:
    hit: str
    stand: str
    sites: frozenset[int]  # from which a move is asked for
    extras: tuple[str, ...]  # other answers that it offers and acts on
    asked: Transcript  # a game at its first move

    def hitting(self, hits: int) -> Policy:
        """So many times, and then standing."""

        def policy(asked: Sequence[int]) -> str | None:
            if asked[-1] not in self.sites or len(asked) > min(hits + 1, _MOST_HITS):
                return None
            return self.hit if len(asked) <= hits else self.stand

        return policy


def find_moves(talker: Talker) -> Moves:
    dealt = [talker.talk(seed, saying()) for seed in _SEEDS]
    sites = [talk.last.site for talk in dealt]
    first = max(sites, key=sites.count)
    asked = [talk for talk in dealt if talk.last.site == first][:_TRIED]
    if first is None:
        raise cannot(
            asked[0], failure(asked[0]) or "After the deal, it asks nothing to which the answer matters."
        )
    # The cards on show are among the words around the question too.
    offers = [talker.answers_to_try(talk.last) for talk in asked[:4]]
    words = [word for word in offers[0] if all(word in others for others in offers)]
    deal = asked[0]
    for any_hit in words:
        if move_sites := _move_sites_if_hit(talker, asked, any_hit):
            break
    else:
        tried = talker.after(deal, next((word for word in words if word in HIT_WORDS), ""))
        raise _not_found(tried, "shows the player one more card and then asks again")
    ending = [word for word in words if _ends_the_turn(talker, asked[:4], word, any_hit, move_sites)]
    if not ending:
        tried = talker.after(deal, next((word for word in words if word in STAND_WORDS), ""))
        raise _not_found(tried, "ends the one player's turn, and with it the round")
    replies = {word: talker.after(deal, word).last.texts for word in (*words, _NONSENSE)}
    hitting = [word for word in words if replies[word] == replies[any_hit] and word not in ending]
    hit, stand = _likeliest(hitting or [any_hit], ending, asked[0].last)
    prompt = asked[0].last.prompt
    offered = [*marked_words(prompt), *(word for word in ("double", "split") if word in prompt.lower())]
    extras = tuple(
        word
        for word in dict.fromkeys(offered)
        if replies.get(word, replies[hit]) not in (replies[hit], replies[stand], replies[_NONSENSE])
        and not _is_refused(talker, deal, word, hit)
    )
    return Moves(hit, stand, frozenset(move_sites), extras, asked[0])


def _not_found(tried: Transcript, effect: str) -> CannotLearn:
    """A crash may be the cause, or may only come of an answer that was never meant."""
    crash = f" `{tried.last.typed}` was tried. {failure(tried)}" if failure(tried) else ""
    return cannot(tried, f"No answer was found that {effect}.{crash}")


def refuse_other_questions(talker: Talker, talks: Sequence[Transcript]) -> None:
    """Such as what an ace should count. Unlike one about another round, no answer to it ends the program."""
    endings = Counter(words_of(talk.last.prompt) if talk.last.site is not None else None for talk in talks)
    usual = endings.most_common(1)[0][0]
    odd = {words_of(talk.last.prompt): talk for talk in talks if talk.last.site is not None}
    for words, talk in list(odd.items())[:_TRIED]:
        after = (talker.after(talk, word) for word in talker.answers_to_try(talk.last))
        if words != usual and (usual is None or all(each.ending.kind != "exited" for each in after)):
            raise cannot(
                talk,
                "In some games it asks this last question. An assignment can have no question but the move "
                "and, after every round, whether to play again.",
            )


def _move_sites_if_hit(talker: Talker, asked: Sequence[Transcript], word: str) -> set[int]:
    first = asked[0].last
    after = [talker.after(talk, word) for talk in asked[:3]]
    if len({tuple(talk.last.texts) for talk in after}) == 1 and len({t.last.site for t in after}) == 1:
        return set()  # a new card would show
    after += [talker.after(talk, word) for talk in asked[3:]]
    sites = {talk.last.site for talk in after}
    moves = {first.site}
    for site in sites - moves - {None} if len(sites) > 1 else ():
        here = [talk for talk in after if talk.last.site == site]
        if _ask_alike(here[0].last, first):
            moves.add(site)
        else:  # "Hit again?" leads to itself, and "Play again?" to the first move
            following = [talker.after(talk, word).last for talk in here]
            leads_to = {turn.site for turn in following}
            starts_again = any(_ask_alike(turn, first) for turn in following)
            if site in leads_to and len(leads_to) > 1 and not starts_again:
                moves.add(site)
    # One that never ends the turn, even on a bust, must at least not be bad input.
    is_a_move = sites - moves or not _is_like_nonsense(talker, asked[0], word)
    return {site for site in moves if site is not None} if sites & moves and is_a_move else set()


def _is_like_nonsense(talker: Talker, deal: Transcript, word: str) -> bool:
    reply, refusal = ("\n".join(talker.after(deal, each).last.texts).lower() for each in (word, _NONSENSE))
    return reply == refusal.replace(_NONSENSE, word.lower())


def _ends_the_turn(
    talker: Talker, asked: Sequence[Transcript], word: str, hit: str, move_sites: set[int]
) -> bool:
    talks = []
    for talk in asked:
        talks.append(talker.after(talk, word))
        if talks[-1].last.site in move_sites:
            return False
    plays_on = len({tuple(talk.last.texts) for talk in talks}) > 1  # or else it only quits
    return word != hit and plays_on and not _is_refused(talker, asked[0], word, hit)


def _is_refused(talker: Talker, deal: Transcript, word: str, hit: str) -> bool:
    talk = talker.after(deal, word, hit)
    return len(talk.turns) == 3 and talk.last.texts == talker.after(deal, hit).last.texts


def _likeliest(hits: Sequence[str], stands: Sequence[str], asked: Turn) -> tuple[str, str]:
    """Several words may do for a move. Where the program tests for only one, all do for the other."""
    marked = marked_words(asked.prompt)
    offered = {*marked, *re.findall(r"\w+", " ".join(line.text for line in asked.lines[-4:]).lower())}

    def likelihood(pair: tuple[str, str]) -> tuple[int, ...]:
        hit, stand = pair
        are_alike = hit.isdecimal() == stand.isdecimal() and (len(hit) == 1) == (len(stand) == 1)
        usual = (hit.lower() in HIT_WORDS) + (stand.lower() in STAND_WORDS)
        on_offer = sum(word.lower() in offered for word in pair)
        return on_offer, are_alike, sum(word.lower() in marked for word in pair), usual

    return max(product(hits, stands), key=likelihood)


def try_bad_input(talker: Talker, moves: Moves) -> BadInput:
    deal, hit = moves.asked, moves.hit
    words = Words(hit, moves.stand)
    plain = [text for text in BAD_INPUTS if not words.loosely(text, ("hit", "stand"))]
    for text in plain:
        what = f"`{text}`" if text.strip() else "an empty line"
        if (talk := talker.after(deal, text)).ending.failed:
            return BadInput(f"the solution stops with {talk.ending.error or 'no result'} on {what}")
        if not _is_refused(talker, deal, text, hit):
            return BadInput(f"the solution takes {what} for a move")
    usual = {line.text for turn in talker.after(deal, hit).turns for line in turn.lines}
    said = {text: talker.after(deal, text).last.texts for text in plain}
    for line in talker.after(deal, _NONSENSE).last.texts:
        reply = line.replace(_NONSENSE, "{typed}")
        always = all(" ".join(reply.replace("{typed}", text).split()) in said[text] for text in plain)
        if line not in usual and words_of(line) and always:
            return BadInput("", reply)
    return BadInput("")


def find_again(talker: Talker, moves: Moves) -> tuple[str, str] | None:
    """The answers that deal again and that stop, if it offers another round and asks nothing more first."""
    stood = talker.after(moves.asked, moves.stand)
    asked = stood.last
    if asked.site is None:
        return None
    after = {word: talker.after(stood, word) for word in talker.answers_to_try(asked)}
    follow_a_deal = (moves.asked.last, asked)
    again = [
        word
        for word, talk in after.items()
        if any(_ask_alike(talk.last, turn) for turn in follow_a_deal) and _deals(talk)
    ]
    stop = [word for word, talk in after.items() if talk.ending.kind == "exited"]
    offered = [*marked_words(asked.prompt), *words_of(asked.prompt).split()]
    for pairs in ([(a, b) for a, b in _YES_AND_NO if a in offered and b in offered], _YES_AND_NO):
        if pair := next(((yes, no) for yes, no in pairs if yes in again and no in stop), None):
            return pair
    return (again[0], stop[0]) if again and stop else None


def _ask_alike(one: Turn, other: Turn) -> bool:
    """The same question may come by another chain of calls, as when a second round is started."""
    return one.site == other.site or (one.site is not None and words_of(one.prompt) == words_of(other.prompt))


def _deals(talk: Transcript) -> bool:
    """Whether more followed than a complaint."""
    return talk.last.site != talk.turns[-2].site or len(talk.last.texts) > 2
