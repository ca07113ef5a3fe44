# Fenwick Arulpragash
import random
import sys
import time

def print(*things, end="\n"):
    for letter in " ".join(str(thing) for thing in things) + end:
        sys.stdout.write(letter)
        sys.stdout.flush()
        time.sleep(0.03)

def input(question):
    print(question, end="")
    return sys.stdin.readline().strip()

def print_game_status(player_hand, player_count, dealer_hand, dealer_count, deck):
    print("-" * 36)
    print("Your hand: {}".format(player_hand))
    print("Your count: {}".format(player_count))
    print("Dealer's hand: {}".format(dealer_hand))
    print("Dealer's count: {}".format(dealer_count))
    print("Number of cards in deck: {}".format(len(deck)))
    print("-" * 36)

deck = []
for value in [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 10, 10, 10]:
    for suit in ['clubs', 'diamonds', 'hearts', 'spades']:
        deck.append([value, suit])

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
