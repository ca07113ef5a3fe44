"""The rules for the end of a round: the result, how it is spelt, what follows it, and the chips."""

import re
from collections.abc import Sequence
from difflib import get_close_matches
from itertools import groupby, product

from grader._blackjack.game.cards import FACE_DOWN, SEATS, Hand
from grader._blackjack.game.rules import BEST, PAYS, Outcome
from grader._blackjack.game.templates import fixed_text
from grader._blackjack.transcript.blocks import Block
from grader._blackjack.transcript.events import Beat
from grader._blackjack.transcript.plain_words import who_won
from grader._blackjack.transcript.prompts import words_of
from grader._model.faults import Account

from . import faults, situations
from .habits import gist
from .scorecard import Scorecard
from .symptoms import any_miscount, any_of
from .table import Table

_JUST_ABOVE = 3  # lines
_MOST_LINES = 20  # at the end of a round, searched for a result


def other_lines(sheet: Scorecard, beat: Beat) -> list[int]:
    """The lines of a beat that are no block, exact result, prompt or other line of the assignment's."""
    if beat.start not in sheet.other_lines:
        sheet.other_lines[beat.start] = _find_other_lines(sheet, beat)
    return sheet.other_lines[beat.start]


def _find_other_lines(sheet: Scorecard, beat: Beat) -> list[int]:
    lines, strings = sheet.transcript.lines, sheet.transcript.spec.strings
    labels = (strings.label("chips"), strings.label("final_result"))
    found = list(range(beat.start, beat.next_round or beat.end + 1))
    if sheet.spec.own_display:
        return _not_said_before(sheet, beat, [n for n in found if lines[n].strip()][-3 * _MOST_LINES :])
    for block in beat.blocks:
        shown = block.lines.values() if block.carried else range(block.start, block.end + 1)
        found = [line for line in found if line not in shown]
    return [
        line
        for line in found[-_MOST_LINES:]
        if line not in beat.results
        and (text := lines[line]).strip()
        and not (beat.asks and text == beat.prompt)
        and not text.startswith(labels)
        and not (strings.bust_line and words_of(text) == words_of(fixed_text(strings.bust_line)))
    ]


def _not_said_before(sheet: Scorecard, beat: Beat, numbers: Sequence[int]) -> list[int]:
    """In a program's own display, a result may share its line with the cards or with a question."""
    lines, spec, earlier = sheet.transcript.lines, sheet.spec, said_before(sheet, beat)
    fresh = (n for n in numbers if gist(lines[n], spec) not in earlier or who_won(lines[n]))
    return [number for number in fresh if number not in beat.results]


def said_before(sheet: Scorecard, beat: Beat) -> frozenset[str]:
    """The gist of each line that a program's own display printed earlier in this round."""
    if not sheet.spec.own_display:
        return frozenset()
    start = max(beats[0].start for beats in sheet.transcript.rounds if beats[0].prompts <= beat.prompts)
    return frozenset(gist(line, sheet.spec) for line in sheet.transcript.lines[start : beat.start])


def announced(sheet: Scorecard, beat: Beat) -> Outcome | None:
    """What the program's last result means, however it is spelt."""
    lines = beat.results or _results_in_own_words(sheet, beat)
    return _meaning(sheet, lines[-1]) if lines else None


def _meaning(sheet: Scorecard, line: int) -> Outcome | None:
    return sheet.habits.meaning(sheet.transcript.lines[line], sheet.transcript.spec)


def _results_in_own_words(sheet: Scorecard, beat: Beat) -> list[int]:
    """Of the lines that go with a result, those that are surest to be one."""
    first = beat.blocks[0].start if beat.move is None and beat.blocks else 0  # a greeting is no result
    meant = [line for line in other_lines(sheet, beat) if _meaning(sheet, line)]
    lines = [line for line in meant if line >= first]
    if not lines and sheet.spec.own_display and beat.asks != "move":  # the result may come above the cards
        lines = [line for line in meant if line >= first - _JUST_ABOVE]
    certainty = {line: sheet.habits.certainty(sheet.transcript.lines[line], sheet.spec) for line in lines}
    surest = [line for line in lines if certainty[line] == max(certainty.values())]
    if beat.blocks and len(beat.blocks[-1].hands) > 1:
        return surest
    # Of several in a row that agree, the first tells the result and the rest follow from it.
    agreeing = groupby(surest, lambda line: PAYS[_meaning(sheet, line) or "tie"])
    return [next(group) for _, group in agreeing]


def _contradictions(sheet: Scorecard, beat: Beat) -> Sequence[int]:
    """Lines in the program's own words that plainly name different winners."""
    plain = {
        n: said for n in _results_in_own_words(sheet, beat) if (said := who_won(sheet.transcript.lines[n]))
    }
    return list(plain) if len(set(plain.values())) > 1 else ()


def check_result(
    sheet: Scorecard, beat: Beat, table: Table, final: Block, natural: Outcome | None
) -> Sequence[Outcome]:
    """Returns the right outcomes, or none if the program announced others."""
    rules, lines, totals = sheet.rules, sheet.transcript.lines, table.totals
    dealer = rules.count(final.dealer)
    hands = table.block.hands
    outcomes = [natural] if natural else [rules.compared(hand, final.dealer) for hand in hands]
    wanted = sheet.spec.results(hands, final.dealer, natural)
    tested = [situations.result(hand, dealer, rules) for hand in hands]
    dealers_natural = len(final.dealer) == 2 and rules.dealer_natural(final.dealer)
    if natural:
        tested = [situations.DEALER_NATURAL if dealers_natural else situations.natural(natural)]
    results = beat.results or (_contradictions(sheet, beat) if len(hands) == 1 else ())
    said = tuple([lines[line] for line in results])
    if len(said) > len(wanted):
        twice = faults.TwoResults(said, " ".join(wanted), outcomes[0])
        sheet.broke(tested[0], twice, results[len(wanted)], _count_doubt(sheet, final, None, None))
        return ()
    right = True
    for index, text in enumerate(wanted):
        if text in said:
            sheet.held(tested[index])
            continue
        outcome, player = outcomes[index], totals[index]
        line = _result_line(sheet, beat, wanted, index)
        meaning = None if line is None else _meaning(sheet, line)
        doubt = _count_doubt(sheet, final, index, meaning)
        if line is None or meaning is None:
            sheet.broke(tested[index], faults.NoResult(player, dealer, outcome, text), beat.end, doubt)
        elif PAYS[meaning] != PAYS[outcome] or (
            line in beat.results and _is_another(lines[line], text, sheet)
        ):
            kind: type[faults.OtherResult] = faults.WrongResult
            if natural or (meaning == "blackjack" and not sheet.spec.own_display):
                kind = faults.NaturalResult
            elif meaning == "loss" and player == BEST:
                kind = faults.LostOn21
            facts = player, dealer, outcome, text, lines[line], meaning, hands[index]
            wrong = kind(*facts)
            if natural and PAYS[meaning] != PAYS[outcome] and FACE_DOWN not in final.dealer:
                wrong = faults.NaturalBeaten(*facts, _who_was_dealt_21(sheet, hands[0], dealers_natural))
            general = any_of(faults.WrongResult) if natural and PAYS[meaning] != PAYS[outcome] else None
            sheet.broke(tested[index], wrong, line, doubt, general)
        else:
            sheet.held(tested[index])
            sheet.broke(situations.LAST_LINE, faults.Misspelt(lines[line], text), line)
            continue
        right = False
    return outcomes if right else ()


def _who_was_dealt_21(sheet: Scorecard, hand: Hand, dealers_natural: bool) -> str:
    if not dealers_natural:
        return "You were"
    return "Both sides were" if sheet.rules.natural(hand) else "The dealer was"


def _is_another(printed: str, wanted: str, sheet: Scorecard) -> bool:
    """Whether it is another of the handout's results, with or without the label of a split hand."""
    return sheet.spec.wording == "exact" and not wanted.endswith(printed) and not printed.endswith(wanted)


def _result_line(sheet: Scorecard, beat: Beat, wanted: list[str], index: int) -> int | None:
    """The line that stands in the place of one hand's result."""
    found = list(beat.results)
    right = [line for line in found if sheet.transcript.lines[line] in wanted]
    if len(found) < len(wanted):
        found = sorted([*found, *_results_in_own_words(sheet, beat)[len(found) - len(wanted) :]])
    if len(found) == len(wanted) and found[index] not in right:
        return found[index]
    others = [line for line in found if line not in right]
    return others[0] if len(others) > index or (others and len(others) < len(found)) else None


def _count_doubt(sheet: Scorecard, final: Block, index: int | None, said: Outcome | None) -> Account | None:
    """Whether going by a wrong count that was shown would give what was said."""
    rules = sheet.rules
    seats = list(zip(SEATS, final.hands, strict=False))
    pairs = [*(seats if index is None else seats[index : index + 1]), ("dealer", final.dealer)]
    counts = [
        {rules.count(hand), final.number(f"{seat}_count")}
        for seat, hand in pairs
        if f"{seat}_count" in final.values
    ]
    if all(len(each) == 1 for each in counts):
        return any_miscount if final.carried and len(counts) < len(pairs) else None
    if said is None or len(counts) != 2 or any(None in each for each in counts):
        return any_miscount
    possible = {PAYS[rules.outcome(player or 0, dealer or 0)] for player, dealer in product(*counts)}
    if rules.equal_busts == "free" and counts[0] & counts[1]:
        possible.add(PAYS["tie"])
    return any_miscount if PAYS[said] in possible else None


def check_bust_line(sheet: Scorecard, beat: Beat, final: Block) -> None:
    if not sheet.spec.strings.bust_line:
        return
    wanted, total = sheet.spec.bust_line(final.hands[-1], final.dealer), sheet.rules.count(final.hands[-1])
    lines = {sheet.transcript.lines[n]: n for n in range(beat.start, beat.end + 1) if n not in beat.results}
    if wanted in lines:
        return
    situation, doubt = situations.after_hit(total), _count_doubt(sheet, final, None, None)
    if near := get_close_matches(wanted, [line for line in lines if len(line) < 300][-_MOST_LINES:], 1, 0.75):
        sheet.broke(situation, faults.BustLineMisspelt(near[0], wanted), lines[near[0]], doubt)
    else:
        sheet.broke(situation, faults.NoBustLine(total, wanted), min([*beat.results, beat.end]), doubt)


def check_last_line(sheet: Scorecard, beat: Beat, hands: int) -> None:
    if len(beat.results) < hands:
        return None
    sheet.held(situations.LAST_LINE)
    if sheet.rules.rounds or not sheet.rules.result_last:
        return None
    chips = sheet.transcript.spec.strings.label("chips") if sheet.rules.chips else None
    for line in range(beat.results[-1] + 1, beat.end + 1):
        text = sheet.transcript.lines[line]
        if text.strip() and not (chips and text.startswith(chips)):
            return sheet.broke(situations.LAST_LINE, faults.AfterResult(text), line)
    if beat.asks:
        sheet.broke(situations.LAST_LINE, faults.WaitsAfterResult(), beat.end)


def check_chips(
    sheet: Scorecard, beat: Beat, had: int | None, outcomes: Sequence[Outcome], doubled: bool
) -> int | None:
    """Returns the chips that the program says the player has. `outcomes` is empty if they are in doubt."""
    label, lines = sheet.transcript.spec.strings.label("chips"), sheet.transcript.lines
    pattern = re.compile(rf"{re.escape(label)} (-?\d{{1,9}})")
    after_result = range(beat.end, max([beat.start - 1, *beat.results[:1]]), -1)
    line, shown = next(
        ((n, int(m[1])) for n in after_result if (m := pattern.fullmatch(lines[n]))), (0, None)
    )
    said = [outcome for n in beat.results if (outcome := _meaning(sheet, n))]
    if had is None or not (outcomes or said):
        return shown
    stake = sheet.rules.bet * (2 if doubled else 1)
    change = sum(PAYS[outcome] for outcome in outcomes or said) * stake
    situation = situations.CHIPS_LOST if change < 0 else situations.CHIPS_WON
    if shown == had + change:
        sheet.held(situation)
    elif outcomes and shown is None:
        sheet.broke(situation, faults.NoChips(f"{label} {had + change}"), beat.end)
    elif outcomes and shown is not None:
        sheet.broke(situation, faults.WrongChips(had, shown, had + change, change), line)
    return shown
