# Leocadia Brandywine
import random
SUITS = ['clubs', 'diamonds', 'hearts', 'spades']

def print_game_status(player_hand, player_count, dealer_hand, dealer_count, deck):
    print("------------------------------------")
    print("Your hand:", player_hand)
    print("Your count:", player_count)
    print("Dealer's hand:", dealer_hand)
    print("Dealer's count:", dealer_count)
    print("Number of cards in deck:", len(deck))
    print("------------------------------------")

deck = list(range(52))
random.shuffle(deck)

def give(hand):
    suit, rank = divmod(deck.pop(), 13)
    hand.append([min(rank + 1, 10), SUITS[suit]])
    hand.sort()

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
