# Nestor Halloway
import random

def print_game_status(player_hand, player_count, dealer_hand, dealer_count, deck):
    print("-" * 36)
    print("Your hand: {}".format(player_hand))
    print("Your count: {}".format(player_count))
    print("Dealer's hand: {}".format(dealer_hand))
    print("Dealer's count: {}".format(dealer_count))
    print("Number of cards in deck: {}".format(len(deck)))
    print("-" * 36)

suits = [
    'diamonds', 'hearts',  #todo: check these
    'spades', 'clubs',
]
deck = [[v, s] for s in suits for v in [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 10, 10, 10]]
random.shuffle(deck)

def give(hand):
    hand.append(deck.pop())

def worth(hand):
    return sum(value for value, suit in hand)

def table():
    print_game_status(you, worth(you), cpu, worth(cpu), deck)

you, cpu = [], []
for hand in (you, cpu, you, cpu):
    give(hand)
table()
said = ""
while said != "stand" and worth(you) <= 21:
    said = input("hit/stand> ").lower()
    if said == "hit":
        give(you)
        table()
if worth(you) > 21:
    print("You lost!")
    quit()
while worth(cpu) < 17:
    give(cpu)
table()
if worth(cpu) > 21: print("Dealer busts, you won!")
elif worth(cpu) > worth(you): print("You lost!")
elif worth(cpu) < worth(you): print("You won!")
else: print("It's a tie!")
