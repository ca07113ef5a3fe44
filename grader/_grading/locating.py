"""Finds the line to look at, or says nothing when unsure."""

from dataclasses import replace

from .._blackjack.suspects import Source
from .._blackjack.verdict import Fault
from .._plan.session import Played, Session
from .causes import Cause

_FAILING, _PASSING = 6, 30  # games traced for the comparison
_WIDEST = 2  # lines between the first and last suspect


def locate(cause: Cause, fault: Fault, played: Played | None, session: Session, source: Source) -> int | None:
    line = _locate(cause, fault, played, session, source)
    return line if line and 1 <= line <= len(source.lines) else None


def _locate(
    cause: Cause, fault: Fault, played: Played | None, session: Session, source: Source
) -> int | None:
    if "source_line" in fault.facts:
        return int(fault.facts["source_line"])
    if ending := fault.facts.get("ending"):
        return int(ending.line) if ending.line else None
    if cause.faults or not played or session.spent:
        return None
    trace = _trace(session, played)
    beats = [beat for beats in played.reader.rounds for beat in beats]
    beat = next((beat for beat in reversed(beats) if beat.start <= (fault.line or 0)), beats[0])
    after = next((later.prompts for later in beats if later.prompts > beat.prompts), len(trace))
    ran = [line for lines in trace[beat.prompts : after] for line in lines]
    return source.suspect(fault, ran) or _only_when_failing(cause, session, source)


def _trace(session: Session, played: Played) -> tuple[tuple[int, ...], ...]:
    return session.run(played.plan, replace(played.setup, trace=True)).ending.trace


def _only_when_failing(cause: Cause, session: Session, source: Source) -> int | None:
    """A spot that runs in every failing game and in no passing one."""
    passing = [played for played in session.games if not played.verdict.faults and not played.hidden]
    if len(passing) < _PASSING:
        return None

    def lines(played: Played) -> set[int]:
        return {line for lines in _trace(session, played) for line in lines}

    failing = [played for played, _ in cause.visible or cause.witnesses]
    suspects = set.intersection(*map(lines, failing[:: max(1, len(failing) // _FAILING)]))
    # The named scenarios come first and take most paths; the rest are spread over the sweep.
    for played in passing[: _PASSING // 2] + passing[:: len(passing) // (_PASSING // 2)]:
        if not (suspects := suspects - lines(played)):
            return None
    if max(suspects) - min(suspects) > _WIDEST:
        return None
    return min((line for line in suspects if not source.only_talks(line)), default=None)
