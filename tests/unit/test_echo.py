"""A run that is played again is read only from where it goes another way."""

import pytest

from grader._model.running import Ending, Setup
from grader._session.echo import Echo
from grader._session.talking import talk


class Program:
    """A runner that asks with each text in turn, and ends with the last."""

    def __init__(self, *texts, ending="exited"):
        self._texts, self._ending, self.typed = texts, ending, []

    def play(self, setup, answer):
        for site, text in enumerate(self._texts[:-1]):
            self.typed.append(answer(text, site))
            if self.typed[-1] is None:
                return "", Ending("stopped")
        return self._texts[-1], Ending(self._ending)


class Shouter:
    def __init__(self):
        self.heard = []

    def __call__(self, printed, site):
        self.heard += printed
        return printed[-1].upper(), "conversation"


EARLIER = talk(Program("a", "b", "bye"), Setup(), Shouter())


def test_the_same_run_gets_the_same_answers_and_is_not_read():
    program, typist = Program("a", "b", "bye"), Shouter()
    echo = Echo(EARLIER, EARLIER.lines, typist)

    assert echo.was_repeated(talk(program, Setup(), echo))
    assert (program.typed, typist.heard) == (["A", "B"], [])


@pytest.mark.parametrize(
    ("program", "typed"),
    [
        (Program("a", "c", "bye"), ["A", "C"]),
        (Program("a", "b", "c", "bye"), ["A", "B", "C"]),
        (Program("a", "bye"), ["A"]),
        (Program("a", "b", "so long"), ["A", "B"]),
        (Program("a", "b", "bye", ending="crash"), ["A", "B"]),
    ],
    ids=["another question", "one more", "one fewer", "other last words", "another ending"],
)
def test_a_run_that_goes_another_way_is_read_whole_and_once(program, typed):
    typist = Shouter()
    echo = Echo(EARLIER, EARLIER.lines, typist)

    assert not echo.was_repeated(talk(program, Setup(), echo))
    assert echo.hand_over()
    assert program.typed == typed == [line.upper() for line in typist.heard]


def test_a_typist_that_would_have_typed_something_else_stops_the_run():
    program = Program("a", "c", "bye")
    echo = Echo(EARLIER, EARLIER.lines, lambda *_: ("x", "conversation"))

    talk(program, Setup(), echo)

    assert program.typed == ["A", None]
    assert not echo.hand_over()
