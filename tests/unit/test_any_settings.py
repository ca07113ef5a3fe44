"""Whatever the settings, the reference is a right program, and one that plays by other settings is not."""

import random
from dataclasses import replace

import pytest
import yaml
from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st
from msgspec import structs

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
    {"win": "Yours.", "dealer_bust": "Yours.", "made_21": "Spot on."},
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
        if rules["dealer_naturals"]:
            rules["both_naturals"] = pick("dealer", "tie", "player", "free")
    rules["dealer_after_bust"] = pick("plays", "stops", "free")
    if rules["dealer_after_bust"] == "plays":
        rules["both_bust"] = pick("tie", "dealer", "player")
    if rules["dealer_after_bust"] != "stops":
        rules["equal_busts"] = pick("as_others", "free")
    if not rules["split"]:
        rules |= {"hit_to_21": pick("wins", "free", "ends_turn"), "deciding_21": pick("ends", "free")}
    if not rules["split"] and rules["dealer_after_bust"] != "plays" and rules.get("soft_17") != "hit":
        rules["dealer_draws_to"] = pick("player", "total", "past_player", "total_and_player", "total")
    if rules["aces"] == "1/11" and not rules["split"] and not rules["double"]:
        rules["ace_choice"] = pick("asked", "never", "free")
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

    def __init__(self, spec, asks_on_21=False):
        self._spec, self._asks_on_21 = spec, asks_on_21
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
            typed = answer("".join(printed) + prompt, ("again" in prompt) + 2 * ("ace count" in prompt))
            printed.clear()
            if typed is None:
                raise _Stopped
            return typed

        kind = "exited"
        try:
            Narrator(self._spec, lambda line: printed.append(line + "\n"), ask, self._asks_on_21).play(
                new_deck
            )
        except _Stopped:
            kind = "stopped"
        piles = (Pile(0, tuple(map(self._label, self._deck))),) if setup.survey else ()
        return "".join(printed), Ending(kind, piles=piles)


def marks_of_the_reference(folder, written, **plays_by):
    (folder / "assignment.yaml").write_text(yaml.safe_dump(written, default_style='"'), encoding="utf-8")
    assignment = replace(load_assignment(str(folder)), find_lines=False)
    name = "blackjack_ada_lovelace.py"
    submission = Submission(name, name, "Ada Lovelace", "# Ada Lovelace\n")
    spec = assignment.exercise.spec
    spec = structs.replace(spec, rules=structs.replace(spec.rules, **plays_by))
    evidence = investigate(submission, assignment, Reference(spec, asks_on_21=bool(plays_by)), seed=0)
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


@seeded(8)
@given(written=assignments())
def test_the_reference_gets_full_marks_under_any_settings(tmp_path, written):
    check(tmp_path, written)


@pytest.mark.thorough
@seeded(300)
@given(written=assignments())
def test_the_reference_gets_full_marks_under_many_more_settings(tmp_path, written):
    check(tmp_path, written)


def test_a_result_with_a_number_is_not_taken_for_the_decks_line(tmp_path):
    table = ["You: {player_hand}", "House: {dealer_hand}", "{deck} left"]
    status = {"deal": table, "hit": table[:1], "final": table[1:2]}

    check(tmp_path, {"format": 1, "status": status, "strings": {"bust": "Too many, at {player_count}."}})


PLAYS_ON = {"dealer_after_bust": "plays"}
SOFT = {"aces": "1/11"}
NATURALS = SOFT | {"naturals": True, "dealer_naturals": True}
PLAYED_OUT = NATURALS | {"deciding_21": "free"}


@pytest.mark.parametrize(
    ("rules", "plays_by", "mistake"),
    [
        (PLAYS_ON, {"dealer_after_bust": "stops"}, "dealer-rests-after-bust"),
        (PLAYS_ON | {"both_bust": "player"}, {"both_bust": "dealer"}, "wrong-result"),
        ({"dealer_after_bust": "free"}, PLAYS_ON, None),
        ({"dealer_after_bust": "free"}, PLAYS_ON | {"both_bust": "player"}, "wrong-result"),
        ({"hit_to_21": "wins"}, {"hit_to_21": "ends_turn"}, "winning-21-missed"),
        ({"hit_to_21": "wins", "deciding_21": "free"}, {"hit_to_21": "free"}, "wrong-result"),
        ({"hit_to_21": "ends_turn"}, {"hit_to_21": "free"}, "asks-on-21"),
        ({"dealer_draws_to": "player"}, {"dealer_draws_to": "past_player"}, "chase-overdraws"),
        ({"dealer_draws_to": "total_and_player"}, {"dealer_draws_to": "total"}, "chase-stops"),
        (SOFT | {"ace_choice": "asked"}, {"ace_choice": "never"}, "ace-not-asked"),
        (NATURALS | {"ace_choice": "free"}, {"ace_choice": "asked"}, None),
        (NATURALS | {"both_naturals": "dealer"}, {"both_naturals": "tie"}, "natural-beaten"),
        (NATURALS | {"both_naturals": "free"}, {"both_naturals": "dealer"}, None),
        (PLAYED_OUT, {"naturals": False, "dealer_naturals": False}, "natural-beaten"),
    ],
)
def test_a_game_by_another_house_rule_fails_unless_that_is_left_free(tmp_path, rules, plays_by, mistake):
    written = {"rules": rules, "strings": {"blackjack": "You won!"}}
    _, result = marks_of_the_reference(tmp_path, written, **plays_by)

    assert {finding.kind for finding in result.findings} == ({mistake} if mistake else set())
    assert (result.score == result.max_score) == (not mistake)
