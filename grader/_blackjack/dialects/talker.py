"""Plays a program of which nothing is known yet.

It gets past whatever is asked before the cards, and presses Enter at pauses. Both are found by trying: the
cards have been dealt once the output depends on the seed, and a pause is a prompt at which no answer matters.
"""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import chain, islice

from grader._blackjack.game.aces import LOW
from grader._blackjack.transcript.chosen_aces import is_about_an_ace
from grader._model.learner import CannotLearn
from grader._model.running import Bench, Setup
from grader._session.answers import NO, YES, on_offer, to_go_on
from grader._session.probing import Policy, Probe, saying
from grader._session.transcript import Printed, Transcript, Turn, words_in
from grader._source import Source

HIT_WORDS = ("hit", "twist", "draw", "h", *YES)
STAND_WORDS = ("stand", "stay", "stick", "hold", "pass", "s", *NO)
_SEEDS = range(1, 5)
_DEEPEST_OPENING, _MOST_SEARCHES = 10, 60
_MOST_PAUSES = 14  # in a row
_MOST_ANSWERS = 12  # from the screen and the source, at what may be a pause


def refusals(prompt: str) -> list[str]:
    """The ways of saying no that a question offers. To refuse insurance, say, changes nothing."""
    offered = [word for word in re.findall(r"\w+", prompt) if word.lower() in NO]
    return list(dict.fromkeys([*map(str.lower, offered), *offered]))


class NoCards(CannotLearn):
    """No answers lead to the cards."""

    def __init__(self, dead_end: Transcript, reason: str) -> None:
        super().__init__(failure(dead_end) or reason, dead_end.shown_lines())
        self.dead_end = dead_end


class Talker:
    def __init__(self, bench: Bench, source: Source) -> None:
        """Raises `NoCards`."""
        self.bench, self._source = bench, source
        self.opening = self._way_to_the_cards(Probe(bench, Setup(_SEEDS[0])))
        self._asides: dict[int, tuple[str, ...]] = {}
        self._ace_sites: set[int] = set()
        self.passed_over: tuple[tuple[int, str], ...] = ()  # the asides that want an answer
        self.pauses: frozenset[int] = frozenset()
        self._tried: set[int] = set()  # the sites that are known to be a pause, or known not to be
        self._questions: set[str] = set()  # the words of those that are not
        self._dealt = Probe(bench, Setup(), self.opening, asides=self._asides, patience=_MOST_PAUSES)
        self._played: dict[tuple[int, tuple[str, ...]], Transcript] = {}

    def answers_to_try(self, turn: Turn) -> list[str]:
        return list(dict.fromkeys([*on_offer(turn.printed, self._source), *HIT_WORDS, *STAND_WORDS, *"120"]))

    def talk(self, seed: int, policy: Policy, setup: Setup | None = None) -> Transcript:
        """One game. It is started again whenever a prompt has to be tried first."""

        def at_known_questions(sites: Sequence[int]) -> str | None:
            return policy(sites) if sites[-1] in self._tried else None

        while True:
            talk = self._dealt.follow(at_known_questions, setup or Setup(seed))
            site = talk.last.site
            if site is None or site in self._tried:
                return talk
            if is_about_an_ace(talk.last, self._stopped_at(talk)):
                self._asides[site] = (LOW,)
                self._ace_sites.add(site)
            elif not self._is_surely_a_question(talk.last) and self._is_pause(self._stopped_at(talk)):
                self._asides[site] = ("",)
                self.pauses |= {site}
            else:
                self._questions.add(words_in(talk.last.prompt))
            self._tried.add(site)

    def typing(self, seed: int, *lines: str) -> Transcript:
        """The game in which these lines are typed, and no more."""
        if (seed, lines) not in self._played:
            self._played[seed, lines] = self.talk(seed, saying(*lines))
        return self._played[seed, lines]

    def after(self, talk: Transcript, *lines: str) -> Transcript:
        """The same game, with these lines typed where it was stopped."""
        typed = [turn.typed for turn in talk.turns if turn.typed is not None]
        return self.typing(talk.setup.seed, *typed, *lines)

    def asks_about_an_ace(self, talk: Transcript) -> bool:
        """Whether the player was asked in this game what an ace is to count."""
        return any(question.site in self._ace_sites for question in talk.questions)

    def ways_past(self, talk: Transcript) -> list[str]:
        """The answers that may get past the question at which this game stopped, with refusals first."""
        answers = [*refusals(talk.last.prompt), *self._to_go_on(talk.last.printed)]
        return list(dict.fromkeys(answers))[:_MOST_ANSWERS]

    def pass_over(self, talk: Transcript, answer: str) -> None:
        """From now on, give this answer in passing to the question at which this game stopped."""
        assert talk.last.site is not None
        self._asides[talk.last.site] = (answer,)
        self.passed_over += ((talk.last.site, answer),)
        self._played.clear()

    def has_started_again(self, talk: Transcript) -> bool:
        """Whether this game has come back to a question that leads up to the deal."""
        openings = (question for question in talk.questions if question.part == "opening")
        wordings = {words_in(talk.wording(question)) for question in openings} - {""}
        return talk.last.site is not None and words_in(talk.last.prompt) in wordings

    def _to_go_on(self, printed: Sequence[str]) -> list[str]:
        return to_go_on(printed, self._source)

    def _plenty(self, printed: Sequence[str]) -> list[str]:
        """The same with the least answers last, since one chip or no name may be refused only later."""
        likeliest, *others = self._to_go_on(printed)
        answers = [likeliest, *others] if likeliest else [*others, likeliest]
        return [answers[0], *sorted(answers[1:_MOST_ANSWERS], key=lambda answer: answer in ("", "1"))]

    def _stopped_at(self, talk: Transcript) -> Probe:
        return replace(self._dealt, setup=Setup(talk.setup.seed), opening=talk.answers)

    def _is_surely_a_question(self, asked: Turn) -> bool:
        """On 21, a hit and a stand may do the same, so that one game cannot tell a move from a pause."""
        words = set(re.findall(r"\w+", asked.prompt.lower().replace("'s ", " ")))
        offers_both = not words.isdisjoint(HIT_WORDS) and not words.isdisjoint(STAND_WORDS)
        return bool(words) and (offers_both or words_in(asked.prompt) in self._questions)

    def _is_pause(self, here: Probe) -> bool:
        """Whether every answer does just what Enter does, and Enter gets past it in the end."""
        asked = here.transcript.last
        offered = self.answers_to_try(asked)[:_MOST_ANSWERS]
        tested_for = on_offer((), self._source)[:_MOST_ANSWERS]
        answers = dict.fromkeys(["", *offered, *tested_for, "hit", "stand", "h", "s", "y", "n", "1"])
        if here.tells_apart(answers, lambda after: (after.transcript.last.texts, after.transcript.last.site)):
            return False
        return any(turn.site != asked.site for turn in here.then(*[""] * _MOST_PAUSES).transcript.turns)

    def _way_to_the_cards(self, start: Probe) -> tuple[str, ...]:
        dead_end = start  # where the likeliest answers lead
        searches = (start.explore(answers, _DEEPEST_OPENING) for answers in (self._to_go_on, self._plenty))
        for here in chain([start], *(islice(search, _MOST_SEARCHES) for search in searches)):
            if any(here.under(Setup(seed)).transcript.lines != here.transcript.lines for seed in _SEEDS[1:]):
                return here.typed
            # A ValueError comes of an answer that was never meant, and tells nothing of the program.
            was_refused = dead_end.transcript.ending.error == "ValueError"
            if here.typed[:-1] == (dead_end.typed[:-1] if was_refused else dead_end.typed):
                dead_end = here
        reason = "It prints the same every time, so no shuffled cards were found."
        if not any(dead_end.transcript.lines):
            reason = "It prints nothing. Is the function that plays the game ever called?"
        raise NoCards(replace(dead_end, opening=dead_end.typed, typed=()).transcript, reason)


def opening_of(talk: Transcript) -> tuple[tuple[int, str], ...]:
    """Each site that asked before the cards, and what was typed there."""
    return tuple((site, talk.typed[line]) for line, site, part in talk.questions if part == "opening")


def cannot(talk: Transcript, reason: str, line: Printed | None = None) -> CannotLearn:
    """The error to raise, with the game that shows the reason."""
    return CannotLearn(reason, talk.shown_lines(), line.number if line else None)


def failure(talk: Transcript) -> str | None:
    """What went wrong, if the program crashed or met a limit."""
    ending = talk.ending
    if not ending.failed:
        return None
    where = f" on line {ending.line}" if ending.line else ""
    if ending.kind in ("crash", "syntax"):
        return f"It stops{where} with `{ending.error}: {ending.message}`."
    return f"It never finishes this game, and was stopped{where}."
