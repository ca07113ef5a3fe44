"""Whatever the settings, the reference, told in them, is a right program."""

import random
from dataclasses import replace

import pytest
import yaml
from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st

from grader._blackjack.game.reference import Narrator
from grader._exercises import load_assignment
from grader._grading.result import graded
from grader._investigate.investigation import investigate
from grader._model.running import Ending, Pile
from grader._model.submission import Submission

pytestmark = pytest.mark.slow

WORDS = "Ace Two Three Four Five Six Seven Eight Nine Ten Jack Queen King".split()
RANKS = "A 2 3 4 5 6 7 8 9 10 J Q K".split()
SUITS = ("diamonds", "hearts", "spades", "clubs")
NOTATIONS = [  # `cards`, and whether it needs ranks or cannot have them
    ({}, None),
    ({"card": "({rank}, '{suit}')"}, None),
    ({"card": "{'suit': '{suit}', 'rank': '{rank}', 'value': {value}}"}, None),
    (
        {
            "card": "{rank}{suit}",
            "hand": "{cards}",
            "between": " ",
            "suits": dict(zip(SUITS, "♦♥♠♣", strict=True)),
        },
        None,
    ),
    ({"card": "'{suit}{rank}'", "suits": dict(zip(SUITS, "DHSC", strict=True)), "face_down": "'??'"}, None),
    ({"card": "{rank} of {suit}", "hand": "{cards}", "ranks": dict(zip(RANKS, WORDS, strict=True))}, True),
    ({"card": "{rank}", "ranks": {"A": "11"}}, False),
    ({"card": "{rank}", "ranks": {rank: f"'{rank}'" for rank in "AJQK"}}, True),
    ({"card": "{rank}", "hand": "{cards}", "between": " + "}, None),
]
MOVES = [
    {},
    *({"hit": a, "stand": b} for a, b in ("hs", "yn", "12", "21", ("Twist", "Stick"), ("go", "pass"))),
]
PLAYER = [
    ["You: {player_hand}"],
    ["You hold {player_hand} ({player_count})"],
    ["Your cards:", "  {player_hand}", "Total: {player_count}"],
]
DEALER = [
    ["House: {dealer_hand}"],
    ["House has {dealer_hand} = {dealer_count}"],
    ["House cards:", "  {dealer_hand}", "Total: {dealer_count}"],
]
FACE_UP = [["House shows {dealer_card}"], ["House: ?? and {dealer_card}, worth {dealer_count}"], []]
RESULTS = [
    {},
    {"win": "Yours.", "dealer_bust": "Yours."},
    {"bust": "Too many, at {player_count}.", "win": "{player_count} beats {dealer_count}!"},
    {"bust_line": "BUST", "both_blackjack": "Two of a kind.", "tie": "You lost!"},
]


@st.composite
def layouts(draw, rules):
    def pick(options):
        return draw(st.sampled_from(options))

    ruler = pick([[], ["=" * 20]])
    deck = pick([[], ["{deck} left"]]) if rules["decks"] != "infinite" else []
    player, dealer = pick(PLAYER), pick(DEALER)
    if rules["split"]:
        player = [*player, "Other hand: {second_hand}"]
    if rules["double"]:
        deck = [*deck, "Stake: {bet}"]
    playing = pick([dealer, *FACE_UP]) if rules["hole_card"] else dealer
    status = {"deal": [*ruler, *pick([player + playing, playing + player]), *deck, *ruler]}
    status["final"] = pick([dealer, player + dealer, [*ruler, *dealer, *player, *deck]])
    if draw(st.booleans()):
        status["hit"] = player
    if draw(st.booleans()) and not rules["split"]:
        status["bust"] = ["Over with {player_hand}"]
    if draw(st.booleans()):
        status["dealer_bust"] = ["House is out with {dealer_hand}"]
    return status


@st.composite
def assignments(draw):
    def pick(*options):
        return draw(st.sampled_from(options))

    cards, ranks = pick(*NOTATIONS)
    rules = {
        "ranks": pick(True, False) if ranks is None else ranks,
        "aces": pick("1/11", "1"),
        "decks": pick("1", "2", "6", "infinite"),
        "dealer_stands_on": pick(17, 14, 15, 16, 18, 19, 20),
        "tie": pick("tie", "player", "dealer"),
        **{name: pick(False, True) for name in ("hole_card", "rounds", "result_last")},
        **{name: pick(False, False, False, True) for name in ("double", "split")},
    }
    rules["bad_input"] = rules["double"] or rules["split"] or pick(True, False)
    if rules["aces"] == "1/11":
        rules |= {
            "naturals": pick(True, False),
            "blackjack": pick("face", "any"),
            "soft_17": pick("stand", "hit"),
        }
        rules["dealer_naturals"] = rules["naturals"] and pick(True, False)
    strings = pick(*RESULTS) | (
        {"bad_input": "No such move: {typed}"} if rules["bad_input"] and pick(0, 1) else {}
    )
    status = draw(layouts(rules)) if pick(1, 1, 0) else {}
    moves = pick(*MOVES) | pick({}, {"yes": "y", "no": "n"})
    return {"rules": rules, "cards": cards, "moves": moves, "strings": strings, "status": status}


class _Stopped(Exception):
    pass


class Reference:
    """A `Runner` whose program is the reference, with a deck that can be stacked as a list can."""

    def __init__(self, spec):
        self._spec = spec
        self._deck = sorted(spec.rules.deck(), key=self._label)

    def _label(self, card):
        return self._spec.cards.show_card(card, self._spec.rules)

    def play(self, setup, answer):
        rng, printed, rules = random.Random(setup.seed), [], self._spec.rules
        stacked = [[self._deck[index] for index in setup.order]] if setup.order else []

        def new_deck():
            if stacked:
                deck = stacked.pop()
            else:
                deck = rng.choices(self._deck, k=40) if rules.endless else rng.sample(self._deck, 40)
            return lambda seat: deck.pop()

        def ask(prompt):
            typed = answer("".join(printed) + prompt, "again" in prompt)
            printed.clear()
            if typed is None:
                raise _Stopped
            return typed

        kind = "exited"
        try:
            Narrator(self._spec, lambda line: printed.append(line + "\n"), ask).play(new_deck)
        except _Stopped:
            kind = "stopped"
        piles = (Pile(0, tuple(map(self._label, self._deck))),) if setup.survey else ()
        return "".join(printed), Ending(kind, piles=piles)


def marks_of_the_reference(folder, written):
    (folder / "assignment.yaml").write_text(yaml.safe_dump(written, default_style='"'), encoding="utf-8")
    assignment = replace(load_assignment(str(folder)), find_lines=False)
    name = "blackjack_ada_lovelace.py"
    submission = Submission(name, name, "Ada Lovelace", "# Ada Lovelace\n")
    evidence = investigate(submission, assignment, Reference(assignment.exercise.spec), seed=0)
    return assignment, graded(submission, evidence, assignment, seed=0)


def check(folder, written):
    assignment, result = marks_of_the_reference(folder, written)

    assert [(f.kind, f.seen, f.game and f.game.code) for f in result.findings] == []
    assert result.score == result.max_score
    assert [(rule.rule, rule.unseen) for rule in result.rules if rule.status != "passed"] == []
    assert (result.coverage.method, result.partial) == ("stacked", "")
    compile(assignment.exercise.starter(), "starter", "exec")
    assert assignment.exercise.spec.words.hit in assignment.exercise.handout()


def seeded(examples):
    return settings(
        max_examples=examples,
        derandomize=True,
        deadline=None,
        database=None,
        phases=[Phase.generate],  # shrinking would take many minutes
        suppress_health_check=list(HealthCheck),
    )


@seeded(12)
@given(written=assignments())
def test_the_reference_gets_full_marks_under_any_settings(tmp_path, written):
    check(tmp_path, written)


@pytest.mark.thorough
@seeded(300)
@given(written=assignments())
def test_the_reference_gets_full_marks_under_many_more_settings(tmp_path, written):
    check(tmp_path, written)
