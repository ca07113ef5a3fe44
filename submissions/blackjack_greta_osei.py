# Greta Osei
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
    for suit in ["spades", "clubs", "diamonds", "hearts"]:
        deck.append([value, suit])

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
        elif move == "stand":
            break
        else:
            print("Please type hit or stand.")
    while total(dealer) < 17:
        dealer.append(draw())
    print("Final result:")
    print_game_status(player, total(player), dealer, total(dealer), deck)
    if total(dealer) > 21:
        print("Dealer busts, you won!")
    elif total(player) > total(dealer):
        print("You won!")
    else:
        print("You lost!")


main()
