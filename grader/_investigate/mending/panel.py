"""The few games on which an edit is first tried: some that show the mistake, and some that do not."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import Literal, NamedTuple

from msgspec import structs

from grader._investigate.edits.copies import Copy
from grader._model.evidence import Game
from grader._model.faults import Fault, Sighting, Situation

from .aims import Aim
from .benches import TrialBench
from .stage import Stage

_FAILING, _PASSING = 10, 24
_GLANCE = 10
_ADDED = 2  # games, each time that an edit is refuted
STEPS = (4000, 30_000, 150_000)  # the first that is enough; a plain game takes about 500


class Effect(NamedTuple):
    """How one game goes on an edited copy."""

    verdict: Literal["sound", "wrong", "unknown"]
    headway: tuple[int, ...] = ()  # how far it gets, if it goes wrong
    is_clean: bool = False  # it is sound, and has no fault that this very game did not have by then
    game: Game | None = None  # if it is sound
    fault: Fault | None = None  # the first, if it goes wrong

    def goes_as_before(self, before: Game) -> bool:
        """Whether it is now right, and still meets all that it met."""
        return self.game is not None and self.game.verdict.held >= before.verdict.held


class Panel:
    def __init__(self, stage: Stage, bench: TrialBench, aim: Aim, shown: Game | None) -> None:
        """`shown` is the game that the finding shows, if it is one of this stage's."""
        self._stage, self._bench, self.aim = stage, bench, aim
        self.sighting_in = aim.sighting_in
        failing = sorted((game for game in stage.games if self.sighting_in(game)), key=_size)
        others = sorted((game for game in stage.games if not self.sighting_in(game)), key=_size)
        first = [shown] if shown and self.sighting_in(shown) else failing[:1]
        self.failing = self._as_they_go([*first, *self._varied(failing)][:_FAILING])
        self.failing = [game for game in self.failing if self.sighting_in(game)]
        self.passing = [game for game in self._as_they_go(_covering(others)) if not self.sighting_in(game)]
        self._order = [*self.failing[:2], *self.passing[:2], *self.failing[2:], *self.passing[2:]]
        self._effects: dict[int, dict[Game, Effect]] = defaultdict(dict)  # by the hash of a copy's lines

    @property
    def games(self) -> list[Game]:
        return [*self.failing, *self.passing]

    def effect(self, copy: Copy, game: Game) -> Effect:
        known = self._effects[hash(copy.lines)]
        if game not in known:
            after = game if copy is self._stage.copy else self.replayed(copy, game)
            known[game] = self.compared(game, after)
        return known[game]

    def passes(self, copy: Copy) -> bool:
        """Whether it ends the mistake in every game and harms none. The first "no" settles it."""
        if game := next(self.wrong_on(copy), None):
            self._order.remove(game)
            self._order.insert(0, game)  # it will probably catch the next edit too
            return False
        return not self.failing or any(self.effect(copy, game).is_clean for game in self.failing)

    def puts_right(self, copy: Copy, game: Game) -> bool:
        """Whether a failing game gets to where it went wrong, and goes right there, however it ends."""
        effect, sighting = self.effect(copy, game), self.sighting_in(game)
        is_met = (
            effect.game is not None
            and sighting is not None
            and sighting.situation in effect.game.verdict.held
        )
        return is_met or effect.goes_as_before(game)

    def wrong_on(self, copy: Copy) -> Iterator[Game]:
        """Games are played only as they are asked for."""
        return (game for game in self._order if self.effect(copy, game).verdict == "wrong")

    def harmed_by(self, copy: Copy) -> Iterator[Game]:
        """A rough look: among the richest of the games that were right, and any that it has played."""
        played = self._effects[hash(copy.lines)]
        games = [game for n, game in enumerate(self.passing) if n < _GLANCE or game in played]
        return (game for game in games if self.effect(copy, game).verdict == "wrong")

    def refutes(self, copy: Copy, suspects: Iterable[Game]) -> bool:
        """Whether any of these games, which have a fault on the copy, counts against it. A few then join."""
        added = 0
        for suspect in sorted(suspects, key=_size):
            for game in self._as_they_go([suspect]):
                if self.compared(game, suspect).verdict == "wrong":
                    (self.failing if self.sighting_in(game) else self.passing).append(game)
                    self._order.insert(0, game)
                    added += 1
            if added == _ADDED:
                break
        return added > 0

    def replayed(self, copy: Copy, game: Game, trace: bool = False) -> Game | None:
        self._bench.copy = copy
        setup = replace(game.setup, trace=trace)
        after = self._stage.inquiry.again(replace(game, setup=setup), self._bench)
        added = len(copy.lines) - len(self._stage.copy.lines)
        if after or added <= 0 or not setup.pile or setup.pile.way not in ("list", "lists"):
            return after
        # A pile is put in order after so many steps, and the added lines may have come first.
        later = structs.replace(setup.pile, moment=setup.pile.moment + added)
        return self._stage.inquiry.again(replace(game, setup=replace(setup, pile=later)), self._bench)

    def compared(self, before: Game, after: Game | None) -> Effect:
        if not after:
            return Effect("unknown")
        had = {sighting.fault.instance for sighting in before.verdict.sightings}
        new = [sighting for sighting in after.verdict.sightings if sighting.fault.instance not in had]
        wrong = self.aim.sightings_in(after) + [each for each in new if not self._stage.has_already(each)]
        if wrong:
            first = min(wrong, key=self.aim.headway)
            return Effect("wrong", self.aim.headway(first), fault=first.fault)
        # A mistake also goes when the edit keeps the game from getting there.
        own, held = self.sighting_in(before), after.verdict.held
        if own and own.situation not in held and not held >= before.verdict.held:
            return Effect("unknown")
        is_clean = all(_had_by_then(before, sighting) for sighting in after.verdict.sightings)
        return Effect("sound", is_clean=is_clean, game=after)

    def _varied(self, failing: Sequence[Game]) -> list[Game]:
        """First one that needs no stacking, which an edit cannot upset."""
        by_chance = [game for game in failing if game.record.by_chance]
        kinds = {(s.situation, s.circumstances): g for g in failing[::-1] if (s := self.sighting_in(g))}
        varied = [*by_chance[:1], *spread(list(kinds.values()), _FAILING // 2), *spread(failing, _FAILING)]
        return _short(varied) or varied[:2]

    def _as_they_go(self, games: Sequence[Game]) -> list[Game]:
        """Played again without an edit, as the trials will play them, and with the lines that run."""
        found = []
        for game in dict.fromkeys(games):
            traced = self.replayed(self._stage.copy, game, trace=True)
            while traced and traced.ending.runaway and not game.ending.runaway and self._allow_more_steps():
                traced = self.replayed(self._stage.copy, game, trace=True)
            if traced:
                found.append(replace(traced, setup=game.setup))
        return found

    def _allow_more_steps(self) -> bool:
        more = [steps for steps in STEPS if steps > self._bench.steps]
        self._bench.steps = min(more, default=self._bench.steps)
        return bool(more)


def _had_by_then(game: Game, sighting: Sighting) -> bool:
    alike = (each for each in game.verdict.sightings if each.fault.instance == sighting.fault.instance)
    return any(each.prompts <= sighting.prompts for each in alike)


def _size(game: Game) -> tuple[object, ...]:
    return game.record.is_long, len(game.verdict.sightings), game.record.size


def _short(games: Iterable[Game]) -> list[Game]:
    return [game for game in games if not game.record.is_long]


def spread(games: Sequence[Game], count: int) -> Sequence[Game]:
    """At most so many, evenly chosen."""
    return games[:: -(-len(games) // count) or 1]


def _covering(games: Sequence[Game]) -> list[Game]:
    """Games that between them meet every situation, the richest first; and then any."""
    short = _short(games)
    chosen: list[Game] = []
    met: set[Situation] = set()
    while short and len(chosen) < _PASSING - 4:
        game = max(short, key=lambda game: len(game.verdict.held - met))
        if game.verdict.held <= met:
            break
        chosen.append(game)
        met |= game.verdict.held
    by_chance = [game for game in short if game.record.by_chance]
    return [*by_chance[:1], *chosen, *spread(short, _PASSING - len(chosen))]
