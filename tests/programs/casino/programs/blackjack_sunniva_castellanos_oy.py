# Sunniva Castellanos Oy
import random
from dataclasses import dataclass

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

rng = random.Random()

@dataclass
class Card:
    rank: str
    suit: str

    def __repr__(self):
        return repr([self.rank, self.suit])

    @property
    def is_face(self):
        return self.rank in ('J', 'Q', 'K')

    @property
    def low(self):
        return 1 if self.rank == 'A' else 10 if self.is_face else int(self.rank)

def fresh_deck():
    cards = [Card(r, s) for s in ('hearts', 'spades', 'diamonds', 'clubs')
             for r in ('A', *map(str, range(2, 11)), 'J', 'Q', 'K')]
    rng.shuffle(cards)
    return cards

def best(cards):
    low = sum(c.low for c in cards)
    return low + 10 if low < 12 and any(c.rank == 'A' for c in cards) else low

def report(hands, dealer, deck, bet, turned):
    second = (hands[1], best(hands[1])) if len(hands) > 1 else ()
    visible = dealer if turned else dealer[1:]
    cover = [] if turned else [Card('?', '?')]
    print_game_status(hands[0], best(hands[0]), cover + visible, best(visible), deck, bet, *second)

def verdict(hand, dealer):
    if best(hand) > 21:
        return 'You lost!'
    if best(dealer) > 21:
        return 'Dealer busts, you won!'
    return 'You won!' if best(hand) >= best(dealer) else 'You lost!'

def play(deck):
    a, x, b, y = (deck.pop() for _ in range(4))
    hands, dealer, bet = [[a, b]], [x, y], 10
    report(hands, dealer, deck, bet, False)
    if best([a, b]) == 21:
        return ['Blackjack, you won!' if a.is_face or b.is_face else 'You won!'], bet
    current = 0
    opening = True
    while current < len(hands):
        move = input('Your move? ').strip()
        if move == 'stand':
            current += 1
        elif move == 'hit' or (move == 'double' and opening):
            if move == 'double':
                bet = 20
            hands[current].append(deck.pop())
            report(hands, dealer, deck, bet, False)
            if move == 'double' or best(hands[current]) > 21:
                current += 1
        elif move == 'split' and opening and (a.rank == b.rank or a.is_face and b.is_face):
            hands, bet = [[a, deck.pop()], [b, deck.pop()]], 20
            report(hands, dealer, deck, bet, False)
        else:
            print('Not possible right now.')
            continue
        opening = False
    if min(map(best, hands)) <= 21:
        while best(dealer) < 17:
            dealer.append(deck.pop())
        report(hands, dealer, deck, bet, True)
    if len(hands) == 1:
        return [verdict(hands[0], dealer)], bet
    return ['First hand: ' + verdict(hands[0], dealer), 'Second hand: ' + verdict(hands[1], dealer)], 10

def main():
    print('Moves: hit, stand, double, split')
    chips = 100
    deck = fresh_deck()
    while True:
        lines, stake = play(deck)
        for line in lines:
            print(line)
            chips += -stake if line.endswith('lost!') else stake
        print('Your chips:', chips)
        deck = fresh_deck()
        if input('Play again? ').strip() != 'yes':
            return

if __name__ == '__main__':
    main()
