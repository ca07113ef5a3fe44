# Mirela Stroudley
import random


def print_game_status(player_hand, player_count, dealer_hand, dealer_count, deck, bet, second_hand=None, second_count=None):
    print("------------------------------------")
    print("Your hand:", player_hand)
    print("Your count:", player_count)
    if second_hand is not None:
        print("Your second hand:", second_hand)
        print("Your second count:", second_count)
    print("Dealer's hand:", dealer_hand)
    print("Dealer's count:", dealer_count)
    print("Your bet:", bet)
    print("Number of cards in deck:", len(deck))
    print("------------------------------------")


def count(hand):
    total = 0
    aces = 0
    for card in hand:
        if card[0] == "A":
            total = total + 11
            aces = aces + 1
        elif card[0] == "J" or card[0] == "Q" or card[0] == "K":
            total = total + 10
        else:
            total = total + int(card[0])
    while total > 21 and aces > 0:
        total = total - 10
        aces = aces - 1
    return total


def show(hidden):
    shown = dealer
    shown_count = count(dealer)
    if hidden:
        shown = [["?", "?"], dealer[1]]
        shown_count = count([dealer[1]])
    if len(second) > 0:
        print_game_status(player, count(player), shown, shown_count, deck, bet, second, count(second))
    else:
        print_game_status(player, count(player), shown, shown_count, deck, bet)


def result(hand):
    if count(hand) > 21:
        return "You lost!"
    if count(dealer) > 21:
        return "Dealer busts, you won!"
    if count(hand) >= count(dealer):
        return "You won!"
    return "You lost!"


faces = ["J", "Q", "K"]
chips = 100
again = "yes"
while again == "yes":
    deck = []
    for suit in ["diamonds", "hearts", "spades", "clubs"]:
        for rank in ["A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K"]:
            deck.append([rank, suit])
    random.shuffle(deck)
    player = [deck.pop(), deck.pop()]
    dealer = [deck.pop(), deck.pop()]
    second = []
    bet = 10
    show(True)

    if count(player) == 21:
        print("Final result:")
        show(False)
        if player[0][0] in faces or player[1][0] in faces:
            print("Blackjack, you won!")
        else:
            print("You won!")
        chips = chips + bet
    else:
        while count(player) <= 21:
            move = input("Do you want to 'hit', 'stand', 'double' or 'split'? ")
            first_move = len(player) == 2 and len(second) == 0
            pair = player[0][0] == player[1][0] or (player[0][0] in faces and player[1][0] in faces)
            if move == "hit":
                player.append(deck.pop())
                show(True)
            elif move == "stand":
                break
            elif move == "double" and first_move:
                bet = 20
                player.append(deck.pop())
                show(True)
                break
            elif move == "split" and first_move and pair:
                bet = 20
                second.append(player.pop())
                player.append(deck.pop())
                second.append(deck.pop())
                show(True)

        while len(second) > 0 and count(second) <= 21:
            move = input("Do you want to 'hit' or 'stand'? ")
            if move == "hit":
                second.append(deck.pop())
                show(True)
            elif move == "stand":
                break

        if count(player) <= 21:
            while count(dealer) < 17:
                dealer.append(deck.pop())
        print("Final result:")
        show(False)

        if len(second) > 0:
            print("First hand: " + result(player))
            print("Second hand: " + result(second))
            for hand in [player, second]:
                if result(hand) == "You lost!":
                    chips = chips - 10
                else:
                    chips = chips + 10
        else:
            print(result(player))
            if result(player) == "You lost!":
                chips = chips - bet
            else:
                chips = chips + bet

    print("Your chips:", chips)
    again = input("Do you want to play again, 'yes' or 'no'? ")
