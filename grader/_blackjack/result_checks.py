"""The rules for the end of a round: the result, how it is spelt, and what follows it."""

import re
from collections.abc import Sequence
from difflib import SequenceMatcher
from typing import Any

from .reader import Beat, Reader, result_lines
from .rules import BEST, PAYS, Outcome
from .verdict import Verdict

_DEALER = "(dealer|computer|house|cpu)"
_MEANINGS: dict[Outcome, str] = {
    "tie": r"\btie|\bdraw\b|\bpush|\bno(body| one| winner)|both w[io]n",
    "dealer_bust": rf"{_DEALER}\W+(s |has |is |gone |went |just )*(bust|los[et]|over)",
    "loss": rf"{_DEALER}\W+((?!you)\w+ ){{0,3}}(w[io]n|beat)|winner\W+(is )?(the )?{_DEALER}"
    r"|\b(i|s?he) w[io]n|(not|n't) win|\bloo?s[ets]|\bbust",
    "win": r"\bw[io]n|blackjack",
}


def announced(beat: Beat, reader: Reader) -> Outcome | None:
    """What a reader would take the result to be, however it is spelt."""
    if beat.results:
        return result_lines(reader.spec)[reader.lines[beat.results[-1]]]
    return next(filter(None, (_meaning(reader.lines[n]) for n in reversed(_tail(beat, reader)))), None)


def check_result(
    beat: Beat, outcomes: Sequence[Outcome], reader: Reader, verdict: Verdict, **facts: Any
) -> bool:
    """Judge the result lines, and return whether they mean the right thing."""
    wanted = reader.spec.strings.results(outcomes)
    said = [reader.lines[line] for line in beat.results]
    if len(said) > len(wanted):
        verdict.fault("two-results", beat.results[-1], said=said, wanted=" ".join(wanted), **facts)
        return False
    for index, (outcome, text) in enumerate(zip(outcomes, wanted, strict=True)):
        if text in said:
            continue
        facts |= {"wanted": text, "outcome": outcome, "player": facts["totals"][index]}
        if not _check_other_text(beat, wanted, reader, verdict, facts):
            return False
    verdict.held.add("outcome")
    if said:
        _check_last_line(beat, reader, verdict)
    return True


def _check_other_text(
    beat: Beat, all_wanted: list[str], reader: Reader, verdict: Verdict, facts: dict[str, Any]
) -> bool:
    lines, wanted = reader.lines, facts["wanted"]
    exact = [line for line in beat.results if lines[line] not in all_wanted]
    others = [line for line in _tail(beat, reader) if lines[line] not in all_wanted]
    if not (candidates := exact or [line for line in others if _meaning(lines[line])] or others):
        verdict.fault("no-result", beat.end, **facts)
        return False
    if len(all_wanted) == len(candidates) == 2:
        candidates = [candidates[all_wanted.index(wanted)]]
    line = max(candidates, key=lambda n: SequenceMatcher(None, lines[n][:200], wanted).ratio())
    meaning = result_lines(reader.spec).get(lines[line]) or _meaning(lines[line])
    facts |= {"printed": lines[line], "meaning": meaning}
    if (exact and not wanted.endswith(lines[line])) or (meaning and PAYS[meaning] != PAYS[facts["outcome"]]):
        natural = meaning == "blackjack" or (facts["natural"] and meaning == "win")
        kind = "lost-on-21" if meaning == "loss" and facts["player"] == BEST else "wrong-result"
        verdict.fault("natural-result" if natural else kind, line, **facts)
        return False
    verdict.fault("misspelt", line, **facts)
    return True


def _check_last_line(beat: Beat, reader: Reader, verdict: Verdict) -> None:
    verdict.held.add("final-line")
    if reader.spec.rules.rounds:
        return None
    chips = reader.spec.strings.label("chips") if reader.spec.rules.chips else None
    for line in range(beat.results[-1] + 1, beat.end + 1):
        text = reader.lines[line]
        if text.strip() and not (chips and text.startswith(chips)):
            return verdict.fault("after-result", line, printed=text)
    if beat.asks:
        verdict.fault("waits-after-result", beat.end)


def check_chips(beat: Beat, had: int, winnings: int, reader: Reader, verdict: Verdict) -> int:
    """Judge the chips line, and return the chips that the program says the player has."""
    label = reader.spec.strings.label("chips")
    for line in range(beat.end, max([beat.start - 1, *beat.results[:1]]), -1):
        if match := re.fullmatch(rf"{re.escape(label)} (-?\d{{1,9}})", reader.lines[line]):
            verdict.held.add("bet")
            if int(match[1]) != had + winnings:
                verdict.fault("chips", line, had=had, shown=match[1], right=had + winnings, change=winnings)
            return int(match[1])
    verdict.fault("no-chips", beat.end, wanted=f"{label} {had + winnings}")
    return had + winnings


def _tail(beat: Beat, reader: Reader) -> list[int]:
    """The lines where a result could be."""
    first = beat.blocks[-1].end + 1 if beat.blocks else beat.start
    strings = reader.spec.strings
    return [
        line
        for line in range(first, beat.end + 1)
        if (text := reader.lines[line]).strip()
        and not (beat.asks and text == beat.prompt)
        and not text.startswith((strings.label("chips"), strings.label("final_result")))
    ][-20:]


def _meaning(text: str) -> Outcome | None:
    return next(
        (outcome for outcome, words in _MEANINGS.items() if re.search(words, text[:200].lower())), None
    )
