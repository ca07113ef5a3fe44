"""Finds the line to look at, or says nothing when unsure."""

from dataclasses import replace

from .._blackjack.messages import IN_PLACE, NO_RETURN
from .._blackjack.suspects import Suspects
from .._blackjack.verdict import Fault
from .._driver.model import Ending
from .._plan.session import Played, Session
from .causes import Cause

_FAILING, _PASSING = 6, 30  # games traced for the comparison
_WIDEST = 2  # lines between the first and last suspect


def locate(
    cause: Cause, fault: Fault, played: Played | None, session: Session, source: Suspects
) -> int | None:
    line = _locate(cause, fault, played, session, source)
    return line if line and 1 <= line <= len(source.lines) else None


def _locate(
    cause: Cause, fault: Fault, played: Played | None, session: Session, source: Suspects
) -> int | None:
    if "source_line" in fault.facts:
        return int(fault.facts["source_line"])
    if ending := fault.facts.get("ending"):
        return _crash_line(ending, session) if ending.frames else ending.line or None
    if fault.kind == "wrong-deck":
        return source.deck_line(fault.facts["deck"], session.spec.rules.deck())
    if cause.faults or not played or session.spent:
        return None
    trace = _trace(session, played)
    beats = [beat for beats in played.reader.rounds for beat in beats]
    beat = next((beat for beat in reversed(beats) if beat.start <= (fault.line or 0)), beats[0])
    after = next((later.prompts for later in beats if later.prompts > beat.prompts), len(trace))
    ran = [line for lines in trace[beat.prompts : after] for line in lines]
    return source.suspect(fault, ran) or _only_when_failing(cause, session, source)


def stray_none(
    fault: Fault, played: Played | None, session: Session, source: Suspects
) -> tuple[str, int] | None:
    """Where a None came from: a hint, and the line."""
    ending: Ending | None = fault.facts.get("ending")
    is_none = "NoneType" in ending.message if ending else fault.facts.get("shown") == "None"
    if not is_none or not played or session.spent:
        return None
    ran = [line for lines in _trace(session, played) for line in lines]
    if found := source.keeps_nothing(ran):
        return IN_PLACE.format(found[0]), found[1]
    found = source.returns_nothing(ran, {name for _, name in ending.frames} if ending else set())
    return found and (NO_RETURN.format(found[0][:80]), found[1])


def _crash_line(ending: Ending, session: Session) -> int:
    """Where Python stopped; or, if that line works in other games, the one call to it that never does."""
    lines = [line for line, _ in ending.frames]
    sound = [played for played in session.games if not played.ending.failed and not played.hidden]
    if len(lines) == 1 or len(sound) < _PASSING or session.spent:
        return lines[-1]
    untried = lines
    for played in _sample(sound):
        ran = _lines(session, played)
        if not (untried := [line for line in untried if line not in ran]):
            break
    return (untried or lines)[-1]


def _sample(games: list[Played]) -> list[Played]:
    """The named scenarios come first and take most paths; the rest are spread over the sweep."""
    return games[: _PASSING // 2] + games[:: len(games) // (_PASSING // 2)]


def _lines(session: Session, played: Played) -> set[int]:
    return {line for lines in _trace(session, played) for line in lines}


def _trace(session: Session, played: Played) -> tuple[tuple[int, ...], ...]:
    return session.run(played.plan, replace(played.setup, trace=True)).ending.trace


def _only_when_failing(cause: Cause, session: Session, source: Suspects) -> int | None:
    """A spot that runs in every failing game and in no passing one."""
    passing = [played for played in session.games if not played.verdict.faults and not played.hidden]
    if len(passing) < _PASSING:
        return None
    failing = [played for played, _ in cause.visible or cause.witnesses]
    suspects = set.intersection(*(_lines(session, p) for p in failing[:: max(1, len(failing) // _FAILING)]))
    for played in _sample(passing):
        if not (suspects := suspects - _lines(session, played)):
            return None
    if max(suspects) - min(suspects) > _WIDEST:
        return None
    return min((line for line in suspects if not source.only_talks(line)), default=None)
