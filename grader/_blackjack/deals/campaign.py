"""All the games that one submission plays, in the order that tells most soonest.

This is Blackjack's `Inquiry`. It plays only through the bench that it is given, and returns frozen values.
"""

from collections import Counter
from collections.abc import Callable, Sequence
from copy import copy, deepcopy
from dataclasses import replace
from functools import cached_property

from grader._assignment.misfits import unknown
from grader._blackjack.game.cards import Hand
from grader._blackjack.game.plans import Plan, from_code
from grader._blackjack.game.spec import Spec
from grader._blackjack.referee import faults, situations
from grader._blackjack.referee.habits import Habits
from grader._errors import UsageError
from grader._model.evidence import Exploration, Game, Location, Unread, Witness
from grader._model.exercise import Doubt, Replay, Scenario
from grader._model.faults import Fault, Situation
from grader._model.learner import CannotLearn
from grader._model.running import Bench, Setup, Tape
from grader._model.submission import Submission
from grader._source import Source

from . import later_rounds, long_hands, randomness, retrial, unstacked
from .croupier import Croupier
from .deciding_lines import DecidingLines
from .deck_check import check_deck
from .deck_finder import FoundDeck, find_deck, undealt_deck
from .listening import listen, lost_track
from .logbook import Logbook
from .ordinary import reference_verdict, ways_in
from .played import Played
from .shown_games import shortened
from .stacker import Stacker
from .sweep import SweepGame, cases, sweep

_HANGS_TO_GIVE_UP = 3  # in one situation, after which games that need it are not played
_WAYS_IN_TO_TRY = 4
_FAIR_SAMPLE = 30  # games of the sweep, from which a program's habits can be told


class Campaign:
    def __init__(self, bench: Bench, spec: Spec, submission: Submission, seed: int) -> None:
        self._spec, self._source = spec, Source(submission.code)
        self._submission = submission
        self._croupier = Croupier(bench, spec, seed, self._source)
        self._log = Logbook(spec)
        self._deck = FoundDeck()
        self._new_stacker: Stacker | None = None  # as a replay starts with it
        self._stacked = False  # whether the cards can be chosen at will
        self._hangs: Counter[Situation] = Counter()
        self._habits = Habits()
        self._listener: Callable[[Exploration], None] | None = None
        self._doubt: Doubt | None = None  # once that is settled, the rest of the sweep is left out

    def report_to(self, listener: Callable[[Exploration], None]) -> None:
        self._listener = listener

    def explore(self, scenarios: Sequence[Scenario]) -> Exploration:
        if unread := self._learn_its_words():
            return Exploration(unread=Unread(unread.reason, shortened(unread.game)))
        self._play_all(scenarios)
        if misread := lost_track(self._log.games):
            return Exploration(unread=Unread(misread.reason, shortened(misread.game)))
        self._habits = self._log.habits()
        return self._log.exploration(scenarios, self._stacked, self._croupier.spent)

    def explore_briefly(self, scenarios: Sequence[Scenario], doubt: Doubt) -> Exploration:
        self._doubt = doubt
        return self.explore(scenarios)

    def with_hidden(self, scenarios: Sequence[Scenario], bench: Bench) -> Exploration:
        other = copy(self)
        other._croupier, other._log = self._croupier.afresh().at(bench), self._log.copy()
        other._deck, other._hangs = replace(self._deck, stacker=deepcopy(self._deck.stacker)), Counter()
        shows_cards = any(played.arrivals for played in self._log.games)
        for scenario in scenarios:
            if scenario.hidden and shows_cards:
                other._log.add_scenario(scenario, other._attempts(scenario.script.plan, secret=True))
        return other._log.exploration(scenarios, self._stacked, self._croupier.spent or bench.spent)

    def attempt(self, plan: Plan) -> Game | None:
        attempts = self._attempts(plan)
        return attempts[-1].judged(self._habits) if attempts else None

    def as_replayed(self, game: Game) -> Game | None:
        played = game.record
        assert isinstance(played, Played)
        plan = from_code(played.code, self._spec.rules)
        if not plan or not (dealt := self._deal_for_replay(plan)):
            return None
        plan = replace(dealt.plan, moves=played.moves, rounds=played.plan.rounds)
        again = dealt if plan == dealt.plan else self._croupier.run(plan, dealt.setup)
        return replace(again, arrived=dealt.arrived, script=played.script, given_code=played.code).judged(
            self._habits
        )

    def deciding_line(self, fault: Fault, witness: Witness) -> Location | None:
        if witness.game.hidden or self._croupier.spent:
            return None
        return self._deciding_lines.find(fault, witness)

    @cached_property
    def _deciding_lines(self) -> DecidingLines:
        return DecidingLines(self._croupier.bench, self._spec, self._source, self._log.games)

    def again(self, game: Game, edited: Bench) -> Game | None:
        assert isinstance(game.record, Played)
        played = retrial.again(self._croupier.at(edited), game.record, game.setup)
        return replace(played.judged(self._habits), setup=game.setup) if played else None

    def still_has(self, fault: Fault, edited: Bench) -> bool:
        return retrial.still_has(self._croupier.at(edited), fault, self._log.games)

    def set_up(self, code: str, scenarios: Sequence[Scenario]) -> Replay:
        named: dict[str, Plan] = {scenario.name.lower(): scenario.script.plan for scenario in scenarios}
        if not (plan := named.get(code.lower()) or from_code(code, self._spec.rules)):
            problem = unknown("game", code, ["10-8/10-7-2", "seed-7", *named])
            raise UsageError(f"{problem} Copy the whole command from the report.")
        self._learn_its_words()
        shown = self._reach_the_cards()
        if plan.lean == "top":
            self._find_deck(shown)
            stacker = self._deck.stacker
            if stacker and (setup := long_hands.with_low_cards_last(self._croupier, stacker, plan.seed)):
                return Replay(replace(setup, clock_seeds=shown.setup.clock_seeds))
        if not plan.deal:
            return Replay(replace(shown.setup, seed=plan.seed, tape=Tape(lean=plan.lean)))
        if shown.ending.failed and not shown.arrivals:
            return Replay(shown.setup, ("Your program stops before it shows any cards. Fix that first.",))
        self._find_deck(shown)
        if not (dealt := self._deal_for_replay(plan)):
            raise UsageError(f"{self._submission.name}: these cards cannot be put into this program's deck.")
        if dealt.arrived:
            return Replay(dealt.setup)
        return Replay(dealt.setup, ("Some of the cards may not reach the hands that they are meant for.",))

    def _learn_its_words(self) -> CannotLearn | None:
        """From here on the games are read in the program's words. Returns why not, if they cannot be."""
        spoken, unread = listen(self._croupier, self._source)
        if spoken.dialect:
            self._spec, self._log = spoken, Logbook(spoken)
            self._croupier = Croupier(self._croupier.bench, spoken, self._croupier.seed, self._source)
        return unread

    def _deal_for_replay(self, plan: Plan) -> Played | None:
        attempts = (
            self._croupier.afresh().stack(plan, deepcopy(self._new_stacker)) if self._new_stacker else []
        )
        return attempts[-1] if attempts else None

    def _play_all(self, scenarios: Sequence[Scenario]) -> None:
        shown = self._reach_the_cards()
        if shown.ending.kind == "syntax":
            return
        self._examine_deck(shown)
        if not shown.arrivals:
            return
        for scenario in scenarios:
            self._log.add_scenario(scenario, self._attempts(scenario.script.plan))
        planned = sweep(self._spec.rules)
        missed = []
        for games in (planned.varied[:_FAIR_SAMPLE], planned.varied[_FAIR_SAMPLE:]):
            missed += self._play_sweep(games)
            self._report_so_far()
        self._examine_picks()
        self._examine_shuffle()
        if self._doubt and self._settles(self._doubt, is_thorough=self._stacked and not missed):
            return
        self._finish_sweep(missed + self._play_sweep(planned.rest))
        self._try_other_ways_in()
        for plan in later_rounds.as_first_rounds(self._log.games) if self._deck.stacker else ():
            self._log.add(self._attempts(plan))

    def _settles(self, doubt: Doubt, is_thorough: bool) -> bool:
        """Plays the doubtful games. Returns whether the doubt is borne out, or all is right everywhere."""
        known = {played.plan for played in self._log.games}
        plans = dict.fromkeys(game.record.plan for game in doubt.games if isinstance(game.record, Played))
        for plan in (plan for plan in plans if plan not in known and not self._would_hang(plan)):
            attempts = self._attempts(plan)
            self._log.add(attempts)
            if plan.deal and attempts:  # there are none if it needs a card that only a wrong deck had
                is_thorough &= attempts[-1].arrived
        if self._log.goes_wrong():
            habits = self._log.habits()
            return any(doubt.is_borne_out(played.judged(habits)) for played in self._log.games)
        return is_thorough and self._log.held().issuperset(situations.required(self._spec))

    def _report_so_far(self) -> None:
        """A program that cannot be stacked, or has words of its own, is judged only by all its games."""
        if self._listener and self._stacked and not self._spec.dialect and self._log.goes_wrong():
            self._listener(self._log.exploration((), self._stacked, self._croupier.spent))

    def _attempts(self, plan: Plan, secret: bool = False) -> list[Played]:
        """None at all if the budget is spent, or if the deal cannot be stacked."""
        if plan.deal:
            attempts = self._croupier.stack(plan, self._deck.stacker, secret) if self._deck.stacker else []
        else:
            attempts = [played] if (played := self._croupier.by_chance(plan, secret)) else []
        self._hangs.update(
            p.verdict.sightings[-1].situation for p in attempts if p.ending.runaway and p.verdict.sightings
        )
        return attempts

    def _would_hang(self, plan: Plan) -> bool:
        """Whether the game needs a situation in which the program has never done anything but hang."""
        hopeless = {situation for situation, times in self._hangs.items() if times >= _HANGS_TO_GIVE_UP}
        if not hopeless or not (hopeless := hopeless - self._log.held()):
            return False
        return not hopeless.isdisjoint(reference_verdict(plan, self._spec.rules).held)

    def _reach_the_cards(self) -> Played:
        """The first game that shows any cards; or, if none does, the first."""
        first = self._croupier.run(Plan(seed=self._croupier.seed), Setup(self._croupier.seed))
        games = [first]
        if not first.arrivals and first.ending.kind != "syntax":
            games += unstacked.until_cards_show(self._croupier)
        self._log.add(games)
        return games[-1] if games[-1].arrivals else first

    def _find_deck(self, shown: Played) -> None:
        self._deck = (
            find_deck(self._croupier, shown) if shown.arrivals else undealt_deck(self._croupier, shown)
        )
        self._new_stacker = deepcopy(self._deck.stacker)
        self._stacked = self._deck.stacker is not None

    def _examine_deck(self, shown: Played) -> None:
        self._find_deck(shown)
        self._log.add(self._deck.proofs)
        verdict = check_deck(self._deck, shown)
        self._log.conclude(verdict.held, verdict.fault, verdict.excused)
        if verdict.proof:
            self._log.add(self._attempts(verdict.proof))

    def _examine_picks(self) -> None:
        if not self._hangs:
            self._log.add(unstacked.force_picks(self._croupier))
        if not self._hangs and self._deck.stacker:
            self._log.add(long_hands.failed_picks(self._croupier, self._deck.stacker))

    def _examine_shuffle(self) -> None:
        games, fault = unstacked.try_shuffle(self._croupier, self._cards_to_expect(), hangs=bool(self._hangs))
        if isinstance(fault, faults.SameGame | faults.SameDeals) and (
            line := unstacked.fixed_seed_line(games)
        ):
            fault = faults.FixedSeed(fault.games, line)
        enough = sum(played.under_way for played in games) >= randomness.FIRST_LOOK
        self._log.add(games)
        # Cards that never came up may be another mistake's doing, and the rest were still in random order.
        in_no_order = not fault or isinstance(
            fault, faults.NeverDealt | faults.NeverDrawn | faults.TensOutOfShare
        )
        self._log.conclude([situations.SHUFFLE] if enough and in_no_order else [], fault)
        if self._spec.rules.rounds and not self._hangs:
            games, fault = unstacked.play_long_games(self._croupier)
            self._log.add(games)
            self._log.conclude([], fault)

    def _cards_to_expect(self) -> Hand:
        games = self._log.games
        dealt = (card for played in games if played.arrivals for card in played.arrivals.deal.cards)
        if self._spec.rules.suits and any(not card.suit for card in dealt):
            return ()
        seen = (sighting.fault for played in games for sighting in played.verdict.sightings)
        if (self._deck.deck and not self._spec.rules.endless) or any(
            isinstance(fault, faults.ForeignCard) for fault in seen
        ):
            return self._deck.deck or ()
        return self._spec.rules.deck()

    def _play_sweep(self, games: Sequence[SweepGame]) -> list[SweepGame]:
        """Returns those whose cases were not reached."""
        missed = []
        for game in games if self._deck.stacker else ():
            attempts = [] if self._would_hang(game.plan) else self._attempts(game.plan)
            self._log.add(attempts)
            if attempts and attempts[-1].arrived:
                self._log.reach(game.reaches)
            elif game.reaches:
                missed.append(game)
        return missed

    def _finish_sweep(self, missed: list[SweepGame]) -> None:
        rules = self._spec.rules
        planned, faulty = sweep(rules), bool(missed) and self._log.goes_wrong()
        for seed in range(1, 4):
            if not faulty and len(missed) < len(planned.games) / 4:
                # Other suits, and other cards around them, may be all that these need.
                missed = self._play_sweep(
                    [game._replace(plan=replace(game.plan, seed=seed)) for game in missed]
                )
        # Steering never makes a program pick a card that has gone, and a miss may be its own fault.
        stacker = self._deck.stacker
        is_sure = stacker is not None and (stacker.pile.way == "list" or rules.endless)
        if missed and not is_sure:
            self._stacked = False
        if not is_sure or (missed and not faulty):
            self._log.add(unstacked.search_seeds(self._croupier))
            for played in self._log.games:
                if played.arrivals and not played.hidden:
                    self._log.reach(cases(replace(played.as_it_went, rounds=1), rules) & planned.cases)

    def _try_other_ways_in(self) -> None:
        """Where one fault has kept a situation out of reach, other cards or moves may still get there."""
        rules = self._spec.rules
        unseen = (
            [s for s in situations.required(self._spec) if s not in self._log.held()]
            if self._deck.stacker
            else []
        )
        tried: set[Plan] = set()
        for situation in unseen:
            plans = [plan for plan in ways_in(rules).get(situation, ()) if plan not in tried]
            for plan in plans[:_WAYS_IN_TO_TRY]:
                if situation not in self._log.held() and not self._would_hang(plan):
                    tried.add(plan)
                    self._log.add(self._attempts(plan))
