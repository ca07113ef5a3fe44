# Noor Varnhagen
import random


def print_game_status(player_hand, player_count, dealer_hand, dealer_count, deck, bet, second_hand=None, second_count=None):
    print("------------------------------------")
    print("Your hand:", player_hand)
    print("Your count:", player_count)
    if second_hand:
        print("Your second hand:", second_hand)
        print("Your second count:", second_count)
    print("Dealer's hand:", dealer_hand)
    print("Dealer's count:", dealer_count)
    print("Your bet:", bet)
    print("Number of cards in deck:", len(deck))
    print("------------------------------------")


FACES = ["J", "Q", "K"]


def count(hand):
    total = 0
    aces = 0
    for card in hand:
        if card[0] == "A":
            total += 11
            aces += 1
        elif card[0] in FACES:
            total += 10
        else:
            total += int(card[0])
    while total > 21 and aces > 0:
        total -= 10
        aces -= 1
    return total


def make_deck():
    cards = []
    for suit in ["diamonds", "hearts", "spades", "clubs"]:
        for rank in ["A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K"]:
            cards.append([rank, suit])
    random.shuffle(cards)
    return cards


def show(hidden):
    if hidden:
        print_game_status(player, count(player), [["?", "?"], dealer[1]], count([dealer[1]]), deck, bet, second, count(second))
    else:
        print_game_status(player, count(player), dealer, count(dealer), deck, bet, second, count(second))


def is_pair(hand):
    return hand[0][0] == hand[1][0] or (hand[0][0] in FACES and hand[1][0] in FACES)


def play_split_hand(hand):
    while count(hand) <= 21:
        print("Current hand:", hand)
        print("Dealer's card:", dealer[1])
        move = input("Do you want to 'hit' or 'stand'? ")
        if move == "hit":
            hand.append(deck.pop())
            show(True)
        elif move == "stand":
            break


def result(hand):
    if count(hand) > 21:
        return "You lost!"
    if count(dealer) > 21:
        return "Dealer busts, you won!"
    if count(hand) >= count(dealer):
        return "You won!"
    return "You lost!"


def pay(text, amount):
    if text == "You lost!":
        return -amount
    return amount


chips = 100
again = "yes"
while again == "yes":
    deck = make_deck()
    player = [deck.pop(), deck.pop()]
    dealer = [deck.pop(), deck.pop()]
    second = []
    bet = 10
    first_move = True
    show(True)

    if count(player) == 21:
        if player[0][0] in FACES or player[1][0] in FACES:
            print("Blackjack, you won!")
        else:
            print("You won!")
        chips += bet
    else:
        while True:
            move = input("Do you want to 'hit', 'stand', 'double' or 'split'? ")
            if move == "hit":
                first_move = False
                player.append(deck.pop())
                show(True)
                if count(player) > 21:
                    break
            elif move == "stand":
                break
            elif move == "double" and first_move:
                bet = 20
                player.append(deck.pop())
                show(True)
                break
            elif move == "split" and first_move and is_pair(player):
                bet = 20
                second = [player.pop()]
                player.append(deck.pop())
                second.append(deck.pop())
                show(True)
                play_split_hand(player)
                play_split_hand(second)
                break
            else:
                print("You can't do that.")

        if second:
            if count(player) <= 21 or count(second) <= 21:
                while count(dealer) < 17:  # after a split
                    dealer.append(deck.pop())
                show(False)
            print("First hand: " + result(player))
            print("Second hand: " + result(second))
            chips += pay(result(player), 10) + pay(result(second), 10)
        else:
            if count(player) <= 21:
                while count(dealer) < 17:
                    dealer.append(deck.pop())
                show(False)
            print(result(player))
            chips += pay(result(player), bet)

    print("Your chips:", chips)
    again = input("Do you want to play again, 'yes' or 'no'? ")
