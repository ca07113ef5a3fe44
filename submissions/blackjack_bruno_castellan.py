# Bruno Castellan
import random


def print_game_status(player_hand, player_count, dealer_hand, dealer_count, deck):
    print("------------------------------------")
    print(f"Your hand: {player_hand}")
    print(f"Your count: {player_count}")
    print(f"Dealer's hand: {dealer_hand}")
    print(f"Dealer's count: {dealer_count}")
    print(f"Number of cards in deck: {len(deck)}")
    print("------------------------------------")


def make_deck():
    deck = []
    for suit in ["hearts", "spades", "clubs", "diamonds"]:
        for rank in range(1, 14):
            deck.append([min(rank, 10), suit])
    random.shuffle(deck)
    return deck


def count(hand):
    return sum(card[0] for card in hand)


def show(player, dealer, deck):
    print_game_status(player, count(player), dealer, count(dealer), deck)


def player_turn(player, dealer, deck):
    while count(player) <= 21:
        move = input("Do you want to 'hit' or 'stand'? ").strip().lower()
        if move == "stand":
            return
        if move == "hit":
            player.append(deck.pop(0))
            show(player, dealer, deck)
        else:
            print("Please type hit or stand.")


def dealer_turn(dealer, deck):
    while count(dealer) < 17:
        dealer.append(deck.pop(0))


def result(player_count, dealer_count):
    if dealer_count > 21:
        return "Dealer busts, you won!"
    if player_count > dealer_count:
        return "You won!"
    if player_count == dealer_count:
        return "It's a tie!"
    return "You lost!"


def main():
    deck = make_deck()
    player = [deck.pop(0), deck.pop(0)]
    dealer = [deck.pop(0), deck.pop(0)]
    show(player, dealer, deck)
    player_turn(player, dealer, deck)
    if count(player) > 21:
        print("You lost!")
        return
    dealer_turn(dealer, deck)
    print("Final result:")
    show(player, dealer, deck)
    print(result(count(player), count(dealer)))


if __name__ == "__main__":
    main()
