"""Two right programs for tests to edit, and a runner that plays them in the test's own process.

The runner confines nothing and cannot stop a hang, so it is only for these. It makes a whole investigation
cheap enough for a unit test; the real runners have tests of their own.
"""

import random
import sys
from dataclasses import replace
from types import SimpleNamespace

from grader._blackjack.deals.croupier import Croupier
from grader._blackjack.deals.listening import listen
from grader._blackjack.game.plans import from_code
from grader._exercises import load_assignment
from grader._grading.result import graded
from grader._investigate.budget import BudgetedRunner
from grader._investigate.investigation import investigate
from grader._model.running import Ending, Limits, Pile, Setup
from grader._model.submission import Submission
from grader._source import Source

CLASSIC = """# Ada Lovelace
def points(hand):
    return sum(card[0] for card in hand)
def show():
    print("-" * 36)
    print("Your hand:", mine)
    print("Your count:", points(mine))
    print("Dealer's hand:", theirs)
    print("Dealer's count:", points(theirs))
    print("Number of cards in deck:", len(deck))
    print("-" * 36)
deck = [[min(n, 10), suit] for suit in ["diamonds", "hearts", "spades", "clubs"] for n in range(1, 14)]
random.shuffle(deck)
mine = [deck.pop(), deck.pop()]
theirs = [deck.pop(), deck.pop()]
show()  # dealt
while points(mine) < 21:
    move = input("Do you want to 'hit' or 'stand'? ")
    if move == "hit":
        mine.append(deck.pop())
        show()  # hit
    elif move == "stand":
        break
    else:
        pass  # bad input
if points(mine) > 21:
    print("You lost!")  # bust
else:
    while points(theirs) < 17:
        theirs.append(deck.pop())
    print("Final result:")
    show()  # final
    if points(theirs) > 21:
        print("Dealer busts, you won!")
    elif points(mine) > points(theirs):
        print("You won!")
    elif points(mine) == points(theirs):
        print("It's a tie!")
    else:
        print("You lost!")  # lower
"""

CASINO = """# Ada Lovelace
FACES = ["J", "Q", "K"]
def points(hand):
    low = sum(10 if r in FACES else 1 if r == "A" else 0 if r == "?" else int(r) for r, _ in hand)
    return low + 10 if low <= 11 and any(r == "A" for r, _ in hand) else low
def show(hidden=True):
    shown = [["?", "?"], *theirs[1:]] if hidden else theirs
    print("-" * 36)
    for hand, label in zip(hands, ["Your", "Your second"]):
        print(label, "hand:", hand)
        print(label, "count:", points(hand))
    print("Dealer's hand:", shown)
    print("Dealer's count:", points(shown))
    print("Your bet:", bet)
    print("Number of cards in deck:", len(deck))
    print("-" * 36)
def play(hand):
    global bet
    while points(hand) <= 21:
        move = input("Your move? ")
        first = len(hands) == 1 and len(hand) == 2
        pair = hand[0][0] == hand[1][0] or (hand[0][0] in FACES and hand[1][0] in FACES)
        if move == "hit":
            hand.append(deck.pop())
            show()  # hit
        elif move == "stand":
            break
        elif move == "double" and first:
            bet = 20  # doubled
            hand.append(deck.pop())  # doubled
            show()
            break  # doubled
        elif move == "split" and first and pair:
            bet = 20
            hands.append([hand.pop()])
            hand.append(deck.pop())
            hands[1].append(deck.pop())
            show()
        else:
            pass  # bad input
def result(hand):
    if points(hand) > 21:
        return "You lost!"
    if points(theirs) > 21:
        return "Dealer busts, you won!"
    return "You won!" if points(hand) >= points(theirs) else "You lost!"
chips = 100
while True:
    ranks = ["A", *map(str, range(2, 11)), *FACES]
    deck = [[rank, suit] for suit in ["diamonds", "hearts", "spades", "clubs"] for rank in ranks]
    random.shuffle(deck)
    bet = 10
    hands = [[deck.pop(), deck.pop()]]
    theirs = [deck.pop(), deck.pop()]
    show()  # dealt
    if points(hands[0]) == 21:
        results = ["Blackjack, you won!" if any(r in FACES for r, _ in hands[0]) else "You won!"]
    else:
        for hand in hands:
            play(hand)
        if any(points(hand) <= 21 for hand in hands):
            while points(theirs) < 17:
                theirs.append(deck.pop())
            show(False)
        results = [result(hand) for hand in hands]
    for text, label in zip(results, ["First hand: ", "Second hand: "] if len(hands) > 1 else [""]):
        print(label + text)
        chips += (-bet if text == "You lost!" else bet) // len(hands)
    print("Your chips:", chips)
    if input("Another? ") != "yes":
        break
"""


def edit(source, *changes):
    for old, new in zip(changes[::2], changes[1::2], strict=True):
        assert source.count(old) == 1, old
        source = source.replace(old, new)
    return source


class _Stopped(BaseException):
    pass


def typing(lines):
    """Answers that type these lines, and then end the game."""
    left = iter(lines)
    return lambda *_: next(left, None)


class InProcess:
    """A `Runner`. The first list that is shuffled is the pile, and `arrange` may put it in any order."""

    def __init__(self, source, arrange=None):
        self._code, self._arrange = compile(source, "<model>", "exec"), arrange

    def play(self, setup, answer):
        printed, piles, rng = [], [], random.Random(setup.seed)

        def shuffle(deck):
            rng.shuffle(deck)
            if not piles:
                ranked = sorted(deck, key=repr)
                piles.append(Pile(0, tuple(map(repr, ranked))))
                if self._arrange:
                    self._arrange(deck)
                elif setup.pile:
                    deck[:] = [ranked[index] for index in setup.order]

        def ask(prompt=""):
            frame, lines = sys._getframe(1), set()
            while frame.f_code.co_filename == "<model>":
                lines.add(frame.f_lineno)
                frame = frame.f_back
            line = answer("".join(printed) + prompt, hash(frozenset(lines)))
            printed.clear()
            if line is None:
                raise _Stopped
            return line

        def say(*parts):
            printed.append(" ".join(map(str, parts)) + "\n")

        ending = {"kind": "exited"}
        try:
            exec(self._code, {"random": SimpleNamespace(shuffle=shuffle), "input": ask, "print": say})
        except _Stopped:
            ending = {"kind": "stopped"}
        except SystemExit:
            pass
        except Exception as error:
            ending = {"kind": "crash", "error": type(error).__name__, "message": str(error)}
        return "".join(printed), Ending(**ending, piles=tuple(piles) if setup.survey else ())


def in_its_own_words(source, spec):
    """The assignment as this program speaks it."""
    croupier = Croupier(BudgetedRunner(InProcess(source), Limits()), spec, 0, Source(source))
    return listen(croupier, Source(source)).spec


def play_one(source, code, spec, moves=None, rounds=1):
    """One game, with the cards of a replay code."""
    plan = from_code(code, spec.rules)
    plan = replace(plan, moves=plan.moves if moves is None else tuple(moves), rounds=rounds)

    def arrange(deck):
        for place, (seat, index) in enumerate(plan.deal.draws(), 1):
            rank = plan.deal.of(seat)[index].rank
            at = next(n for n, card in enumerate(deck[: len(deck) - place + 1]) if str(card[0]) == rank)
            deck[at], deck[-place] = deck[-place], deck[at]

    croupier = Croupier(BudgetedRunner(InProcess(source, arrange), Limits()), spec, 0, Source(source))
    return croupier.run(plan, Setup())


def examine(source, assignment="classic"):
    """The evidence on a program, and its result."""
    name = "blackjack_ada_lovelace.py"
    submission = Submission(name, name, "Ada Lovelace", source)
    assignment = load_assignment(assignment) if isinstance(assignment, str) else assignment
    evidence = investigate(submission, replace(assignment, find_lines=False), InProcess(source), seed=0)
    return evidence, graded(submission, evidence, assignment, seed=0)
