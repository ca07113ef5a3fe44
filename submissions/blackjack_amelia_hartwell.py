# Amelia Hartwell
import random


def print_game_status(player_hand, player_count, dealer_hand, dealer_count, deck):
    print("-" * 36)
    print("Your hand:", player_hand)
    print("Your count:", player_count)
    print("Dealer's hand:", dealer_hand)
    print("Dealer's count:", dealer_count)
    print("Number of cards in deck:", len(deck))
    print("-" * 36)


deck = []
for value in [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 10, 10, 10]:
    for suit in ["diamonds", "hearts", "spades", "clubs"]:
        deck.append([value, suit])

random.shuffle(deck)


player_hand = [deck.pop(), deck.pop()]
dealer_hand = [deck.pop(), deck.pop()]
player_count = player_hand[0][0] + player_hand[1][0]
dealer_count = dealer_hand[0][0] + dealer_hand[1][0]
print_game_status(player_hand, player_count, dealer_hand, dealer_count, deck)

while player_count < 21:
    choice = input("Do you want to 'hit' or 'stand'? ")
    if choice == "stand":
        break
    if choice == "hit":
        player_hand.append(deck.pop())
        player_count += player_hand[-1][0]
        print_game_status(player_hand, player_count, dealer_hand, dealer_count, deck)

if player_count > 21:
    print("You lost!")
else:
    while dealer_count < 17:
        dealer_hand.append(deck.pop())
        dealer_count += dealer_hand[-1][0]
    print("Final result:")
    print_game_status(player_hand, player_count, dealer_hand, dealer_count, deck)
    if dealer_count > 21:
        print("Dealer busts, you won!")
    elif player_count > dealer_count:
        print("You won!")
    elif player_count == dealer_count:
        print("It's a tie!")
    else:
        print("You lost!")
