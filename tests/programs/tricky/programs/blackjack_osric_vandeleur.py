# Osric Vandeleur
import random

def print_game_status(player_hand, player_count, dealer_hand, dealer_count, deck):
    print("-" * 36)
    print(f"Your hand: {player_hand}")
    print(f"Your count: {player_count}")
    print(f"Dealer's hand: {dealer_hand}")
    print(f"Dealer's count: {dealer_count}")
    print(f"Number of cards in deck: {len(deck)}")
    print("-" * 36)

class Card:
    __slots__ = ("rank", "suit")

    def __init__(self, rank, suit):
        self.rank = rank
        self.suit = suit

    def as_list(self):
        if self.rank == "Ace":
            return [1, self.suit]
        if self.rank in ("Jack", "Queen", "King"):
            return [10, self.suit]
        return [int(self.rank), self.suit]

ranks = "Ace 2 3 4 5 6 7 8 9 10 Jack Queen King".split()
deck = [Card(r, s) for r in ranks for s in ['hearts', 'spades', 'clubs', 'diamonds']]
random.shuffle(deck)

def draw():
    return deck.pop(0).as_list()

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
