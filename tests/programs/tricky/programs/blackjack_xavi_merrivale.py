# Xavi Merrivale
import random
import sys

def print_game_status(player_hand, player_count, dealer_hand, dealer_count, deck):
    print('-' * 36)
    print("Your hand:", player_hand)
    print("Your count:", player_count)
    print("Dealer's hand:", dealer_hand)
    print("Dealer's count:", dealer_count)
    print("Number of cards in deck:", len(deck))
    print('-' * 36)

def pick(deck):
    card = random.choice(deck)
    deck.remove(card)
    return card

def score(hand):
    return sum([card[0] for card in hand])

name = input("What is your name? ")
print("Good luck, " + name + ".")

suits = ['hearts', 'spades', 'diamonds', 'clubs']
deck = []
for suit in suits:
    for number in range(1, 14):
        if number > 10:
            number = 10
        deck.append([number, suit])

dealer = [pick(deck), pick(deck)]
player = [pick(deck), pick(deck)]
print_game_status(player, score(player), dealer, score(dealer), deck)

while True:
    print("Would you like to hit or stand?")
    reply = input().lower()
    if reply == 'hit' or reply == 'h':
        card = pick(deck)
        player.append(card)
        print("You drew the " + str(card[0]) + " of " + card[1] + ".")
        if score(player) > 21:
            print("You lost!")
            sys.exit()
        print_game_status(player, score(player), dealer, score(dealer), deck)
    elif reply == 'stand' or reply == 's':
        break
    else:
        print("I don't know what " + reply + " means.")

while score(dealer) < 17:
    card = pick(deck)
    dealer.append(card)
    print("The dealer draws the " + str(card[0]) + " of " + card[1] + ".")

print_game_status(player, score(player), dealer, score(dealer), deck)
if score(dealer) > 21:
    print("Dealer busts, you won!")
elif score(player) > score(dealer):
    print("You won!")
elif score(player) == score(dealer):
    print("It's a tie!")
else:
    print("You lost!")
