"""Runs the student's own tests, with a right module and with a faulty one, and judges them.

Nothing that the tests print is kept: they run beside the teacher's module, and could print it.
"""

from dataclasses import replace

from grader._model.faults import FAILED_RUNS, Sighting, Verdict
from grader._model.running import Bench, PytestRun, Setup, TestOutcome
from grader._session.probing import Probe
from grader._session.transcript import Transcript
from grader._source import Place, SourceFile

from . import faults
from .rules import TESTS_PASS, situation
from .script import Script


class Tester:
    def __init__(self, bench: Bench) -> None:
        self._bench = bench
        self._runs: dict[Setup, Transcript] = {}  # most scenarios have the same right module

    def judge(self, script: Script, setup: Setup) -> tuple[Transcript, Verdict]:
        assert script.tests
        right = self._run(script, setup, script.tests.right)
        runs, place = situation("runs", script), situation("tests", script)
        if right.ending.failed:
            return right, Verdict((Sighting(FAILED_RUNS[right.ending.kind](right.ending, None), runs, None),))
        outcomes = right.ending.tests
        sightings, held = [], set()
        if failing := next((each for each in outcomes if not each.passed), None):
            sightings.append(Sighting(_failing(script, failing), TESTS_PASS, None))
        elif outcomes:
            held.add(TESTS_PASS)
        if any(each.name for each in outcomes):
            held.add(runs)
        fault = _too_few(script, outcomes) or self._missed(script, setup, outcomes)
        if fault and sightings and (isinstance(fault, faults.MissedBug) or runs not in held):
            sightings.append(Sighting(fault, place, None, accounts=(faults.is_failing_test,)))
        elif fault:
            sightings.append(Sighting(fault, place, None))
        elif script.tests.faulty or not failing:
            held.add(place)
        return right, Verdict(tuple(sightings), frozenset(held))

    def _missed(
        self, script: Script, setup: Setup, right: tuple[TestOutcome, ...]
    ) -> faults.MissedBug | None:
        """A test catches a mistake only if it passes with the right module."""
        assert script.tests
        if not script.tests.faulty:
            return None
        sound = {each.name for each in right if each.passed}
        if sound:
            ending = self._run(script, setup, script.tests.faulty).ending
            if ending.failed or sound - {each.name for each in ending.tests if each.passed}:
                return None
        found = (
            f"The grader ran them with a {script.tests.module} that has that mistake, and none noticed it."
        )
        return faults.MissedBug(script.name, script.order, None, None, script.tests.module, found)

    def _run(self, script: Script, setup: Setup, module: SourceFile | None) -> Transcript:
        assert script.tests
        setup = replace(setup, tests=PytestRun(script.tests.module, module.source if module else None))
        if setup not in self._runs:
            self._runs[setup] = Transcript(setup, (), (), {}, Probe(self._bench, setup).transcript.ending)
        return self._runs[setup]


def _too_few(script: Script, outcomes: tuple[TestOutcome, ...]) -> faults.TooFewTests | None:
    assert script.tests
    count, wanted = (
        len({each.name.partition("[")[0] for each in outcomes if each.name}),
        script.tests.at_least,
    )
    if count >= wanted:
        return None
    facts = script.name, script.order, None, None, script.tests.module
    found = f"pytest found {count or 'none'} in what you handed in."
    return faults.TooFewTests(*facts, found, "one test" if wanted == 1 else f"{wanted} tests")


def _failing(script: Script, outcome: TestOutcome) -> faults.FailingTest:
    assert script.tests
    module = f"{'a right' if script.tests.right else 'your own'} {script.tests.module}"
    what = (
        f"`{outcome.name.rpartition('::')[2][:80]}` failed" if outcome.name else "pytest could not load them"
    )
    where = f" on {Place(outcome.file[:80], outcome.line)}" if outcome.line else ""
    why = "" if outcome.error == "AssertionError" else f" {outcome.error[:40]}: {outcome.message[:120]}"
    # With the student's own module, the test may be right and the module wrong.
    line = outcome.line if script.tests.right and not outcome.file else None
    advice = ""
    if why and outcome.error != "Failed":  # which is pytest's word for an error that was not raised
        advice = (
            "It stopped with an error, before it could compare anything. Run pytest to see the whole of that."
        )
    elif not script.tests.right:
        advice = (
            "Work out by hand what the handout asks for in that case. Is the test wrong, or your program?"
        )
    found = f"{what}{where}.{why.rstrip(': ')}"
    return faults.FailingTest(script.name, script.order, None, None, module, found, "", line or None, advice)
