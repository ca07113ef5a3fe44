# Jericho Tamblyn
import random
import sys

def print_game_status(player_hand, player_count, dealer_hand, dealer_count, deck):
    print("-" * 36)
    print(f"Your hand: {player_hand}")
    print(f"Your count: {player_count}")
    print(f"Dealer's hand: {dealer_hand}")
    print(f"Dealer's count: {dealer_count}")
    print(f"Number of cards in deck: {len(deck)}")
    print("-" * 36)

suits = ['hearts', 'spades', 'clubs', 'diamonds']
deck = [[min(rank, 10), suit] for suit in suits for rank in range(1, 14)]

random.shuffle(deck)
me = [deck.pop(), deck.pop()]
house = [deck.pop(), deck.pop()]

def add(cards):
    return sum(c[0] for c in cards)

print_game_status(me, add(me), house, add(house), deck)
for word in iter(lambda: input("hit or stand: "), "stand"):
    if word == "hit":
        me.append(deck.pop())
        print_game_status(me, add(me), house, add(house), deck)
        if add(me) > 21:
            sys.exit("You lost!")
while add(house) < 17:
    house.append(deck.pop())
print_game_status(me, add(me), house, add(house), deck)
if add(house) > 21:
    sys.exit("Dealer busts, you won!")
if add(house) == add(me):
    sys.exit("It's a tie!")
sys.exit("You won!" if add(me) > add(house) else "You lost!")
