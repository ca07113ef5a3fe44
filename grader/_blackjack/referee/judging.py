"""Judges a game by the rules, whatever its cards were.

A transcript comes in. Out goes every situation that was seen to hold, and every fault. Each beat is judged
from the table that the program last showed, so the referee carries on past a fault wherever the cards can
still be read, and leaves it to grading to say which faults are only symptoms.
"""

from collections.abc import Sequence

from grader._blackjack.transcript.events import Beat, GameTranscript
from grader._model.faults import FAILED_RUNS
from grader._model.running import Ending

from . import faults, situations
from .habits import Habits
from .rounds import RoundReferee
from .scorecard import Judgement, Scorecard
from .strict import check_strict

_NO_HABITS = Habits()


def judge(transcript: GameTranscript, habits: Habits = _NO_HABITS) -> Judgement:
    sheet, ending = Scorecard(transcript, habits), transcript.ending
    _judge_rounds(sheet, ending)
    if transcript.spec.strict and sheet.clean:
        sheet.start_round(later=False)
        check_strict(sheet)
    _check_keys(sheet)
    if any(beat.blocks for beat in transcript.rounds[0]):
        sheet.notes.update(transcript.answered & {"opening", "pause"})
        if not ending.failed and (ending.kind == "exited" or transcript.last_beat.asks == "again"):
            sheet.held(situations.RUNS_TO_END)
    return sheet.judgement()


def _check_keys(sheet: Scorecard) -> None:
    own, assigned, deal = sheet.spec.words, sheet.spec.assigned.words, sheet.transcript.rounds[0][0]
    if deal.asks == "move" and (own.hit, own.stand) != (assigned.hit, assigned.stand):
        sheet.start_round(later=False)
        sheet.broke(situations.FIRST_PROMPT, faults.OwnKeys(own.hit, own.stand), deal.end)


def _judge_rounds(sheet: Scorecard, ending: Ending) -> None:
    chips: int | None = sheet.rules.chips
    words = sheet.spec.words
    answer, first_deal_faults = None, None
    for beats in sheet.transcript.rounds:
        if answer == words.no:
            return _check_quit(sheet, beats[0], ending)
        sheet.start_round(later=answer == words.yes)
        sheet.start_beat(beats[0].prompts)
        if answer == words.yes and not beats[0].blocks and not beats[0].asks and not ending.failed:
            return sheet.broke(situations.NEW_ROUND, faults.AgainIgnored(), beats[0].start - 1)
        played = RoundReferee(sheet, beats, chips).judge()
        if first_deal_faults is None:
            first_deal_faults = played.deal_faults
        elif beats[0].blocks and played.deal_faults <= first_deal_faults:
            sheet.held(situations.NEW_ROUND)
        chips, answer = played.chips, sheet.transcript.typed.get(beats[-1].end)
        if sheet.rules.rounds and played.finished and _ends_unasked(beats, ending):
            sheet.broke(situations.NEW_ROUND, faults.NoAgain(), beats[-1].end)


def _ends_unasked(beats: Sequence[Beat], ending: Ending) -> bool:
    return not beats[-1].asks and not ending.failed


def _check_quit(sheet: Scorecard, beat: Beat, ending: Ending) -> None:
    sheet.start_round(later=False)
    sheet.start_beat(beat.prompts)
    if beat.blocks or beat.asks:
        sheet.broke(situations.LAST_ROUND, faults.QuitIgnored(), beat.start - 1)
    elif ending.failed:
        sheet.broke(situations.LAST_ROUND, FAILED_RUNS[ending.kind](ending, sheet.spec.words.no), beat.end)
    else:
        sheet.held(situations.LAST_ROUND)
