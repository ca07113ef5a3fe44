"""Plays each game in a process that plays no other.

The game ends with its process, so no `except:` in the program can outlast a limit.
"""

from __future__ import annotations

import _signal  # type: ignore[import-not-found]
import _thread
import gc
import marshal
import os
import sys
from os import _exit, write  # before they are hooked
from time import process_time, sleep

from . import confine, steps
from .own_code import OwnCode
from .protocol import ending
from .serving import Serving

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, NoReturn

    from .threads import Threads

_LOOP_EVENTS = 2000  # watched after a limit is met, to find the head of the loop

_WARM_UP = """
import random
things = []
for number in range(10):
    things.append([number])
random.shuffle(things)
things.remove(random.choice(things))
print(things.pop(), f"{things}".strip().lower(), random.randint(0, len(things)))
"""


class Alone(Serving):
    """In the mode "fork" it forks a process for each game, and in "single" it plays one."""

    def __init__(self, config: dict[str, Any], readable: list[str]) -> None:
        super().__init__(config, readable)
        self._forked, self._status_fd = self._mode == "fork", config.get("status_fd", -1)
        self._overrun = ""
        _signal.signal(_signal.SIGPROF if self._forked else _signal.SIGINT, lambda *_: self._overran("cpu"))
        self._threads: Threads | None = None
        if "threading" in self._names:
            from .threads import Threads  # now, as the grader's own files cannot be read once confined

            self._threads = Threads(self._clock, lambda: self._console.at_prompt)

    def import_modules(self, imports: list[Any]) -> list[str]:
        if self._threads:
            self._threads.install()
        return super().import_modules(imports)

    def serve(self) -> NoReturn:
        if not self._forked:
            self._play_one()
        self._warm_up()
        gc.freeze()
        while True:
            # Each game reads its own settings, so this process never holds any game's cards.
            pid = os.fork()
            if not pid:
                os.close(self._status_fd)
                self._play_one()
            # This fails, and so ends the loop, once the grader has gone.
            write(self._status_fd, os.waitpid(pid, 0)[1].to_bytes(4, "big"))

    def _warm_up(self) -> None:
        """Run what nearly every game runs, so that no fork copies pages only to fill Python's caches."""
        own: Any = OwnCode([("<warm-up>", _WARM_UP)], [])
        for _ in range(10):
            namespace = own.new_main().__dict__
            self._chance.start(0)
            steps.follow(own, *self._stacker((24, ("[0]", "[9]"), tuple(range(10)))))
            exec(own.main, namespace)
            sys.settrace(None)
            self._guard.audit("", ())
            self._console.discard_output()
            ending("", process_time(), {})

    def _play_one(self) -> NoReturn:
        try:
            self._pid = os.getpid()
            if self._forked:
                os.set_blocking(0, True)  # the one setting of the terminal that a game can change
            request = marshal.loads(self._console.request())
            self._start_timer(request["cpu_seconds"])
            confine.start_game(self._started + request["cpu_seconds"])
            self._play(request)
            if "threading" in sys.modules:
                sys.modules["threading"]._shutdown()
            if "atexit" in self._names:
                sys.modules["atexit"]._run_exitfuncs()
            self._end("exited")
        except Exception as error:
            self._failures.check_own_work(error)
        finally:
            _exit(1)

    def _start_timer(self, seconds: float) -> None:
        if self._forked:
            _signal.setitimer(_signal.ITIMER_PROF, seconds, 0.25)
            return
        self._started = process_time()

        def watch() -> None:
            limit = self._started + seconds
            while True:
                sleep(0.02)
                if process_time() > limit:
                    limit += 0.25
                    _thread.interrupt_main()

        _thread.start_new_thread(watch, ())

    def _overran(self, kind: str) -> None:
        """A limit was met. Watch a little longer, to name the same line wherever in its loop it was."""
        frames = self._own.frames()
        if self._overrun or not frames:
            self._end(self._overrun or kind, line=self._own.line_of(frames[0]) if frames else None)
        self._overrun = kind
        lines_run: list[tuple[int, int]] = []

        def line_recorder(depth: int) -> Any:
            def local(frame: Any, event: str, arg: Any) -> Any:
                if event == "line":
                    lines_run.append((depth, self._own.line_of(frame)))
                    if len(lines_run) >= _LOOP_EVENTS:
                        self._end(kind, line=min(lines_run[_LOOP_EVENTS // 2 :])[1])
                return local

            return local

        for depth, own in enumerate(reversed(frames)):
            own.f_trace = line_recorder(depth)
        sys.settrace(lambda *_: None)

    def _end(self, kind: str, **details: object) -> NoReturn:
        try:
            message = self._last_message(self._overrun or kind, details)
            if os.getpid() == self._pid:
                self._console.send(message)
        except Exception as error:
            self._failures.check_own_work(error)
        finally:
            _exit(0)  # nothing can catch this, not even a bare `except:`
