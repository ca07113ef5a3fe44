# Keanu Strathearn
import secrets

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

def value(cards):
    totals = [0]
    for c in cards:
        if c[0] == 'A':
            totals = [t + 1 for t in totals] + [t + 11 for t in totals]
        elif type(c[0]) == str:
            totals = [t + 10 for t in totals]
        else:
            totals = [t + c[0] for t in totals]
    safe = [t for t in totals if t <= 21]
    return max(safe) if safe else min(totals)

def grab():
    return deck.pop(secrets.randbelow(len(deck)))

def board():
    b = value(handB) if handB else None
    if flipped:
        print_game_status(handA, value(handA), cpu, value(cpu), deck, bet, handB, b)
    else:
        print_game_status(handA, value(handA), [['?', '?'], cpu[1]], value(cpu[1:]), deck, bet, handB, b)

chips = 100
flipped = False
state = 'deal'
while state != 'quit':
    if state == 'deal':
        deck = []
        for r in ('K', 'Q', 'J', 10, 9, 8, 7, 6, 5, 4, 3, 2, 'A'):
            deck += [[r, 'heart'], [r, 'club'], [r, 'spade'], [r, 'diamond']]
        handA = [grab(), grab()]
        handB = None
        cpu = [grab(), grab()]
        bet = 10
        flipped = False
        board()
        state = 'natural' if value(handA) == 21 else 'A'
    elif state == 'natural':
        chips += bet
        print('You won!' if 10 in (handA[0][0], handA[1][0]) else 'Blackjack, you won!')
        state = 'end'
    elif state in ('A', 'B'):
        now = handA if state == 'A' else handB
        after = 'B' if state == 'A' and handB else 'cpu'
        untouched = bet == 10 and len(handA) == 2
        ranks = {c[0] for c in now}
        cmd = input('[hand ' + state + '] hit, stand, double, split? ')
        if cmd == 'hit' and value(now) == 21:
            print("You have 21, I'm not letting you do that.")
        elif cmd == 'hit':
            now.append(grab())
            board()
            if value(now) > 21:
                state = after
        elif cmd == 'stand':
            state = after
        elif cmd == 'double' and untouched:
            bet = 20
            now.append(grab())
            board()
            state = 'cpu'
        elif cmd == 'split' and untouched and (len(ranks) == 1 or ranks <= {'J', 'Q', 'K'}):
            bet = 20
            handB = [handA.pop()]
            handA.append(grab())
            handB.append(grab())
            board()
        else:
            print('invalid')
    elif state == 'cpu':
        if value(handA) <= 21 or (handB and value(handB) <= 21):
            flipped = True
            while value(cpu) < 17:
                cpu.append(grab())
        print('Final result:')
        board()
        state = 'pay'
    elif state == 'pay':
        rows = [('First hand: ', handA, 10), ('Second hand: ', handB, 10)] if handB else [('', handA, bet)]
        for label, cards, amount in rows:
            if value(cards) <= 21 and value(cpu) > 21:
                print(label + 'Dealer busts, you won!')
                chips += amount
            elif value(cpu) <= value(cards) <= 21:
                print(label + 'You won!')
                chips += amount
            else:
                print(label + 'You lost!')
                chips -= amount
        state = 'end'
    elif state == 'end':
        print('Your chips:', chips)
        state = 'deal' if input('new round? y/n ').startswith('y') else 'quit'
