# Kavya Lindstrom
import random


def print_game_status(player_hand, player_count, dealer_hand, dealer_count, deck):
    print("------------------------------------")
    print("Your hand: " + str(player_hand))
    print("Your count: " + str(player_count))
    print("Dealer's hand: " + str(dealer_hand))
    print("Dealer's count: " + str(dealer_count))
    print("Number of cards in deck: " + str(len(deck)))
    print("------------------------------------")


deck = []
for suit in ["spades", "clubs", "diamonds", "hearts"]:
    for value in range(1, 10):
        deck.append([value, suit])
    for i in range(4):
        deck.append([10, suit])

random.shuffle(deck)


def draw():
    return deck.pop()


def total(hand):
    return sum(card[0] for card in hand)


def main():
    player = [draw(), draw()]
    dealer = [draw(), draw()]
    print_game_status(player, total(player), dealer, total(dealer), deck)
    while True:
        move = input("Do you want to 'hit' or 'stand'? ")
        if move == "hit":
            player.append(draw())
            print_game_status(player, total(player), dealer, total(dealer), deck)
            if total(player) > 21:
                print("You lost!")
                return
        else:
            break
    while total(dealer) < 17:
        dealer.append(draw())
    print("Final result:")
    print_game_status(player, total(player), dealer, total(dealer), deck)
    if total(dealer) > 21:
        print("Dealer busts, you won!")
    elif total(player) > total(dealer):
        print("You won!")
    elif total(player) == total(dealer):
        print("It's a tie!")
    else:
        print("You lost!")


main()
