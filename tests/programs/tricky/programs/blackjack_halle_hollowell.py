# Halle Hollowell
import random

def print_game_status(player_hand, player_count, dealer_hand, dealer_count, deck):
    print('-' * 36)
    print("Your hand:", player_hand)
    print("Your count:", player_count)
    print("Dealer's hand:", dealer_hand)
    print("Dealer's count:", dealer_count)
    print("Number of cards in deck:", len(deck))
    print('-' * 36)

def add_up(hand):
    if len(hand) == 0:
        return 0
    return hand[0][0] + add_up(hand[1:])

def ask():
    word = input("hit or stand > ")
    if word == 'hit' or word == 'stand':
        return word
    print("Sorry, try again.")
    return ask()

def finish(you, dealer):
    if dealer > 21:
        print("Dealer busts, you won!")
    elif you > dealer:
        print("You won!")
    elif you < dealer:
        print("You lost!")
    else:
        print("It's a tie!")

def dealer_turn(dealer, deck):
    if add_up(dealer) >= 17:
        return dealer
    return dealer_turn(dealer + [deck.pop()], deck)

def player_turn(you, dealer, deck):
    print_game_status(you, add_up(you), dealer, add_up(dealer), deck)
    if add_up(you) > 21:
        print("You lost!")
        return
    if ask() == 'hit':
        player_turn(you + [deck.pop()], dealer, deck)
    dealer = dealer_turn(dealer, deck)
    print("Final result:")
    print_game_status(you, add_up(you), dealer, add_up(dealer), deck)
    finish(add_up(you), add_up(dealer))

values = list(range(1, 10)) + [10] * 4
cards = [[v, s] for v in values for s in ['hearts', 'diamonds', 'clubs', 'spades']]
cards = random.sample(cards, len(cards))
player_turn([cards.pop(), cards.pop()], [cards.pop(), cards.pop()], cards)
