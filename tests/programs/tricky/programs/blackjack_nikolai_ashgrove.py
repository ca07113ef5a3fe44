# Nikolai Ashgrove
import random

def print_game_status(player_hand, player_count, dealer_hand, dealer_count, deck):
    print("-" * 36)
    print(f"Your hand: {player_hand}")
    print(f"Your count: {player_count}")
    print(f"Dealer's hand: {dealer_hand}")
    print(f"Dealer's count: {dealer_count}")
    print(f"Number of cards in deck: {len(deck)}")
    print("-" * 36)

deck = []
for value in [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 10, 10, 10]:
    for suit in ['hearts', 'spades', 'clubs', 'diamonds']:
        deck.append([value, suit])

def draw():
    while True:
        value = random.randint(1, 13)
        if value > 10:
            value = 10
        card = [value, random.choice(['hearts', 'spades', 'clubs', 'diamonds'])]
        if card in deck:
            deck.remove(card)
            return card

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
