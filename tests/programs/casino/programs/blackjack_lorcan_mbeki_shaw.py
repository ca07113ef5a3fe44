# Lorcan Mbeki Shaw
import random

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

class RoundOver(Exception):
    pass

deck = []
you = []
you2 = []
dealer = []
money = {'chips': 100, 'bet': 10}

def reset():
    del deck[:], you[:], you2[:], dealer[:]
    money['bet'] = 10
    for suit in ('spades', 'diamonds', 'clubs', 'hearts'):
        for rank in ('A', 2, 3, 4, 5, 6, 7, 8, 9, 10, 'J', 'Q', 'K'):
            deck.insert(random.randint(0, len(deck)), [rank, suit])
    cut = random.randrange(52)
    deck[:] = deck[cut:] + deck[:cut]

def tally(hand):
    total = 0
    soft = 0
    for card in hand:
        try:
            total += int(card[0])
        except ValueError:
            total += 10
            if card[0] == 'A':
                total += 1
                soft += 1
    while soft and total > 21:
        soft -= 1
        total -= 10
    return total

def status(hide):
    args = [you, tally(you), dealer, tally(dealer), deck, money['bet']]
    if hide:
        args[2] = [['?', '?'], dealer[1]]
        args[3] = tally(dealer[1:])
    if you2:
        args += [you2, tally(you2)]
    print_game_status(*args)

def royal(card):
    return card[0] in ['J', 'Q', 'K']

def moves(hand):
    while tally(hand) <= 21:
        said = input("What'll it be, partner: hit, stand, double or split? ")
        beginning = len(deck) == 48
        if said == 'stand':
            return
        elif said == 'hit':
            hand.append(deck.pop())
            status(True)
        elif said == 'double' and beginning:
            money['bet'] = 20
            hand.append(deck.pop())
            status(True)
            return
        elif said == 'split' and beginning and (you[0][0] == you[1][0] or all(map(royal, you))):
            money['bet'] = 20
            you2.append(you.pop())
            you.append(deck.pop())
            you2.append(deck.pop())
            status(True)
        else:
            print("We don't do that in this saloon.")

def pay(words, hand, amount):
    if tally(hand) > 21 or (tally(dealer) <= 21 and tally(dealer) > tally(hand)):
        words += 'You lost!'
        amount = -amount
    elif tally(dealer) > 21:
        words += 'Dealer busts, you won!'
    else:
        words += 'You won!'
    print(words)
    money['chips'] += amount

while True:
    reset()
    for pile in (you, you, dealer, dealer):
        pile.append(deck.pop())
    status(True)
    try:
        if tally(you) == 21:
            print('Blackjack, you won!' if any(map(royal, you)) else 'You won!')
            money['chips'] += 10
            raise RoundOver
        moves(you)
        if you2:
            moves(you2)
        if tally(you) <= 21 or (you2 and tally(you2) <= 21):
            print("Dealer's turn!")
            while tally(dealer) < 17:
                dealer.append(deck.pop())
            status(False)
        if you2:
            pay('First hand: ', you, 10)
            pay('Second hand: ', you2, 10)
        else:
            pay('', you, money['bet'])
    except RoundOver:
        pass
    print('Your chips:', money['chips'])
    if money['chips'] < 100:
        print("You're down, but your luck could turn.")
    if input('Fancy another, yes or no? ') != 'yes':
        break
input('So long! Press Enter to close.')
