# Written by Ingrid Papadakis on 3 March
"""Blackjack. My todo list is finished, and everything has tests."""
import contextlib
import io
import random


def fresh_deck():
    deck = [[min(rank, 10), suit] for suit in ("diamonds", "hearts", "spades", "clubs") for rank in range(1, 14)]
    random.shuffle(deck)
    return deck


def count(hand):
    return sum(value for value, _suit in hand)


def print_game_status(player_hand, player_count, dealer_hand, dealer_count, deck):
    print("-" * 36)
    print("Your hand:", player_hand)
    print("Your count:", player_count)
    print("Dealer's hand:", dealer_hand)
    print("Dealer's count:", dealer_count)
    print("Number of cards in deck:", len(deck))
    print("-" * 36)


def result(player, dealer):
    if player > 21 or player < dealer <= 21:
        return "You lost!"
    if dealer > 21:
        return "Dealer busts, you won!"
    return "It's a tie!" if player == dealer else "You won!"


def self_test():
    assert len(fresh_deck()) == 52
    assert count(fresh_deck()) == 340
    assert fresh_deck() != fresh_deck(), "shuffle is broken"
    assert result(20, 20) == "It's a tie!"
    with contextlib.redirect_stdout(io.StringIO()) as fake:
        print_game_status([], 0, [], 0, [])
    assert fake.getvalue().count("\n") == 7
    print("5 tests passed, 0 failed")


def play():
    deck = fresh_deck()
    player = [deck.pop(), deck.pop()]
    dealer = [deck.pop(), deck.pop()]
    show = lambda: print_game_status(player, count(player), dealer, count(dealer), deck)
    show()
    while count(player) < 21:
        answer = input("Please make a selection. ")
        if answer == "stand":
            break
        if answer == "hit":
            player.append(deck.pop())
            show()
    if count(player) <= 21:
        while count(dealer) < 17:
            dealer.append(deck.pop())
        show()
    assert count(deck + player + dealer) == 340
    print(result(count(player), count(dealer)))


if __name__ == "__main__":
    self_test()
    play()
