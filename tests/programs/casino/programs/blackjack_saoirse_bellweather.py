# Saoirse Bellweather
import random
import sys

def print_game_status(player_hand, player_count, dealer_hand, dealer_count, deck, bet, second_hand=None, second_count=None):
    print('------------------------------------')
    print('Your hand:', player_hand)
    print('Your count:', player_count)
    if second_hand is not None:
        print('Your second hand:', second_hand)
        print('Your second count:', second_count)
    print("Dealer's hand:", dealer_hand)
    print("Dealer's count:", dealer_count)
    print('Your bet:', bet)
    print('Number of cards in deck:', len(deck))
    print('------------------------------------')

RANKS = ['A', '2', '3', '4', '5', '6', '7', '8', '9', '10', 'J', 'Q', 'K']
SUITS = ['hearts', 'diamonds', 'spades', 'clubs']

class Shoe:
    def __init__(self):
        self.used = set()

    def __len__(self):
        return 52 - len(self.used)

    def next(self):
        while True:
            card = (random.choice(RANKS), random.choice(SUITS))
            if card not in self.used:
                self.used.add(card)
                return list(card)

def ask(text):
    print(text, end=' ', flush=True)
    line = sys.stdin.readline()
    if line == '':
        sys.exit()
    return line.strip()

def hand_total(hand):
    total = 0
    for rank, suit in hand:
        total += min(RANKS.index(rank) + 1, 10)
    if total <= 11 and 'A' in [c[0] for c in hand]:
        total += 10
    return total

def show(hands, dealer, shoe, bet, open_card):
    cards = dealer if open_card else [['?', '?'], dealer[1]]
    total = hand_total(dealer if open_card else dealer[1:])
    if len(hands) == 2:
        print_game_status(hands[0], hand_total(hands[0]), cards, total, shoe, bet, hands[1], hand_total(hands[1]))
    else:
        print_game_status(hands[0], hand_total(hands[0]), cards, total, shoe, bet)

def play():
    shoe = Shoe()
    hands = [[shoe.next(), shoe.next()]]
    dealer = [shoe.next(), shoe.next()]
    bet = 10
    ranks = [c[0] for c in hands[0]]
    faces = ranks.count('J') + ranks.count('Q') + ranks.count('K')
    if hand_total(hands[0]) == 21:
        show(hands, dealer, shoe, bet, False)
        print('Blackjack, you won!' if faces == 1 else 'You won!')
        return bet
    for hand in hands:
        while True:
            show(hands, dealer, shoe, bet, False)
            if hand_total(hand) > 21:
                break
            move = ask("Do you want to 'hit', 'stand', 'double' or 'split'?")
            first_move = len(shoe) == 48
            if move == 'stand':
                break
            if move == 'hit':
                hand.append(shoe.next())
            if move == 'double':
                bet = 20
                hand.append(shoe.next())
                show(hands, dealer, shoe, bet, False)
                break
            if move == 'split' and first_move and (ranks[0] == ranks[1] or faces == 2):
                bet = 20
                hands.append([hand.pop()])
                hand.append(shoe.next())
                hands[1].append(shoe.next())
    totals = [hand_total(h) for h in hands]
    if min(totals) <= 21:
        while hand_total(dealer) < 17:
            dealer.append(shoe.next())
        show(hands, dealer, shoe, bet, True)
    change = 0
    for i in range(len(totals)):
        who = '' if len(totals) == 1 else 'First hand: ' if i == 0 else 'Second hand: '
        if totals[i] > 21:
            text = 'You lost!'
        elif hand_total(dealer) > 21:
            text = 'Dealer busts, you won!'
        elif totals[i] >= hand_total(dealer):
            text = 'You won!'
        else:
            text = 'You lost!'
        print(who + text)
        change += bet // len(totals) * (-1 if text == 'You lost!' else 1)
    return change

if ask('Ready to play? (yes/no)') != 'yes':
    print('Too bad, here we go!')
chips = 100
while True:
    chips += play()
    print('Your chips:', chips)
    if ask("Do you want to play again, 'yes' or 'no'?") == 'no':
        break
