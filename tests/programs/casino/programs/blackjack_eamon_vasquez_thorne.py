# Eamon Vasquez Thorne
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

WORTH = {'A': 11, '2': 2, '3': 3, '4': 4, '5': 5, '6': 6, '7': 7, '8': 8, '9': 9, '10': 10, 'J': 10, 'Q': 10, 'K': 10}

def new_hand(cards):
    hand = {'cards': cards}
    recount(hand)
    return hand

def recount(hand):
    values = sorted(WORTH[c[0]] for c in hand['cards'])
    for i in range(len(values)):
        if values[i] == 11 and sum(values) > 21:
            values[i] = 1
    hand['count'] = sum(values)

def middle():
    return deck.pop(len(deck) // 2)

def hit(hand):
    hand['cards'].append(middle())
    recount(hand)

def tell(covered):
    cards = dealer['cards'][:]
    count = dealer['count']
    if covered:
        cards[0] = ['?', '?']
        count = WORTH[cards[1][0]]
    if two is None:
        print_game_status(one['cards'], one['count'], cards, count, deck, bet)
    else:
        print_game_status(one['cards'], one['count'], cards, count, deck, bet, two['cards'], two['count'])

def split_turn(hand, title):
    while hand['count'] <= 21:
        move = input(title + ': hit or stand? ')
        if move == 'stand':
            break
        elif move == 'hit':
            hit(hand)
            tell(True)

def who_won(hand):
    if hand['count'] > 21:
        return False, 'You lost!'
    if dealer['count'] > 21:
        return True, 'Dealer busts, you won!'
    if hand['count'] >= dealer['count']:
        return True, 'You won!'
    return False, 'You lost!'

chips = 100
while True:
    print('\n' * 30)
    deck = [[rank, suit] for rank in WORTH for suit in ['diamonds', 'hearts', 'spades', 'clubs']]
    random.shuffle(deck)
    one = new_hand([middle(), middle()])
    two = None
    dealer = new_hand([middle(), middle()])
    bet = 10
    tell(True)
    r1, r2 = one['cards'][0][0], one['cards'][1][0]
    if one['count'] == 21:
        print('You won!' if '10' in [r1, r2] else 'Blackjack, you won!')
        chips += 10
    else:
        while one['count'] < 21:
            move = input("Do you want to 'hit', 'stand', 'double' or 'split'? ")
            if move == 'hit':
                hit(one)
                tell(True)
            elif move == 'stand':
                break
            elif len(one['cards']) > 2:
                print('Only hit or stand now.')
            elif move == 'double':
                bet = 20
                hit(one)
                tell(True)
                break
            elif move == 'split' and (r1 == r2 or (r1 in 'JQK' and r2 in 'JQK')):
                bet = 20
                two = new_hand([one['cards'].pop()])
                hit(one)
                hit(two)
                tell(True)
                split_turn(one, 'First hand')
                split_turn(two, 'Second hand')
                break
        if one['count'] <= 21 or (two and two['count'] <= 21):
            tell(False)
            while dealer['count'] < 17:
                hit(dealer)
            print('Final result:')
            tell(False)
        if two:
            for title, hand in [('First hand:', one), ('Second hand:', two)]:
                won, words = who_won(hand)
                print(title, words)
                chips += 10 if won else -10
        else:
            won, words = who_won(one)
            print(words)
            chips += bet if won else -bet
    print('Your chips:', chips)
    if input("Do you want to play again, 'yes' or 'no'? ") == 'no':
        break
