# Valerian Oduyale
import random

def print_game_status(player_hand, player_count, dealer_hand, dealer_count, deck):
    print("-" * 36)
    print(f"Your hand: {player_hand}")
    print(f"Your count: {player_count}")
    print(f"Dealer's hand: {dealer_hand}")
    print(f"Dealer's count: {dealer_count}")
    print(f"Number of cards in deck: {len(deck)}")
    print("-" * 36)

deck = [[min(r, 10), s] for s in ['hearts', 'spades', 'clubs', 'diamonds'] for r in range(1, 14)]
top = deck[:48]
random.shuffle(top)
deck[:48] = top

def give(hand):
    hand.append(deck.pop(0))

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
