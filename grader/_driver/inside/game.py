"""Runs the program, unchanged, as `__main__`, and reports how it ended."""

from __future__ import annotations

import _signal  # type: ignore[import-not-found]
import _thread
import marshal
import os
import sys
from time import process_time, sleep

from . import confine, piles
from .chance import Chance
from .console import Console
from .guard import Guard
from .protocol import ending

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from types import CodeType
    from typing import Any, NoReturn

_exit = os._exit
_LOOP_EVENTS = 2000  # watched after a limit is met, to find the head of the loop
_MOST_TRACED = 400  # lines kept for each prompt

_REHEARSAL = """
import random
things = []
for number in range(10):
    things.append([number])
random.shuffle(things)
things.remove(random.choice(things))
print(things.pop(), f"{things}".strip().lower(), random.randint(0, len(things)))
"""


class Game:
    def __init__(self, config: dict[str, Any], readable: list[str]) -> None:
        self._name, self._forked = config["name"], config["mode"] == "fork"
        self._chance = Chance(config["clock_seeded"], real_time=config["mode"] == "replay")
        self._guard = Guard(readable, config["limits"]["processes"])
        self._main = type(sys)("__main__")
        self._main.__file__ = os.path.abspath(self._name)
        self._main.__dict__["__builtins__"] = sys.modules["builtins"]
        self._survey: piles.Survey | None = None
        self._trace: dict[int, dict[int, None]] | None = None
        self._overrun = ""
        self._started = 0.0
        self._code: CodeType | Exception
        try:
            self._code = compile(config["source"], self._name, "exec", dont_inherit=True)
            self.names = _names(self._code)
        except (SyntaxError, ValueError, RecursionError, MemoryError, OverflowError) as error:
            self._code, self.names = error, frozenset()
        if config["mode"] != "replay":
            most = config["limits"]["output_kb"] * 1024
            self._console = Console(most, lambda: self._overran("output"), lambda: self._end("stopped"))
            self._console.install(config["ignored_inputs"])
            self._alarm = _signal.SIGPROF if self._forked else _signal.SIGINT
            _signal.signal(self._alarm, lambda *_: self._overran("cpu"))
            os._exit = lambda status: self._end("exited")

    def warm_up(self) -> None:
        """Run what nearly every game runs, so that no fork copies pages only to fill Python's caches."""
        code = compile(_REHEARSAL, "<rehearsal>", "exec")
        for _ in range(10):
            self._chance.start(0, "seed")
            piles.follow(code.co_filename, self._watcher((24, "[0]", "[9]", tuple(range(10))), None))
            exec(code, {})
            sys.settrace(None)
            self._guard.audit("", ())
            self._console.rehearse()
            ending("", process_time(), {})

    def play(self) -> NoReturn:
        try:
            self._pid = os.getpid()
            if self._forked:
                os.set_blocking(0, True)  # the one setting of the terminal that a game can change
            request = marshal.loads(self._console.request())
            self._start_timer(request["cpu_seconds"])
            confine.start_game(request["cpu_seconds"])
            if isinstance(self._code, Exception):
                line, text = getattr(self._code, "lineno", None), getattr(self._code, "msg", self._code)
                self._end("syntax", line=line, error=type(self._code).__name__, message=str(text))
            try:
                self._run(request, None)
            except SystemExit as leaving:
                if not isinstance(leaving.code, (int, type(None))):
                    print(leaving.code, file=sys.stderr)
            except BaseException as error:
                self._crashed(error)
            if "threading" in sys.modules:
                sys.modules["threading"]._shutdown()
            if "atexit" in self.names:
                sys.modules["atexit"]._run_exitfuncs()
            self._end("exited")
        finally:
            _exit(1)

    def replay(self, request: dict[str, Any], debug: bool) -> None:
        confine.start_game(None)
        try:
            self._run(request, self._debug if debug else None)
        except (Exception, KeyboardInterrupt) as error:
            import traceback

            if type(error).__name__ != "BdbQuit":
                own = [f for f in traceback.extract_tb(error.__traceback__) if f.filename == self._name]
                lines = traceback.format_list(own) + traceback.format_exception_only(type(error), error)
                print("Traceback (most recent call last):\n" + "".join(lines), end="", file=sys.stderr)
            sys.exit(1)

    def _run(self, request: dict[str, Any], then: Callable[[Any], None] | None) -> None:
        if isinstance(self._code, Exception):
            raise self._code
        self._chance.start(request["seed"], request["luck"])
        sys.modules["__main__"] = self._main
        sys.addaudithook(self._guard.audit)
        if request["survey"]:
            survey = self._survey = piles.Survey()
            piles.follow(self._name, lambda frame, event: survey.step())
        elif request["stack"] or request["trace"] or then:
            self._trace = {} if request["trace"] else None
            piles.follow(self._name, self._watcher(request["stack"], then))
        exec(self._code, self._main.__dict__)

    def _watcher(self, stack: Any, then: Callable[[Any], None] | None) -> Callable[[Any, str], bool]:
        left, trace = stack[0] if stack else 1, self._trace

        def on_event(frame: Any, event: str) -> bool:
            nonlocal left
            left -= 1
            if left == 0:
                if stack:
                    piles.arrange(*stack[1:])
                    self._chance.luck = "low"  # so that later picks take the same places in every game
                if then:
                    then(frame)
            if trace is None:
                return left > 0
            if event == "line":
                lines = trace.setdefault(self._console.prompts, {})
                lines[frame.f_lineno] = lines.pop(frame.f_lineno, None)  # in order of last run
            return True

        return on_event

    @staticmethod
    def _debug(frame: Any) -> None:
        import pdb

        pdb.Pdb(skip=["random", "inside.*", "secrets"], readrc=False).set_trace(frame)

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
        frames = self._own_frames()
        if self._overrun or not frames:
            self._end(self._overrun or kind, line=frames[0].f_lineno if frames else None)
        self._overrun = kind
        seen: list[tuple[int, int]] = []

        def watcher(depth: int) -> Any:
            def local(frame: Any, event: str, arg: Any) -> Any:
                if event == "line":
                    seen.append((depth, frame.f_lineno))
                    if len(seen) >= _LOOP_EVENTS:
                        self._end(kind, line=min(seen[_LOOP_EVENTS // 2 :])[1])
                return local

            return local

        for depth, own in enumerate(reversed(frames)):
            own.f_trace = watcher(depth)
        sys.settrace(lambda *_: None)

    def _own_frames(self) -> list[Any]:
        """Innermost first."""
        frames = []
        current: Any = sys._getframe()
        while current:
            if current.f_code.co_filename == self._name:
                frames.append(current)
            current = current.f_back
        return frames

    def _crashed(self, error: BaseException) -> NoReturn:
        sys.settrace(None)
        frames, link = [], error.__traceback__
        while link:
            if link.tb_frame.f_code.co_filename == self._name:
                frames.append((link.tb_lineno or 0, link.tb_frame.f_code.co_name))
            link = link.tb_next
        if isinstance(error, MemoryError):
            error.__traceback__ = None
            self._main.__dict__.clear()  # make room to report it
        try:
            message = str(error)[:300]
        except Exception:
            message = ""
        kind = "memory" if isinstance(error, MemoryError) else "crash"
        line = frames[-1][0] if frames else None
        self._end(kind, line=line, error=type(error).__name__, message=message, frames=frames[-8:])

    def _end(self, kind: str, **details: object) -> NoReturn:
        try:
            sys.settrace(None)
            if self._survey:
                details["piles"] = self._survey.piles()
            if self._trace is not None:
                prompts = range(self._console.prompts + 1)
                details["trace"] = [list(self._trace.get(n, ()))[-_MOST_TRACED:] for n in prompts]
            if os.getpid() == self._pid:
                self._console.send(ending(self._overrun or kind, process_time() - self._started, details))
        finally:
            _exit(0)  # nothing can catch this, not even a bare `except:`


def _names(code: CodeType) -> frozenset[str]:
    inner = [_names(const) for const in code.co_consts if isinstance(const, type(code))]
    return frozenset(name.partition(".")[0] for name in code.co_names).union(*inner)
