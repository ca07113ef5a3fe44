# Ignatius Redfearn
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

player_hand = [draw(), draw()]
dealer_hand = [draw(), draw()]
player_count = player_hand[0][0] + player_hand[1][0]
dealer_count = dealer_hand[0][0] + dealer_hand[1][0]
print_game_status(player_hand, player_count, dealer_hand, dealer_count, deck)

while player_count < 21:
    choice = input("Do you want to 'hit' or 'stand'? ")
    if choice == "stand":
        break
    if choice == "hit":
        player_hand.append(draw())
        player_count += player_hand[-1][0]
        print_game_status(player_hand, player_count, dealer_hand, dealer_count, deck)

if player_count > 21:
    print("You lost!")
else:
    while dealer_count < 17:
        dealer_hand.append(draw())
        dealer_count += dealer_hand[-1][0]
    print("Final result:")
    print_game_status(player_hand, player_count, dealer_hand, dealer_count, deck)
    if dealer_count > 21:
        print("Dealer busts, you won!")
    elif str(player_count) > str(dealer_count):
        print("You won!")
    elif player_count == dealer_count:
        print("It's a tie!")
    else:
        print("You lost!")
