# Kestrel Lindenbaum
import random

def print_game_status(player_hand, player_count, dealer_hand, dealer_count, deck):
    print("-" * 36)
    print("Your hand:", player_hand)
    print("Your count:", player_count)
    print("Dealer's hand:", dealer_hand)
    print("Dealer's count:", dealer_count)
    print("Number of cards in deck:", len(deck))
    print("-" * 36)

suits = ['diamonds', 'hearts', 'spades', 'clubs']
deck = [[min(rank, 10), suit] for suit in suits for rank in range(1, 14)]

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
    print("It's a tie!​")
