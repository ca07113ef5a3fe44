"""Mistakes that look like others, and words that claim no more than the games showed."""

import pytest
from classic import NAMING
from model_programs import CLASSIC, edit, examine
from test_fault_kinds import play

from grader._blackjack.feedback.messages import word
from grader._blackjack.referee import faults, situations
from grader._exercises import load_assignment
from grader._source import Source

SPEC = load_assignment("classic").exercise.spec
RESULT = "print('You won!' if points(mine) > points(theirs) else 'You lost!')"
DEALERS_LOOP = "    while points(theirs) < 17:\n        theirs.append(deck.pop())\n"


def found(*changes):
    result = examine(edit(CLASSIC, *changes))[1]
    return {finding.rule: finding for finding in result.findings}, {r.rule: r.status for r in result.rules}


def worded(fault, held=(), source=CLASSIC):
    return word(fault.kind, fault, [fault], SPEC, Source(source), NAMING, held)


@pytest.mark.slow
def test_a_result_after_each_hit_is_no_wrong_bust():
    findings, _ = found("show()  # hit", f"show()\n        if points(mine) < 21: {RESULT}")

    assert [finding.kind for finding in findings.values()] == ["early-result"]


@pytest.mark.slow
def test_bad_input_that_stands_is_told_beside_a_turn_that_is_cut_on_20():
    findings, _ = found(
        "show()  # hit", "show()\n        if points(mine) == 20: break", "pass  # bad input", "break"
    )

    assert list(findings) == ["player-turn", "bad-input"]


@pytest.mark.slow
def test_a_question_in_no_loop_is_one_mistake_and_the_hint_says_so():
    findings, _ = found("while points(mine) < 21", "if points(mine) < 21", "        break", "        pass")

    assert list(findings) == ["player-turn"]
    assert findings["player-turn"].hint.startswith("No loop goes back to your question.")


@pytest.mark.slow
def test_a_dealer_who_draws_unseen_after_a_bust_is_caught_by_the_result():
    unseen = DEALERS_LOOP + '    print("Dealer busts, you won!" if points(theirs) > 21 else "You lost!")'
    findings, _ = found('    print("You lost!")  # bust', unseen)

    assert findings["player-bust"].kind == "unseen-draw-after-bust"
    assert "dealer had" not in findings["outcome"].seen


@pytest.mark.slow
def test_a_wrong_line_for_every_bust_is_no_sign_of_a_draw():
    findings, _ = found('print("You lost!")  # bust', 'print("Dealer busts, you won!")')

    assert [finding.message for finding in findings.values()] == ["Your busts are announced as dealer busts."]


@pytest.mark.slow
def test_a_player_who_is_dealt_nothing_is_still_tested_on_every_rule():
    findings, statuses = found("mine = [deck.pop(), deck.pop()]", "mine = []")

    assert list(findings) == [rule for rule, status in statuses.items() if status != "passed"] == ["deal"]


def kinds_in(code, moves, *changes):
    return [sighting.fault.kind for sighting in play(edit(CLASSIC, *changes), code, moves).verdict.sightings]


def test_hands_that_are_alike_by_chance_are_not_one_hand_shown_twice():
    alike = ("theirs = [deck.pop(), deck.pop()]", "theirs = list(mine)")
    miscounts = ('count:", points(theirs)', 'count:", points(theirs) + ("move" in globals())')

    assert "same-hand-twice" not in kinds_in("10-9/10-8", ["stand"], *alike, *miscounts)


def test_a_hand_that_is_replaced_has_not_been_given_a_card():
    replaced = "        mine[:] = deck.pop(0), deck.pop(0); break"

    assert "stand-draws" not in (kinds := kinds_in("10-9/10-8", ["stand"], "        break", replaced))
    assert "card-lost" in kinds


@pytest.mark.slow
def test_quitting_on_bad_input_is_not_blamed_on_a_stand_in_capitals():
    findings, _ = found("pass  # bad input", "raise SystemExit")

    assert list(findings) == ["bad-input"]


def test_a_dealer_is_said_never_to_take_more_only_if_no_game_shows_it():
    stops = faults.DealerStops(total=16, soft=False, player=18, draws=1)
    once, twice = (worded(stops, [situations.dealer_took(cards)]) for cards in (1, 2))

    assert (once.message, twice.message) == (
        "Your dealer never takes more than 1 card.",
        "Your dealer stands on 16.",
    )
    assert "loop" not in once.hint and "loop" in twice.hint


def test_a_dealer_who_is_level_is_not_said_to_be_ahead():
    stops = [faults.DealerStops(total, False, player, 0) for total, player in ((16, 16), (15, 12))]

    wording = word(
        "dealer-stops", stops[0], stops, SPEC, Source(CLASSIC), NAMING, [situations.dealer_took(2)]
    )

    assert wording.message == "Your dealer stops below 17 once it has caught up with you."


@pytest.mark.slow
def test_a_game_that_is_settled_after_one_hit_has_no_wrong_bust():
    findings, _ = found("show()  # hit", f"show()\n        if points(mine) < 21: {RESULT}; raise SystemExit")

    assert list(findings) == ["player-turn"]


@pytest.mark.slow
def test_a_dealer_who_busts_during_your_turn_has_not_cut_it_short():
    early = """
        if points(mine) < 21 and points(theirs) < 17: theirs.append(deck.pop())
        show()
        if points(theirs) > 21: print("Dealer busts, you won!"); raise SystemExit"""
    findings, _ = found("show()  # hit", early)

    assert "dealer-turn" in findings and "player-turn" not in findings


def test_what_works_in_other_games_is_not_said_never_to():
    assert worded(faults.StandAsks()).message == "Typing `stand` does not end your turn."
    assert worded(faults.StandAsks(), [situations.STAND]).message.startswith("In some games, typing")


def test_a_test_is_called_always_true_only_where_the_program_has_one():
    always = edit(CLASSIC, 'move == "hit"', 'move == "hit" or "h"')

    assert worded(faults.StandDraws(), source=always).hint.startswith("`move == 'hit' or 'h'` is true")
    assert "true" not in worded(faults.StandDraws()).hint


def test_a_hint_names_only_what_the_program_has():
    named = CLASSIC.replace("show()", "print_game_status()")
    unshuffled = edit(CLASSIC, "random.shuffle(deck)", "random.shuffle")

    assert "print_game_status" in worded(faults.ExtraBlocks(2), source=named).hint
    assert "print_game_status" not in worded(faults.ExtraBlocks(2)).hint
    assert "calls none" in worded(faults.SameGame(24), source=unshuffled).hint
    assert "calls none" not in worded(faults.SameGame(24)).hint
