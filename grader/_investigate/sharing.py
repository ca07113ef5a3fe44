"""Plays most games in one shared process, and leaves the last word to fresh ones.

A fresh process plays every game that is secret, and again every shared game that ran away, that is in the
sample, or that `confirm` is given. It must print the same bytes and end in the same way. If it does not,
`Unrepeatable` is raised, and nothing that was played so far may count.
"""

from collections.abc import Iterable
from typing import NamedTuple

from msgspec.structs import replace

from grader._model.evidence import Game
from grader._model.running import Answer, Ending, Runner, Setup

from .conversation import Conversation

_SAMPLE = frozenset((2, 20, 200, 2000))  # the shared games that are always played again


class Unrepeatable(Exception):
    pass


class _SharedGame(NamedTuple):
    setup: Setup
    conversation: Conversation
    tail: str
    ending: Ending


class Sharing:
    def __init__(self, fresh: Runner, shared: Runner | None) -> None:
        self._fresh, self._shared = fresh, shared
        self._games = 0
        # By the identity of the ending, which each keeps alive.
        self._unconfirmed: dict[int, _SharedGame] = {}

    def play(self, setup: Setup, answer: Answer) -> tuple[str, Ending]:
        needs_its_own = setup.secret or setup.survey or setup.hash_seed or setup.changes_its_process
        if not self._shared or needs_its_own:
            return self._fresh.play(setup, answer)
        conversation = Conversation(answer)
        tail, ending = self._shared.play(setup, conversation)
        if setup.steps and ending.runaway and not ending.from_outside:
            return tail, ending  # it met a limit of its own, which is the same in any process
        if ending.runaway:
            return self._finish_afresh(setup, conversation, ending)
        conversation.close()
        game = _SharedGame(setup, conversation, tail, ending)
        self._games += 1
        if self._games in _SAMPLE:
            self._compare(game)
        elif not setup.edited:
            self._unconfirmed[id(ending)] = game
        return tail, ending

    def confirm(self, games: Iterable[Game]) -> None:
        for game in games:
            if shared := self._unconfirmed.pop(id(game.ending), None):
                self._compare(shared)

    def _finish_afresh(self, setup: Setup, conversation: Conversation, cut: Ending) -> tuple[str, Ending]:
        conversation.rewind()
        tail, ending = self._fresh.play(setup, conversation)
        if not conversation.caught_up:
            raise Unrepeatable
        if cut.from_outside or not ending.runaway:
            self._shared = None  # it leaves things behind, or is too slow to share
        return tail, ending

    def _compare(self, game: _SharedGame) -> None:
        game.conversation.rewind()
        tail, ending = self._fresh.play(game.setup, game.conversation)
        ending = replace(ending, cpu=game.ending.cpu, wall=game.ending.wall)
        if not game.conversation.caught_up or (tail, ending) != (game.tail, game.ending):
            raise Unrepeatable
