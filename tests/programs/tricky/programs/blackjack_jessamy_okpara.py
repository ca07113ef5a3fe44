# Jessamy Okpara
import random

def print_game_status(player_hand, player_count, dealer_hand, dealer_count, deck):
    print("------------------------------------")
    print("Your hand: {}".format(player_hand))
    print("Your count: {}".format(player_count))
    print("Dealer's hand: {}".format(dealer_hand))
    print("Dealer's count: {}".format(dealer_count))
    print("Number of cards in deck: {}".format(len(deck)))
    print("------------------------------------")

deck = []
for suit in ['clubs', 'diamonds', 'hearts', 'spades']:
    for value in range(1, 10):
        deck.append([value, suit])
    for i in range(4):
        deck.append([10, suit])

random.shuffle(deck)

def draw():
    return deck.pop(0)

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
    elif total(player) > total(dealer) or (total(player) == total(dealer) and len(player) >= 5):
        print("You won!")
    elif total(player) == total(dealer):
        print("It's a tie!")
    else:
        print("You lost!")

main()
