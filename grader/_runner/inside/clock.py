"""The skipped clock: a sleep moves it on at once, and every standard way to tell the time reads it."""

from __future__ import annotations

import gc
import sys
import time

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

_STEP = 41_234_567.891  # seconds; it changes every field of a date and a time
_EPOCH = 1_800_000_000.0
_TICK = 0.01

real_time = time.monotonic


class Clock:
    def __init__(self, real_sleeps: bool) -> None:
        self.now = _EPOCH
        self.pass_time: Callable[[float], None] = self._skip  # replaced for a program with threads
        self._hook_sleep(real_sleeps)
        self._hook_time()

    def start(self, fraction: float, steps: int) -> None:
        self.now = _EPOCH + fraction * 1e7 + steps * _STEP

    def set(self, local_time: Any) -> None:
        self.now = time.mktime(local_time)

    def read(self) -> float:
        self.now += _TICK  # so that a loop which waits by watching the clock ends too
        return self.now

    def hook_datetime(self) -> None:
        """Its classes are changed in place, as a subclass would show in `repr` and `isinstance`."""
        import datetime

        def now(cls: Any, tz: Any = None) -> Any:
            return cls.fromtimestamp(self.read(), tz)

        def utcnow(cls: Any) -> Any:
            return now(cls, datetime.timezone.utc).replace(tzinfo=None)

        def today(cls: Any) -> Any:
            return cls.fromtimestamp(self.read())

        _attributes(datetime.datetime).update(now=classmethod(now), utcnow=classmethod(utcnow))
        _attributes(datetime.date).update(today=classmethod(today))
        (getattr(sys, "_clear_internal_caches", None) or sys._clear_type_cache)()

    def _skip(self, seconds: float) -> None:
        self.now += seconds

    def _hook_sleep(self, real_sleeps: bool) -> None:
        plain_sleep = time.sleep

        def sleep(seconds: float) -> None:
            if real_sleeps or not isinstance(seconds, (int, float)) or not seconds >= 0:
                plain_sleep(seconds)  # raises for a bad argument
            self.pass_time(float(seconds))

        vars(time).update(sleep=sleep)

    def _hook_time(self) -> None:
        read, hooks = self.read, vars(time)
        plain_asctime, plain_strftime = time.asctime, time.strftime

        def now_unless_given(convert: Callable[[float], Any]) -> Callable[..., Any]:
            return lambda seconds=None, /: convert(read() if seconds is None else seconds)

        for name in ("time", "monotonic", "perf_counter"):
            hooks[name], hooks[name + "_ns"] = read, lambda: int(read() * 1e9)
        for name in ("localtime", "gmtime", "ctime"):
            hooks[name] = now_unless_given(hooks[name])
        localtime = time.localtime
        hooks["asctime"] = lambda *when: plain_asctime(*when or (localtime(),))
        hooks["strftime"] = lambda layout, /, *when: plain_strftime(layout, *when or (localtime(),))


def _attributes(built_in_class: type) -> Any:
    """The dictionary behind its read-only `__dict__`."""
    return gc.get_referents(vars(built_in_class))[0]
