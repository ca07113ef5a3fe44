"""Judges a game by the rules, whatever its cards were.

Each beat is judged from the state that the program last showed, so one bug gives one fault.
"""

from contextlib import suppress

from .._driver.model import Ending
from .reader import Reader
from .round_referee import RoundReferee
from .strict import check_strict
from .verdict import Unjudgeable, Verdict


def judge(reader: Reader, ending: Ending) -> Verdict:
    verdict = Verdict()
    with suppress(Unjudgeable):
        _judge_rounds(reader, ending, verdict)
        if reader.spec.strict and not verdict.faults:
            verdict.context = ""
            check_strict(reader, verdict)
    if not ending.failed and any(beat.blocks for beat in reader.rounds[0]):
        verdict.held.add("runs")
    verdict.notes.update(reader.questions & {"opening", "pause"})
    return verdict


def _judge_rounds(reader: Reader, ending: Ending, verdict: Verdict) -> None:
    chips, answer = reader.spec.rules.chips, None
    for beats in reader.rounds:
        referee = RoundReferee(reader, beats, ending, verdict, chips)
        first = beats[0]
        if answer == "no":
            if first.blocks or first.asks:
                verdict.stop("quit-ignored", first.end)
            return referee.check_ending(first)
        if answer == "yes":
            verdict.context, verdict.unreliable = "rounds", False
            if not first.blocks and not first.asks and not ending.failed:
                verdict.stop("again-ignored", first.start - 1)
        referee.judge()
        if answer == "yes":
            verdict.held.add("rounds")
        chips, answer = referee.chips, reader.typed.get(beats[-1].end)
        if reader.spec.rules.rounds and not beats[-1].asks:
            verdict.stop("no-again", beats[-1].end)
