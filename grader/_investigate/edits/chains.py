"""Several edits, made one after another. Some of them can be made without the rest."""

from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass
from difflib import SequenceMatcher

from .copies import Candidate, Copy, Hunk
from .repeats import together


@dataclass(frozen=True, eq=False)
class Link:
    """One edit, with the copy whose line numbers it uses."""

    candidate: Candidate
    before: Copy

    def made_on(self, copy: Copy) -> Copy | None:
        """None if the lines that it changes are not all there as they were."""
        if copy.lines == self.before.lines:
            return copy.changed(self.candidate.changes)
        matcher = SequenceMatcher(None, self.before.lines, copy.lines, autojunk=False)
        places = {0: 0}
        for old, new, size in matcher.get_matching_blocks():
            places |= {old + n: new + n for n in range(1, size + 1)}
        changes = [_moved(hunk, places) for hunk in self.candidate.changes]
        return None if None in changes else copy.changed(filter(None, changes))


def _moved(hunk: Hunk, places: dict[int, int]) -> Hunk | None:
    """`places` has the new number of each line that is in both copies."""
    anchors = range(hunk.first, hunk.last + 1) or [hunk.last if hunk.last in places else hunk.first]
    shifts = {places[line] - line if line in places else None for line in anchors}
    if len(shifts) > 1 or (shift := shifts.pop()) is None:
        return None
    lines = [(places.get(line, line + shift), text) for line, text in hunk.lines]
    return Hunk(hunk.first + shift, hunk.last + shift, lines)


@dataclass(frozen=True)
class Chain:
    start: Copy
    links: tuple[Link, ...]
    copy: Copy  # with all the edits

    @classmethod
    def at(cls, start: Copy) -> "Chain":
        return cls(start, (), start)

    def then(self, candidate: Candidate) -> "Chain":
        link = Link(candidate, self.copy)
        return Chain(self.start, (*self.links, link), self.copy.changed(candidate.changes))

    def with_only(self, links: Iterable[Link]) -> "Chain | None":
        """None if one of these builds on an edit that is left out."""
        kept = tuple(links)
        copy: Copy | None = self.start
        for link in kept:
            copy = copy and link.made_on(copy)
        return Chain(self.start, kept, copy) if copy else None

    def shortest(self, works: Callable[[Copy], bool], keeping: Collection[Link] = ()) -> "Chain":
        """Without each edit that it `works` without."""
        chain = self
        for spare in self.links[::-1]:
            if spare not in keeping and len(chain.links) > 1:
                shorter = chain.with_only(link for link in chain.links if link is not spare)
                if shorter and works(shorter.copy):
                    chain = shorter
        return chain

    def narrowest(self, works: Callable[[Copy], bool]) -> "Chain":
        """Where one change is made in several places, without each place that it `works` without."""
        chain = self
        for number, whole in enumerate(self.links):
            for spare in whole.candidate.parts:
                links = list(chain.links)
                if parts := [part for part in links[number].candidate.parts if part is not spare]:
                    links[number] = Link(together(parts), whole.before)
                    narrower = chain.with_only(links)
                    if narrower and works(narrower.copy):
                        chain = narrower
        return chain
