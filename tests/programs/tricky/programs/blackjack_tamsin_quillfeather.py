# Tamsin Quillfeather
import random


def print_game_status(player_hand, player_count, dealer_hand, dealer_count, deck):
    print("------------------------------------")
    print("Your hand:", player_hand)
    print("Your count:", player_count)
    print("Dealer's hand:", dealer_hand)
    print("Dealer's count:", dealer_count)
    print("Number of cards in deck:", len(deck))
    print("------------------------------------")


def draw(my_points):
    spot = random.randint(0, len(deck) - 1)
    my_points.append(points.pop(spot))
    return deck.pop(spot)


suits = ["diamonds", "hearts", "spades", "clubs"]
deck = []
points = []
for suit in suits:
    for value in [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 10, 10, 10]:
        deck.append([value, suit])
        points.append(value)
player_points = []
dealer_points = []

player = [draw(player_points), draw(player_points)]
dealer = [draw(dealer_points), draw(dealer_points)]
print_game_status(player, sum(player_points), dealer, sum(dealer_points), deck)

while sum(player_points) < 21:
    move = input("Do you want to 'hit' or 'stand'? ")
    if move == "hit":
        player.append(draw(player_points))
        print_game_status(player, sum(player_points), dealer, sum(dealer_points), deck)
    elif move == "stand":
        break
    else:
        print("That is not a move.")

if sum(player_points) > 21:
    print("You lost!")
else:
    while sum(dealer_points) < 17:
        dealer.append(draw(dealer_points))
    print("Final result:")
    print_game_status(player, sum(player_points), dealer, sum(dealer_points), deck)
    if sum(dealer_points) > 21:
        print("Dealer busts, you won!")
    elif sum(player_points) > sum(dealer_points):
        print("You won!")
    elif sum(player_points) == sum(dealer_points):
        print("It's a tie!")
    else:
        print("You lost!")
