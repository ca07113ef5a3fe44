# Ignatius Quillfeather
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


def draw():
    return deck.pop()


suits = ["diamonds", "hearts", "spades", "clubs"]
deck = []
for suit in suits:
    for value in [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 10, 10, 10]:
        deck.append([value, suit])
random.shuffle(deck)

player = [draw(), draw()]
dealer = [draw(), draw()]
print_game_status(player, count(player), dealer, count(dealer), deck)

while count(player) < 21:
    move = input("Do you want to 'hit' or 'stand'? ")
    if move == "hit":
        player.append(draw())
        print_game_status(player, count(player), dealer, count(dealer), deck)
    elif move == "stand":
        break
    else:
        print("That is not a move.")

if count(player) > 21:
    print("You lost!")
else:
    while count(dealer) < 17:
        dealer.append(draw())
    print("Final result:")
    print_game_status(player, count(player), dealer, count(dealer), deck)
    input("Click enter to see who won")
    if count(dealer) > 21:
        print("Dealer busts, you won!")
    elif count(player) > count(dealer):
        print("You won!")
    elif count(player) == count(dealer):
        print("It's a tie!")
    else:
        print("You lost!")
