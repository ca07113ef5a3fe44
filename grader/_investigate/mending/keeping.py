"""Tells a mend from an edit that throws the student's work away, or switches it off."""

from grader._investigate.edits.copies import Copy
from grader._investigate.edits.flow import working_lines
from grader._investigate.edits.outline import Outline
from grader._investigate.edits.values import likeness
from grader._source import span

from .panel import Panel

_ALWAYS_SPARE = 2  # lines
_MOST_LOST = 2 / 3  # of a function's lines, or of the program's
# Lines that may be left in place and never run. Whole games reach less of a program than calls do.
_MOST_UNREACHED, _MOST_UNREACHED_BY_CALLS = 3, 1
_STILL_ITSELF = 0.6  # how like its old self an edited line is


def keeps_the_work(before: Copy, after: Copy, panel: Panel) -> bool:
    outline = Outline(before)
    working = working_lines(outline)
    kept = {(after.origin(line), after.lines[line - 1].strip()) for line in working_lines(Outline(after))}
    lost = {line for line in working if not _is_among(before.origin(line), before.lines[line - 1], kept)}
    for part in (working, *(working.intersection(span(function)) for function in outline.functions)):
        if len(part & lost) > max(_ALWAYS_SPARE, _MOST_LOST * len(part)):
            return False
    return not _switches_off({before.origin(line) for line in working - lost}, after, panel)


def _is_among(origin: int, line: str, lines: set[tuple[int, str]]) -> bool:
    text = line.strip()
    if (origin, text) in lines:
        return True
    return any(
        text == other or (origin == n and likeness(text, other) >= _STILL_ITSELF) for n, other in lines
    )


def _switches_off(lines: set[int], copy: Copy, panel: Panel) -> bool:
    """Whether too many of these lines, which some game of the panel ran, are run by none on the copy."""
    most = _MOST_UNREACHED_BY_CALLS if all(game.setup.call for game in panel.games) else _MOST_UNREACHED
    ran = {game: {line for stretch in game.ending.trace for line in stretch} for game in panel.games}
    missing = lines.intersection(copy.origins) & set().union(*ran.values())
    while len(missing) > most and ran:
        game = max(ran, key=lambda game: len(ran[game] & missing))
        before, after = ran.pop(game), panel.replayed(copy, game, trace=True)
        if after and after.verdict.held >= game.verdict.held:
            missing.difference_update(*after.ending.trace)
        else:
            missing -= before  # it has become another game, as when an edit changes the deck
    return len(missing) > most
