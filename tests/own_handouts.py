"""The solutions for other handouts, and what must hold of the assignment that is learnt from each."""

from conftest import PROGRAMS, edited, graded, labels, rules_broken, run_grader, write_class

from grader._exercises import load_assignment

HANDOUTS = PROGRAMS / "handouts"
FORMATS = sorted(folder.name for folder in HANDOUTS.iterdir() if folder.is_dir())
STARTER = "starter/blackjack_your_name.py"
_NAMES = ("ada_abel", "ben_baker", "cy_cole", "di_dunn", "ed_east")
_DECK_UNSEEN = ("symbols", "flo_frost")  # its cards are 312 numbers, too many to deal one by one

# What a student might add to any starter. It is told the settings, and prints the table by the starter alone.
_GAME = """
def count(hand):
    values = [1 if rank in ('A', 1) else 10 if rank in ('J', 'Q', 'K') else int(rank)
              for rank in (card[0] if SUITS else card for card in hand)]
    return sum(values) + 10 * (SOFT and 1 in values and sum(values) < 12)

def is_soft(hand):
    return count(hand + [['10', 'clubs'] if SUITS else '10']) == count(hand)

def play():
    deck = [[rank, suit] if SUITS else rank for suit in SUITS or range(4) for rank in RANKS] * DECKS
    random.shuffle(deck)
    draw = (lambda: random.choice(deck)) if ENDLESS else deck.pop
    player, dealer = [draw(), draw()], [draw(), draw()]

    def show(moment):
        seen = dealer[:1] if HOLE and moment in HIDDEN else dealer
        figures = [player, count(player), seen if ALONE or seen is dealer else ['?', *seen], count(seen)]
        print_game_status(moment, *figures, *([deck] if DECK_LINE else []))

    def say(result):
        print(TEXT[result].format(player_count=count(player), dealer_count=count(dealer)))

    show('deal')
    if NATURALS and (count(player) == 21 or (PEEKS and count(dealer) == 21)):
        show('final')
        both = PEEKS and count(player) == count(dealer)
        return say('both_blackjack' if both else 'blackjack' if count(player) == 21 else 'dealer_blackjack')
    while count(player) < 21:
        move = input('Well? ')
        if move == STAND:
            break
        if move == HIT:
            player.append(draw())
            show('bust' if count(player) > 21 and 'bust' in MOMENTS else 'hit')
        elif REPLY:
            print(REPLY.format(typed=move))
    if count(player) > 21:
        if TEXT['bust_line']:
            say('bust_line')
        return say('bust')
    while count(dealer) < STANDS_ON or (HITS_SOFT and count(dealer) == STANDS_ON and is_soft(dealer)):
        dealer.append(draw())
    show('dealer_bust' if count(dealer) > 21 and 'dealer_bust' in MOMENTS else 'final')
    ahead = count(player) - count(dealer)
    say('dealer_bust' if count(dealer) > 21 else 'win' if ahead > 0 else 'loss' if ahead < 0 else TIE)

play()
while ROUNDS and input('Again? ') == YES:
    play()
"""


def solution(name):
    return (HANDOUTS / name / "solution.py").read_text(encoding="utf-8")


def learn(name, folder):
    """The course that `grader init --from` writes in the solution's own format, and what it said."""
    path = HANDOUTS / name / "solution.py"
    run = run_grader("init", "course", "--from", path, "--exact-wording", cwd=folder)
    assert run.returncode == 0 and "could not set up" not in run.stdout, run.stdout + run.stderr
    return folder / "course", run.stdout


def finished_starter(course):
    spec = load_assignment(str(course / "assignment")).exercise.spec
    rules, strings, layout = spec.rules, spec.strings, spec.layout
    tie = rules.outcome(17, 17)
    results = ("win", "loss", "tie", "dealer_bust", "bust", "blackjack", "dealer_blackjack")
    ranks = [rules.rank(rank) for rank in "A 2 3 4 5 6 7 8 9 10 J Q K".split()]
    settings = {
        "RANKS": ranks if rules.ranks else list(map(int, ranks)),
        "SUITS": ["diamonds", "hearts", "spades", "clubs"] * rules.suits,
        "DECKS": 1 if rules.endless else int(rules.decks),
        "ENDLESS": rules.endless,
        "SOFT": rules.aces != "1",
        "HOLE": rules.hole_card,
        "ALONE": "dealer_hand" not in layout.fields("deal"),
        "HIDDEN": ["deal", "hit", *(["bust"] if "dealer_card" in layout.fields("bust") else [])],
        "MOMENTS": [moment for moment in ("bust", "dealer_bust") if layout.lines(moment)],
        "DECK_LINE": spec.shows("deck"),
        "NATURALS": rules.naturals,
        "PEEKS": rules.dealer_naturals,
        "STANDS_ON": rules.dealer_stands_on,
        "HITS_SOFT": rules.soft_17 == "hit",
        "TIE": tie,
        "ROUNDS": rules.rounds,
        "HIT": spec.words.hit,
        "STAND": spec.words.stand,
        "YES": spec.words.yes,
        "REPLY": strings.bad_input,
        "TEXT": {result: strings.text_of(result) for result in results}
        | {"bust_line": strings.bust_line, "both_blackjack": strings.both_blackjack or strings.text_of(tie)},
    }
    constants = "".join(f"{name} = {value!r}\n" for name, value in settings.items())
    return (course / STARTER).read_text(encoding="utf-8") + constants + _GAME


def with_hands_sorted(source, sign):
    """A finished starter that shows every hand by value, rising or falling."""
    order = f"        order = lambda hand: sorted(hand, key=lambda card: {sign} * count([card]))\n"
    figures = "        figures = [player, count(player), seen if"
    return edited(
        figures, order + "        figures = [order(player), count(player), order(seen) if", source=source
    )


def check_right_and_wrong_programs(name, course):
    bugs = dict(zip(_NAMES, labels(HANDOUTS / name / "bugs.yaml"), strict=True))
    right = {
        "flo_frost": (HANDOUTS / name / "right.py").read_text(encoding="utf-8"),
        "gus_gale": finished_starter(course),
    }
    wrong = {who: edited(bug["old"], bug["new"], source=solution(name)) for who, bug in bugs.items()}
    results = graded(write_class(course.parent / "class", right | wrong), cwd=course)

    for who in right:
        result = results[f"blackjack_{who}.py"]
        assert (result["score"], [finding["seen"] for finding in result["findings"]]) == (100, []), who
        assert bool(result["partial"]) == ((name, who) == _DECK_UNSEEN), who
    found = {bug["name"]: rules_broken(results[f"blackjack_{who}.py"]) for who, bug in bugs.items()}
    assert found == {bug["name"]: [bug["rule"]] for bug in bugs.values()}
