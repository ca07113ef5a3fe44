# Amaranta Dulcimer
from random import shuffle as mix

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

def number(card):
    special = {'J': 11, 'Q': 12, 'K': 13, 'A': 14}
    if card[0] in special:
        return special[card[0]]
    return card[0]

def is_face(card):
    return 11 <= number(card) <= 13

def count_hand(hand):
    if hand == []:
        return 0
    plain = sum(min(number(c), 10) for c in hand if c[0] != 'A')
    aces = len([c for c in hand if c[0] == 'A'])
    for big in range(aces, -1, -1):
        total = plain + big * 11 + (aces - big)
        if total <= 21:
            break
    return total

def deal_to(hand):
    mix(deck)
    hand.append(deck.pop())
    if hand is not dealer_hand:
        hand.sort(key=number, reverse=True)

def update(showing):
    if showing:
        d, dc = dealer_hand, count_hand(dealer_hand)
    else:
        d, dc = [['?', '?'], dealer_hand[1]], count_hand([dealer_hand[1]])
    if len(split_hand) > 0:
        print_game_status(my_hand, count_hand(my_hand), d, dc, deck, bet, split_hand, count_hand(split_hand))
    else:
        print_game_status(my_hand, count_hand(my_hand), d, dc, deck, bet)

def get_move(choices):
    while True:
        typed = input('♠ ' + ', '.join(choices).title() + '? ').lower()
        if typed in choices:
            return typed
        print('"' + typed + '" is not allowed')

def keep_hitting(hand, limit):
    while count_hand(hand) <= limit and get_move(['hit', 'stand']) == 'hit':
        deal_to(hand)
        update(False)

def outcome(hand):
    if count_hand(hand) > 21:
        return 'You lost!'
    if count_hand(dealer_hand) > 21:
        return 'Dealer busts, you won!'
    if count_hand(hand) >= count_hand(dealer_hand):
        return 'You won!'
    return 'You lost!'

wins = 0
losses = 0
while True:
    deck = [[r, s] for r in [*range(2, 11), *'JQKA'] for s in 'hearts clubs spades diamonds'.split()]
    my_hand, split_hand, dealer_hand = [], [], []
    bet = 10
    for h in [my_hand, dealer_hand] * 2:
        deal_to(h)
    update(False)
    if count_hand(my_hand) == 21:
        endings = ['Blackjack, you won!' if is_face(my_hand[1]) else 'You won!']
    else:
        choices = ['hit', 'stand', 'double']
        if my_hand[0][0] == my_hand[1][0] or (is_face(my_hand[0]) and is_face(my_hand[1])):
            choices.append('split')
        move = get_move(choices)
        if move == 'hit':
            deal_to(my_hand)
            update(False)
            keep_hitting(my_hand, 20)
        if move == 'double':
            bet = 20
            deal_to(my_hand)
            update(False)
        if move == 'split':
            bet = 20
            split_hand.append(my_hand.pop(1))
            deal_to(my_hand)
            deal_to(split_hand)
            update(False)
            keep_hitting(my_hand, 21)
            keep_hitting(split_hand, 20)
        alive = [h for h in (my_hand, split_hand) if h and count_hand(h) <= 21]
        if alive:
            while count_hand(dealer_hand) < 17:
                deal_to(dealer_hand)
            update(True)
        endings = [outcome(my_hand)]
        if split_hand:
            endings = ['First hand: ' + outcome(my_hand), 'Second hand: ' + outcome(split_hand)]
    for e in endings:
        print(e)
        if 'lost' in e:
            losses += bet // len(endings)
        else:
            wins += bet // len(endings)
    print('Your chips:', 100 + wins - losses)
    if input('♥ Hit me with another round? (yes/no) ').lower() != 'yes':
        print('Won:', wins, 'Lost:', losses)
        break
