# Mirko Belmonde
from random import shuffle

SUITS = ['clubs', 'diamonds', 'hearts', 'spades']

def print_game_status(player_hand, player_count, dealer_hand, dealer_count, deck):
    print('-' * 36)
    print("Your hand:", player_hand)
    print("Your count:", player_count)
    print("Dealer's hand:", dealer_hand)
    print("Dealer's count:", dealer_count)
    print("Number of cards in deck:", len(deck))
    print('-' * 36)

def make_deck():
    cards = []
    for suit in SUITS:
        for rank in range(1, 14):
            cards.append([min(rank, 10), suit])
    shuffle(cards)
    return cards

def total(hand):
    points = 0
    for card in hand:
        points += card[0]
        return points

def get_move():
    move = input("Hit or stand? ").strip().lower()
    while move not in ('hit', 'stand'):
        print("Please type one of the two words.")
        move = input("Hit or stand? ").strip().lower()
    return move

def result(mine, theirs):
    if mine > 21:
        return "You lost!"
    if theirs > 21:
        return "Dealer busts, you won!"
    if mine == theirs:
        return "It's a tie!"
    if mine > theirs:
        return "You won!"
    return "You lost!"

def main():
    deck = make_deck()
    player = []
    dealer = []
    for i in range(2):
        player.append(deck.pop(0))
        dealer.append(deck.pop(0))
    print_game_status(player, total(player), dealer, total(dealer), deck)

    while total(player) < 21 and get_move() == 'hit':
        player.append(deck.pop(0))
        print_game_status(player, total(player), dealer, total(dealer), deck)

    if total(player) <= 21:
        while total(dealer) < 17:
            dealer.append(deck.pop(0))
    print("Final result:")
    print_game_status(player, total(player), dealer, total(dealer), deck)
    print(result(total(player), total(dealer)))

if __name__ == '__main__':
    main()
