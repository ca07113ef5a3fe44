# Greta Jarrowby
import random
from collections import deque
from itertools import product

MOVES = {'hit': 'hit', 'h': 'hit', 'stand': 'stand', 's': 'stand'}
VALUES = [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 10, 10, 10]
SUITS = ['diamonds', 'hearts', 'spades', 'clubs']

def print_game_status(player_hand, player_count, dealer_hand, dealer_count, deck):
    print('-' * 36)
    print("Your hand:", player_hand)
    print("Your count:", player_count)
    print("Dealer's hand:", dealer_hand)
    print("Dealer's count:", dealer_count)
    print("Number of cards in deck:", len(deck))
    print('-' * 36)

cards = [list(pair) for pair in product(VALUES, SUITS)]
cards.sort(key=lambda card: random.random())
deck = deque(cards)
hands = {'player': [], 'dealer': []}

def deal(who):
    hands[who].insert(0, deck.popleft())

def points(who):
    return sum(value for value, suit in hands[who])

def table():
    print_game_status(hands['player'], points('player'), hands['dealer'], points('dealer'), deck)

def play():
    for who in ['dealer', 'dealer', 'player', 'player']:
        deal(who)
        table()
    while points('player') < 21:
        move = MOVES.get(input("(h)it or (s)tand? ").lower())
        if move is None:
            table()
            continue
        if move == 'stand':
            break
        deal('player')
        table()
    if points('player') > 21:
        return "You lost!"
    while points('dealer') < 17:
        deal('dealer')
    table()
    if points('dealer') > 21:
        return "Dealer busts, you won!"
    gap = points('player') - points('dealer')
    if gap > 0:
        return "You won!"
    if gap < 0:
        return "You lost!"
    return "It's a tie!"

print(play())
