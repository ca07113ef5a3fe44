# Bo Beech
import random

VALUES = {"A": 11, "2": 2, "3": 3, "4": 4, "5": 5, "6": 6, "7": 7, "8": 8, "9": 9,
          "10": 10, "J": 10, "Q": 10, "K": 10}


def total(hand):
    points = sum(VALUES[card[:-1]] for card in hand)
    aces = len([card for card in hand if card[0] == "A"])
    while points > 21 and aces > 0:
        points -= 10
        aces -= 1
    return points


def show(who, hand):
    print(f"Hand for {who}: {' '.join(hand)}")
    print(f" total: {total(hand)}")


def ask():
    move = input("hit or stay? ").strip().lower()
    while move != "hit" and move != "stay":
        print("The only answers are 'hit' and 'stay'.")
        move = input("hit or stay? ").strip().lower()
    return move


def finish(player, dealer, result):
    print("---------- Final Hands ----------")
    show("dealer", dealer)
    show("player", player)
    print(result)


def play():
    deck = [rank + suit for suit in "CDHS" for rank in VALUES]
    random.shuffle(deck)
    player = [deck.pop()]
    dealer = [deck.pop()]
    player.append(deck.pop())
    dealer.append(deck.pop())
    print("Hand for dealer:", dealer[0])
    show("player", player)
    if total(player) == 21 and total(dealer) == 21:
        return finish(player, dealer, "Push.")
    if total(player) == 21:
        return finish(player, dealer, "BLACKJACK! The hand is yours!")
    if total(dealer) == 21:
        return finish(player, dealer, "BLACKJACK for the dealer, who wins.")
    while ask() == "hit":
        player.append(deck.pop())
        show("player", player)
        if total(player) > 21:
            print("BUST!")
            return finish(player, dealer, "Dealer wins.")
    while total(dealer) <= 17:
        print("The dealer has to hit.")
        dealer.append(deck.pop())
    if total(dealer) > 21 or total(player) > total(dealer):
        finish(player, dealer, "You win!")
    elif total(player) < total(dealer):
        finish(player, dealer, "Dealer wins.")
    else:
        finish(player, dealer, "Push.")


play()
