"""One confined process that plays game after game, over pipes, in a folder of its own.

Its games are quick and are not to be trusted alone: `_investigate/sharing.py` says when they count. A game
that leaves anything behind ends as "killed", and one that outlasts its time by the clock as "wall".
"""

import msgspec

from grader._model.running import Answer, Ending, Setup

from .messages import OwnFailure
from .pipes import PipeDriver, spawn


class SharedDriver(PipeDriver):
    def play(self, setup: Setup, answer: Answer) -> tuple[str, Ending]:
        try:
            tail, ending = super().play(setup, answer)
        except OwnFailure:
            return "", Ending("killed")  # an earlier game may be the cause
        if self._left_files:
            self._stop()
            return tail, Ending("killed", wall=ending.wall)
        if ending.cpu > (setup.cpu_seconds or self.limits.cpu_seconds):
            return tail, msgspec.structs.replace(ending, kind="cpu")
        return tail, ending

    @property
    def _seconds_for_a_game(self) -> float:
        """The backstop, for a game that is stuck where no step is counted."""
        return min(self.limits.cpu_seconds, self.limits.wall_seconds)

    def _launch(self) -> None:
        self._attach(spawn(self._popen_options("shared")))

    def _silent_ending(self) -> Ending:
        return Ending("killed")

    def _can_play_again(self) -> bool:
        return not self._unread
