"""Keeps one submission's games within its limits.

Every game of an investigation goes through here. A game that runs away gets its full time once; after that,
games are stopped much sooner, so a program that always hangs costs seconds and not minutes. A game that
the machine may have stalled or killed is played again before the program is blamed.

Which games are played must not depend on the machine's speed, or the mark would. So the allowance is charged
by count, for the random draws with which a home-made shuffle takes its time. The clock is only a last resort.
"""

from dataclasses import replace

from grader._model.running import Answer, Ending, Limits, Runner, Setup

from .conversation import Conversation

_SHORT_CPU_SECONDS = 0.1
_FOLLOW_UP_RUNAWAYS = 6
_WALL_PER_CPU_SECOND = 10
_DRAWS_PER_CPU_SECOND = 250_000
_LONG_SHUFFLE = 10_000  # draws
_MORE_TIME = 10  # times the usual, for a game that the grader itself slows down
_TIME_FOR_TESTS = 5  # times the usual, and never less: pytest itself takes much of it


def wall_allowance(limits: Limits) -> float:
    """Seconds by the clock for all of a submission's games."""
    return limits.submission_cpu_seconds * _WALL_PER_CPU_SECOND


class BudgetedRunner:
    def __init__(self, runner: Runner, limits: Limits) -> None:
        self._runner, self.limits = runner, limits
        self._runaways = self._draws = 0
        self._wall = self._slowest = 0.0
        self._has_more_time = False
        self._own_doing: set[str] = set()  # kinds of ending from outside that came twice in one game

    @property
    def spent(self) -> bool:
        limits = self.limits
        return (
            self._runaways >= limits.runaway_games
            or self._draws > limits.submission_cpu_seconds * _DRAWS_PER_CPU_SECOND
            or self._wall > wall_allowance(limits)
        )

    def allow_follow_up(self) -> None:
        """Allow a few more games, to look into what was found."""
        self._runaways = min(self._runaways, max(1, self.limits.runaway_games - _FOLLOW_UP_RUNAWAYS))

    def play(self, setup: Setup, answer: Answer) -> tuple[str, Ending]:
        setup, conversation = self._timed(setup), Conversation(answer)
        tail, ending = self._runner.play(setup, conversation)
        if self._may_be_shuffling(setup, ending) and not conversation.has_begun:
            self._has_more_time = True
            setup = self._timed(setup)
            tail, ending = self._runner.play(setup, conversation)
        if ending.from_outside and ending.kind not in self._own_doing:
            conversation.rewind()
            second_tail, second = self._runner.play(setup, conversation)
            if second.kind == ending.kind:
                self._own_doing.add(ending.kind)
            if conversation.caught_up:
                tail, ending = second_tail, second
        self._charge(setup, ending)
        return tail, ending

    def _timed(self, setup: Setup) -> Setup:
        usual = self.limits.cpu_seconds
        most = usual * _MORE_TIME if self._has_more_time or setup.survey else usual
        if setup.tests:
            return replace(setup, cpu_seconds=usual * _TIME_FOR_TESTS)
        if self._runaways:
            # Further hangs need only be told from its slowest game.
            return replace(setup, cpu_seconds=min(max(_SHORT_CPU_SECONDS, 10 * self._slowest), most))
        return setup if most == usual else replace(setup, cpu_seconds=most)

    def _may_be_shuffling(self, setup: Setup, ending: Ending) -> bool:
        """Whether time ran out in a long shuffle, which the grader's hooks make several times slower."""
        is_first = not (self._runaways or self._has_more_time or setup.steps or setup.survey)
        if setup.call and setup.record:
            return (
                False  # a function that picks until it finds what is not there would take ten times as long
            )
        return is_first and ending.kind == "cpu" and ending.effort >= _LONG_SHUFFLE

    def _charge(self, setup: Setup, ending: Ending) -> None:
        self._wall += ending.wall
        if setup.survey or setup.trace:
            return  # watching makes a game slow
        if not ending.runaway:
            self._draws += max(ending.effort, 0)
            self._slowest = max(self._slowest, ending.cpu)
        elif ending.kind == "wall" or (ending.kind == "cpu" and not ending.cpu):
            self._runaways += self.limits.runaway_games // 2 + 1  # these cannot be cut short
        else:
            self._runaways += 1
