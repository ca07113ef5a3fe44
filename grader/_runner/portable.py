"""The portable driver: a new Python for each game, over pipes. It needs no fork and no terminal.

It holds the same conversation with a game as the fork driver. Starting Python is most of a game's cost, so
where the host allows more than one job, the next games' Pythons start while this one plays.
"""

import subprocess

from grader._model.running import Host, Limits, Program

from .pipes import PipeDriver, spawn

_MOST_AHEAD = 7


class PortableDriver(PipeDriver):
    def __init__(self, program: Program, limits: Limits, host: Host, hash_seed: int = 0) -> None:
        super().__init__(program, limits, host, hash_seed)
        self._ahead: list[subprocess.Popen[bytes]] = []  # none has run any of the student's code

    def __exit__(self, *details: object) -> None:
        try:
            while self._ahead:
                self._stop()
                self._attach(self._ahead.pop())
        finally:
            super().__exit__(*details)

    def _launch(self) -> None:
        options = self._popen_options("single")
        self._attach(self._ahead.pop(0) if self._ahead else spawn(options))
        # Not before a Python has been seen to start: the settings may yet change.
        while self._has_started and len(self._ahead) < min(self.host.jobs - 1, _MOST_AHEAD):
            self._ahead.append(spawn(options))

    def _can_play_again(self) -> bool:
        return False
