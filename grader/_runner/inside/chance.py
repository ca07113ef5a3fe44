"""Puts every standard source of randomness, and the clock, under one seed.

After `start`, the same seed and luck give the same picks and the same times, unless the program chooses a
fixed seed of its own. Every pick is one that the real `random` could have made.
"""

from __future__ import annotations

import os
import sys

from .dial import Dial
from .steering import Steering

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from .clock import Clock
    from .own_code import OwnCode

# `random` reseeds itself after every fork, which each game would pay for and then undo.
_register, os.register_at_fork = getattr(os, "register_at_fork", None), lambda **_: None
import random  # noqa: E402

if _register:
    os.register_at_fork = _register
else:
    del os.register_at_fork

_BIASED_CALLS = 3000  # then fair again, so that "pick until it is different" always ends
_MOST_SEEDS = 8


class Chance:
    """While `luck` is "low" or "high", each pick is the first or last that it could have been anyway."""

    def __init__(self, own: OwnCode, clock: Clock) -> None:
        self.seeds: list[tuple[int, str]] = []  # the first that the program gave: the line and the value
        self._own, self._clock = own, clock
        self._clock_seeds: tuple[int, ...] = ()
        self.luck = "seed"
        self._steering: Steering | None = None
        self.dial: Dial | None = None
        self._calls = self._last_range = 0
        self._importing = False
        self._imported_generators: list[Any] = []
        self._drawing_modules: list[list[dict[str, Any]]] = []  # for each draw, those being imported
        self._reseeds: list[Callable[[], object]] = []
        self._source = random.Random.__base__()  # type: ignore[misc]
        self._hook_random()

    def before_imports(self) -> None:
        self.start(0, "seed")
        self._importing = True

    def after_imports(self) -> None:
        """A generator that a module made as it was preloaded would deal every game alike, unless reseeded."""
        self._importing = False
        self.seeds.clear()
        reseeds = [generator.seed for generator in self._imported_generators]
        for modules in self._drawing_modules:
            reseeds += [module["seed"] for module in modules if callable(module.get("seed"))][:1]
        self._reseeds = [reseed for reseed in dict.fromkeys(reseeds) if _takes_no_seed(reseed)]

    def start(self, seed: int, luck: str, clock: int = 0, clock_seeds: tuple[int, ...] = ()) -> None:
        self._clock_seeds = clock_seeds
        self.seeds.clear()
        self._source.seed(seed)
        self._clock.start(self._source.random(), clock)
        self._calls, self._last_range = _BIASED_CALLS, 0
        random.seed()
        for reseed in self._reseeds:
            reseed()
        self.luck, self._steering, self.dial = luck, None, None

    def steer(self, *pile_and_order: Any) -> None:
        """Until the next `start`."""
        self.luck, self._steering = "steered", Steering(*pile_and_order)

    def set_dial(self, share: float, count: int) -> None:
        """Until the next `start`."""
        self.dial = Dial(share, count)

    @property
    def later_picks(self) -> list[tuple[str, int]]:
        return self._steering.later_picks if self._steering else []

    def _hook_random(self) -> None:
        source, generator = self._source, random.Random
        plain_seed, plain_random = generator.seed, generator.random

        def seed(rng: Any, a: Any = None, version: int = 2) -> None:
            if a is not None:
                plain_seed(rng, a, version)  # even if it is replaced: a bad seed must still raise
            elif self._importing:
                self._imported_generators.append(rng)
            if a is None or self._is_from_the_clock(a):
                plain_seed(rng, source.getrandbits(64))

        def below(rng: Any, n: int) -> int:
            if n <= 0:
                return 0  # older versions of `choice` count on this to raise IndexError
            if self.luck != "seed" and (chosen := self._chosen(n, sys._getframe(1))) is not None:
                return chosen
            bits = n.bit_length()
            pick: int = rng.getrandbits(bits)
            while pick >= n:
                pick = rng.getrandbits(bits)
            return self.dial.pick(n, pick) if self.dial else pick

        def fraction(rng: Any) -> float:
            value = plain_random(source if isinstance(rng, random.SystemRandom) else rng)
            if self.luck == "seed":
                return self.dial.fraction(value) if self.dial else value
            if self._steering:
                return self._steering.fraction(sys._getframe(1)) or value
            if not self._biased():
                return value
            return value / 1000 if self.luck == "low" else 0.999 + value / 1001

        def urandom(size: int) -> bytes:
            if self._importing:
                self._drawing_modules.append(_modules_being_imported())
            return bytes(source.getrandbits(8 * size).to_bytes(size, "big")) if size else b""

        _patch(generator, seed=seed, _randbelow=below, random=fraction)
        _patch(random.SystemRandom, _randbelow=below, random=fraction)
        shared = random._inst
        _patch(random, seed=shared.seed, random=shared.random, _urandom=urandom)
        _patch(os, urandom=urandom)
        if hasattr(os, "getrandom"):
            _patch(os, getrandom=lambda size, flags=0: urandom(size))

    def _is_from_the_clock(self, value: object) -> bool:
        frames = self._own.frames()
        line = self._own.line_of(frames[0]) if frames else 0
        if len(self.seeds) < _MOST_SEEDS:
            self.seeds.append((line, hex(value)[-80:] if isinstance(value, int) else repr(value)[:80]))
        return line in self._clock_seeds

    def _chosen(self, n: int, caller: Any) -> int | None:
        if self._steering:
            return self._steering.below(n, caller)
        # The same range twice running is probably a retry, which needs another answer.
        fresh, self._last_range = n != self._last_range, n
        if fresh and self._biased():
            return 0 if self.luck == "low" else n - 1
        return None

    def _biased(self) -> bool:
        self._calls -= 1
        return self._calls > 0


def _modules_being_imported() -> list[dict[str, Any]]:
    """Their globals, innermost first."""
    modules = []
    frame: Any = sys._getframe()
    while frame:
        if frame.f_code.co_name == "<module>":
            modules.append(frame.f_globals)
        frame = frame.f_back
    return modules


def _takes_no_seed(reseed: Callable[[], object]) -> bool:
    try:
        reseed()
    except Exception:
        return False
    return True


def _patch(owner: object, **replacements: object) -> None:
    for name, value in replacements.items():
        setattr(owner, name, value)
