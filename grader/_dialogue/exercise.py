"""A dialogue as an `Exercise`: all that the stages can ask of it."""

import re
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

from grader._assignment.handouts import ShippedHandout
from grader._common import handing_in, messages
from grader._errors import UsageError
from grader._model.evidence import Game
from grader._model.exercise import Exercise, Identity, Inquiry, Rule, Scenario, Vocabulary, Wording
from grader._model.faults import Fault, Kind, Situation, Verdict
from grader._model.naming import Naming
from grader._model.running import Bench
from grader._model.submission import Submission
from grader._source import Source

from . import codes, faults, looks, rules, wording
from .checking import check_faults, check_wording
from .descriptions import HOWS
from .inputs import Values
from .inquiry import Interview
from .neighbours import answered_neighbours
from .placeholders import names_in
from .recording import modules_of, recorded, with_own_modules
from .runs import Example
from .scenarios import with_shared_files
from .script import Script
from .solution import Solution, all_answered, answered, unanswered, under_other_luck

if TYPE_CHECKING:  # most assignments have no checks, so the modules that play them are imported when needed
    from .checking.cases import AnyCheck

_RANDOM_CLUES = ("random.", "randint(", "randrange(")


@dataclass(frozen=True)
class Dialogue(Exercise):
    title: str
    file_name: str
    strict: bool
    numbers: range | None  # the secret's range, where a scenario names none
    own_starter: str
    name_rules: tuple[str, ...]  # the handing-in rules that apply
    solution: Solution | None
    shipped_handout: ShippedHandout | None
    folder: Path = field(repr=False, compare=False)
    runs_checks: bool = field(default=True, repr=False)  # or else checks.py is only read
    scripts: tuple[Script, ...] = ()
    checks: tuple["AnyCheck", ...] = ()
    all_have_points: bool = field(default=False, repr=False)

    @property
    def identity(self) -> Identity:
        titles = rules.TITLES | handing_in.titles(self.file_name)
        return Identity("dialogue", self.title, self.file_name, tuple(titles.items()))

    @property
    def naming(self) -> Naming:
        return looks.naming(self.identity)

    @cached_property
    def rules(self) -> Mapping[str, Rule]:
        every = rules.rules(self.scripts, self.file_name, self.all_have_points, self.checks)
        return {name: rule for name, rule in every.items() if not rule.from_file or name in self.name_rules}

    @cached_property
    def kinds(self) -> Mapping[str, Kind]:
        kinds = messages.kinds(wording.catalogue())
        return kinds | check_wording.kinds(kinds) if self.checks else kinds

    def vocabulary(self, fault: Fault) -> Vocabulary:
        if isinstance(fault, check_faults.InCheck):
            return check_wording.vocabulary(fault, self.vocabulary(fault.fault), self.checks)
        shown = [script for script in self.scripts if not script.hidden]
        checks = (
            text for script in shown for how, text in script.checks if how not in HOWS and not names_in(text)
        )
        wanted = (fault.wanted,) if isinstance(fault, faults.AboutText) and fault.wanted else ()
        texts = tuple(dict.fromkeys((*wanted, *checks)))
        is_silent = isinstance(fault, faults.AboutText) and not fault.printed.strip()
        ranges = [script.secret.numbers for script in shown if script.secret]
        return Vocabulary(
            texts=texts,
            alternatives=(texts,),
            numbers=tuple(dict.fromkeys(n for each in ranges for n in (each[0], each[-1], each.stop))),
            # A text with no word in it is an answer to work out. Printing it as it stands mends nothing.
            statements=tuple(
                f"print({text!r})" for text in wanted if is_silent and any(map(str.isalpha, text))
            ),
            clues=_RANDOM_CLUES if isinstance(fault, faults.AboutRange | faults.SecretChanges) else (),
        )

    def prepare(self) -> None:
        wording.catalogue()

    def open_inquiry(self, bench: Bench, submission: Submission, seed: int) -> Inquiry:
        interview = self._interview(bench, submission.code, self.scripts, seed)
        if not self.checks:
            return interview
        from .checking.examining import Examiner

        return Examiner(interview, bench, self.checks, Source(submission.code), self.strict)

    def check_file(self, submission: Submission) -> Sequence[Fault]:
        own_text = " ".join(
            [self.starter().decode(), self.title, *(s.name for s in self._tests if not s.hidden)]
        )
        found = handing_in.HandingIn(self.naming, own_text).check(submission)
        return tuple(fault for fault in found if fault.kind in self.name_rules)

    def word(
        self,
        kind: str,
        example: Fault,
        faults: Sequence[Fault],
        source: Source,
        held: Collection[Situation] = (),
        game: Game | None = None,
    ) -> Wording:
        hints = {each.name: each.hint for each in self._tests}
        if isinstance(example, check_faults.InCheck):
            return check_wording.word(
                example, hints.get(example.check, ""), lambda fault: self.word(fault.kind, fault, (), source)
            )
        takes_arguments = any(script.surroundings.arguments for script in self.scripts if not script.hidden)
        return wording.word(
            kind, example, source, self.naming, hints, wording.occasion_of(game, takes_arguments)
        )

    def ordinary_games(self) -> Sequence[Verdict]:
        return [Verdict(held=frozenset({Situation("runs", each.label)})) for each in self._tests]

    def describe(self, scenario: Scenario) -> str:
        if not isinstance(script := scenario.script, Script):
            return "a check"
        if script.source_rules or script.tests:
            return "runs the student's tests" if script.tests else "reads the source"
        runs = len(script.examples) * len(script.parts)
        return "1 run" if runs == 1 else f"{runs} runs"

    def play_reference(self, assignment: str, **options: Any) -> None:
        if not self.solution:
            raise UsageError(f"{self.title} has no reference to play: the assignment names no `solution`.")
        if options["table"] or options["codes"]:
            raise UsageError(f"{self.title} is played in the terminal, with no option but --seed.")
        self.solution.play_by_hand(options["seed"])

    def starter(self) -> bytes:
        code = self.own_starter or "# TODO: write your program here\n"
        return handing_in.starter_file(code, self.naming, self.name_rules)

    def required_names(self) -> Collection[str]:
        """What its steps call or pass by name, and what its examples call their values."""
        steps = repr([script.written.get("steps") for script in self.scripts])
        values = (name for script in self.scripts for example in script.examples[:1] for name, _ in example)
        named = (name for check in self.checks for name in check.names_for_students)
        return {*re.findall(r"\w+(?=[(=])", steps), *values, *named}

    def handout(self) -> str:
        if self.shipped_handout:
            return self.shipped_handout.read()
        names = (re.sub(r"([^\w ])", r"\\\1", script.name) for script in self._tests if not script.hidden)
        return "Your teacher has the handout. This page checks:\n\n" + "".join(
            f"- {name}\n" for name in names
        )

    # What follows makes it `Scripted`.

    @property
    def solution_file(self) -> Path | None:
        return self.solution.path if self.solution else None

    @property
    def solution_text(self) -> str:
        return self.solution.program.source if self.solution else ""

    def with_scenarios(
        self, scenarios: Sequence[Scenario], problems: list[str]
    ) -> tuple["Dialogue", Sequence[Scenario]]:
        hidden = [scenario.name for scenario in scenarios if scenario.hidden]
        numbered = []
        by_code: dict[str, str] = {}
        for order, scenario in enumerate(scenarios):
            if (
                first := by_code.setdefault(codes.for_scenario(scenario.script), scenario.name)
            ) != scenario.name:
                problems.append(f"{scenario.where}: this name is too like `{first}`. Change a word of it.")
                continue
            label = f"hidden scenario {hidden.index(scenario.name) + 1}" if scenario.hidden else scenario.name
            numbered.append(replace(scenario, script=replace(scenario.script, order=order, label=label)))
        written = with_shared_files([each for each in numbered if isinstance(each.script, Script)])
        checks = [each for each in numbered if not isinstance(each.script, Script)]
        if self.solution and written:
            written = self._proved(self.solution, written, problems)
        whole = replace(self, scripts=tuple(scenario.script for scenario in written))
        if checks and self.runs_checks:
            checks = whole._checks_that_stand(checks, problems)
        numbered = sorted((*written, *checks), key=lambda scenario: scenario.script.order)
        whole = replace(whole, checks=tuple(scenario.script for scenario in checks))
        return replace(whole, all_have_points=all(s.points for s in numbered)), numbered

    def recorded(self, scenario: Scenario) -> dict[str, Any]:
        return recorded(scenario.script) if isinstance(scenario.script, Script) else scenario.script.written

    def teachers_modules(self, scenarios: Sequence[Scenario]) -> dict[str, bytes]:
        return {module.name: module.source.encode() for each in scenarios for module in modules_of(each)}

    def without_teachers_modules(self, scenarios: Sequence[Scenario]) -> Sequence[Scenario]:
        return with_own_modules(scenarios)

    def check_files(self, scenarios: Sequence[Scenario]) -> dict[str, bytes]:
        from .checking.proving import files_for

        return files_for(scenarios)

    @property
    def _tests(self) -> Sequence["Script | AnyCheck"]:
        return *self.scripts, *self.checks

    def _checks_that_stand(self, checks: list[Scenario], problems: list[str]) -> list[Scenario]:
        from .checking.proving import proved_check, that_load

        checks = that_load(checks, problems)
        if not self.solution:
            return checks
        proved = []
        with self.solution.opened() as bench:
            interview = self._interview(bench, self.solution_text, self.scripts, 0)
            for scenario in checks:
                try:
                    proved.append(proved_check(scenario, interview, bench, self.solution, self))
                except UsageError as error:
                    problems.append(f"{scenario.where}: {error}")
        return proved

    def _proved(self, solution: Solution, scenarios: list[Scenario], problems: list[str]) -> list[Scenario]:
        """Those that the solution passes, with what it prints and returns filled in."""
        proved = []
        with solution.opened() as bench:
            blank = [unanswered(scenario.script) for scenario in scenarios]
            interview = self._interview(bench, solution.program.source, blank, 0)
            for scenario, script in zip(scenarios, blank, strict=True):
                try:
                    scenario = replace(scenario, script=all_answered(interview.player, script))
                    self._prove(interview, scenario, solution)
                    proved.append(scenario)
                except UsageError as error:
                    problems.append(f"{scenario.where}: {error}")
        return proved

    def _prove(self, interview: Interview, scenario: Scenario, solution: Solution) -> None:
        if scenario.script.tests and not solution.has_tests:
            return  # its modules have been compiled, and there is no more to prove it by
        seen = interview.explore([scenario])
        found = [each.fault for each in seen.faults]
        found += [sighting.fault for game in seen.games for sighting in game.verdict.sightings]
        if found:
            said = self.word(found[0].kind, found[0], (), Source(solution.program.source))
            advice = " To end the input, write `press: Ctrl-D`." * _types_a_key(scenario.script)
            raise UsageError(f"{solution.path.name} fails this scenario. {said.seen} {said.wanted}{advice}")
        if seen.shortfall:
            raise UsageError(f"this scenario could not be set up for {solution.path.name}.")
        games = under_other_luck(interview.player, scenario.script) if solution.may_use_chance else ()
        for fault in (sighting.fault for game in games for sighting in game.verdict.sightings):
            if not isinstance(fault, faults.NotSet):
                said = self.word(fault.kind, fault, (), Source(solution.program.source))
                raise UsageError(
                    f"{solution.path.name} passes this scenario only by chance, so right programs would fail "
                    f"it. With other random numbers: {said.seen} {said.wanted} "
                    "Set the number with `secret`, or check only what is always true."
                )

    def _interview(self, bench: Bench, source: str, scripts: Sequence[Script], seed: int) -> Interview:
        return Interview(
            bench, scripts, Source(source), seed, self.strict, self._complete, lambda: self._near
        )

    @cached_property
    def _near(self) -> list[Example]:
        assert self.solution
        shown = [script for script in self.scripts if not script.hidden]
        with self.solution.opened() as bench:
            return answered_neighbours(self._interview(bench, self.solution_text, shown, 0).player, shown)

    def _complete(self, script: Script, values: Values) -> Values | None:
        assert self.solution
        with self.solution.opened() as bench:
            try:
                return answered(
                    self._interview(bench, self.solution.program.source, [script], 0).player, script, values
                )
            except UsageError:
                return None


def _types_a_key(script: Script) -> bool:
    """Whether it spells out Ctrl-D as a line to type."""
    return any(re.fullmatch(r"(?i)<?(\^|ctrl.?)d>?", turn.typed or "") for turn in script.turns)
