# Thaddeus Nkemelu
import random

def print_game_status(player_hand, player_count, dealer_hand, dealer_count, deck):
    print("-" * 36)
    print("Your hand: {}".format(player_hand))
    print("Your count: {}".format(player_count))
    print("Dealer's hand: {}".format(dealer_hand))
    print("Dealer's count: {}".format(dealer_count))
    print("Number of cards in deck: {}".format(len(deck)))
    print("-" * 36)

deck = [[n, s] for n in range(1, 11) for s in ['diamonds', 'hearts', 'spades', 'clubs']]
deck += [[10, 'diamonds'], [10, 'hearts'], [10, 'spades'], [10, 'clubs']]  # jacks
deck += [[10, 'diamonds'], [10, 'diamonds'], [10, 'spades'], [10, 'clubs']]  # queens
deck += [[10, 'diamonds'], [10, 'hearts'], [10, 'spades'], [10, 'clubs']]  # kings

def draw():
    return deck.pop(random.randrange(len(deck)))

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
    elif total(player) == total(dealer):
        print("It's a tie!")
    else:
        print("You lost!")

main()
