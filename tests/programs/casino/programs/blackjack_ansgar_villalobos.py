# Ansgar Villalobos
# The game is a state machine: each step returns the name of the next one.
import random
from collections import deque

RANKS = ["A", 2, 3, 4, 5, 6, 7, 8, 9, 10, "J", "Q", "K"]
SUITS = ["hearts", "diamonds", "clubs", "spades"]
FACES = {"J", "Q", "K"}
TEMPLATE = """------------------------------------
Your hand: {}
Your count: {}
{}Dealer's hand: {}
Dealer's count: {}
Your bet: {}
Number of cards in deck: {}
------------------------------------"""


def score(hand):
    totals = {0}
    for rank, _ in hand:
        if rank == "A":
            options = [1, 11]
        elif rank in FACES:
            options = [10]
        else:
            options = [rank]
        totals = {t + o for t in totals for o in options}
    safe = [t for t in totals if t <= 21]
    return max(safe) if safe else min(totals)


def report(g, face_up=False):
    hands = g["hands"]
    second = ""
    if len(hands) > 1:
        second = "Your second hand: {}\nYour second count: {}\n".format(hands[1], score(hands[1]))
    visible = g["dealer"] if face_up else g["dealer"][1:]
    shown = visible if face_up else [["?", "?"]] + visible
    print(TEMPLATE.format(hands[0], score(hands[0]), second, shown, score(visible), sum(g["bets"]), len(g["deck"])))


def deal(g):
    cards = [[rank, suit] for suit in SUITS for rank in RANKS]
    g["deck"] = deque(random.sample(cards, len(cards)))
    g["hands"] = [[g["deck"].popleft(), g["deck"].popleft()]]
    g["dealer"] = [g["deck"].popleft(), g["deck"].popleft()]
    g["bets"] = [10]
    g["current"] = 0
    report(g)
    return "natural" if score(g["hands"][0]) == 21 else "choose"


def natural(g):
    ranks = {rank for rank, _ in g["hands"][0]}
    report(g)
    print("Blackjack, you won!" if ranks & FACES else "You won!")
    g["chips"] += 10
    return "again"


def choose(g):
    hand = g["hands"][g["current"]]
    ranks = {rank for rank, _ in hand}
    allowed = ["hit", "stand"]
    if len(hand) == 2:
        allowed.append("double")
        if len(g["hands"]) == 1 and (len(ranks) == 1 or ranks <= FACES):
            allowed.append("split")
    move = input("Your move: ")
    return move if move in allowed else "choose"


def hit(g):
    hand = g["hands"][g["current"]]
    hand.append(g["deck"].popleft())
    report(g)
    return "stand" if score(hand) > 21 else "choose"


def double(g):
    g["bets"][0] = 20
    g["hands"][0].append(g["deck"].popleft())
    return "dealer"


def split(g):
    g["hands"] = [[card, g["deck"].popleft()] for card in g["hands"][0]]
    g["bets"] = [10, 10]
    report(g)
    return "choose"


def stand(g):
    g["current"] += 1
    return "choose" if g["current"] < len(g["hands"]) else "dealer"


def dealer(g):
    alive = min(score(hand) for hand in g["hands"]) <= 21
    while alive and score(g["dealer"]) < 17:
        g["dealer"].append(g["deck"].popleft())
    report(g, face_up=True)
    return "pay"


def pay(g):
    labels = ["First hand: ", "Second hand: "] if len(g["hands"]) > 1 else [""]
    theirs = score(g["dealer"])
    for label, hand, bet in zip(labels, g["hands"], g["bets"]):
        mine = score(hand)
        if mine > 21 or mine < theirs <= 21:
            print(label + "You lost!")
            g["chips"] -= bet
        else:
            print(label + ("Dealer busts, you won!" if theirs > 21 else "You won!"))
            g["chips"] += bet
    return "again"


def again(g):
    print("Your chips: {}".format(g["chips"]))
    answer = ""
    while answer not in ("yes", "no"):
        answer = input("Keep going? yes or no: ")
    return "deal" if answer == "yes" else None


STEPS = {f.__name__: f for f in (deal, natural, choose, hit, double, split, stand, dealer, pay, again)}
game = {"chips": 100}
step = "deal"
while step:
    step = STEPS[step](game)
