"""Gives each mistake its line, and lets the edits say which findings are one mistake and which are two."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import cache, partial

from grader._grading.scoring import score_rules
from grader._investigate.edits.copies import Copy
from grader._investigate.edits.guards import A_CHECK
from grader._investigate.searching import may_fail
from grader._model.assignment import Assignment
from grader._model.evidence import Cause, Evidence, Location, Mistake
from grader._model.exercise import Inquiry, Scripted
from grader._model.faults import Crashed
from grader._model.running import Bench, Runner
from grader._source import Source

from .mender import Mend, Mender
from .pointing import location_of
from .stage import Stage


def with_lines(
    evidence: Evidence,
    source: Source,
    assignment: Assignment,
    runner: Runner,
    inquiry: Inquiry,
    inquire: Callable[[Bench], Inquiry],
    look_into: Callable[[Cause], Mistake],
) -> Evidence:
    stage = Stage(Copy.of(source.text), inquiry, evidence.exploration)
    new_mender = partial(Mender, stage, runner, assignment, inquire)
    mendable = _mendable(evidence, source, assignment)
    solution = assignment.exercise.solution_text if isinstance(assignment.exercise, Scripted) else ""
    new_round = partial(_Round, evidence, source, mendable, cache(look_into))
    told = new_round(new_mender(solution)).evidence_with_lines()
    if not solution:
        return told
    # Causes that one edit ends are charged once. A student's copy has no solution, and must give the same
    # mark, so that is settled without it. Under one rule it makes no difference.
    if len({cause.rule for cause in mendable}) < 2:
        return replace(told, causes=evidence.causes)
    return replace(told, causes=new_round(new_mender()).evidence_with_lines().causes)


@dataclass
class _Round:
    """Takes one mender through all the causes, in the order in which they are best fixed."""

    evidence: Evidence
    source: Source
    mendable: list[Cause]
    look_into: Callable[[Cause], Mistake]
    mender: Mender
    told: list[Cause] = field(default_factory=list)
    mends: dict[Cause, Mend] = field(default_factory=dict)  # by the cause that stands for all that it ends

    def evidence_with_lines(self) -> Evidence:
        for cause in self.evidence.causes:
            if cause not in self._ended() and self._is_worth_telling(cause):
                self.told.append(cause)
                self._mend(cause)
        for cause in self.told:
            self._mend(cause)  # once more, if a later edit has changed what it depends on
        merged = self._ended() - set(self.mends)
        causes = tuple(cause for cause in self.evidence.causes if cause not in merged)
        proved = [mend for cause, mend in self.mends.items() if self.mender.passes_whole(cause)]
        mistakes = (
            self._located(cause, proved) for cause in causes if cause in self.told or cause in self.mends
        )
        return replace(self.evidence, causes=causes, mistakes=tuple(mistakes), mended=self._text_with(proved))

    def _ended(self) -> set[Cause]:
        return {cause for mend in self.mends.values() for cause in mend.causes}

    def _is_worth_telling(self, cause: Cause) -> bool:
        """The first on its topic is. So is another that is still there when those before it are mended."""
        if any(mistake.cause is cause for mistake in self.evidence.mistakes):
            return True
        earlier = {other for other in self.told if other.topic == cause.topic}
        is_there = cause.fault.instance in self.mender.stage.instances
        return earlier <= self._ended() and (not earlier or (cause in self.mendable and is_there))

    def _mend(self, cause: Cause) -> None:
        waiting = [other for other in self.mendable if other not in self._ended()]
        if cause not in waiting:
            return
        waiting.remove(cause)
        with may_fail():
            for mend in self.mender.mend(self._mistake(cause), waiting):
                # The finding that is best fixed first stands for all that the edits ended.
                self.mends[min(mend.causes, key=self.evidence.causes.index)] = mend

    def _mistake(self, cause: Cause) -> Mistake:
        known = (mistake for mistake in self.evidence.mistakes if mistake.cause is cause)
        return next(known, None) or self.look_into(cause)

    def _located(self, cause: Cause, proved: list[Mend]) -> Mistake:
        mistake, mend = self._mistake(cause), self.mends.get(cause)
        if not mend:
            return replace(mistake, location=_better(self.mender.best_guess(cause), mistake.location))
        location = location_of(mend, self.source)
        if mend not in proved:
            if isinstance(mistake.fault, Crashed):
                return mistake  # where Python stopped is sure
            location = replace(location, edit=None)
        return replace(mistake, location=_with_what_is_known(location, mistake))

    def _text_with(self, proved: list[Mend]) -> str | None:
        if not proved:
            return None
        if len(proved) == len(self.mends):
            return self.mender.stage.copy.text
        start = replace(proved[0].chain, start=Copy.of(self.source.text))
        chain = start.with_only(link for mend in proved for link in mend.chain.links[-mend.own :])
        return (chain or proved[-1].chain).copy.text


def _mendable(evidence: Evidence, source: Source, assignment: Assignment) -> list[Cause]:
    """Not what is only missing, what is in the file and not the game, or what a student may not see."""
    exercise = assignment.exercise
    faults = [mistake.fault for mistake in evidence.mistakes if not mistake.cause.hidden]
    unfinished = exercise.unfinished(faults, score_rules(evidence, assignment), source)
    return [
        cause
        for cause in evidence.causes
        if not cause.hidden and not cause.fault.own_line and not exercise.rules[cause.rule].from_file
        if not unfinished or cause.kind != unfinished.kind
    ]


def _better(guess: Location | None, by_itself: Location | None) -> Location | None:
    """What the fault itself points to gives way only to a placeholder."""
    if not by_itself or not guess:
        return by_itself or guess
    return guess if guess.columns and guess.line != by_itself.line else by_itself


def _with_what_is_known(location: Location, mistake: Mistake) -> Location:
    """What the fault itself says of a line still holds, if the edit is there."""
    known = mistake.location
    if not known or not known.line:
        return location
    if not location.line and not location.region:
        return replace(known, edit=location.edit)
    if isinstance(mistake.fault, Crashed) and location.edit and location.edit.summary == A_CHECK:
        return replace(known, edit=location.edit)  # the line that crashed is the one to guard
    return replace(location, hint=known.hint, fact=known.fact) if known.line == location.line else location
