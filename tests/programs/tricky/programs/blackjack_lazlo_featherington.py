# Lazlo Featherington
import os

def print_game_status(player_hand, player_count, dealer_hand, dealer_count, deck):
    print("------------------------------------")
    print(f"Your hand: {player_hand}")
    print(f"Your count: {player_count}")
    print(f"Dealer's hand: {dealer_hand}")
    print(f"Dealer's count: {dealer_count}")
    print(f"Number of cards in deck: {len(deck)}")
    print("------------------------------------")

deck = []
for suit in ['hearts', 'spades', 'clubs', 'diamonds']:
    for value in range(1, 10):
        deck.append([value, suit])
    for i in range(4):
        deck.append([10, suit])

def give(hand):
    number = int.from_bytes(os.urandom(4), "big")
    hand.insert(0, deck.pop(number % len(deck)))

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
