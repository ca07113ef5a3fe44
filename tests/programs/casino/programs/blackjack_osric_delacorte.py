# Osric Delacorte
"""Casino Blackjack, with classes."""

import random


class Card:
    def __init__(self, rank, suit):
        self.rank = rank
        self.suit = suit

    def __repr__(self):
        return repr([self.rank, self.suit])

    def is_face(self):
        return self.rank in ("J", "Q", "K")

    def points(self):
        if self.rank == "A":
            return 11
        return 10 if self.is_face() else int(self.rank)


class Deck:
    def __init__(self):
        self.cards = []
        for suit in ("spades", "hearts", "diamonds", "clubs"):
            for rank in "A 2 3 4 5 6 7 8 9 10 J Q K".split():
                self.cards.append(Card(rank, suit))
        random.shuffle(self.cards)

    def __len__(self):
        return len(self.cards)

    def draw(self):
        return self.cards.pop()


class Hand:
    def __init__(self, cards):
        self.cards = cards
        self.bet = 10

    @property
    def count(self):
        count = sum(card.points() for card in self.cards)
        for card in self.cards:
            if card.rank == "A" and count > 21:
                count -= 10
        return count

    @property
    def busted(self):
        return self.count > 21

    def can_split(self):
        left, right = self.cards
        return left.rank == right.rank or (left.is_face() and right.is_face())


class Round:
    SHORT = {"h": "hit", "s": "stand", "d": "double"}

    def __init__(self):
        self.deck = Deck()
        self.dealer = Hand([self.deck.draw(), self.deck.draw()])
        self.hands = [Hand([self.deck.draw(), self.deck.draw()])]
        self.hidden = True

    def show(self):
        print("-" * 36)
        for name, hand in zip(("Your", "Your second"), self.hands):
            print(f"{name} hand: {hand.cards}")
            print(f"{name} count: {hand.count}")
        if self.hidden:
            print(f"Dealer's hand: {[Card('?', '?'), self.dealer.cards[1]]}")
            print(f"Dealer's count: {self.dealer.cards[1].points()}")
        else:
            print(f"Dealer's hand: {self.dealer.cards}")
            print(f"Dealer's count: {self.dealer.count}")
        print(f"Your bet: {sum(hand.bet for hand in self.hands)}")
        print(f"Number of cards in deck: {len(self.deck)}")
        print("-" * 36)

    def play_hand(self, hand):
        while not hand.busted:
            move = input("(h)it, (s)tand, (d)ouble or split? ").lower()
            move = self.SHORT.get(move, move)
            opening = len(self.hands) == 1 and len(hand.cards) == 2
            if move == "stand":
                return
            if move == "hit":
                hand.cards.append(self.deck.draw())
                self.show()
            elif move == "double" and opening:
                hand.bet *= 2
                hand.cards.append(self.deck.draw())
                self.show()
                return
            elif move == "split" and opening and hand.can_split():
                other = Hand([hand.cards.pop()])
                self.hands.append(other)
                hand.cards.append(self.deck.draw())
                other.cards.append(self.deck.draw())
                self.show()
            else:
                print("You can't do that right now.")

    def play_dealer(self):
        self.hidden = False
        print("The dealer turns the card over.")
        self.show()
        while self.dealer.count < 17:
            self.dealer.cards.append(self.deck.draw())
        print("Final result:")
        self.show()

    def settle(self, hand, prefix):
        if hand.busted:
            print(prefix + "You lost!")
            return -hand.bet
        if self.dealer.busted:
            print(prefix + "Dealer busts, you won!")
            return hand.bet
        if hand.count >= self.dealer.count:
            print(prefix + "You won!")
            return hand.bet
        print(prefix + "You lost!")
        return -hand.bet

    def play(self):
        self.show()
        first = self.hands[0]
        if first.count == 21:
            has_face = any(card.is_face() for card in first.cards)
            print("Blackjack, you won!" if has_face else "You won!")
            return first.bet
        self.play_hand(first)
        if len(self.hands) == 2 and not first.busted:
            print("Now for the other one.")
            self.play_hand(self.hands[1])
        if not all(hand.busted for hand in self.hands):
            self.play_dealer()
        if len(self.hands) == 1:
            return self.settle(first, "")
        return self.settle(first, "First hand: ") + self.settle(self.hands[1], "Second hand: ")


class Casino:
    def __init__(self):
        self.chips = 100

    def run(self):
        answer = "yes"
        while answer in ("yes", "y"):
            self.chips += Round().play()
            print(f"Your chips: {self.chips}")
            answer = input("Deal again? ").lower()


if __name__ == "__main__":
    Casino().run()
