"""Guesses which of a program's questions are extras of the student's own, and how to get past each.

A guess is only an answer that the program was seen to accept. Whether the question really is an extra is
settled by whoever tries the guess on the scenarios.
"""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import islice
from typing import cast

from grader._model.evidence import Game
from grader._model.running import NO_TAPE, Bench
from grader._session.answers import COUNTS, to_go_on, to_leave
from grader._session.probing import Asides, Probe
from grader._session.transcript import Turn, words_in
from grader._source import Source

from . import faults
from .runs import ExampleRun, shows
from .script import secret_in

_MOST_IN_A_ROW = 3
_MOST_SITES, _MOST_OPENINGS, _MOST_ENDINGS = 6, 8, 100
_MOST_COUNTS = 3
_OTHER_SEEDS = 4
_UNLIKELY_NUMBERS = (37, 73, 53, 29)


@dataclass(frozen=True)
class Guesser:
    bench: Bench
    source: Source

    def at_the_end(self, known: Asides, games: Sequence[Game]) -> Iterator[Asides]:
        """Guesses by which a program that keeps asking would end."""
        if game := next((each for each in games if shows(each, faults.KeepsAsking)), None):
            end = self._after(game, None, known)
            yield from islice(self._by_the_way_in(end), 1)
            yield from islice(self._endings(end), 1)

    def on_the_way(self, known: Asides, games: Sequence[Game]) -> Iterator[Asides]:
        """Guesses that the first questions are extras, or that one in between is."""
        longest = max(games, key=lambda game: len(game.answers))
        yield from islice(self._openings(longest, known, _MOST_IN_A_ROW), _MOST_OPENINGS)
        sites = [question.site for question in cast(ExampleRun, longest.record).transcript.conversation]
        for site in list(dict.fromkeys(sites))[1:_MOST_SITES]:
            for after in self._ways_past(longest, sites.index(site), known):
                yield _as_asides(after, 1)

    def _openings(self, game: Game, known: Asides, depth: int) -> Iterator[Asides]:
        ways = self._ways_past(game, 0, known) if depth else ()
        found = [_as_asides(after, 1) for after in ways if after.transcript.ending.kind == "stopped"]
        yield from found
        for asides in found:
            yield from self._openings(game, asides, depth - 1)

    def _endings(self, end: Probe) -> Iterator[Asides]:
        if _is_at_a_new_question(end):
            ways = end.explore(partial(to_leave, source=self.source), _MOST_IN_A_ROW, _is_at_a_new_question)
            for after in islice(ways, _MOST_ENDINGS):
                if after.transcript.ending.kind == "exited":
                    yield _as_asides(after, len(after.typed) - len(end.typed))

    def _by_the_way_in(self, end: Probe) -> Iterator[Asides]:
        """A menu comes back at the end, and then needs another answer."""
        sites = [question.site for question in end.transcript.questions if question.part == "aside"]
        for site in dict.fromkeys(site for site in sites if sites.count(site) > 1):
            line = next(question.line for question in end.transcript.questions if question.site == site)
            for answer in to_leave(end.transcript.lines[: line + 1], self.source):
                asides = {**end.asides, site: (end.asides[site][0], answer)}
                if replace(end, asides=asides).transcript.ending.kind == "exited":
                    yield asides

    def _ways_past(self, game: Game, place: int, known: Asides) -> Iterator[Probe]:
        """Past the question that follows so many of the scenario's lines. No two words lead the same way."""
        here, plan = self._after(game, place, known), cast(ExampleRun, game.record).plan
        if not _is_at_a_new_question(here):
            return
        if plan.script.secret and _takes_the_secret(here, secret_in(plan.values)):
            return
        asked = here.transcript.questions
        taken: dict[object, list[str]] = defaultdict(list)  # the answers, by where they lead
        for after in here.explore(self._to_go_on):
            run, answer = after.transcript, after.typed[-1]
            later = run.questions[len(asked) :]
            if run.ending.failed or any(run.are_alike(asked[-1], question) for question in later):
                continue
            alike = taken[run.ending.kind, tuple(question.site for question in later)]
            if alike and not _may_matter_later(answer, alike, here.transcript.last):
                continue
            if _loses_its_answer(here, _typed(game)[place:], takes_words=not answer.isdigit()):
                return
            alike.append(answer)
            yield after

    def _after(self, game: Game, lines: int | None, known: Asides) -> Probe:
        """The moment after so many of the scenario's lines, or all."""
        return Probe(self.bench, game.setup, typed=_typed(game)[:lines], asides=known)

    def _to_go_on(self, printed: Sequence[str]) -> list[str]:
        """Enter comes last, as an empty name may be taken now and break the program later."""
        return sorted(to_go_on(printed, self.source), key=lambda answer: answer == "")


def _typed(game: Game) -> tuple[str, ...]:
    plan = cast(ExampleRun, game.record).plan
    return tuple(turn.typed or "" for turn in plan.script.conversation(plan.values)[1:])


def _as_asides(after: Probe, count: int) -> Asides:
    """Its asides, and the questions that took its last `count` lines."""
    answered = list(zip(after.transcript.conversation, after.typed, strict=False))
    return {**after.asides, **{question.site: (line,) for question, line in answered[-count:]}}


def _may_matter_later(answer: str, alike: Sequence[str], asked: Turn) -> bool:
    """Whether to keep a number beside others that seem to do the same, as a level or a count may."""
    on_offer = (*COUNTS, *re.findall(r"\d+", " ".join(asked.printed)))
    return answer in on_offer and alike[0].isdigit() and len(alike) < _MOST_COUNTS


def _is_at_a_new_question(here: Probe) -> bool:
    """One that the program has gone back to is no extra."""
    run = here.transcript
    return run.ending.kind == "stopped" and not any(
        run.are_alike(run.questions[-1], earlier) for earlier in run.questions[:-1]
    )


# More scenarios also go right if a question of the handout's, whose answer the program mishandles, is
# answered for them. The next two tell such a question from an extra, by what becomes of the answer.


def _takes_the_secret(here: Probe, secret: int) -> bool:
    """Whether the secret, typed here, ends the program, as it does not when the secret is another."""
    guessed = here.then(str(secret))
    won = guessed.transcript
    if won.ending.kind != "exited" or len(won.conversation) != len(guessed.typed):
        return False
    sites = [question.site for question in won.questions]
    for seed in range(here.setup.seed + 1, here.setup.seed + 1 + _OTHER_SEEDS):
        other = guessed.under(replace(here.setup, seed=seed, tape=NO_TAPE)).transcript
        if other.ending.kind == "stopped" and [each.site for each in other.questions[: len(sites)]] == sites:
            return True
    return False


def _loses_its_answer(here: Probe, rest: Sequence[str], takes_words: bool) -> bool:
    """Whether it asks for what the next question asks for, and keeps the answer to no effect on the `rest`.

    A question that takes words may be a pause, whose answer is rightly thrown away. Only its wording can
    tell that it is not.
    """
    watched = here.under(replace(here.setup, record=True))

    def held(*typed: int) -> dict[str, float]:
        return dict(watched.then(*map(str, typed)).transcript.ending.numbers)

    taken = held().values()
    first, second, *_ = sorted(_UNLIKELY_NUMBERS, key=lambda number: number in taken)
    holders = [label for label, number in held(first).items() if number == first]
    if not holders:
        return False
    is_overwritten = all(held(first, second).get(label) == second for label in holders)
    shared = _asked_for(here) & _asked_for(watched.then(str(first)))
    named = {word for label in holders for word in words_in(label.rpartition(".")[2]).split()[-1:]}
    if not (named & shared or (is_overwritten and not takes_words)):
        return False
    return not here.tells_apart(COUNTS, lambda after: after.then(*rest).transcript.lines)


def _asked_for(here: Probe) -> set[str]:
    """The words of the last sentence of the question at which the program waits."""
    if here.transcript.ending.kind != "stopped":
        return set()
    sentences = filter(None, map(words_in, re.split(r"[.!]", here.transcript.last.prompt)))
    return set(["", *sentences][-1].split())
