# Desmond Vantongeren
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


def get_count(hand):
    count = 0
    aces = 0
    for i in range(len(hand)):
        if hand[i][0] == "A":
            aces = aces + 1
        elif type(hand[i][0]) == str:
            count = count + 10
        else:
            count = count + hand[i][0]
    if aces > 0:
        if count + 11 + (aces - 1) <= 21:
            count = count + 11 + (aces - 1)
        else:
            count = count + aces
    return count


all_cards = []
for s in ["diamonds", "hearts", "spades", "clubs"]:
    for r in ["A", 2, 3, 4, 5, 6, 7, 8, 9, 10, "J", "Q", "K"]:
        all_cards.append([r, s])

name = input("What is your name? ")
print("Good luck, " + name)
chips = 100
playing = True

while playing:
    deck = all_cards[:]
    bet = 10
    hand1 = []
    hand2 = None
    dealer = []
    for i in range(2):
        hand1.append(deck.pop(random.randint(0, len(deck) - 1)))
    for i in range(2):
        dealer.append(deck.pop(random.randint(0, len(deck) - 1)))
    hidden = [["?", "?"], dealer[1]]
    hidden_count = get_count([dealer[1]])
    count1 = get_count(hand1)
    count2 = None

    can_split = False
    if hand1[0][0] == hand1[1][0]:
        can_split = True
    if hand1[0][0] in ["J", "Q", "K"] and hand1[1][0] in ["J", "Q", "K"]:
        can_split = True
    natural = count1 == 21
    first_move = True
    turn = 1
    if natural:
        turn = 0
    print_game_status(hand1, count1, hidden, hidden_count, deck, bet)

    while turn != 0:
        answer = input("What now, " + name + "? (hit, stand, double, split) ")
        if answer == "hit":
            first_move = False
            card = deck.pop(random.randint(0, len(deck) - 1))
            if turn == 1:
                hand1.append(card)
                count1 = get_count(hand1)
            else:
                hand2.append(card)
                count2 = get_count(hand2)
            print_game_status(hand1, count1, hidden, hidden_count, deck, bet, hand2, count2)
            if turn == 1 and count1 > 21:
                answer = "stand"
            if turn == 2 and count2 > 21:
                answer = "stand"
        elif answer == "double" and first_move:
            bet = 20
            hand1.append(deck.pop(random.randint(0, len(deck) - 1)))
            count1 = get_count(hand1)
            if count1 > 21:
                print_game_status(hand1, count1, hidden, hidden_count, deck, bet)
            turn = 0
        elif answer == "split" and first_move and can_split:
            first_move = False
            bet = 20
            hand2 = [hand1[1], deck.pop(random.randint(0, len(deck) - 1))]
            hand1 = [hand1[0], deck.pop(random.randint(0, len(deck) - 1))]
            count1 = get_count(hand1)
            count2 = get_count(hand2)
            print_game_status(hand1, count1, hidden, hidden_count, deck, bet, hand2, count2)
        elif answer != "stand":
            print("Sorry, I can't do that. Here are the cards again.")
            print_game_status(hand1, count1, hidden, hidden_count, deck, bet, hand2, count2)
        if answer == "stand":
            if turn == 1 and hand2 != None:
                turn = 2
            else:
                turn = 0

    counts = [count1]
    if hand2 != None:
        counts.append(count2)
    if natural == False and min(counts) <= 21:
        while get_count(dealer) < 17:
            dealer.append(deck.pop(random.randint(0, len(deck) - 1)))
        print("Final result:")
        print_game_status(hand1, count1, dealer, get_count(dealer), deck, bet, hand2, count2)

    each = bet // len(counts)
    for i in range(len(counts)):
        if len(counts) == 2 and i == 0:
            print("First hand: ", end="")
        if i == 1:
            print("Second hand: ", end="")
        if natural and hand1[0][0] != 10 and hand1[1][0] != 10:
            print("Blackjack, you won!")
            chips = chips + each
        elif counts[i] > 21:
            print("You lost!")
            chips = chips - each
        elif get_count(dealer) > 21:
            print("Dealer busts, you won!")
            chips = chips + each
        elif counts[i] >= get_count(dealer):
            print("You won!")
            chips = chips + each
        else:
            print("You lost!")
            chips = chips - each

    print("Your chips:", chips)
    print()
    if input("Type yes to play again or no to quit: ") != "yes":
        playing = False

print("You finished with", chips, "chips.")
if chips > 100:
    print("You won!")
