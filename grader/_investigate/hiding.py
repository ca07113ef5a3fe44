"""Plays hidden scenarios so that nothing of them can reach a student's words.

The exercise first explores without ever being given one. Every note, every picture of coverage and every
finding that a student may read comes from that. Only then are the hidden ones played, and all that is taken
from them is what counts towards the mark, and games and faults that are flagged as hidden.
"""

from collections.abc import Sequence
from dataclasses import replace

from grader._model.evidence import Exploration
from grader._model.exercise import Inquiry, Scenario
from grader._model.running import Bench


def explore(inquiry: Inquiry, scenarios: Sequence[Scenario], bench_for_hidden: Bench) -> Exploration:
    shown = inquiry.explore([scenario for scenario in scenarios if not scenario.hidden])
    hidden_names = {scenario.name for scenario in scenarios if scenario.hidden}
    if not hidden_names:
        return shown
    whole = inquiry.with_hidden(scenarios, bench_for_hidden)
    known = {each.fault.kind for each in shown.faults}
    faults = [replace(each, hidden=True) for each in whole.faults if each.fault.kind not in known]
    games = [game for game in whole.games if game.hidden]
    scenario_games = {name: game for name, game in whole.scenarios.items() if name in hidden_names}
    return replace(
        shown,
        games=(*shown.games, *games),
        faults=(*shown.faults, *faults),
        scenarios={**shown.scenarios, **scenario_games},
        held=whole.held,
        excused=whole.excused,
        shortfall=shown.shortfall or whole.shortfall,
    )
