"""Runs a program once, types what a typist says, and keeps the transcript."""

from collections.abc import Callable

from grader._errors import GraderError
from grader._model.running import Part, Question, Runner, Setup

from .screen import visible_lines
from .transcript import Transcript

# Given the lines printed since it last typed, and the site that asks: the line to type, or None to stop the
# program there; and which part of the run this question belongs to.
Typist = Callable[[list[str], int], tuple[str | None, Part]]

_LACKS = {
    "network": "the program uses the network in a way that the grader cannot stand in for. "
    "Canned replies reach only `requests`, `urllib` and `http.client`",
    "pytest": "this assignment runs the student's tests, and pytest is not installed here. "
    "List it under `requires` in assignment.yaml",
}


def talk(runner: Runner, setup: Setup, typist: Typist, flood_lines: int | None = None) -> Transcript:
    """Run the program. If it runs away, only `flood_lines` of what follows its last question are kept."""
    lines: list[str] = []
    questions: list[Question] = []
    typed: dict[int, str] = {}

    def answer(output: str, site: int) -> str | None:
        printed = visible_lines(output)
        lines.extend(printed)
        text, part = typist(printed, site)
        questions.append(Question(len(lines) - 1, site, part))
        if text is not None:
            typed[len(lines) - 1] = text
        return text

    tail, ending = runner.play(setup, answer)
    if ending.lack and not setup.edited:
        raise GraderError(_LACKS[ending.lack])  # which is "not graded", and never a mark
    if ending.kind != "stopped":
        last = visible_lines(tail)
        if not last[-1]:
            last.pop()  # the program's last line break starts no line
        lines.extend(last[:flood_lines] if ending.runaway else last)
    return Transcript(setup, tuple(lines), tuple(questions), typed, ending)
