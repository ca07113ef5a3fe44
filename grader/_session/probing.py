"""Finds out what a question is for: replays a run up to it, tries answers there, and sees what changes.

A `Probe` is a way to one moment of a run. It never changes, and the program is run from its start for each,
so an experiment is plain straight-line code:

    here = Probe(bench, Setup(seed), typed=("Sam",))
    ends_on_no = here.then("no").transcript.ending.kind == "exited"
"""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

from grader._model.running import Bench, Part, Setup

from .talking import talk
from .transcript import Transcript

# For each site that is no part of the conversation: what to answer the first time, and from then on.
Asides = Mapping[int, tuple[str, ...]]
# Given the sites of the conversation's questions so far: what to type at the last, or None to stop there.
Policy = Callable[[Sequence[int]], str | None]
# Given what was printed up to a question: the lines worth trying there.
Answers = Callable[[Sequence[str]], Iterable[str]]

_FLOOD_LINES = 60


def saying(*lines: str) -> Policy:
    return lambda sites: lines[len(sites) - 1] if len(sites) <= len(lines) else None


@dataclass(frozen=True)
class Probe:
    bench: Bench
    setup: Setup
    opening: tuple[str, ...] = ()  # typed first, whatever is asked
    typed: tuple[str, ...] = ()  # the conversation so far
    asides: Asides = field(default_factory=dict)
    patience: int = 4  # after so many asides in a row, the next is taken for part of the conversation
    _onward: dict[tuple[str, ...], "Probe"] = field(default_factory=dict, init=False, repr=False)

    @cached_property
    def transcript(self) -> Transcript:
        """The run, stopped at the first question for which no line is left."""
        # The lines themselves limit how often the program can ask.
        room = len(self.opening) + (len(self.typed) + 1) * (self.patience + 1)
        setup = replace(self.setup, prompts=max(room, self.setup.prompts or 0))
        return self.follow(saying(*self.typed), setup)

    def follow(self, policy: Policy, setup: Setup) -> Transcript:
        """A run with the same opening and asides, whose conversation is up to `policy`."""
        opening = list(self.opening)
        sites: list[int] = []
        visits: Counter[int] = Counter()
        asides_in_a_row = 0

        def typist(printed: list[str], site: int) -> tuple[str | None, Part]:
            nonlocal asides_in_a_row
            visits[site] += 1
            if opening:
                return opening.pop(0), "opening"
            if site in self.asides and asides_in_a_row < self.patience:
                asides_in_a_row += 1
                return self.asides[site][0 if visits[site] == 1 else -1], "aside"
            asides_in_a_row = 0
            sites.append(site)
            return policy(sites), "conversation"

        return talk(self.bench, setup, typist, _FLOOD_LINES)

    def then(self, *lines: str) -> "Probe":
        """The moment after these lines too. Asking twice costs one run."""
        if lines not in self._onward:
            self._onward[lines] = replace(self, typed=self.typed + lines)
        return self._onward[lines]

    def under(self, setup: Setup) -> "Probe":
        """The same lines, with other randomness or other things to watch."""
        return replace(self, setup=setup)

    def tells_apart(self, answers: Iterable[str], outcome: Callable[["Probe"], object]) -> bool:
        """Whether it matters to the `outcome` which of these answers is typed here."""
        outcomes = (outcome(self.then(answer)) for answer in answers)
        first = next(outcomes)
        return any(other != first for other in outcomes)

    def explore(
        self, answers: Answers, depth: int = 1, worth_following: Callable[["Probe"], bool] = lambda _: True
    ) -> Iterator["Probe"]:
        """The moment after each answer to the question here, up to `depth` answers on.

        An answer that leads to a new question is followed up before the next is tried. One that makes the
        program run away is the last for its question, as such runs are costly.
        """
        if self.transcript.last.site is None:
            return
        for answer in answers(self.transcript.last.printed):
            if self.bench.spent:
                return
            after = self.then(answer)
            yield after
            if after.transcript.ending.runaway:
                return
            *earlier, latest = (turn.question for turn in after.transcript.turns)
            if depth > 1 and latest not in earlier and worth_following(after):
                yield from after.explore(answers, depth - 1, worth_following)
