# Isaura Wolstencroft
import os
import random
import subprocess
import time

def print_game_status(player_hand, player_count, dealer_hand, dealer_count, deck):
    subprocess.call("cls" if os.name == "nt" else "clear", shell=True)
    print("-" * 36)
    print("Your hand:", player_hand)
    print("Your count:", player_count)
    print("Dealer's hand:", dealer_hand)
    print("Dealer's count:", dealer_count)
    print("Number of cards in deck:", len(deck))
    print("-" * 36)

deck = []
for suit in ['diamonds', 'hearts', 'spades', 'clubs']:
    for value in range(1, 10):
        deck.append([value, suit])
    for i in range(4):
        deck.append([10, suit])

for percent in range(0, 101, 25):
    random.shuffle(deck)
    print("\rShuffling... %d%%" % percent, end="", flush=True)
    time.sleep(0.2)
print()

def draw():
    return deck.pop()

def total(hand):
    return sum(card[0] for card in hand)

def main():
    player = [draw(), draw()]
    dealer = [draw(), draw()]
    print_game_status(player, total(player), dealer, total(dealer), deck)
    while True:
        move = input("Do you want to 'hit' or 'stand'? ")
        if move == "hit":
            player.append(draw())
            print_game_status(player, total(player), dealer, total(dealer), deck)
            if total(player) > 21:
                print("You lost!")
                return
        elif move == "stand":
            break
        else:
            print("Please type hit or stand.")
    while total(dealer) < 17:
        dealer.append(draw())
    print("Final result:")
    print_game_status(player, total(player), dealer, total(dealer), deck)
    if total(dealer) > 21:
        print("Dealer busts, you won!")
    elif total(player) > total(dealer):
        print("You won!")
    elif total(player) == total(dealer):
        print("It's a tie!")
    else:
        print("You lost!")

main()
