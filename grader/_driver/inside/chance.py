"""Puts every standard source of randomness, and the clock, under one seed."""

from __future__ import annotations

import os
import time

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

# `random` reseeds itself after every fork, which each game would pay for and then undo.
_register, os.register_at_fork = getattr(os, "register_at_fork", None), lambda **_: None
import random  # noqa: E402

if _register:
    os.register_at_fork = _register
else:
    del os.register_at_fork

_BIASED_CALLS = 3000  # then fair again, so that "pick until it is different" always ends
_EPOCH = 1_800_000_000.0


class Chance:
    """While `luck` is "low" or "high", each pick is the first or last that it could have been anyway."""

    def __init__(self, clock_seeded: bool, real_time: bool) -> None:
        self.luck = "seed"
        self._calls = self._last_range = 0
        self._now = _EPOCH
        self._source = random.Random.__base__()  # type: ignore[misc]
        self._hook_random(clock_seeded)
        self._hook_clock(real_time)

    def start(self, seed: int, luck: str) -> None:
        self._source.seed(seed)
        self._now = _EPOCH + self._source.random() * 1e7
        self._calls, self._last_range = _BIASED_CALLS, 0
        random.seed()
        self.luck = luck

    def _hook_random(self, clock_seeded: bool) -> None:
        source, generator = self._source, random.Random
        plain_seed, plain_random = generator.seed, generator.random

        def seed(rng: Any, a: Any = None, version: int = 2) -> None:
            if a is not None:
                plain_seed(rng, a, version)  # even if it is replaced: a bad seed must still raise
            if a is None or clock_seeded:
                plain_seed(rng, source.getrandbits(64))

        def below(rng: Any, n: int) -> int:
            if n <= 0:
                return 0  # older versions of `choice` count on this to raise IndexError
            if self.luck != "seed":
                # The same range twice running is probably a retry, which needs another answer.
                fresh, self._last_range = n != self._last_range, n
                if fresh and self._biased():
                    return 0 if self.luck == "low" else n - 1
            bits = n.bit_length()
            pick: int = rng.getrandbits(bits)
            while pick >= n:
                pick = rng.getrandbits(bits)
            return pick

        def fraction(rng: Any) -> float:
            value = plain_random(source if isinstance(rng, random.SystemRandom) else rng)
            if self.luck == "seed" or not self._biased():
                return value
            return value / 1000 if self.luck == "low" else 0.999 + value / 1001

        def urandom(size: int) -> bytes:
            return bytes(source.getrandbits(8 * size).to_bytes(size, "big")) if size else b""

        _patch(generator, seed=seed, _randbelow=below, random=fraction)
        _patch(random.SystemRandom, _randbelow=below, random=fraction)
        shared = random._inst
        _patch(random, seed=shared.seed, random=shared.random, _urandom=urandom)
        _patch(os, urandom=urandom)
        if hasattr(os, "getrandom"):
            _patch(os, getrandom=lambda size, flags=0: urandom(size))

    def _biased(self) -> bool:
        self._calls -= 1
        return self._calls > 0

    def _hook_clock(self, real_time: bool) -> None:
        plain_sleep = time.sleep

        def now() -> float:
            self._now += 0.01  # so that a loop which waits by watching the clock ends too
            return self._now

        def sleep(seconds: float) -> None:
            if real_time or not isinstance(seconds, (int, float)) or seconds < 0:
                plain_sleep(seconds)  # raises for a bad argument
            self._now += float(seconds)

        _patch(time, sleep=sleep)
        for name in ("time", "monotonic", "perf_counter"):
            _patch(time, **{name: now, name + "_ns": lambda: int(now() * 1e9)})


def _patch(owner: object, **replacements: object) -> None:
    for name, value in replacements.items():
        setattr(owner, name, value)
