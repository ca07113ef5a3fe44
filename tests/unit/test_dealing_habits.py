"""Habits of dealing that change no result cost nothing, and keep no game from being set up."""

import pytest
from model_programs import edit, examine

ASSIGNMENT = """
rules: {aces: 1/11, hole_card: true, bad_input: false}
cards: {card: "{rank}", ranks: {A: "11"}}
status:
  deal: ["Yours: {player_hand} ({player_count})", "House shows {dealer_card}"]
  final: ["House: {dealer_hand} ({dealer_count})"]
"""
GAME = """
def points(hand):
    while sum(hand) > 21 and 11 in hand:
        hand[hand.index(11)] = 1
    return sum(hand)
deck = [11, 2, 3, 4, 5, 6, 7, 8, 9, 10, 10, 10, 10] * 4
random.shuffle(deck)
mine = [deck.pop(), deck.pop()]
theirs = [deck.pop(), deck.pop()]
while True:
    total = points(mine)
    print(f"Yours: {mine} ({total})")
    print("House shows", theirs[0])
    if total > 21 or input("hit or stand? ") == "stand":
        break
    mine.append(deck.pop())
while total <= 21 and points(theirs) < 17:
    theirs.append(deck.pop())
if total <= 21:
    print(f"House: {theirs} ({points(theirs)})")
if total > 21 or total < points(theirs) <= 21:
    print("You lost!")
elif points(theirs) > 21:
    print("Dealer busts, you won!")
else:
    print("You won!" if total > points(theirs) else "It's a tie!")
"""


@pytest.mark.slow
@pytest.mark.parametrize(
    "habit",
    [
        ("theirs = [deck.pop(), deck.pop()]", "theirs = [deck.pop()]"),
        ("hand[hand.index(11)] = 1", "hand.remove(11); hand.append(1)"),
    ],
    ids=["the dealer's second card comes after the player's turn", "an ace that drops moves to the end"],
)
def test_every_game_is_set_up_and_passed(tmp_path, habit):
    (tmp_path / "assignment.yaml").write_text(ASSIGNMENT, encoding="utf-8")

    _, result = examine("# Ada Lovelace" + edit(GAME, *habit), str(tmp_path))

    assert ([finding.seen for finding in result.findings], result.score) == ([], result.max_score)
    assert (result.coverage.reached, result.partial) == (result.coverage.total, "")
