"""Finds out, by experiment, where a program keeps the word that it has picked.

The same moment is reached under several lucks, and each run reports the words and numbers that the program
holds. The secret is the one that changes with the luck, and is one of the teacher's words.
"""

import ast
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from grader._model.faults import Fault
from grader._model.running import NO_TAPE, Ending
from grader._session.probing import Probe
from grader._source import Source

from . import luck, tallies
from .check_faults import NoPick

SECRET_WORD = "the secret word"
_SEEDS = 10


class SecretNotFound(Exception):
    """The grader cannot tell which word the program picked."""


class Holder(NamedTuple):
    """A variable that holds the word, or else its place in a list."""

    label: str
    words: tuple[str, ...] = ()  # the list
    first: int = 0  # the number that stands for its first word

    def word_in(self, ending: Ending) -> str | None:
        if not self.words:
            return dict(ending.words).get(self.label)
        place = dict(ending.numbers).get(self.label, -1e9) - self.first
        return self.words[int(place)] if 0 <= place < len(self.words) else None


@dataclass
class WordFinder:
    source: Source
    seed: int
    # For each list of words: the variables that may hold one, the likeliest first.
    _holders: dict[object, list[Holder]] = field(default_factory=dict)

    @property
    def most_holders(self) -> int:
        return max(map(len, self._holders.values()), default=0)

    def word(self, here: Probe, ending: Ending, options: Sequence[str], rank: int) -> str | Fault | None:
        """The word that a run held at its `ending`, by the holder of this rank. None if it is not known."""
        key = tuple(options), len(here.typed), tuple(here.asides.items())
        if key not in self._holders:
            self._holders[key] = self._found(here, options)
        if not (holders := self._holders[key]):
            return None if ending.draws else NoPick(SECRET_WORD, "", tallies.described(options, "one"))
        word = holders[min(rank, len(holders) - 1)].word_in(ending)
        return word and next((option for option in options if option.casefold() == word.casefold()), word)

    def _found(self, here: Probe, options: Sequence[str]) -> list[Holder]:
        def ending_under(each: luck.Luck) -> Ending:
            setup = replace(here.setup, seed=self.seed + each.seed, tape=each.tape, trace=False)
            return here.under(setup).transcript.ending

        endings = [ending_under(luck.Luck(seed, NO_TAPE)) for seed in range(_SEEDS)]
        endings += map(ending_under, luck.steered([ending.draws for ending in endings])[:4])
        known = {option.casefold() for option in options}
        ranked = []
        for holder in self._candidates(endings, known):
            held = [word.casefold() for ending in endings if (word := holder.word_in(ending))]
            share = sum(word in known for word in held) / len(endings)
            if len(set(held)) > 1:
                is_likely = share > 0 or all(map(str.isalpha, held))
            else:  # with no draw at all, a fixed word is the secret
                is_fixed = not any(ending.draws for ending in endings) or len(known) == 1
                is_likely = share > 0 and is_fixed and not holder.label.endswith((".first", ".last"))
            if is_likely:
                ranked.append(((-share, bool(holder.words), holder.label.count(".")), holder))
        ranked.sort(key=lambda pair: pair[0])
        return [holder for (share, *_), holder in ranked if share == ranked[0][0][0]]

    def _candidates(self, endings: Sequence[Ending], known: set[str]) -> Iterator[Holder]:
        yield from map(Holder, dict.fromkeys(label for ending in endings for label, _ in ending.words))
        numbers = [dict(ending.numbers) for ending in endings]
        for words in self._lists_of(known):
            for label in dict.fromkeys(label for held in numbers for label in held):
                values = {held[label] for held in numbers if label in held}
                if len(values) > 1 and values <= set(range(len(words) + 1)):
                    yield Holder(label, words, int(0 not in values and len(words) in values))

    def _lists_of(self, known: set[str]) -> Iterator[tuple[str, ...]]:
        """The lists in the source that hold any of the teacher's words."""
        for node in self.source.nodes:
            if isinstance(node, ast.List | ast.Tuple):
                words = tuple(str(item.value) for item in node.elts if isinstance(item, ast.Constant))
                if len(words) == len(node.elts) and known.intersection(map(str.casefold, words)):
                    yield words
