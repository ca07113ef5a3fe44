# Ilya Marchbanks
import random
import time
from collections import deque

RED, GREEN, CYAN, OFF = '\033[91m', '\033[92m', '\033[96m', '\033[0m'
FACES = ('J', 'Q', 'K')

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

def worth(hand):
    values = [11 if c[0] == 'A' else 10 if c[0] in FACES else int(c[0]) for c in hand]
    while sum(values) > 21 and 11 in values:
        values[values.index(11)] = 1
    return sum(values)

def screen(hidden):
    d = [['?', '?'], house[1]] if hidden else house
    n = worth(house[1:]) if hidden else worth(house)
    print(CYAN, end='')
    if len(hands) > 1:
        print_game_status(hands[0], worth(hands[0]), d, n, shoe, bet, hands[1], worth(hands[1]))
    else:
        print_game_status(hands[0], worth(hands[0]), d, n, shoe, bet)
    print(OFF, end='')

def announce(prefix, text, stake):
    global chips
    if text == 'You lost!':
        chips -= stake
        print(RED + prefix + text + OFF)
    else:
        chips += stake
        print(GREEN + prefix + text + OFF)

chips = 100
print(GREEN + '*** NEON CASINO ***' + OFF)
while True:
    input('Press Enter to deal...')
    print('\033[2J\033[H', end='')
    shoe = deque()
    for s in ('Spades', 'Hearts', 'Clubs', 'Diamonds'):
        for k in ['A'] + [str(i) for i in range(2, 11)] + list(FACES):
            shoe.appendleft([k, s])
    random.shuffle(shoe)
    shoe.rotate(random.randint(1, 51))
    hands, house, bet = [[]], [], 10
    for i in range(2):
        hands[0].append(shoe.popleft())
        house.append(shoe.popleft())
    screen(True)
    a, b = hands[0][0][0], hands[0][1][0]
    if worth(hands[0]) == 21:
        announce('', 'Blackjack, you won!' if a in FACES or b in FACES else 'You won!', bet)
    else:
        moves = 0
        for hand in hands:
            while worth(hand) <= 21:
                print(CYAN + 'HIT, STAND, DOUBLE or SPLIT?' + OFF)
                move = input().strip().lower()
                if move == 'hit':
                    hand.append(shoe.popleft())
                    screen(True)
                elif move == 'stand':
                    break
                elif move == 'double' and moves == 0:
                    bet *= 2
                    hand.append(shoe.popleft())
                    screen(True)
                    break
                elif move == 'split' and moves == 0 and (a == b or (a in FACES and b in FACES)):
                    hands.append([hand.pop(), shoe.popleft()])
                    hand.append(shoe.popleft())
                    bet = 20
                    screen(True)
                else:
                    print(RED + "Can't do that!" + OFF)
                    continue
                moves += 1
        if min(worth(h) for h in hands) <= 21:
            while worth(house) < 17:
                time.sleep(0.4)
                house.append(shoe.popleft())
                print('Dealer draws...')
            if worth(house) <= 21:
                print('Dealer stands on', worth(house))
            screen(False)
        prefixes = [''] if len(hands) == 1 else ['First hand: ', 'Second hand: ']
        for prefix, hand in zip(prefixes, hands):
            if worth(hand) > 21:
                text = 'You lost!'
            elif worth(house) > 21:
                text = 'Dealer busts, you won!'
            elif worth(hand) >= worth(house):
                text = 'You won!'
            else:
                text = 'You lost!'
            announce(prefix, text, bet // len(hands))
    print('Your chips: ' + CYAN + str(chips) + OFF)
    print('Go again? yes or no')
    if input().strip().lower() == 'no':
        print('\033[2J\033[HThanks for playing!')
        break
