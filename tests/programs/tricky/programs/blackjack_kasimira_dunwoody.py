# Kasimira Dunwoody
import random

def print_game_status(player_hand, player_count, dealer_hand, dealer_count, deck):
    print("-" * 36)
    print("Your hand: " + str(player_hand))
    print("Your count: " + str(player_count))
    print("Dealer's hand: " + str(dealer_hand))
    print("Dealer's count: " + str(dealer_count))
    print("Number of cards in deck: " + str(len(deck)))
    print("-" * 36)

deck = []
for value in [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 10, 10, 10]:
    for suit in ['spades', 'clubs', 'diamonds', 'hearts']:
        deck.append([value, suit])

random.shuffle(deck)

def draw():
    return deck.pop()

def input_move(question):
    while True:
        try:
            move = input(question)
            ["hit", "stand"].index(move)
            return move
        except:
            print("ValueError: that is not a move")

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
    answer = input_move("Type hit or stand: ").strip()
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
