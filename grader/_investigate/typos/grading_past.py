"""Investigates a submission; and, if a typo stops it, the copy on which that is mended.

Where a typo can be mended in several ways, each is played. One is taken only if no other does better in
any situation, so that the student is never blamed for the grader's guess.
"""

from collections.abc import Callable, Hashable
from contextlib import AbstractContextManager
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from grader._investigate.edits.copies import Copy
from grader._investigate.investigation import investigate
from grader._investigate.lookout import Lookout
from grader._model.assignment import Assignment
from grader._model.evidence import Cause, Evidence, Mistake, ProgramFault, Typos
from grader._model.faults import Crashed, DoesNotCompile, FailedRun, Fault, Situation
from grader._model.running import Ending, Runner
from grader._model.submission import Submission
from grader._source import Source

from .empty_blocks import at_its_header

# Given a source: a runner that gives each game a fresh process, and perhaps one that plays many in one.
Opener = Callable[[str], AbstractContextManager[tuple[Runner, Runner | None]]]

_MOST_TYPOS = 3
_MOST_LOOKS = 24  # copies that are played


class _Way(NamedTuple):
    copy: Copy
    mistakes: tuple[Mistake, ...]  # that it mends
    sure: bool = True


class _End(NamedTuple):
    copy: Copy
    mended: tuple[Mistake, ...]
    evidence: Evidence


def examine(
    submission: Submission,
    assignment: Assignment,
    open_runners: Opener,
    seed: int,
    on_first_mistake: Callable[[Mistake], None] | None = None,
) -> Evidence:
    """`on_first_mistake` hears only of the program as it was handed in, never of a mended copy."""
    lookout = Lookout(assignment, on_first_mistake)
    if submission.unreadable and submission.unreadable.may_be_typo and assignment.grade_past_typos:
        runnable = replace(submission, unreadable=None)
        evidence = _Examination(runnable, assignment, open_runners, seed).evidence(lookout)
        if evidence.typos:
            return evidence
    return _Examination(submission, assignment, open_runners, seed).evidence(lookout)


@dataclass
class _Examination:
    submission: Submission
    assignment: Assignment
    open_runners: Opener
    seed: int
    looks: int = 0
    _repairs: dict[str, list[_Way]] = field(default_factory=dict)  # by the text that Python cannot read

    def evidence(self, lookout: Lookout) -> Evidence:
        copy = Copy.of(self.submission.code)
        room = _MOST_TYPOS if self.assignment.grade_past_typos and not self.submission.unreadable else 0
        before = self._look(copy, lambda evidence: not self._ways(copy, evidence, room), lookout)
        if not self._ways(copy, before, room):
            return _with_empty_blocks_named(before, copy)
        stopped = next(filter(_stops_it, before.mistakes))
        lookout.tell(stopped)
        end = self._follow(_End(copy, (), before), room)
        if not end.mended and isinstance(stopped.fault, DoesNotCompile):
            return _with_empty_blocks_named(before, copy)
        evidence = self._look(end.copy, lambda _: True) if self._faults(end.evidence) else end.evidence
        if not end.mended:
            return evidence
        typos = Typos(end.mended, before, end.copy.text)
        return replace(_with_empty_blocks_named(evidence, end.copy), typos=typos)

    def _look(
        self, copy: Copy, is_final: Callable[[Evidence], bool], lookout: Lookout | None = None
    ) -> Evidence:
        self.looks += 1
        with self.open_runners(copy.text) as (fresh, shared):
            return investigate(
                self.submission, self.assignment, fresh, self.seed, shared, copy.text, is_final, lookout
            )

    def _follow(self, start: _End, room: int) -> _End:
        """Mend the typo that stops this copy, and those behind it. If in doubt, stay at `start`."""
        ends = []
        for way in self._ways(start.copy, start.evidence, room):
            if self.looks >= _MOST_LOOKS:
                return start
            evidence = self._look(way.copy, lambda _: False)
            if _stops_alike(evidence, way.mistakes[-1], way.copy):
                continue
            end = self._follow(
                _End(way.copy, start.mended + way.mistakes, evidence), room - len(way.mistakes)
            )
            if not self._faults(end.evidence) and not end.evidence.exploration.unread:
                return end
            ends.append((end, way.sure and not _crashes_there(end.evidence, way)))
        if not ends:
            return start
        best, sure = max(ends, key=lambda pair: len(_sound(pair[0].evidence)))
        return best if sure and all(self._is_no_better(end, best) for end, _ in ends) else start

    def _ways(self, copy: Copy, evidence: Evidence, room: int) -> list[_Way]:
        """The ways to mend the typo that stops this copy, if one does."""
        stopped = next(filter(_stops_it, evidence.mistakes), None)
        if not stopped or not room:
            return []
        if isinstance(stopped.fault, DoesNotCompile):
            if copy.text not in self._repairs:
                self._repairs[copy.text] = _readable_copies(copy, stopped, room)
            return self._repairs[copy.text]
        if not isinstance(stopped.fault, Crashed):
            return []
        from .names import name_fixes  # a right program pays nothing

        return [
            _Way(copy.changed(fix.changes), (replace(stopped, location=fix.location(copy)),), fix.sure)
            for fix in name_fixes(copy, stopped.fault.ending)
        ]

    def _is_no_better(self, other: _End, best: _End) -> bool:
        theirs, ours = _sound(other.evidence), _sound(best.evidence)
        return theirs < ours or (
            theirs == ours and self._faults(other.evidence) >= self._faults(best.evidence)
        )

    def _faults(self, evidence: Evidence) -> set[Hashable]:
        rules = self.assignment.exercise.rules
        return {cause.fault.signature for cause in evidence.causes if not rules[cause.rule].from_file}


def _stops_it(mistake: Mistake) -> bool:
    return mistake.cause.rule == "runs" and not mistake.cause.hidden


def _with_empty_blocks_named(evidence: Evidence, copy: Copy) -> Evidence:
    source = Source(copy.text)
    return replace(evidence, mistakes=tuple(at_its_header(each, source) for each in evidence.mistakes))


def _readable_copies(copy: Copy, stopped: Mistake, room: int) -> list[_Way]:
    from .syntax import repairs

    # Python reads one file at a time, so the one that it refused is mended alone.
    extent = _file_of(stopped.fault, copy)
    above, below = copy.lines[: extent.start - 1], copy.lines[extent.stop - 1 :]
    file, ways = Source(copy.text).place(extent.start).file, []
    for repair in repairs(Copy(copy.lines[len(above) : extent.stop - 1], tuple(extent)), room):
        mistakes = []
        for before, error, fix in sorted(repair.steps, key=lambda step: step.fix.line):
            line = error.lineno and before.origin(error.lineno)
            fault = DoesNotCompile(Ending("syntax", line, type(error).__name__, error.msg), None)
            cause = Cause(stopped.cause.rule, ProgramFault(fault))
            mistakes.append(Mistake(cause, fault, None, None, fix.in_file(file).location(before)))
        mended = Copy((*above, *repair.copy.lines, *below), copy.origins)
        ways.append(_Way(mended, tuple(mistakes), repair.sure))
    return ways


def _file_of(fault: Fault, copy: Copy) -> range:
    """The lines of the file in which Python stopped."""
    line = fault.ending.line if isinstance(fault, FailedRun) else None
    return Source(copy.text).extent_around(line or 1)


def _stops_alike(evidence: Evidence, typo: Mistake, copy: Copy) -> bool:
    """Whether the fix has not helped: the same error is there, or the class's Python cannot read it."""
    faults = [cause.fault for cause in evidence.causes]
    errors = {fault.ending.message for fault in faults if isinstance(fault, Crashed)}
    same = isinstance(typo.fault, Crashed) and typo.fault.ending.message in errors
    unread = [_file_of(fault, copy) for fault in faults if isinstance(fault, DoesNotCompile)]
    return same or _file_of(typo.fault, copy) in unread


def _crashes_there(evidence: Evidence, way: _Way) -> bool:
    """A line that has been mended, or had crashed, and crashes now was probably mended wrongly."""
    lines = {mistake.location.line for mistake in way.mistakes if mistake.location}
    lines |= {each.fault.ending.line for each in way.mistakes if isinstance(each.fault, Crashed)}
    faults = (cause.fault for cause in evidence.causes)
    return any(line in lines for f in faults if isinstance(f, Crashed) for line, _ in f.ending.frames[-1:])


def _sound(evidence: Evidence) -> frozenset[Situation]:
    games = evidence.exploration.games
    return evidence.exploration.held - {s.situation for game in games for s in game.verdict.sightings}
