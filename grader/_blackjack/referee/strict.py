"""What `strict` adds: the sample's prompt, its `Final result:` line, and nothing else."""

from grader._blackjack.game.layout import MOMENTS, Layout
from grader._blackjack.game.templates import fixed_text
from grader._blackjack.transcript.chosen_aces import offers_an_aces_values
from grader._blackjack.transcript.prompts import words_of

from . import faults, situations
from .scorecard import Scorecard


def check_strict(sheet: Scorecard) -> None:
    transcript = sheet.transcript
    strings, lines = transcript.spec.strings, transcript.lines
    allowed: set[int] = set()
    if "ace" in transcript.answered:
        allowed.update(n for n in transcript.typed if offers_an_aces_values(lines[n]))
    for beats in transcript.rounds:
        for beat in beats:
            allowed.update(beat.results, *(range(block.start, block.end + 1) for block in beat.blocks))
            if beat.asks in ("move", "again"):
                wanted = transcript.spec.line(strings.label("prompt" if beat.asks == "move" else "again"), {})
                allowed.update(
                    n for n in (beat.end - 1, beat.end) if lines[n] in (beat.prompt, lines[beat.end])
                )
                if beat.prompt.rstrip() != wanted:
                    sheet.broke(
                        situations.FIRST_PROMPT,
                        faults.StrictPrompt(printed=beat.prompt.rstrip(), wanted=wanted),
                        beat.end,
                    )
        last = beats[-1]
        if last.blocks and last.results and not transcript.spec.status.deal:
            start = last.blocks[-1].start
            allowed.add(start - 1)
            if lines[start - 1] != strings.final_result:
                sheet.broke(situations.FINAL_BLOCK, faults.StrictFinal(wanted=strings.final_result), start)
    # Blocks that bring nothing new are not kept from an assignment's own layout.
    layout = transcript.spec.layout or Layout()
    own = [line for moment in MOMENTS for line in layout.lines(moment)]
    asked_for = [text for text in (strings.bust_line, strings.bad_input, *own) if words_of(fixed_text(text))]
    end = max((n for n, text in enumerate(lines) if text.strip()), default=-1)
    for line in range(end + 1):
        is_chips = transcript.spec.rules.chips and lines[line].startswith(strings.label("chips"))
        is_asked_for = any(words_of(fixed_text(text)) in words_of(lines[line]) for text in asked_for)
        if line not in allowed and not is_chips and not is_asked_for and sheet.clean:
            sheet.broke(situations.FINAL_BLOCK, faults.StrictExtra(printed=lines[line]), line)
