"""What a program's own ways of showing things mean, learnt from all its games together.

One game cannot tell whether `The house takes it` is a loss or a remark, or whether a hand is shown sorted.
Across games it is plain: a line means the result that it goes with. Only where its words plainly name a
winner do they count for more, since a program may always be wrong in the same way.
"""

from collections import Counter, defaultdict
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple

from grader._blackjack.game.rules import PAYS, Outcome
from grader._blackjack.game.spec import Spec
from grader._blackjack.transcript.events import result_lines
from grader._blackjack.transcript.plain_words import cheer, who_won
from grader._blackjack.transcript.prompts import words_of
from grader._blackjack.transcript.slots import line_parser

_OFTEN = 0.25  # a line that comes in this share of both wins and losses tells neither
_NEARLY_ALWAYS = 0.9
_FEWEST_BUSTS = _FEWEST_ROUNDS = 3
_Ending = tuple[Outcome, bool]  # and whether the player went bust


class Closing(NamedTuple):
    """The lines outside the status block with which one round ended, and what had really happened."""

    lines: tuple[str, ...]
    outcome: Outcome
    exact: bool  # it has a result in the assignment's own words too
    bust: bool
    dealer_low: bool  # the dealer's first two cards call for another
    earlier: frozenset[str] = frozenset()  # the gists of what came before its last move


@dataclass(frozen=True)
class Habits:
    meanings: Mapping[str, Outcome] = field(default_factory=dict)  # by gist
    steady: frozenset[str] = frozenset()  # those of them that nearly always go with their meaning
    remarks: frozenset[str] = frozenset()  # gists that are never a result
    tells_of_a_draw: frozenset[str] = frozenset()  # gists that go with a dealer who draws, and no other
    repeats_on_stand: bool = False  # it shows the table once more before the dealer plays
    reorders_dealer: bool = False  # it does not show the dealer's cards in the order drawn

    def meaning(self, line: str, spec: Spec) -> Outcome | None:
        if exact := result_lines(spec).get(line):
            return exact
        words = gist(line, spec)
        if words in self.remarks:
            return None
        learnt = self.meanings.get(words)
        plain = _handouts_gists(spec).get(words) or who_won(line) or (learnt and cheer(line))
        return learnt if not plain or (learnt and PAYS[learnt] == PAYS[plain]) else plain

    def certainty(self, line: str, spec: Spec) -> int:
        """Where several lines of one round have a meaning, the result is among those that score highest."""
        words = gist(line, spec)
        return 2 if words in _handouts_gists(spec) or who_won(line) else int(words in self.steady)


@lru_cache(maxsize=4096)
def gist(line: str, spec: Spec) -> str:
    """The same for lines that differ only in figures, cards, capitals and punctuation."""
    for label in ("first_result", "second_result"):
        line = line.removeprefix(spec.strings.label(label))
    words = line_parser(spec.own_display.cards).parse(line).shape if spec.own_display else line
    return words_of(words) or "".join(sorted(set(line) - set("0123456789 ")))[:20]


@lru_cache(maxsize=64)
def _handouts_gists(spec: Spec) -> dict[str, Outcome]:
    """The handout's results, whatever their capitals and punctuation."""
    found: dict[str, Outcome] = {}
    for line, outcome in result_lines(spec).items():
        found.setdefault(gist(line, spec), outcome)
    return found


def learn(closings: Collection[Closing], signs: Collection[str], spec: Spec) -> Habits:
    """`signs` is the notes of all the games."""
    meanings: Mapping[str, Outcome] = {}
    steady: frozenset[str] = frozenset()
    remarks: frozenset[str] = frozenset()
    if not all(closing.exact for closing in closings):
        gists = {closing: {gist(line, spec) for line in closing.lines} for closing in closings}
        remarks = frozenset(words for closing in gists if closing.exact for words in gists[closing])
        in_play = Counter(words for closing in closings for words in closing.earlier)
        evidence = _evidence(closings, gists).items()
        at_the_end = {words: each for words, each in evidence if in_play[words] < _OFTEN * len(closings)}
        results = {words: each for words, each in at_the_end.items() if each.tells_a_result()}
        meanings = {words: each.outcome() for words, each in results.items()}
        steady = frozenset(words for words, each in results.items() if each.is_steady())
    draws = frozenset(_telling_of_a_draw(closings, spec))
    return Habits(meanings, steady, remarks, draws, "repeat-on-stand" in signs, "dealer-reordered" in signs)


class _Evidence(NamedTuple):
    """How one line goes with the ways in which a round can end."""

    times: Counter[_Ending]
    shares: Mapping[_Ending, float]  # of all the rounds that ended so
    endings: int  # how many kinds of ending there were

    def share(self, outcome: Outcome) -> float:
        return self.shares.get((outcome, False), 0)

    def outcome(self) -> Outcome:
        def likelihood(ending: _Ending) -> tuple[bool, bool, int]:
            is_usual = self.shares[ending] > 0.5
            is_common = ending[0] != "tie"  # a line that a tie shares belongs to the other ending
            return is_usual, is_common, self.times[ending]

        outcome = max(self.times, key=likelihood)[0]
        return "win" if PAYS[outcome] > 0 and self.share("win") > _OFTEN else outcome

    def is_steady(self) -> bool:
        pays = PAYS[self.outcome()]
        agreeing = sum(times for (outcome, _), times in self.times.items() if PAYS[outcome] == pays)
        return agreeing >= _NEARLY_ALWAYS * self.times.total()

    def tells_a_result(self) -> bool:
        """A line that is rare and goes with several endings is a remark on something else."""
        is_in_every_round = min(self.shares.values()) == 1 and len(self.shares) == self.endings
        if is_in_every_round or min(self.share("win"), self.share("loss")) >= _OFTEN:
            return False
        common = (ending for ending, times in self.times.items() if times >= _FEWEST_ROUNDS)
        return self.is_steady() or any(self.shares[ending] > 0.5 for ending in common)


def _evidence(closings: Collection[Closing], gists: Mapping[Closing, set[str]]) -> dict[str, _Evidence]:
    rounds = Counter((closing.outcome, closing.bust) for closing in closings)
    times: dict[str, Counter[_Ending]] = defaultdict(Counter)
    for closing in closings:
        for words in gists[closing]:
            times[words][closing.outcome, closing.bust] += 1
    return {
        words: _Evidence(seen, {ending: seen[ending] / rounds[ending] for ending in seen}, len(rounds))
        for words, seen in times.items()
    }


def _telling_of_a_draw(closings: Collection[Closing], spec: Spec) -> set[str]:
    """Lines that follow a bust just when the dealer is low, and that repeat or follow `stand` too."""
    if not any(closing.bust and not closing.dealer_low for closing in closings):
        return set()
    said = {closing: Counter(gist(line, spec) for line in closing.lines) for closing in set(closings)}
    after_bust = [said[closing] for closing in closings if closing.bust and closing.dealer_low]
    if len(after_bust) < _FEWEST_BUSTS:
        return set()
    of_drawing = {
        words
        for closing, times in said.items()
        for words in times
        if closing.dealer_low and (times[words] > 1 or not closing.bust)
    }
    return of_drawing.intersection(*after_bust).difference(*(said[c] for c in said if not c.dealer_low))
