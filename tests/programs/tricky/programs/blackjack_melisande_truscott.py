# -*- coding: utf-8 -*-
# Melisande Truscott
import random

def print_game_status(player_hand, player_count, dealer_hand, dealer_count, deck):
    print("------------------------------------")
    print("Your hand: " + str(player_hand))
    print("Your count: " + str(player_count))
    print("Dealer's hand: " + str(dealer_hand))
    print("Dealer's count: " + str(dealer_count))
    print("Number of cards in deck: " + str(len(deck)))
    print("------------------------------------")

deck = []
for suit in ['spades', 'clubs', 'diamonds', 'hearts']:
    for value in range(1, 10):
        deck.append([value, suit])
    for i in range(4):
        deck.append([10, suit])

random.shuffle(deck)

def draw():
    return deck.pop()

def score(cards):
    points = 0
    for card in cards:
        points = points + card[0]
    return points

theirs = [draw(), draw()]
mine = [draw(), draw()]
playing = True
while playing:
    print_game_status(mine, score(mine), theirs, score(theirs), deck)
    if score(mine) > 21:
        print("You lost!")
        exit()
    answer = input("Type hit or stand: ").strip()
    if answer == "hit":
        mine = mine + [draw()]
    if answer == "stand":
        playing = False

while score(theirs) < 17:
    theirs = theirs + [draw()]
print_game_status(mine, score(mine), theirs, score(theirs), deck)
lead = score(mine) - score(theirs)
if score(theirs) > 21:
    print("Dealer busts, you won!")
elif lead > 0:
    print("You won!")
elif lead < 0:
    print("You lost!")
else:
    print("It's a tie!")
