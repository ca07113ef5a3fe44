# Yorick Danjuma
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
        if len(dealer_hand) > 3:
            draw()
        dealer_hand.append(draw())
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
