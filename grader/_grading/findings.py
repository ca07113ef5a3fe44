"""Writes up a cause: its words, the smallest game that shows it, and the line to look at."""

import os
import shlex
from dataclasses import replace

from .._assignment.loading import option_for_students
from .._assignment.model import Assignment
from .._blackjack.messages import word
from .._blackjack.plans import Plan
from .._blackjack.shrinking import smaller
from .._blackjack.suspects import Suspects
from .._blackjack.verdict import Fault
from .._blackjack.views import game_view
from .._driver.model import Ending
from .._plan.session import Played, Session, pardon
from .._results import Finding, Game, NearMiss
from .._submission import Submission
from .causes import Cause, signature
from .locating import locate, stray_none

_MOST_SHRINKS = 80
_MOST_RUNAWAY_SHRINKS = 12


def write_up(cause: Cause, session: Session, submission: Submission, assignment: Assignment) -> Finding:
    hidden = not cause.faults and not cause.visible
    witnesses = cause.witnesses if hidden else cause.visible
    source, rules = Suspects(submission.source), assignment.spec.rules
    played = shown = None
    if witnesses:
        # The long games come last, and among them the one that goes wrong soonest.
        played, shown = min(witnesses, key=lambda w: (w[0].plan.bold and (w[1].line or 0), _size(w[0])))
        if not hidden:
            played, shown = _shrink(session, played, shown)
    example = cause.faults[0] if cause.faults else shown
    assert example
    kind = cause.kind
    if kind in ("same-game", "same-deals") and (line := source.fixed_seed_line()):
        kind, example = "fixed-seed", replace(example, facts=example.facts | {"source_line": line})
    if cause.rule == "shuffle":
        played = next(
            (game for game in session.games if game.seen and not (game.plan.deal or game.hidden)), None
        )
    text = word(kind, example, cause.faults or [fault for _, fault in witnesses], rules, submission.source)
    game = view(played, shown) if played and played.ending.kind != "syntax" else None
    ending = example.facts.get("ending")
    printed, wanted = example.facts.get("printed"), example.facts.get("wanted")
    is_near_miss = printed and wanted and kind not in ("wrong-result", "lost-on-21", "natural-result")
    if origin := stray_none(example, played, session, source):
        hint, line = origin
    else:
        hint = text.hint if ending else cause.hint or text.hint
        line = locate(cause, example, played, session, source)
    return Finding(
        rule=cause.rule,
        kind=kind,
        message=f"{text.message} It happens only after {cause.only_after}."
        if cause.only_after
        else text.message,
        seen=text.seen,
        wanted=text.wanted,
        hint=hint,
        line=line,
        traceback=_traceback(ending, submission) if ending and ending.frames else "",
        near_miss=NearMiss(str(printed)[:300], str(wanted)[:300]) if is_near_miss else None,
        game=game,
        replay=_command(submission, assignment, game.code, session.seed) if game else "",
        hidden=hidden,
    )


def view(played: Played, fault: Fault | None) -> Game:
    game = game_view(played.reader, played.script, fault.line if fault else None, compare=fault is not None)
    return game if played.plan.deal else replace(game, code=played.plan.code)


def _size(played: Played) -> tuple[object, ...]:
    # A game whose cards went astray may not go the same way twice.
    return bool(played.plan.deal and not played.arrived), *played.script.size, not played.plan.deal


def _shrink(session: Session, played: Played, fault: Fault) -> tuple[Played, Fault]:
    tries = _MOST_RUNAWAY_SHRINKS if played.ending.runaway else _MOST_SHRINKS
    tried: set[Plan] = set()
    queue = smaller(played.script, session.spec.rules)
    while session.stacker and queue and len(tried) < tries:
        if (plan := queue.pop(0)) in tried:
            continue
        tried.add(plan)
        for other in session.stack(plan, session.stacker)[-1:]:
            pardon([*session.games, other])
            same = [f for f in other.verdict.faults if signature(f) == signature(fault)]
            if same and _size(other) < _size(played):
                played, fault = other, same[0]
                queue = smaller(played.script, session.spec.rules)
    return played, fault


def _traceback(ending: Ending, submission: Submission) -> str:
    source = submission.source.split("\n")
    lines = ["Traceback (most recent call last):"]
    for number, function in ending.frames[-8:]:
        lines.append(f'  File "{submission.name}", line {number}, in {function[:80]}')
        lines += [f"    {text.strip()[:200]}" for text in source[max(number, 1) - 1 : number]]
    return "\n".join([*lines, f"{ending.error[:80]}: {ending.message[:300]}"])


def _command(submission: Submission, assignment: Assignment, code: str, seed: int) -> str:
    """As the student would type it, in the folder that holds their file."""
    name = f"./{submission.name}" if submission.name.startswith("-") else submission.name
    words = ["grader", "replay", name, code]
    option = option_for_students(assignment.option, assignment.spec)
    words += ["--assignment", option] * (option != "classic")
    words += ["--seed", str(seed)] * (seed != 0)
    if os.name == "nt":
        return " ".join(f'"{word}"' if " " in word else word for word in words)
    return shlex.join(words)
