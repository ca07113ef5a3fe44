"""Blackjack as an `Exercise`: all that the stages can ask of it. Each method hands on to one module."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any

from msgspec.structs import replace

from grader._assignment.handouts import ShippedHandout
from grader._common import handing_in
from grader._model.evidence import Game
from grader._model.exercise import Identity, Rule, Scenario, Unfinished, Vocabulary, Wording
from grader._model.faults import Fault, Kind, Situation, Verdict
from grader._model.learner import Lesson
from grader._model.naming import Naming
from grader._model.results import RuleScore
from grader._model.running import Bench
from grader._model.submission import Submission
from grader._source import Source

from .deals.campaign import Campaign
from .deals.ordinary import ordinary_games
from .deals.played import Played
from .deals.rehearsal import Rehearsal
from .deals.sweep import sweep
from .feedback import messages, phrases, progress, vocabulary
from .game.rules import RULES_OF_PLAY
from .game.spec import Spec
from .naming import FILE_NAME, naming
from .referee import situations
from .transcript.hands import hand_reader
from .transcript.spellings import WORD_ENDS, WORD_STARTS

_STARTER = Path(__file__).with_name("handout") / "starter.j2"
_DEAL_ONLY = (
    "Only the deal was checked. Next come the player's turn, the dealer's turn and the result. "
    "To check those, choose the whole assignment instead of this milestone."
)


@dataclass(frozen=True)
class Blackjack:
    spec: Spec
    file_name: str = FILE_NAME
    shipped_handout: ShippedHandout = field(default=ShippedHandout("classic"), compare=False)
    own_starter: str = field(default="", compare=False)

    @property
    def identity(self) -> Identity:
        titles = phrases.rule_titles(self.spec) | handing_in.titles(self.file_name)
        card = WORD_STARTS + hand_reader(self.spec).card + WORD_ENDS if self.spec.layout else ""
        milestone = _DEAL_ONLY if self.spec.rules.deal_only else ""
        return Identity("blackjack", "Blackjack", self.file_name, tuple(titles.items()), card, milestone)

    @property
    def naming(self) -> Naming:
        return naming(self.identity)

    @cached_property
    def rules(self) -> Mapping[str, Rule]:
        required = situations.required(self.spec)
        return {
            rule: Rule(
                title,
                from_file=rule in handing_in.RULES,
                of_play=rule in RULES_OF_PLAY,
                situations=tuple(situation for situation in required if situation.rule == rule),
            )
            for rule, title in self.identity.rule_titles
            if self.spec.applies(rule)
        }

    @property
    def kinds(self) -> Mapping[str, Kind]:
        return messages.kinds()

    def vocabulary(self, fault: Fault) -> Vocabulary:
        return vocabulary.vocabulary(self.spec, fault)

    def prepare(self) -> None:
        sweep(self.spec.rules)

    def open_inquiry(self, bench: Bench, submission: Submission, seed: int) -> Campaign:
        return Campaign(bench, self.spec, submission, seed)

    def check_file(self, submission: Submission) -> Sequence[Fault]:
        own_text = _STARTER.read_text(encoding="utf-8") + self.own_starter
        return tuple(handing_in.HandingIn(self.naming, own_text).check(submission))

    def word(
        self,
        kind: str,
        example: Fault,
        faults: Sequence[Fault],
        source: Source,
        held: Collection[Situation] = (),
        game: Game | None = None,
    ) -> Wording:
        spec = self.spec
        if game and isinstance(game.record, Played) and spec.wording == "free":
            spec = replace(spec, words=game.record.transcript.spec.words)  # the student's own keys
        return messages.word(kind, example, faults, spec, source, self.naming, held)

    def unfinished(
        self, faults: Sequence[Fault], rules: Sequence[RuleScore], source: Source
    ) -> Unfinished | None:
        return progress.unfinished(faults, rules, source, self.spec)

    def ordinary_games(self) -> Sequence[Verdict]:
        return ordinary_games(self.spec.rules)

    def describe(self, scenario: Scenario) -> str:
        plan = scenario.script.plan
        if not plan.deal:
            return str(plan.code)
        transcript = Rehearsal(self.spec, plan).transcript
        return "  ".join([plan.code, *(transcript.lines[line] for line in transcript.rounds[0][-1].results)])

    def play_reference(self, assignment: str, **options: Any) -> None:
        from .table import playing  # nothing that grades needs it

        playing.play(self.spec, assignment=assignment, **options)

    def starter(self) -> bytes:
        if self.own_starter:
            return handing_in.starter_file(self.own_starter, self.naming, handing_in.RULES)
        from .handout import writing  # Jinja is slow to import

        return writing.starter(self.spec, self.naming).encode()

    def required_names(self) -> Collection[str]:
        return () if self.own_starter else ("random",)  # which the usual starter imports

    def handout(self) -> str:
        return self.own_handout() if self.spec.is_own_game else self.shipped_handout.read()

    def lessons(self, bench: Bench, source: Source, exact_wording: bool) -> Iterator[Lesson]:
        from .learning.lessons import lessons  # nothing that grades needs it

        return lessons(bench, source, exact_wording)

    def not_checked(self) -> Sequence[str]:
        return phrases.unchecked(self.spec)

    def own_handout(self) -> str:
        from .handout import writing

        return writing.handout(self.spec, self.naming)

    def in_plain_words(self) -> Sequence[tuple[str, str]]:
        from .learning.summary import summary

        return summary(self.spec)
