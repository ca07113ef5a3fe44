# Quilla Abernathy Oke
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
    for suit in ['diamonds', 'hearts', 'spades', 'clubs']:
        deck.append([value, suit])

random.shuffle(deck)

def draw():
    return deck.pop()

ordinals = ["first", "second", "third", "fourth", "fifth", "sixth"]

def total(hand):
    return sum(card[0] for card in hand)

def main():
    player = [draw(), draw()]
    dealer = [draw(), draw()]
    print_game_status(player, total(player), dealer, total(dealer), deck)
    while True:
        move = input("Do you want to 'hit' or 'stand'? ")
        if move == "hit":
            print("Here is your", ordinals[len(player)], "card")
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
