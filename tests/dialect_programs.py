"""One right game, told in a dialect that is drawn at random, and the bugs that can be put into it."""

import random
from typing import NamedTuple

ENGLISH_RANKS = "Ace Two Three Four Five Six Seven Eight Nine Ten Jack Queen King".split()
LETTERS = ["A", *map(str, range(2, 11)), "J", "Q", "K"]
POINTS = ["11", *map(str, range(2, 11)), "10", "10", "10"]


class Language(NamedTuple):
    keys: tuple[str, str]
    question: str
    mine: str
    theirs: str
    total: str
    i_draw: str
    they_draw: str
    results: tuple[str, str, str]  # a win, a loss and a tie
    again: str
    ranks: list[str]
    suits: list[str]
    of: str


LANGUAGES = [
    Language(
        *(("y", "n"), "Another card? (y/n) ", "Your cards", "The bank", "worth", "You pick up", "It takes"),
        *(("You win!", "The house wins.", "A stand-off"), "Once more? y/n "),
        *(ENGLISH_RANKS, ["Hearts", "Spades", "Clubs", "Diamonds"], "of"),
    ),
    Language(
        *(("s", "n"), "¿Otra carta? s/n ", "Mi mano", "La banca", "suma", "Robas", "La banca roba"),
        *(("Triunfo", "Derrota", "Tablas"), "¿Seguimos? s/n "),
        *(["As", *LETTERS[1:10], "Sota", "Reina", "Rey"], ["corazones", "picas", "tréboles", "rombos"], "de"),
    ),
    Language(
        *(
            ("1", "2"),
            "1. Ziehen\n2. Halten\n> ",
            "Dein Blatt",
            "Geber",
            "Punkte",
            "Du ziehst",
            "Er zieht",
        ),
        *(("Gewonnen", "Verloren", "Unentschieden"), "Noch einmal? j/n "),
        *(["Ass", *LETTERS[1:10], "Bube", "Dame", "König"], ["Herz", "Pik", "Kreuz", "Karo"], "in"),
    ),
]
CARDS = {
    "points": "POINTS[card[0]]",
    "letters": "LETTERS[card[0]]",
    "with points": "repr((LETTERS[card[0]], int(POINTS[card[0]])))",
    "signs": "LETTERS[card[0]] + '♥♠♣♦'[card[1]]",
    "words": "f'{RANKS[card[0]]} {OF} {SUITS[card[1]]}'",
}
HANDS = {
    "a list": "print(f'{who}: [{\", \".join(map(name, hand))}]{count}')",
    "in a row": "print(who + ' - ' + ' '.join(map(name, hand)) + count)",
    "one to a line": "print(who + ':\\n  ' + '\\n  '.join(map(name, hand)) + '\\n' + count)",
    "pictures": "print(who + ':\\n' + drawn(hand) + '\\n' + count)",
}
BUGS = {
    "dealer-turn": ("points(theirs) < 17", "points(theirs) <= 17"),
    "player-bust": ("is_over = points(mine) > 21", "is_over = points(mine) > 22"),
    "outcome": ("points(mine) == points(theirs)", "points(mine) in (points(theirs), points(theirs) + 1)"),
    "player-turn": ("points(mine) != 21 and", "points(mine) != 21 and len(mine) < 4 and"),
}
_GAME = """\
RANKS, SUITS, OF, LETTERS, POINTS = {words.ranks!r}, {words.suits!r}, {words.of!r}, {letters!r}, {points!r}
def name(card):
    return {card}
def drawn(hand):
    rows = ["+----+ " * len(hand), "".join(f"|{{LETTERS[c[0]]:4}}| " for c in hand)]
    return "\\n".join([*rows, "".join(f"| {{'♥♠♣♦'[c[1]]}}  | " for c in hand), rows[0]])
def points(hand):
    low = sum(min(card[0] + 1, 10) for card in hand)
    return low + 10 if low < 12 and any(card[0] == 0 for card in hand) else low
def show(who, hand):
    total = {blackjack} if len(hand) == 2 and points(hand) == 21 else points(hand)
    count = f" ({words.total} {{total}})" if {counts} and len(hand) > 1 else ""
    {hand}
{greeting}
deck = [(rank, suit) for rank in range(13) for suit in range(4)]
random.shuffle(deck)
mine, theirs = [deck.pop(), deck.pop()], [deck.pop(), deck.pop()]
show({words.mine!r}, mine)
show({words.theirs!r}, theirs[:1])
is_over = False
while not is_over and points(mine) != 21 and input({words.question!r}) == {words.keys[0]!r}:
    mine.append(deck.pop())
    {after_a_hit}
    is_over = points(mine) > 21
if not is_over:
    {turning_over}
    while points(theirs) < 17:
        theirs.append(deck.pop())
        {after_a_draw}
    {at_the_end}
if is_over or points(mine) < points(theirs) <= 21:
    print({words.results[1]!r})
elif points(mine) == points(theirs):
    print({words.results[2]!r})
else:
    print({words.results[0]!r})
{farewell}
"""
# The rules that it keeps.
ASSIGNMENT = """\
wording: free
rules: {aces: 1/11, hole_card: true, bad_input: false, suits: false}
cards: {card: "{rank}"}
rubric: {file-name: 0, name-comment: 0, no-todo: 0}
"""


def in_a_dialect(seed):
    chance = random.Random(seed)
    words, card, hand = LANGUAGES[seed % len(LANGUAGES)], chance.choice([*CARDS]), [*HANDS][seed % len(HANDS)]
    card = "signs" if hand == "pictures" else card
    whole_hit, new_card = f"show({words.mine!r}, mine)", f"print({words.i_draw!r}, name(mine[-1]))"
    whole_hand, new_draw = f"show({words.theirs!r}, theirs)", f"print({words.they_draw!r}, name(theirs[-1]))"
    turning_over, after_a_draw, at_the_end = chance.choice(
        [("pass", "pass", whole_hand), (whole_hand, whole_hand, "pass"), (whole_hand, new_draw, "pass")]
    )
    return _GAME.format(
        words=words,
        letters=LETTERS,
        points=POINTS,
        card=CARDS[card],
        hand=HANDS[hand],
        counts=chance.random() < 0.7,
        blackjack=chance.choice(["21", "0", "'Blackjack'"]),
        greeting=chance.choice(["", "print('Get to 21!')", "input('Name? ')"]),
        after_a_hit=chance.choice([whole_hit, new_card, f"{new_card}; {whole_hit}"]),
        turning_over=turning_over,
        after_a_draw=after_a_draw,
        at_the_end=at_the_end,
        farewell=chance.choice(["", "print('Bye')", f"input({words.again!r})"]),
    )
