# Farida Rushmere
from random import randrange

def print_game_status(player_hand, player_count, dealer_hand, dealer_count, deck):
    print('-' * 36)
    print("Your hand:", player_hand)
    print("Your count:", player_count)
    print("Dealer's hand:", dealer_hand)
    print("Dealer's count:", dealer_count)
    print("Number of cards in deck:", len(deck))
    print('-' * 36)

def give(hand):
    card = deck.pop(randrange(len(deck)))
    hand.append(card)
    hand.sort()
    return card[0]

deck = []
for s in 'diamonds hearts spades clubs'.split():
    deck += [[n, s] for n in range(1, 11)]
    deck += [[10, s] for face in 'JQK']

mine, theirs = [], []
p = give(mine) + give(mine)
d = give(theirs) + give(theirs)
print_game_status(mine, p, theirs, d, deck)

go = input(f"You have {p}. Type hit or stand: ").strip()
while p < 21:
    if go == 'stand':
        break
    elif go == 'hit':
        p += give(mine)
        print_game_status(mine, p, theirs, d, deck)

if p > 21:
    message = "You lost!"
else:
    while d < 17:
        d += give(theirs)
    print()
    print_game_status(mine, p, theirs, d, deck)
    if d > 21:
        message = "Dealer busts, you won!"
    elif p == d:
        message = "It's a tie!"
    elif p > d:
        message = "You won!"
    else:
        message = "You lost!"
print(message)
