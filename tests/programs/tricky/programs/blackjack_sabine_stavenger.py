# Sabine Stavenger
import random

def print_game_status(player_hand, player_count, dealer_hand, dealer_count, deck):
    print('-' * 36)
    print("Your hand:", player_hand)
    print("Your count:", player_count)
    print("Dealer's hand:", dealer_hand)
    print("Dealer's count:", dealer_count)
    print("Number of cards in deck:", len(deck))
    print('-' * 36)

deck = []
for suit in ['diamonds', 'hearts', 'spades', 'clubs']:
    for value in range(1, 10):
        deck.append([value, suit])
    for i in range(4):
        deck.append([10, suit])
random.shuffle(deck)

player_hand = [deck.pop(), deck.pop()]
dealer_hand = [deck.pop(), deck.pop()]
player_count = player_hand[0][0] + player_hand[1][0]
dealer_count = dealer_hand[0][0] + dealer_hand[1][0]
print_game_status(player_hand, player_count, dealer_hand, dealer_count, deck)

while player_count <= 21:
    answer = input("Do you want to 'hit' or 'stand'? ")
    if answer == 'hit':
        card = deck.pop()
        player_hand.append(card)
        player_count += card[0]
        print_game_status(player_hand, player_count, dealer_hand, dealer_count, deck)
    elif input("Do you want to 'hit' or 'stand'? ") == 'stand':
        break

if player_count > 21:
    print("You lost!")
else:
    while dealer_count < 17:
        new_card = deck.pop()
        dealer_hand.append(new_card)
        dealer_count += new_card[0]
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
