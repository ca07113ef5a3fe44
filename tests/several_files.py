"""The plain game as a student might split it up, with a helper, a picture and a data file."""

import os
import zipfile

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


def write_wheel(folder, name, files):
    about = {
        "METADATA": f"Metadata-Version: 2.1\nName: {name}\nVersion: 1.0\n",
        "WHEEL": "Wheel-Version: 1.0\nRoot-Is-Purelib: true\n",
    }
    files = files | {f"{name}-1.0.dist-info/{part}": text for part, text in about.items()}
    files[f"{name}-1.0.dist-info/RECORD"] = "".join(f"{path},,\n" for path in files)
    with zipfile.ZipFile(folder / f"{name}-1.0-py3-none-any.whl", "w") as wheel:
        for path, text in files.items():
            wheel.writestr(path, text)


def offline_with(folder):
    """An environment in which pip finds only the wheels in this folder, and nothing is installed yet."""
    cache = dict.fromkeys(("XDG_CACHE_HOME", "LOCALAPPDATA"), str(folder / "cache"))
    return os.environ | cache | {"PIP_NO_INDEX": "1", "PIP_FIND_LINKS": str(folder)}
