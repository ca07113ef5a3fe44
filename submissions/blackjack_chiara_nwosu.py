# Chiara Nwosu
import random


def print_game_status(player_hand, player_count, dealer_hand, dealer_count, deck):
    print("-" * 36)
    print("Your hand: " + str(player_hand))
    print("Your count: " + str(player_count))
    print("Dealer's hand: " + str(dealer_hand))
    print("Dealer's count: " + str(dealer_count))
    print("Number of cards in deck: " + str(len(deck)))
    print("-" * 36)


class Deck:
    def __init__(self):
        self.cards = []
        for suit in ["spades", "clubs", "diamonds", "hearts"]:
            for value in [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 10, 10, 10]:
                self.cards.append([value, suit])
        random.shuffle(self.cards)

    def __len__(self):
        return len(self.cards)

    def deal(self):
        return self.cards.pop()


class Hand:
    def __init__(self):
        self.cards = []
        self.count = 0

    def add(self, card):
        self.cards.append(card)
        self.count += card[0]


class Game:
    def __init__(self):
        self.deck = Deck()
        self.player = Hand()
        self.dealer = Hand()
        for _ in range(2):
            self.player.add(self.deck.deal())
            self.dealer.add(self.deck.deal())

    def show(self):
        print_game_status(self.player.cards, self.player.count, self.dealer.cards, self.dealer.count, self.deck)

    def play(self):
        self.show()
        while True:
            move = input("Hit or stand? ").lower()
            if move == "stand":
                break
            if move == "hit":
                self.player.add(self.deck.deal())
                self.show()
                if self.player.count > 21:
                    return "You lost!"
        while self.dealer.count < 17:
            self.dealer.add(self.deck.deal())
        self.show()
        if self.dealer.count > 21:
            return "Dealer busts, you won!"
        if self.player.count > self.dealer.count:
            return "You won!"
        if self.player.count < self.dealer.count:
            return "You lost!"
        return "It's a tie!"


print("Welcome to Blackjack!")
print(Game().play())
