"""The plain game as a student might split it up, with a helper, a picture and a data file."""

from conftest import PLAIN, edited

_STATUS = PLAIN[PLAIN.index("def print_game_status") : PLAIN.index("deck = []")]
_DECK = PLAIN[PLAIN.index("deck = []") : PLAIN.index("player_hand = [deck")]
_DEALER = PLAIN[PLAIN.index("    while dealer_count < 17") : PLAIN.index("""    print("Final result""")]

MAIN = edited(
    "import random",
    "from art import logo\nfrom table import deck, play_dealer, print_game_status\n\nprint(logo)",
    _STATUS,
    "",
    _DECK,
    "",
    _DEALER,
    "    dealer_count = play_dealer(dealer_hand, dealer_count)\n",
)
TABLE = (
    f"import random\n\n{_STATUS}"
    + edited('["diamonds", "hearts", "spades", "clubs"]', 'open("suits.txt").read().split()', source=_DECK)
    + f"def play_dealer(dealer_hand, dealer_count):\n{_DEALER}    return dealer_count\n"
)
DEALERS_LOOP = TABLE.split("\n").index("    while dealer_count < 17:") + 1


def hand_in(main_name="blackjack_maren_tolliver.py", *table_edits):
    """Each file's text by its name. The edits are made to table.py."""
    return {
        main_name: MAIN,
        "table.py": edited(*table_edits, source=TABLE),
        "art.py": 'logo = "* Welcome *"\n',
        "suits.txt": "diamonds\nhearts\nspades\nclubs\n",
    }
