"""Cases near a scenario's own keep what the teacher's inputs have in common. Nothing is run."""

import ast

from grader._dialogue.neighbours import neighbours
from grader._dialogue.script import FunctionCall, Script, ScriptedTurn, TextCheck


def arguments_near(*calls):
    scripts = [Script(call, (), (FunctionCall(call, "0"),), ((),)) for call in calls]
    near = [plan.script.calls[0].call for plans in neighbours(scripts, 10) for plan in plans]
    assert len(set(near)) > 10 and set(near).isdisjoint(calls)
    return [ast.literal_eval(call.removeprefix("f")) for call in near]


def test_lists_that_are_all_in_order_stay_so_and_numbers_stay_in_range():
    near = arguments_near("f(0, [1, 5, 9])", "f(20, [2, 3, 4, 8])", "f(4, [7])")

    assert all(items == sorted(items) and items and 0 <= number <= 20 for number, items in near)


def test_lists_in_no_order_are_shuffled_and_gain_no_twins():
    near = arguments_near("f([3, 1, 2, 9], 0)", "f([5, 4], 0)")

    assert any(sorted(items) == [1, 2, 3, 9] for items, _ in near)
    assert all(len(set(items)) == len(items) for items, _ in near)


def test_a_number_that_is_always_within_its_list_stays_so():
    near = arguments_near("f([3, 1, 2, 9], 4)", "f([5, 4], 1)", "f([6], 0)")

    assert all(count <= len(items) for items, count in near)


def test_a_typed_word_gives_way_to_one_from_another_scenario():
    def typing(line):
        return Script(line, (ScriptedTurn(None), ScriptedTurn(line, (TextCheck("says", "no"),))), (), ((),))

    first, _ = neighbours([typing("March 4"), typing("May 9")], 10)

    assert {"May 4", "March 5"} <= {plan.script.turns[1].typed for plan in first}
