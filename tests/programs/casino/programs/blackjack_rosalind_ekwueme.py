# Rosalind Ekwueme
import random
import sys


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


def worth(card):
    if card[0] == 'A':
        return 11
    elif card[0] in ['J', 'Q', 'K']:
        return 10
    else:
        return int(card[0])


# keeps a running count, and how many aces are still worth 11
def take(hand, count, big_aces, card):
    hand.append(card)
    count += worth(card)
    if card[0] == 'A':
        big_aces += 1
    while count > 21 and big_aces > 0:
        count -= 10
        big_aces -= 1
    return count, big_aces


def message(count, dealer_count):
    if count > 21:
        return 'You lost!'
    elif dealer_count > 21:
        return 'Dealer busts, you won!'
    elif count > dealer_count:
        return 'You won!'
    elif count == dealer_count:
        return 'You won!'
    else:
        return 'You lost!'


def finish(chips):
    print('Your chips: %d' % chips)
    if input('One more? ') == 'yes':
        play(chips)
    sys.exit()


def play(chips):
    deck = []
    for suit in ['diamonds', 'hearts', 'spades', 'clubs']:
        for number in range(2, 11):
            deck.append([str(number), suit])
        for letter in 'JQKA':
            deck.append([letter, suit])
    random.shuffle(deck)
    random.shuffle(deck)

    hand = []
    dealer = []
    hand2 = None
    count2 = None
    bet = 10
    count, aces = take(hand, 0, 0, deck[0])
    count, aces = take(hand, count, aces, deck[1])
    dealer_count, dealer_aces = take(dealer, 0, 0, deck[2])
    dealer_count, dealer_aces = take(dealer, dealer_count, dealer_aces, deck[3])
    deck = deck[4:]
    masked = [['?', '?'], dealer[1]]
    up = worth(dealer[1])
    print_game_status(hand, count, masked, up, deck, bet)

    r1 = hand[0][0]
    r2 = hand[1][0]
    if (r1 == 'A' and r2 in ['J', 'Q', 'K']) or (r2 == 'A' and r1 in ['J', 'Q', 'K']):
        print('Blackjack, you won!')
        finish(chips + bet)
    if count == 21:
        print('You won!')
        finish(chips + bet)

    moves = 0
    while count < 21 or (count == 21 and hand2 is not None):
        choice = input('hit/stand/double/split: ')
        if choice == 'stand':
            break
        elif choice == 'hit':
            moves += 1
            count, aces = take(hand, count, aces, deck.pop(0))
            print_game_status(hand, count, masked, up, deck, bet, hand2, count2)
        elif choice == 'double' and moves == 0:
            bet = bet * 2
            count, aces = take(hand, count, aces, deck.pop(0))
            print_game_status(hand, count, masked, up, deck, bet)
            break
        elif choice == 'split' and moves == 0 and (r1 == r2 or (r1 in 'JQK' and r2 in 'JQK')):
            moves += 1
            bet = bet * 2
            left, right = hand
            hand = []
            hand2 = []
            count, aces = take(hand, 0, 0, left)
            count, aces = take(hand, count, aces, deck.pop(0))
            count2, aces2 = take(hand2, 0, 0, right)
            count2, aces2 = take(hand2, count2, aces2, deck.pop(0))
            print_game_status(hand, count, masked, up, deck, bet, hand2, count2)

    while hand2 is not None and count2 < 21:
        choice = input('hit/stand: ')
        if choice == 'stand':
            break
        elif choice == 'hit':
            count2, aces2 = take(hand2, count2, aces2, deck.pop(0))
            print_game_status(hand, count, masked, up, deck, bet, hand2, count2)

    if count <= 21 or (hand2 is not None and count2 <= 21):
        while dealer_count < 17:
            dealer_count, dealer_aces = take(dealer, dealer_count, dealer_aces, deck.pop(0))
        print_game_status(hand, count, dealer, dealer_count, deck, bet, hand2, count2)

    if hand2 is None:
        results = [message(count, dealer_count)]
        print(results[0])
    else:
        results = [message(count, dealer_count), message(count2, dealer_count)]
        print('First hand: ' + results[0])
        print('Second hand: ' + results[1])
    for result in results:
        if 'won' in result:
            chips += bet
        else:
            chips -= bet
    finish(chips)


play(100)
