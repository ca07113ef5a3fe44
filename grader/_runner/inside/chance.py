"""Puts every standard source of randomness, and the clock, under one seed.

After `start`, the same seed and tape give the same picks and the same times, unless the program chooses a
fixed seed of its own. Every pick is one that the real `random` could have made.
"""

from __future__ import annotations

import os
import sys

from .tape import TapeHead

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

_MOST_SEEDS = 8
_QUICKER = 10  # times, for a pick within a shuffle than for one by itself


class Chance:
    def __init__(self, own: OwnCode, clock: Clock) -> None:
        self.seeds: list[tuple[int, str]] = []  # the first that the program gave: the line and the value
        self.effort = 0  # how many numbers the game has drawn
        self._own, self._clock = own, clock
        self._clock_seeds: tuple[int, ...] = ()
        self.tape: TapeHead | None = None
        self._tape_given: Any = None
        self._importing = False
        self._imported_generators: list[Any] = []
        self._drawing_modules: list[list[dict[str, Any]]] = []  # for each draw, those being imported
        self._reseeds: list[Callable[[], object]] = []
        self._source = random.Random.__base__()  # type: ignore[misc]
        self._hook_random()

    def before_imports(self) -> None:
        self.start(0)
        self._importing = True

    def after_imports(self) -> None:
        """A generator that a module made as it was preloaded would deal every game alike, unless reseeded."""
        self._importing = False
        self.seeds.clear()
        reseeds = [generator.seed for generator in self._imported_generators]
        for modules in self._drawing_modules:
            reseeds += [module["seed"] for module in modules if callable(module.get("seed"))][:1]
        self._reseeds = [reseed for reseed in dict.fromkeys(reseeds) if _takes_no_seed(reseed)]

    def start(self, seed: int, tape: Any = None, clock: int = 0, clock_seeds: tuple[int, ...] = ()) -> None:
        self._clock_seeds = clock_seeds
        self.seeds.clear()
        self._source.seed(seed)
        self._clock.start(self._source.random(), clock)
        self.tape = None
        random.seed()
        for reseed in self._reseeds:
            reseed()
        self._tape_given, self.effort = tape, 0
        self.rewind()

    def rewind(self) -> None:
        """Start the tape again, so that a call is steered whatever the program drew before it."""
        self.tape = self._tape_given and TapeHead(*self._tape_given)

    def after_stacking(self) -> None:
        """Until the next `start`, picks lean, so that they take the same places in every game."""
        self.tape = self.tape or TapeHead()
        self.tape.keep_leaning()

    def _hook_random(self) -> None:
        source, generator = self._source, random.Random
        plain_seed, plain_random, plain_shuffle = generator.seed, generator.random, generator.shuffle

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
            self.effort += 1
            tape = self.tape
            pick = tape.pick(n, sys._getframe(1)) if tape else None
            if pick is None:
                bits, pick = n.bit_length(), n
                while pick >= n:
                    pick = rng.getrandbits(bits)
            if tape and tape.drawing:
                tape.record(pick)
            return pick

        def shuffle(rng: Any, x: Any, *more: Any, **options: Any) -> None:
            if self.tape or more or options or type(x) is not list or type(rng) is not generator:
                return plain_shuffle(rng, x, *more, **options)
            # The same picks as `below` makes, without a call for each card: every call is traced.
            self.effort += len(x) // _QUICKER
            next_bits = rng.getrandbits
            for last in range(len(x) - 1, 0, -1):
                bits, pick = (last + 1).bit_length(), last + 1
                while pick > last:
                    pick = next_bits(bits)
                x[last], x[pick] = x[pick], x[last]

        def fraction(rng: Any) -> float:
            self.effort += 1
            value = plain_random(source if isinstance(rng, random.SystemRandom) else rng)
            return self.tape.fraction(value, sys._getframe(1)) if self.tape else value

        def urandom(size: int) -> bytes:
            if self._importing:
                self._drawing_modules.append(_modules_being_imported())
            return bytes(source.getrandbits(8 * size).to_bytes(size, "big")) if size else b""

        shuffle.__qualname__ = plain_shuffle.__qualname__  # it shows in the error for a missing argument
        _patch(generator, seed=seed, shuffle=shuffle, _randbelow=below, random=fraction)
        _patch(random.SystemRandom, _randbelow=below, random=fraction)
        shared = random._inst
        _patch(random, seed=shared.seed, shuffle=shared.shuffle, random=shared.random, _urandom=urandom)
        _patch(os, urandom=urandom)
        if hasattr(os, "getrandom"):
            _patch(os, getrandom=lambda size, flags=0: urandom(size))

    def _is_from_the_clock(self, value: object) -> bool:
        frames = self._own.frames()
        line = self._own.line_of(frames[0]) if frames else 0
        if len(self.seeds) < _MOST_SEEDS:
            self.seeds.append((line, hex(value)[-80:] if isinstance(value, int) else repr(value)[:80]))
        return line in self._clock_seeds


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
