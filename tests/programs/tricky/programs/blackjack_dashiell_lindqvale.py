# Dashiell Lindqvale
import random

def print_game_status(player_hand, player_count, dealer_hand, dealer_count, deck):
    print("------------------------------------")
    print("Your hand:", player_hand)
    print("Your count:", player_count)
    print("Dealer's hand:", dealer_hand)
    print("Dealer's count:", dealer_count)
    print("Number of cards in deck:", len(deck))
    print("------------------------------------")

def count(hand):
    total = 0
    for card in hand:
        total = total + card[0]
    return total

deck = []
for suit in ["diamonds", "hearts", "spades", "clubs"]:
    for value in [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 10, 10, 10]:
        deck.append([value, suit])
random.shuffle(deck)
player = [deck.pop(), deck.pop()]
dealer = [deck.pop(), deck.pop()]
print_game_status(player, count(player), dealer, count(dealer), deck)

while count(player) <= 21:
    print("hit or stand?")
    move = input("Type your answer and press enter: ")
    if move == "hit":
        player.append(deck.pop())
        print_game_status(player, count(player), dealer, count(dealer), deck)
    elif move == "stand":
        break
    else:
        input("Not a move. Press Enter to try again.")

if count(player) > 21:
    print("You lost!")
else:
    while count(dealer) < 17:
        dealer.append(deck.pop())
    print("Final result:")
    print_game_status(player, count(player), dealer, count(dealer), deck)
    if count(dealer) > 21:
        print("Dealer busts, you won!")
    elif count(player) > count(dealer):
        print("You won!")
    elif count(player) == count(dealer):
        print("It's a tie!")
    else:
        print("You lost!")
