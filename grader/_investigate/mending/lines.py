"""Gives each mistake its line, and lets the edits say which findings are one mistake and which are two."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import cache, partial

from grader._grading.causes import find_causes
from grader._grading.scoring import score_rules
from grader._investigate.behind import as_another_mistake, with_mistakes_behind
from grader._investigate.edits.chains import Chain
from grader._investigate.edits.copies import Copy
from grader._investigate.edits.guards import A_CHECK
from grader._investigate.searching import may_fail
from grader._model.assignment import Assignment
from grader._model.evidence import Cause, Evidence, Location, Mistake
from grader._model.exercise import Exercise, Inquiry, Scripted
from grader._model.faults import Crashed
from grader._model.running import Bench, Runner
from grader._source import Source

from .mender import Mend, Mender
from .pointing import location_of
from .stage import Stage

_NEAR = 2  # lines from a crash; a check that is further off belongs where the value came in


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
    new_round = partial(_Round, evidence, source, assignment.exercise, mendable, cache(look_into))
    mender = new_mender(solution)
    told = new_round(mender).evidence_with_lines()
    if not solution:
        with may_fail():
            return with_mistakes_behind(told, assignment, runner, inquire, look_into, mender.stage)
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
    exercise: Exercise
    mendable: list[Cause]
    look_into: Callable[[Cause], Mistake]
    mender: Mender
    told: list[Cause] = field(default_factory=list)
    # By the cause that stands for all that they end. A second mends what the first left of its mistake.
    mends: dict[Cause, list[Mend]] = field(default_factory=dict)

    def evidence_with_lines(self) -> Evidence:
        for cause in self.evidence.causes:
            if cause not in self._ended() and self._is_worth_telling(cause):
                self.told.append(cause)
                self._mend(cause)
        for cause in self.told:
            self._mend(cause)  # once more, if a later edit has changed what it depends on
        half_done = self._mend_what_is_left()
        proved = [cause for cause in self.mends if cause is not half_done and self.mender.passes_whole(cause)]
        merged = self._ended() - set(self.mends)
        causes = tuple(cause for cause in self.evidence.causes if cause not in merged)
        told = (cause for cause in causes if cause in self.told or cause in self.mends)
        mistakes = tuple(self._located(cause, cause in proved) for cause in told)
        return replace(self.evidence, causes=causes, mistakes=mistakes, mended=self._text_with(proved))

    def _ended(self) -> set[Cause]:
        return {cause for mends in self.mends.values() for cause in mends[0].causes}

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
                self.mends[min(mend.causes, key=self.evidence.causes.index)] = [mend]

    def _mend_what_is_left(self) -> Cause | None:
        """Where every finding has its edit, mend any fault that the copy still has, as part of the nearest.

        If that fails, the nearest is returned. It is only half done, and the copy must not pass for whole.
        """
        rules = self.exercise.rules
        about_play = (cause for cause in self.told if not rules[cause.rule].from_file and not cause.hidden)
        if not self.mends or not self._ended().issuperset(about_play):
            return None
        while left := find_causes(self.mender.stage.exploration, self.exercise):
            cause, witness = left[0], next(iter(left[0].witnesses), None)
            if not isinstance(self.exercise, Scripted) and as_another_mistake(cause, self.evidence):
                return None  # it gets a finding of its own
            nearest = max(self.mends, key=lambda other: (other.kind == cause.kind, other.rule == cause.rule))
            mistake = Mistake(cause, cause.fault, witness.game if witness else None, None, None)
            found: list[Mend] = []
            with may_fail():
                found = self.mender.mend(mistake, others=())
            if not found:
                return nearest
            self.mends[nearest] += found
        last, loading = list(self.mends)[-1], self.mender.make_it_load()
        self.mends[last] += loading or []
        return last if loading is None else None

    def _mistake(self, cause: Cause) -> Mistake:
        known = (mistake for mistake in self.evidence.mistakes if mistake.cause is cause)
        return next(known, None) or self.look_into(cause)

    def _located(self, cause: Cause, is_proved: bool) -> Mistake:
        mistake = self._mistake(cause)
        if cause not in self.mends:
            known = _better(self.mender.unwritten_part(cause), mistake.location)
            if not known or not known.line:
                known = self.mender.deciding_test(cause) or known
            return replace(mistake, location=known)
        mends = self.mends[cause]
        # A later edit that is enough by itself shows that the first only patched a symptom.
        at_the_cause = next((mend for mend in mends[1:] if self.mender.is_enough(mend, cause)), mends[0])
        location = _with_what_is_known(location_of(at_the_cause, mends, self.source), mistake)
        if is_proved:
            return replace(mistake, location=location)
        if isinstance(mistake.fault, Crashed) and mistake.game and mistake.game.subject:
            return mistake  # where Python stopped is surer than an edit that so few cases have tried
        return replace(mistake, location=replace(location, edit=None))

    def _text_with(self, proved: list[Cause]) -> str | None:
        """The program with the edits for these causes, and no others unless they cannot be parted."""
        if not proved:
            return None
        if len(proved) == len(self.mends):
            return self.mender.stage.copy.text
        links = (link for cause in proved for mend in self.mends[cause] for link in mend.links)
        chain = Chain.at(Copy.of(self.source.text)).with_only(links)
        return (chain.copy if chain else self.mends[proved[-1]][-1].after).text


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


def _better(placeholder: Location | None, known: Location | None) -> Location | None:
    """What is known gives way to a placeholder on another line."""
    if not known or not placeholder:
        return known or placeholder
    return known if placeholder.line == known.line else placeholder


def _with_what_is_known(location: Location, mistake: Mistake) -> Location:
    """What the fault itself says of a line still holds, if the edit is there."""
    known = mistake.location
    if not known or not known.line:
        return location
    if not location.line and not location.region:
        return replace(known, edit=location.edit)
    is_a_check = location.edit is not None and location.edit.summary == A_CHECK
    is_near = abs(known.line - (location.line or 0)) <= _NEAR
    if isinstance(mistake.fault, Crashed) and is_a_check and is_near:
        return replace(known, edit=location.edit)  # the line that crashed is the one to guard
    return replace(location, hint=known.hint, fact=known.fact) if known.line == location.line else location
