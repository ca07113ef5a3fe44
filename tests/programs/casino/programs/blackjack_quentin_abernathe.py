# Quentin Abernathe
import random
import time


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


values = {"A": 11, "2": 2, "3": 3, "4": 4, "5": 5, "6": 6, "7": 7, "8": 8, "9": 9, "10": 10, "J": 10, "Q": 10, "K": 10}
money = 100
cards = []
myHand = []
myHand2 = []
cpuHand = []
myBet = 10


def setUp():
    global cards, myHand, myHand2, cpuHand, myBet
    cards = []
    for v in values:
        cards.append([v, "hearts"])
        cards.append([v, "clubs"])
        cards.append([v, "diamonds"])
        cards.append([v, "spades"])
    myHand = []
    cpuHand = []
    myBet = 10


def giveCard(who):
    c = random.choice(cards)
    cards.remove(c)
    who.append(c)


def addUp(who):
    n = 0
    numAces = 0
    for c in who:
        n += values[c[0]]
        if c[0] == "A":
            numAces += 1
    for i in range(numAces):
        if n > 21:
            n -= 10
    return n


def display(secret):
    if secret == True:
        d = [["?", "?"], cpuHand[1]]
        dc = values[cpuHand[1][0]]
    else:
        d = cpuHand
        dc = addUp(cpuHand)
    if myHand2 == []:
        print_game_status(myHand, addUp(myHand), d, dc, cards, myBet)
    else:
        print_game_status(myHand, addUp(myHand), d, dc, cards, myBet, myHand2, addUp(myHand2))


def cpuTurn():
    print("Dealer's turn...")
    while addUp(cpuHand) <= 16:
        time.sleep(1)
        giveCard(cpuHand)
        print("The dealer takes a card.")
    display(False)


def whoWon(who, label, amount):
    global money
    if addUp(who) > 21:
        print(label + "You lost!")
        money -= amount
    elif addUp(cpuHand) > 21:
        print(label + "Dealer busts, you won!")
        money += amount
    elif addUp(cpuHand) > addUp(who):
        print(label + "You lost!")
        money -= amount
    else:
        print(label + "You won!")
        money += amount


def splitGame():
    global myBet
    myBet = 20
    myHand2.append(myHand[1])
    del myHand[1]
    giveCard(myHand)
    giveCard(myHand2)
    display(True)
    done = False
    while done == False:
        print("Hand 1: hit or stand?")
        x = input()
        if x == "hit":
            giveCard(myHand)
            display(True)
            if addUp(myHand) > 21:
                print("Ouch, too many.")
                done = True
        elif x == "stand":
            done = True
    done = False
    while done == False:
        print("Hand 2: hit or stand?")
        x = input()
        if x == "hit":
            giveCard(myHand2)
            display(True)
            if addUp(myHand2) > 21:
                print("Ouch, too many.")
                done = True
        elif x == "stand":
            done = True
    if addUp(myHand) <= 21 or addUp(myHand2) <= 21:
        cpuTurn()
    whoWon(myHand, "First hand: ", 10)
    whoWon(myHand2, "Second hand: ", 10)


def game():
    global myBet, money
    setUp()
    giveCard(cpuHand)
    giveCard(myHand)
    giveCard(cpuHand)
    giveCard(myHand)
    display(True)
    a = myHand[0][0]
    b = myHand[1][0]
    if addUp(myHand) == 21:
        if a == "10" or b == "10":
            print("You won!")
        else:
            print("Blackjack, you won!")
        money += myBet
        return
    while addUp(myHand) <= 21:
        print("hit, stand, double or split?")
        x = input()
        if x == "hit":
            giveCard(myHand)
            display(True)
        elif x == "stand":
            break
        elif x == "double" and len(myHand) == 2:
            myBet = 20
            giveCard(myHand)
            display(True)
            break
        elif x == "split" and len(myHand) == 2 and (a == b or (a in "JQK" and b in "JQK")):
            splitGame()
            return
        else:
            print("Huh?")
    if addUp(myHand) <= 21:
        cpuTurn()
    whoWon(myHand, "", myBet)


print("*** Welcome to Quentin's casino ***")
while True:
    game()
    print("Your chips: " + str(money))
    print("Want to go again?")
    if input() == "no":
        print("You leave with " + str(money) + " chips. Bye!")
        quit()
    print()
    print("Shuffling...")
    time.sleep(2)
