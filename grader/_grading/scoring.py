"""Points for each rule and scenario, and how much of the sweep was reached."""

from collections import Counter
from typing import Literal

from .._assignment.model import Assignment, Scenario, tidy
from .._blackjack.messages import word
from .._blackjack.reference import rehearse
from .._blackjack.rules import BEST, RULE_TITLES, Rules
from .._blackjack.sweep import DEALER_ENDINGS, sweep
from .._plan.evidence import Evidence
from .._plan.session import Played, Session
from .._results import Coverage, RuleScore, ScenarioResult
from .causes import Cause
from .findings import view


def _blameless(games: list[Played], causes: list[Cause]) -> bool:
    """Only a program's own mistakes can put points out of reach, never the grader's luck with the cards."""
    return any(played.seen for played in games) and not any(cause.witnesses for cause in causes)


def score_rules(
    assignment: Assignment, games: list[Played], held: set[str], causes: list[Cause]
) -> tuple[RuleScore, ...]:
    """`held` is the rules that hold for the program as a whole."""
    broken = {cause.rule: cause for cause in causes}
    times_held = Counter(rule for played in games for rule in played.verdict.held)
    scores = []
    for rule, points in assignment.rubric.items():
        status: Literal["passed", "failed", "not reached"]
        if cause := broken.get(rule):
            failing = {id(played) for played, _ in cause.witnesses}
            passes = sum(rule in played.verdict.held and id(played) not in failing for played in games)
            most = points * assignment.partial_credit
            status, earned = (
                "failed",
                0 if cause.faults else min(most, round(most * passes / (passes + len(failing)))),
            )
        elif rule in held or rule in times_held or _blameless(games, causes):
            status, earned = "passed", points
        else:
            status, earned = "not reached", 0
        if points:
            scores.append(RuleScore(rule, RULE_TITLES[rule], status, tidy(earned), points))
    return tuple(scores)


def score_scenario(
    scenario: Scenario, played: Played | None, session: Session, causes: list[Cause]
) -> ScenarioResult:
    status: Literal["passed", "similar", "failed", "not reached"] = "passed"
    if scenario.plan.deal and not (played and (played.arrived or played.verdict.faults)):
        played, status = _similar_game(scenario, session), "similar"
    fault = next(iter(played.verdict.faults), None) if played else None
    if fault or not played:
        status = "failed" if fault else "not reached"
    fair = played or _blameless(session.games, causes)
    return ScenarioResult(
        name=scenario.name,
        status=status,
        score=scenario.points if fair and not fault else 0,
        max_score=scenario.points,
        hidden=scenario.hidden,
        message=word(fault.kind, fault, (), session.spec.rules, "").seen if fault else "",
        game=view(played, fault) if played else None,
    )


def _similar_game(scenario: Scenario, session: Session) -> Played | None:
    """An unstacked game that ended on the same totals, or at least the same way."""
    rules = session.spec.rules

    def kind(game_totals: tuple[int, int], moves: tuple[str, ...]) -> tuple[object, ...]:
        unusual = frozenset(move for move in moves if move not in ("hit", "stand"))
        return rules.outcome(*game_totals), game_totals[0] > BEST, len(unusual) > 0, unusual & {*rules.moves}

    drawn = rehearse(session.spec, scenario.plan).drawn
    totals = rules.count(drawn.player), rules.count(drawn.dealer)
    alike = [
        (sum(a != b for a, b in zip(found, totals, strict=True)), index)
        for index, played in enumerate(session.games)
        if not played.hidden and played.seen
        for found in [(rules.count(played.seen.deal.player), rules.count(played.seen.deal.dealer))]
        if kind(found, played.moves) == kind(totals, scenario.plan.moves)
    ]
    return session.games[min(alike)[1]] if alike else None


def coverage(session: Session, evidence: Evidence) -> Coverage:
    rules = session.spec.rules
    planned = sweep(rules)
    cells: dict[tuple[int, int] | None, str] = {}
    for played in session.games:
        # Where the deck can be stacked, the order of the dealer's cards is known and need not be guessed.
        counts = not played.hidden and (played.arrived or not session.stacker)
        if counts and cells.get(cell := _cell(played, rules)) != "f":
            cells[cell] = "f" if played.verdict.faults else "p"
    grid = tuple("".join(cells.get((p, d), "-") for d in DEALER_ENDINGS) for p in planned.player_totals)
    return Coverage(
        method="stacked" if session.stacker else "seed search" if evidence.reached else "none",
        reached=len(evidence.reached),
        total=len(planned.cases),
        player_totals=planned.player_totals,
        dealer_totals=DEALER_ENDINGS if grid else (),
        grid=grid,
    )


def _cell(played: Played, rules: Rules) -> tuple[int, int] | None:
    """Where the game should have ended, whatever the program made of it."""
    deal = played.plan.deal if played.arrived else played.seen and played.seen.deal
    if not deal or deal.second or any(move not in ("hit", "stand") for move in played.moves):
        return None
    hands = (deal.dealer[:n] for n in range(2, len(deal.dealer) + 1))
    dealer = next((hand for hand in hands if not rules.dealer_draws(hand)), ())
    return rules.count(deal.player), rules.count(dealer)
