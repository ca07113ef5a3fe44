# Tobiah Nkemelu
from random import shuffle

SUITS = ["clubs", "diamonds", "hearts", "spades"]
FACES = ["J", "Q", "K"]
RANKS = list(range(2, 11)) + FACES + ["A"]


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


def new_deck():
    deck = [[rank, suit] for rank in RANKS for suit in SUITS]
    shuffle(deck)
    return deck


def value(card):
    if card[0] == "A":
        return 1
    if card[0] in FACES:
        return 10
    return card[0]


def total(hand):
    points = sum(value(card) for card in hand)
    has_ace = any(card[0] == "A" for card in hand)
    if has_ace and points + 10 <= 21:
        return points + 10
    return points


def is_pair(hand):
    a = hand[0][0]
    b = hand[1][0]
    return a == b or (a in FACES and b in FACES)


def status(hands, dealer, deck, bet, reveal=False):
    cards = dealer if reveal else [["?", "?"]] + dealer[1:]
    points = total(dealer) if reveal else total(dealer[1:])
    extra = [hands[1], total(hands[1])] if len(hands) == 2 else []
    print_game_status(hands[0], total(hands[0]), cards, points, deck, bet, *extra)


def ask(options):
    while True:
        answer = input("Choose " + " / ".join(options) + ": ").strip().lower()
        if answer in options:
            return answer
        print("That is not one of the choices.")


def judge(hand, dealer):
    if total(hand) > 21:
        return "You lost!", -1
    if total(dealer) > 21:
        return "Dealer busts, you won!", 1
    if total(hand) < total(dealer):
        return "You lost!", -1
    return "You won!", 1


def player_turn(hands, dealer, deck):
    bet = 10
    index = 0
    while index < len(hands):
        hand = hands[index]
        is_last = index == len(hands) - 1
        if total(hand) > 21 or (is_last and total(hand) == 21):
            index += 1
            continue
        options = ["hit", "stand"]
        if len(hands) == 1 and len(hand) == 2:
            options.append("double")
            if is_pair(hand):
                options.append("split")
        move = ask(options)
        if move == "stand":
            index += 1
            continue
        if move == "split":
            hands.append([hand.pop(), deck.pop(0)])
            bet *= 2
        if move == "double":
            bet *= 2
            index += 1
        hand.append(deck.pop(0))
        status(hands, dealer, deck, bet)
    return bet


def play_round():
    deck = new_deck()
    hand = []
    dealer = []
    for _ in range(2):
        hand.append(deck.pop(0))
        dealer.append(deck.pop(0))
    hands = [hand]
    status(hands, dealer, deck, 10)
    if total(hand) == 21:
        if any(card[0] in FACES for card in hand):
            print("Blackjack, you won!")
        else:
            print("You won!")
        return 10

    bet = player_turn(hands, dealer, deck)
    if any(total(h) <= 21 for h in hands):
        while total(dealer) < 17:
            dealer.append(deck.pop(0))
        status(hands, dealer, deck, bet, reveal=True)

    if len(hands) == 1:
        message, sign = judge(hand, dealer)
        print(message)
        return sign * bet
    first_message, first_sign = judge(hands[0], dealer)
    second_message, second_sign = judge(hands[1], dealer)
    print("First hand:", first_message)
    print("Second hand:", second_message)
    return 10 * first_sign + 10 * second_sign


def main():
    chips = 100
    while True:
        chips += play_round()
        print(f"Your chips: {chips}")
        if input("Another round? (yes/no) ").strip().lower() != "yes":
            break
    print("Thanks for playing!")


main()
