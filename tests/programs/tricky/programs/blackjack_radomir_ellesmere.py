# Radomir Ellesmere
import random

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

random.shuffle(deck)

def draw():
    return deck.pop(0)

remarks = {22: "So close.", 23: "Ouch.", 24: "Oh dear.", 25: "Way over."}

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
        print(remarks[dealer_count])
        print("Dealer busts, you won!")
    elif player_count > dealer_count:
        print("You won!")
    elif player_count == dealer_count:
        print("It's a tie!")
    else:
        print("You lost!")
