# Halcyon Mbeki Rowe
import random

def print_game_status(player_hand, player_count, dealer_hand, dealer_count, deck):
    print("-" * 36)
    print("Your hand:", player_hand)
    print("Your count:", player_count)
    print("Dealer's hand:", dealer_hand)
    print("Dealer's count:", dealer_count)
    print("Number of cards in deck:", len(deck))
    print("-" * 36)

class Deck:
    def __init__(self):
        self.cards = [[v, s] for s in ['diamonds', 'hearts', 'spades', 'clubs'] for v in [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 10, 10, 10]]
        self.used = [False] * 52

    def __len__(self):
        return self.used.count(False)

    def draw(self):
        spot = random.randint(0, 51)
        while self.used[spot]:
            spot = random.randint(0, 51)
        self.used[spot] = True
        return self.cards[spot]

deck = Deck()
draw = deck.draw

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
