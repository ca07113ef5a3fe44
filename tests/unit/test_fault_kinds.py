"""Every kind of fault: the one game that shows it, the line that is flagged, and its words."""

import random
import string

import pytest
from classic import NAMING
from model_programs import CASINO, CLASSIC, edit, in_its_own_words, play_one
from msgspec import structs

from grader._blackjack.deals import randomness
from grader._blackjack.deals.deck_check import check_deck
from grader._blackjack.deals.deck_finder import FoundDeck
from grader._blackjack.deals.script import ScriptedGame
from grader._blackjack.feedback.messages import catalogue, word
from grader._blackjack.game.cards import SUITS, Card, Deal
from grader._blackjack.game.rules import Rules
from grader._blackjack.game.spec import Strings
from grader._blackjack.referee.judging import judge
from grader._exercises import load_assignment
from grader._model.faults import FAILED_RUNS, Fault
from grader._model.running import Ending
from grader._source import Source

SPECS = {name: load_assignment(name).exercise.spec for name in ("classic", "casino", "milestone-1")}
SPECS["soft"] = structs.replace(SPECS["classic"], rules=Rules(aces="1/11"))
SPECS["strict"] = structs.replace(SPECS["classic"], strict=True)
SPECS["replies"] = structs.replace(
    SPECS["classic"], strings=Strings(bad_input="No {typed}.", bust_line="Too many!")
)
SPECS["peeks"] = structs.replace(
    SPECS["casino"], rules=structs.replace(SPECS["casino"].rules, dealer_naturals=True)
)
REPLIES = edit(
    CLASSIC,
    "pass  # bad input",
    'print(f"No {move}.")',
    'print("You lost!")  # bust',
    'print("Too many!"); print("You lost!")',
)
ASK = "input(\"Do you want to 'hit' or 'stand'? \")"
DRAW, DEALER_DRAW = "mine.append(deck.pop())", "theirs.append(deck.pop())"
SHOWS, LOWER = 'print("-" * 36)\n    print("Your hand:", mine)', 'print("You lost!")  # lower'
DEAL_ONLY = CLASSIC[: CLASSIC.index("while points")]


def play(source, code, moves=None, assignment="classic", rounds=1):
    return play_one(source, code, SPECS[assignment], moves, rounds)


def classic(code, *changes, moves=None, assignment="classic"):
    return CLASSIC, changes, code, moves, assignment, 1


def casino(code, *changes, moves=None, rounds=1):
    return CASINO, changes, code, moves and moves.split(), "casino", rounds


def replies(code, *changes, moves=None):
    return REPLIES, changes, code, moves, "replies", 1


UNCOUNTED = "def show():", 'def show():\n    return print(f"Mine: {mine}\\nTheirs: {theirs}")'
IN_OWN_WORDS = ("own-display", "own-keys", "ace-stays-high")
# kind: the game, and how the flagged line starts
GAMES = {
    "no-block": (classic("10-9/10-8", "def show():", "def show():\n    return"), "You won!"),
    "ace-stays-high": (
        classic(
            "1-9-5/10-8", *UNCOUNTED, "card[0] for", "card[0] + 10 * (card[0] == 1) for", assignment="soft"
        ),
        "Mine",
    ),
    "own-keys": (classic("10-9/10-8", '"hit"', '"y"', '"stand"', '"n"', "'hit' or 'stand'", "y/n"), "Do you"),
    "own-display": (
        classic(
            "10-9/10-8",
            "def show():",
            'def show():\n    return print(f"Your cards: {mine}\\nDealer cards: {theirs}")',
        ),
        "Your cards:",
    ),
    "format": (classic("10-9/10-8", "Your count", "Your Count"), "Your Count: 19"),
    "format-missing": (classic("10-9/10-8", 'print("Your count:", points(mine))', "pass"), "Dealer's hand"),
    "hands-swapped": (
        classic(
            "10-9/10-8", "show()  # final", "mine, theirs = theirs, mine; show(); mine, theirs = theirs, mine"
        ),
        "Your hand",
    ),
    "same-hand-twice": (classic("10-9/10-8", 'hand:", theirs', 'hand:", mine'), "Dealer's hand"),
    "foreign-card": (classic("10-9/10-8", "show()  # dealt", "mine[0][1] = 'clovers'; show()"), "Your hand"),
    "opening-size": (classic("10-9/10-8", "theirs = [deck.pop(), ", "theirs = ["), "Dealer's hand"),
    "opening-total": (
        classic("10-9/10-8", "show()  # dealt", "deck.pop(0); show()"),
        "Number of cards in deck: 47",
    ),
    "not-removed": (classic("10-4-5/10-8", DRAW, "mine.append(deck[-1])"), "Number of cards in deck: 48"),
    "cards-vanish": (classic("10-4-5/10-8", DRAW, f"{DRAW}; deck.pop(0)"), "Number of cards in deck: 46"),
    "card-twice": (classic("9-4-5/10-8", DRAW, "mine.append(mine[1]); deck.pop()"), "Your hand"),
    "card-lost": (classic("10-4-5/10-8", DRAW, "mine[1] = deck.pop()"), "Your hand"),
    "count": (classic("10-9/10-8", 'count:", points(mine)', 'count:", points(mine) - 1'), "Your count: 18"),
    "count-not-number": (classic("10-9/10-8", 'count:", points(mine)', 'count:", None'), "Your count: None"),
    "aces-as-11": (
        classic("1-9/10-8", "sum(card[0] for", "sum(11 if card[0] == 1 else card[0] for"),
        "Your count: 20",
    ),
    "no-prompt": (classic("10-9/10-8", "points(mine) < 21", "points(mine) > 21"), "Final result:"),
    "extra-question": (classic("10-9/10-8", "show()  # dealt", "show(); int(input('Stake? '))"), "Stake?"),
    "stand-draws": (classic("10-4/10-8", "        break", f"        {DRAW}; break"), "Your hand"),
    "stand-asks": (classic("10-9/10-8", "        break", "        pass"), "Do you want"),
    "no-opening-block": (classic("10-9/10-8", "show()  # dealt", ""), "Do you want"),
    "block-during-deal": (
        classic(
            "10-9/10-8", "theirs = [deck.pop(), deck.pop()]", f"theirs = [deck.pop()]; show(); {DEALER_DRAW}"
        ),
        "---",
    ),
    "no-block-after-card": (classic("10-4-5/10-8", "show()  # hit", ""), "Do you want"),
    "hit-ignored": (classic("10-4-5/10-8", DRAW, "pass"), "Do you want"),
    "hit-to-dealer": (classic("10-4-2/10-8", DRAW, DEALER_DRAW), "Dealer's hand"),
    "unasked-card": (
        classic("2-3-4-5/10-8", "show()  # hit", f"show(); {DRAW}; show()", moves=["hit"]),
        "Your hand",
    ),
    "hit-many": (classic("2-3-4-5/10-8", DRAW, f"{DRAW}; {DRAW}", moves=["hit"]), "Your hand"),
    "early-bust": (
        classic("10-4-6/10-8", "mine) < 21", "mine) < 20", "mine) > 21", "mine) >= 20"),
        "You lost!",
    ),
    "turn-cut": (classic("10-4-5/10-8", "show()  # hit", "show(); break"), "Final result:"),
    "dealer-early": (classic("10-4-5/10-2-3", DRAW, f"{DRAW}; {DEALER_DRAW}"), "Dealer's hand"),
    "bad-input-draws": (
        classic("10-4-5/10-8", "pass  # bad input", f"{DRAW}; show()", moves=["pizza"]),
        "Your hand",
    ),
    "bad-input-ends": (classic("10-9/10-8", "pass  # bad input", "break", moves=["pizza"]), "Do you want"),
    "no-reply": (replies("10-9/10-8", 'print(f"No {move}.")', "pass", moves=["pizza"]), "Do you want"),
    "reply-misspelt": (replies("10-9/10-8", "No {move}.", "No {move}", moves=["pizza"]), "No pizza"),
    "no-bust-line": (replies("10-4-9/10-8", 'print("Too many!"); ', ""), "You lost!"),
    "bust-line-misspelt": (replies("10-4-9/10-8", "Too many!", "To many!"), "To many!"),
    "crash": (classic("10-9/10-8", "pass  # bad input", "move[0]", moves=[""]), "Do you want"),
    "no-final-block": (classic("10-9/10-8", "show()  # final", ""), "You won!"),
    "no-final-block-on-21": (classic("10-4-7/10-8", "show()  # final", ""), "You won!"),
    "final-block-early": (
        classic(
            "10-9/10-6-9",
            "show()  # final",
            "",
            "    while points(theirs)",
            "    show()\n    while points(theirs)",
        ),
        "Dealer's hand",
    ),
    "bust-on-21": (classic("10-4-7/10-2-9", "mine) > 21", "mine) >= 21"), "You lost!"),
    "asks-after-bust": (classic("10-4-8/10-8", "mine) < 21", "mine) <= 22"), "Do you want"),
    "dealer-after-bust": (
        classic("10-4-9/10-2-7", 'print("You lost!")  # bust', f'{DEALER_DRAW}; show(); print("You lost!")'),
        "Dealer's hand",
    ),
    "unseen-draw-after-bust": (
        classic("10-4-9/10-2", 'print("You lost!")  # bust', """print("It's a tie!")"""),
        "It's a tie!",
    ),
    "ends-on-21": (
        classic(
            "10-4-7/10-2-9",
            "if points(mine) > 21:",
            'if points(mine) == 21:\n    print("You won!")\nelif points(mine) > 21:',
        ),
        "You won!",
    ),
    "dealer-stops": (classic("10-9/10-6-2", "< 17", "< 16"), "Dealer's hand"),
    "dealer-overdraws": (classic("10-9/10-7-2", "< 17", "<= 17"), "Dealer's hand"),
    "extra-blocks": (classic("10-9/10-2-6", DEALER_DRAW, f"{DEALER_DRAW}; show()"), "---"),
    "two-final-blocks": (classic("10-9/10-8", "show()  # final", "show(); show()"), "---"),
    "second-block": (
        (DEAL_ONLY, ("show()  # dealt", "show(); show()"), "10-9/10-8", None, "milestone-1", 1),
        "---",
    ),
    "early-result": (classic("10-4-5/10-8", "show()  # hit", 'show(); print("You won!")'), "You won!"),
    "no-ending": (classic("10-9/10-8", "        break", "        raise SystemExit"), "Do you want"),
    "two-results": (classic("10-7/10-8", LOWER, 'print("You lost!"); print("You won!")'), "You won!"),
    "wrong-result": (classic("10-8/10-8", "> points(theirs)", ">= points(theirs)"), "You won!"),
    "lost-on-21": (classic("10-4-7/10-8", '"You won!"', '"You lost!"'), "You lost!"),
    "no-result": (classic("10-7/10-8", LOWER, "pass"), "---"),
    "misspelt": (classic("10-9/10-8", '"You won!"', '"You win!"'), "You win!"),
    "after-result": (classic("10-7/10-8", LOWER, 'print("You lost!"); print("Bye")'), "Bye"),
    "waits-after-result": (classic("10-7/10-8", LOWER, 'print("You lost!"); input()'), ""),
    "strict-prompt": (classic("10-9/10-8", ASK, 'input("Well? ")', assignment="strict"), "Well?"),
    "strict-final": (classic("10-9/10-8", 'print("Final result:")', "", assignment="strict"), "---"),
    "strict-extra": (
        classic("10-9/10-8", "show()  # dealt", 'print("Hello"); show()', assignment="strict"),
        "Hello",
    ),
    "leftover-hand": (
        casino("10-9/10-8", "    show()  # dealt", "    hands.append([deck.pop(0), deck.pop(0)]); show()"),
        "Your second hand",
    ),
    "ace-count": (casino("A-5/10-8", "low <= 11", "False"), "Your count: 6"),
    "hole-shown": (casino("10-9/10-8", "hidden=True", "hidden=False"), "Dealer's hand"),
    "hole-count": (casino("10-9/10-8", "points(shown)", "points(theirs)"), "Dealer's count: 18"),
    "hole-wrong-card": (casino("10-9/10-8", "*theirs[1:]", "theirs[0]"), "Dealer's hand"),
    "hole-never-turned": (casino("10-9/10-8", "show(False)", "show()"), "Dealer's hand"),
    "natural-missed": (casino("A-K/10-8", "hands[0]) == 21", "hands[0]) == 22"), "Your move?"),
    "false-natural": (casino("K-Q/10-8", "hands[0]) == 21", "hands[0]) >= 20"), "Blackjack"),
    "natural-result": (
        casino("A-10/10-8", "if any(r in FACES for r, _ in hands[0])", "if True"),
        "Blackjack",
    ),
    "double-ignored": (
        casino("5-6-9/10-8", '"double" and first', '"double" and False', moves="double"),
        "Your move?",
    ),
    "double-many": (
        casino("2-3-4/10-8", "bet = 20  # doubled", "bet = 20; hand.append(deck.pop())", moves="double"),
        "Your hand",
    ),
    "double-asks": (casino("5-6-9/10-8", "break  # doubled", "", moves="double"), "Your move?"),
    "double-allowed": (
        casino("2-3-4-5/10-8", '"double" and first', '"double"', moves="hit double"),
        "Your hand",
    ),
    "double-not-refused": (
        casino("2-3-4/10-8", "pass  # bad input", "break", moves="hit double"),
        "Your move?",
    ),
    "split-ignored": (casino("8-8/10-8", "first and pair", "False", moves="split"), "Your move?"),
    "split-allowed": (casino("8-9/10-8", "first and pair", "first", moves="split"), "Your hand"),
    "split-not-refused": (casino("8-9/10-8", "pass  # bad input", "break", moves="split"), "Your move?"),
    "split-hands": (casino("8-8-10/9/10-7", "hands[1].append(deck.pop())", "pass"), "Your hand"),
    "split-wrong-hand": (
        casino(
            "8-8-2-3/4/10-7",
            "hand.append(deck.pop())\n            show()  # hit",
            "hands[-1].append(deck.pop()); show()",
        ),
        "Your second hand",
    ),
    "split-cut-short": (casino("8-8-10/9/10-7", "for hand in hands:\n", "for hand in hands[:1]:\n"), "---"),
    "dealer-skipped": (casino("8-8-10-9/9/10-7", "if any(points", "if all(points"), "First hand"),
    "result-before-block": (
        casino(
            "10-9/10-8",
            "            show(False)\n",
            "",
            '    print("Your chips',
            '    show(False)\n    print("Your chips',
        ),
        "You won!",
    ),
    "bet": (casino("5-6-9/10-8", "bet = 20  # doubled", "", moves="double"), "Your bet: 10"),
    "chips": (casino("10-7/10-8", "-bet if", "0 if"), "Your chips: 100"),
    "no-chips": (casino("10-9/10-8", 'print("Your chips:", chips)', ""), "Another?"),
    "no-again": (casino("10-9/10-8", 'input("Another? ") != "yes"', "True"), "Your chips"),
    "again-ignored": (casino("10-9/10-8", '!= "yes"', '!= "y"', rounds=2), "Another?"),
    "quit-ignored": (casino("10-9/10-8", '!= "yes"', '== "n"'), "Another?"),
}
RULES = Rules()
DECK = RULES.deck()
EDITS_OF_RIGHT_GAMES = [game for game, _ in GAMES.values() if game[4] != "soft"]
NEAREST_RIGHT = sorted({(game[0], game[2], tuple(game[3] or ()), *game[4:]) for game in EDITS_OF_RIGHT_GAMES})


def sighting_of(kind):
    (source, changes, *game), _ = GAMES[kind]
    source = edit(source, *changes)
    if kind in IN_OWN_WORDS:
        played = play_one(source, game[0], in_its_own_words(source, SPECS[game[2]]))
    else:
        played = play(source, *game)
    return played, next((s for s in played.verdict.sightings if s.fault.kind == kind), None)


@pytest.mark.parametrize("kind", GAMES)
def test_one_game_shows_the_fault_at_its_place(kind):
    played, sighting = sighting_of(kind)

    assert sighting, [other.fault for other in played.verdict.sightings]
    assert played.transcript.lines[sighting.line].startswith(GAMES[kind][1])
    wording = word(kind, sighting.fault, [sighting.fault], played.transcript.spec, Source(""), NAMING)
    assert all((wording.message, wording.seen, wording.wanted, wording.hint))


def test_a_dealers_natural_is_missed_only_where_the_assignment_has_them():
    peeks, usual = (play(CASINO, "10-9/A-K", ["stand"], assignment) for assignment in ("peeks", "casino"))
    assert [sighting.fault.kind for sighting in peeks.verdict.sightings] == ["dealer-natural-missed"]
    assert usual.verdict.sightings == ()


def test_a_later_moves_card_is_not_taken_for_one_that_was_never_shown():
    played = play(edit(CASINO, "first and pair", "False"), "8-8-2/10-8", ["split", "double"], "casino")
    assert [sighting.fault.kind for sighting in played.verdict.sightings] == ["split-ignored"]


def test_the_same_games_without_the_edits_have_no_fault():
    for source, code, moves, assignment, rounds in NEAREST_RIGHT:
        assert play(source, code, moves or None, assignment, rounds).verdict.sightings == (), code


@pytest.mark.parametrize("kind", FAILED_RUNS)
def test_each_way_of_failing_is_a_fault_of_its_own(kind):
    transcript = play(CLASSIC, "10-9/10-8").transcript
    assert [
        s.fault.kind for s in judge(structs.replace(transcript, ending=Ending(kind))).verdict.sightings
    ] == [kind]


def test_a_flood_that_cuts_off_the_first_block_is_not_a_missing_block():
    transcript = play(edit(CLASSIC, "def show():", "def show():\n    return"), "10-9/10-8").transcript
    assert [
        s.fault.kind for s in judge(structs.replace(transcript, ending=Ending("output"))).verdict.sightings
    ] == ["output"]


def deals(cards_for):
    """600 deals, each from the cards that `cards_for` gives for a fairly shuffled deck."""
    rng = random.Random(1)
    for _ in range(600):
        cards = cards_for(rng.sample(DECK, len(DECK)))
        yield Deal(tuple(cards[:2] + cards[4:5]), tuple(cards[2:4] + cards[5:6]))


SHUFFLES = {
    None: lambda deck: deck,
    "same-game": lambda deck: list(DECK),
    "same-deals": lambda deck: list(DECK[DECK.index(deck[0]) % 7 :: 7]),
    "same-hands": lambda deck: deck[:2] + deck,
    "one-suit": lambda deck: sorted(deck, key=lambda card: card.suit != deck[0].suit),
    "one-rank": lambda deck: sorted(
        dict.fromkeys(deck), key=lambda card: [c.rank for c in deck].index(card.rank)
    ),
    "stuck-card": lambda deck: [DECK[0], *(card for card in deck if card != DECK[0])],
    "never-dealt": lambda deck: [card for card in deck if card != DECK[0]],
    "never-drawn": lambda deck: deck[:4] + [card for card in deck[4:] if card.suit != SUITS[0]],
}


@pytest.mark.parametrize("kind", SHUFFLES)
def test_many_deals_show_a_poor_shuffle(kind):
    sample = randomness.Sample(DECK, RULES)
    for deal in deals(SHUFFLES[kind]):
        sample.add([deal])
        if sample.games % 60 == 0 and sample.fault():
            break
    assert (sample.fault() and sample.fault().kind) == kind


@pytest.mark.parametrize(
    ("cards", "kind"), [(DECK, None), (set(DECK), "tens-out-of-share"), (DECK[1:], "never-picked")]
)
def test_where_cards_never_run_out_their_odds_are_judged(cards, kind):
    rng, sample = random.Random(1), randomness.Sample(DECK, Rules(decks="infinite"))
    for deal in deals(lambda _: rng.choices(sorted(cards), k=6)):
        sample.add([deal])
    assert (sample.fault() and sample.fault().kind) == kind


def test_many_rounds_show_a_deck_that_is_not_shuffled_again():
    sample, fair = randomness.Sample(DECK, RULES), list(deals(lambda deck: deck))
    for deal in fair:
        sample.add([deal, fair[0]])
    in_turn = [Deal(DECK[n : n + 2], DECK[n + 2 : n + 4]) for n in (0, 13)] * 60

    assert sample.fault().kind == "no-reshuffle"
    assert randomness.cards_never_return([in_turn]).kind == "cards-never-return"
    assert randomness.cards_never_return([fair]) is None


@pytest.mark.parametrize(
    ("found", "kind"),
    [
        (FoundDeck(DECK[1:]), "wrong-deck"),
        (FoundDeck((DECK[1], *DECK[1:]), built_right=True), "shuffle-loses-cards"),
        (FoundDeck(), "deck-size"),
    ],
)
def test_the_deck_is_judged_as_a_whole(found, kind):
    shown = play(edit(CLASSIC, "show()  # dealt", "deck.pop(0); show()"), "10-9/10-8")
    fault = check_deck(found, shown).fault
    assert fault.kind == kind
    assert word(kind, fault, [fault], SPECS["classic"], Source(""), NAMING).seen


def test_a_scenario_can_require_a_line():
    played = play(CLASSIC, "10-9/10-8")
    assert ScriptedGame("ours", played.plan, ((1, "Final result:"),)).check(played.transcript) is None
    assert (
        ScriptedGame("ours", played.plan, ((1, "Ta-da"),)).check(played.transcript).fault.kind
        == "expected-text"
    )


def fault_types(base=Fault):
    for kind in base.__subclasses__():
        if not kind.__module__.startswith("grader._dialogue"):
            yield kind
            yield from fault_types(kind)


def test_every_kind_has_a_type_a_message_and_a_test():
    tagged = {kind.__struct_config__.tag for kind in fault_types()} - {None}
    whole = {
        "no-reshuffle",
        "cards-never-return",
        "wrong-deck",
        "shuffle-loses-cards",
        "deck-size",
        "expected-text",
        "dealer-natural-missed",
        "dealer-rests-after-bust",
        "asks-on-21",
        "winning-21-missed",
        "natural-beaten",
        "ace-choice-ignored",
        "ace-not-asked",
        "chase-stops",
        "chase-overdraws",
        "tens-out-of-share",
        "never-picked",
    }
    elsewhere = {
        "file-name",
        "name-comment",
        "no-todo",
        "fixed-seed",
        "bad-input-crash",
    }  # in test_handing_in and end to end

    assert set(catalogue()) == tagged | {"bad-input-crash"}
    assert set(catalogue()) == {*GAMES, *FAILED_RUNS, *filter(None, SHUFFLES), *whole, *elsewhere}


def test_every_message_quotes_only_facts_that_its_fault_has():
    examples = {
        "int": 1,
        "str": "x",
        "bool": True,
        "Literal": "win",
        "Card": Card("5", "clubs"),
        "Ending": Ending("crash"),
    }
    for kind in fault_types():
        if tag := kind.__struct_config__.tag:
            fault = kind(
                *(examples.get(getattr(field.type, "__name__", ""), ()) for field in structs.fields(kind))
            )
            wording = word(tag, fault, (), SPECS["classic"], Source(""), NAMING)
            assert not any(name for _, name, _, _ in string.Formatter().parse(wording.seen)), tag
