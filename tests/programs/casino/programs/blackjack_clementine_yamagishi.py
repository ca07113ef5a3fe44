# Clementine Yamagishi
# One deck for the whole evening: the cards go back in after each round.
import random as rnd


def print_game_status(player_hand, player_count, dealer_hand, dealer_count, deck, bet, second_hand=None, second_count=None):
    print("------------------------------------")
    print("Your hand:", player_hand)
    print("Your count:", player_count)
    if second_hand is not None:
        print("Your second hand:", second_hand)
        print("Your second count:", second_count)
    print("Dealer's hand:", dealer_hand)
    print("Dealer's count:", dealer_count)
    print("Your bet:", bet)
    print("Number of cards in deck:", len(deck))
    print("------------------------------------")


PICTURES = ("J", "Q", "K")
deck = [[r, s] for s in ("hearts", "spades", "clubs", "diamonds") for r in ("A", *map(str, range(2, 11)), *PICTURES)]
mine = []
other = []
house = []


class HandOver(Exception):
    pass


def points(cards, so_far=0):
    if not cards:
        return so_far
    rank = cards[0][0]
    if rank != "A":
        return points(cards[1:], so_far + (10 if rank in PICTURES else int(rank)))
    high = points(cards[1:], so_far + 11)
    return high if high <= 21 else points(cards[1:], so_far + 1)


def move_card(to):
    to.append(deck[-1])
    del deck[-1]


def gather():
    for pile in (mine, other, house):
        deck.extend(pile)
        pile.clear()
    rnd.shuffle(deck)


def board(cover=True):
    print_game_status(
        mine,
        points(mine),
        [["?", "?"], house[1]] if cover else house,
        points(house[1:] if cover else house),
        deck,
        wager,
        second_hand=other or None,
        second_count=points(other),
    )


def do_hit(hand):
    if points(hand) == 21:
        print("You have 21, so no more cards.")
        return
    move_card(hand)
    board()
    if points(hand) > 21:
        raise HandOver


def do_stand(hand):
    raise HandOver


def do_double(hand):
    global wager
    if other or len(hand) > 2:
        raise ValueError("Too late to double.")
    wager += 10
    move_card(hand)
    board()
    raise HandOver


def do_split(hand):
    global wager
    if other or len(hand) > 2:
        raise ValueError("Too late to split.")
    if hand[0][0] != hand[1][0]:
        raise ValueError("You need a pair.")
    wager += 10
    other.append(hand.pop())
    move_card(mine)
    move_card(other)
    board()


ACTIONS = {"hit": do_hit, "stand": do_stand, "double": do_double, "split": do_split}


def play_hand(hand):
    while True:
        try:
            ACTIONS[input("Will you hit, stand, double or split? ")](hand)
        except KeyError:
            print("I don't know that word.")
        except ValueError as problem:
            print(problem)
        except HandOver:
            return


def verdict(hand):
    if points(hand) > 21:
        return "You lost!"
    if points(house) > 21:
        return "Dealer busts, you won!"
    return "You lost!" if points(hand) < points(house) else "You won!"


def one_round():
    for pile in (mine, house, mine, house):
        move_card(pile)
    board()
    if points(mine) == 21:
        return ["You won!" if "10" in (mine[0][0], mine[1][0]) else "Blackjack, you won!"]
    play_hand(mine)
    if other:
        play_hand(other)
    if points(mine) > 21 and (not other or points(other) > 21):
        board()
    else:
        while points(house) < 17:
            move_card(house)
        board(cover=False)
    if other:
        return ["First hand: " + verdict(mine), "Second hand: " + verdict(other)]
    return [verdict(mine)]


chips = 100
while True:
    print("\033[2J\033[H", end="")
    gather()
    wager = 10
    lines = one_round()
    for line in lines:
        print(line)
        share = wager // len(lines)
        chips += -share if line.endswith("lost!") else share
    print("Your chips:", chips)
    if input("Shall I deal another hand? ") == "no":
        break
