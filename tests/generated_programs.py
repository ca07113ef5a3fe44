"""A Hypothesis strategy for correct `classic` programs, mixing every free choice in the handout.

Each table holds the ways to make one choice, plainest first, so that a failing example shrinks
towards the most ordinary program.
"""

from textwrap import indent

from hypothesis import strategies as st

SUITS = ["diamonds", "hearts", "spades", "clubs"]
SUIT_SPELLINGS = [str, str.title, lambda suit: suit[:-1]]
RANDOMNESS = [
    "import random as rng",
    "import random as rng\nrng.seed()",
    "import random as rng\nrng.seed(time.time())",
    "import datetime, random\nrng = random.Random(datetime.datetime.now().timestamp())",
    "from random import Random\nrng = Random()",
    "from random import SystemRandom\nrng = SystemRandom()",
    "import secrets\nrng = secrets.SystemRandom()",
    "from random import *\nclass rng:\n"
    "    shuffle, sample, choice, randint, random = shuffle, sample, choice, randint, random",
]
BUILDS = [
    "deck = [[min(rank, 10), suit] for suit in SUITS for rank in range(1, 14)]",
    "deck = []\nfor value in [*range(1, 10), 10, 10, 10, 10]:\n    deck += [[value, s] for s in SUITS]",
    "deck = [[v, s] for s in SUITS for v in range(1, 10)] + [[10, s] for s in SUITS] * 4",
    "deck = [[min(n % 13 + 1, 10), SUITS[n // 13]] for n in range(51, -1, -1)]",
]
SHUFFLES = [
    "rng.shuffle(deck)",
    "for _ in range(3):\n    rng.shuffle(deck)",
    "rng.shuffle(deck)\ncut = rng.randint(1, 51)\ndeck = deck[cut:] + deck[:cut]",
    "deck = rng.sample(deck, len(deck))",
    "deck.sort(key=lambda card: rng.random())",
    "deck = [deck.pop(rng.randint(0, len(deck) - 1)) for _ in range(52)]",
    "for i in range(51, 0, -1):\n    j = rng.randint(0, i)\n    deck[i], deck[j] = deck[j], deck[i]",
    "for _ in range(500):\n    i, j = rng.randint(0, 51), rng.randint(0, 51)\n"
    "    deck[i], deck[j] = deck[j], deck[i]",
]
# Each deck type, and the ways of taking a card that only it supports.
DECK_TYPES = {
    "": ["card = deck.pop(0)", "card, deck = deck[0], deck[1:]", "*deck, card = deck"],
    "from collections import deque\ndeck = deque(deck)": ["card = deck.popleft()"],
    "from collections import UserList\nclass Deck(UserList):\n    pass\ndeck = Deck(deck)": [
        "card = deck.pop(0)",
        "card, deck = deck[-1], deck[:-1]",
    ],
}
TAKES = ["card = deck.pop()", "card = deck[0]\ndel deck[0]", "card = deck[0]\ndeck.remove(card)"]
RANDOM_TAKES = [  # these need no shuffle first
    "card = rng.choice(deck)\ndeck.remove(card)",
    "i = rng.randint(0, len(deck) - 1)\ncard = deck[i]\ndel deck[i]",
    "i = int(rng.random() * len(deck))\ncard = deck[i]\ndel deck[i]",
    "[card] = rng.sample(list(deck), 1)\ndeck.remove(card)",
    "rng.shuffle(deck)\ncard = deck.pop()",
]
HAND_ORDERS = ["hand.append(card)", "hand.insert(0, card)", "hand.append(card)\nhand.sort()"]
PROMPTS = ["Do you want to 'hit' or 'stand'? ", "Your move: ", "> ", "Won, lost or tie? Hit or stand!\n"]
PROMPT_STYLES = [
    "move = input({!r})",
    "print({!r})\nmove = input()",
    "print({!r}, end='')\nmove = input()",
    "sys.stdout.write({!r})\nsys.stdout.flush()\nmove = sys.stdin.readline().rstrip('\\n')",
]
MOVE_SPELLINGS = [
    "",
    "move = move.lower()",
    "move = move.strip().lower()",
    "move = {'h': 'hit', 's': 'stand'}.get(move, move)",
]
AT_21 = [  # what happens before the prompt, and before a hit
    ("", ""),
    ("if count(player) == 21:\n    break", ""),
    ("", "if count(player) == 21:\n    print('No more cards on 21.')\n    continue"),
    ("", "if count(player) == 21:\n    break"),
]
QUESTIONS = ["", "print('Hello,', input('What is your name? '))", "input('Press Enter to deal. ')"]
COLOURS = ["print(line)", "print('\\033[1;32m' + line + '\\033[0m')"]
EFFECTS = [
    "",
    "time.sleep(0.5)",
    "print('\\033[2J\\033[H', end='')",
    "sys.stdout.flush()\nos.system('cls' if os.name == 'nt' else 'clear')",
]
STRUCTURES = [  # what comes before the game, its indent, and what comes after
    ("", 0, ""),
    ("def main():", 4, "main()"),
    ("def main():", 4, "if __name__ == '__main__':\n    main()"),
    ("class Game:\n    def play(self):", 8, "Game().play()"),
]
ENDINGS = ["", "exit()", "quit()", "sys.exit()", "sys.exit(0)", "raise SystemExit"]
BLOCK = """\
for line in [
    '-' * 36,
    f'Your hand: {player_hand}',
    f'Your count: {player_count}',
    f"Dealer's hand: {dealer_hand}",
    f"Dealer's count: {dealer_count}",
    f'Number of cards in deck: {len(deck)}',
    '-' * 36,
]:"""
SHOW = "print_game_status(player, count(player), dealer, count(dealer), deck)"


def _lines(*parts):
    return "\n".join(part for part in parts if part)


def _suite(header, *body):
    return _lines(header, indent(_lines(*body), "    "))


@st.composite
def correct_programs(draw):
    """The source of a program that deserves full marks as `blackjack_ada_lovelace.py`."""

    def pick(options):
        return draw(st.sampled_from(options))

    def maybe(*options):
        return pick(["", *options])

    suits = list(map(pick(SUIT_SPELLINGS), draw(st.permutations(SUITS))))
    deck_type = pick(list(DECK_TYPES))
    take = pick(TAKES + DECK_TYPES[deck_type] + RANDOM_TAKES)
    shuffle = maybe(*SHUFFLES) if take in RANDOM_TAKES else pick(SHUFFLES)
    deal_order = draw(st.permutations(["player", "player", "dealer", "dealer"]))
    before_prompt, before_hit = pick(AT_21)
    opening, depth, closing = pick(STRUCTURES)
    ending = pick(ENDINGS)

    game = _lines(
        maybe("print('Welcome to Blackjack!')", "print('Get close to 21.\\n')"),
        pick(QUESTIONS),
        "player, dealer = [], []",
        *(f"give({hand})" for hand in deal_order),
        SHOW,
        _suite(
            "while count(player) <= 21:",
            before_prompt,
            pick(PROMPT_STYLES).format(pick(PROMPTS)),
            pick(MOVE_SPELLINGS),
            _suite("if move == 'stand':", "break"),
            _suite("if move == 'hit':", before_hit, "give(player)", SHOW, maybe(SHOW), "continue"),
            maybe("print('Please type hit or stand.')"),
            maybe(SHOW),
        ),
        _suite(
            "if count(player) > 21:",
            maybe("print('Bust!')", "print('Final result:')"),
            maybe(SHOW),
            "print('You lost!')",
            ending,
        ),
        _suite(
            "else:",
            _suite("while count(dealer) < 17:", maybe("print('Dealer draws...')"), "give(dealer)"),
            maybe("print('Final result:')"),
            SHOW,
            maybe("print()"),
            _suite("if count(dealer) > 21:", "print('Dealer busts, you won!')"),
            _suite("elif count(player) > count(dealer):", "print('You won!')"),
            _suite("elif count(player) == count(dealer):", 'print("It\'s a tie!")'),
            _suite("else:", "print('You lost!')"),
        ),
        maybe("print()"),
        ending,
    )
    sections = [
        _lines("# Ada Lovelace", "import os, sys, time", pick(RANDOMNESS)),
        _suite(
            "def print_game_status(player_hand, player_count, dealer_hand, dealer_count, deck):",
            pick(EFFECTS),
            _suite(BLOCK, pick(COLOURS)),
        ),
        _suite("def count(hand):", "return sum(card[0] for card in hand)"),
        _suite("def give(hand):", "global deck", take, pick(HAND_ORDERS)),
        _lines(f"SUITS = {suits}", pick(BUILDS), shuffle, deck_type),
        _lines(opening, indent(game, " " * depth), closing),
    ]
    return "\n\n".join(sections) + "\n"
