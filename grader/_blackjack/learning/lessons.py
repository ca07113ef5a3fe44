"""Plays a teacher's solution, and offers the settings under which it should be right.

Its dialect is learnt as a student's is, and its rules are then read off its games. Nothing here proves a
reading. The caller grades the solution by it, with chosen cards, and keeps only one that gives full marks.
"""

from collections.abc import Iterator, Mapping, Sequence

import msgspec
from msgspec.structs import asdict, replace

from grader._blackjack.dialects.again import find_again
from grader._blackjack.dialects.finding import as_spoken, find_speech
from grader._blackjack.dialects.keys import Keys
from grader._blackjack.dialects.move_question import find_keys
from grader._blackjack.dialects.talker import Talker, cannot, failure
from grader._blackjack.game.cards import has_unseen
from grader._blackjack.game.layout import Layout
from grader._blackjack.game.notation import Notation
from grader._blackjack.game.rules import BEST, DECK_SIZE, Rules
from grader._blackjack.game.spec import Spec, Strings, Wording
from grader._blackjack.game.words import Words
from grader._blackjack.transcript.showings import read_blocks
from grader._model.learner import Lesson
from grader._model.running import Bench
from grader._session.probing import saying
from grader._session.transcript import Transcript
from grader._source import Source

from . import exact_format, house_rules
from .endings import fit_endings
from .exact_format import Settings
from .games import Scene, follow
from .moves import other_moves, refuse_other_questions, try_bad_input
from .points import STRICTER_ON_PLAY, rubric

_GAMES = 900  # enough for several of the rarest ending, an ace and a 10
_DEALS = 2500  # more, for 21 on both sides
_BOTH_NATURALS = 0.07  # of games end unasked, where the dealer's 21 ends them too
_HITS = (0, 1, 0, 2, 1, 12)
_MOST_DECKS = 8
_CASINO = Spec(Rules(ranks=True, hole_card=True, double=True, split=True))
_ANY_GAME = Spec(Rules(ranks=True, aces="1/11"), wording="free")


def lessons(bench: Bench, source: Source, exact_wording: bool) -> Iterator[Lesson]:
    talker = Talker(bench, source)
    if shipped := _shipped(talker):
        yield Lesson({"extends": shipped, "rubric": rubric(None)})
        return
    keys = _keys(talker)
    talks = _sample(talker, keys, bench)
    refuse_other_questions(talker, talks[:_GAMES])
    scenes, rules = _read(talker, keys, talks)
    bad_input = try_bad_input(talker, keys)
    settings: Settings = {
        "rules": asdict(replace(rules, bad_input=not bad_input.problem)),
        "moves": {"hit": keys.hit, "stand": keys.stand},
        "strings": {"bad_input": bad_input.reply},
    }
    remarks = _remarks(talker, keys, bad_input.problem)
    one_round = remarks
    if talks[0].last.site is not None:
        one_round += ("Only the first round is judged. What a program asks after it is left to the student.",)
    if not exact_wording:
        yield Lesson(_tidied(_with_free_wording(settings, rules), "free"), one_round)
        return
    settings = exact_format.with_format(settings, scenes, talker, keys)
    readings = [(settings, one_round)]
    if again := find_again(talker, keys):
        readings.insert(0, (_with_rounds(settings, again), remarks))
    for reading, notes in readings:
        if not _tidied(reading).get("cards") and (block := exact_format.as_standard_block(reading)):
            yield Lesson(_tidied(block), notes)
        yield Lesson(_tidied(exact_format.without_decoration(reading)), notes)


def _shipped(talker: Talker) -> str | None:
    """An assignment whose deal this is, if it has more to it than can be learnt."""
    talks = [talker.typing(seed) for seed in range(1, 6)]

    def blocks(spec: Spec) -> int:
        return sum(not block.flaw for block in read_blocks(talks[0].lines, 0, spec, None, None, ended=True))

    if blocks(_CASINO):
        return "casino"
    return "milestone-1" if blocks(Spec()) == 1 and all(talk.last.site is None for talk in talks) else None


def _keys(talker: Talker) -> Keys:
    dealt = talker.typing(1)
    if keys := find_keys(talker, Words()):
        return keys
    if dealt.last.site is None:
        raise cannot(dealt, failure(dealt) or "After the deal, it asks nothing to which the answer matters.")
    raise cannot(dealt, "No answer was found that shows the player one more card and then asks again.")


def _sample(talker: Talker, keys: Keys, bench: Bench) -> list[Transcript]:
    talks = []
    for seed in range(_GAMES):
        talk = talker.talk(seed, keys.hitting(_HITS[seed % len(_HITS)]))
        if problem := failure(talk):
            raise cannot(talk, problem)
        if talk.last.site in keys.sites:
            raise cannot(talk, "It still asks for a move after the player has stood.")
        if bench.spent:
            raise cannot(
                talk, "It is too slow: a few hundred games must fit into a minute of processor time."
            )
        talks.append(talk)
    if sum(len(talk.turns) == 1 for talk in talks) > _BOTH_NATURALS * _GAMES:
        deals = (talker.talk(_GAMES + n, saying()) for n in range(_DEALS) if not bench.spent)
        talks += [talk for talk in deals if talk.last.site not in keys.sites and not talk.ending.failed]
    return talks


def _read(talker: Talker, keys: Keys, talks: Sequence[Transcript]) -> tuple[list[Scene], Rules]:
    speech = find_speech(talker, keys)
    if speech.unread:
        raise speech.unread
    spoken = as_spoken(_ANY_GAME, speech, Words(keys.hit, keys.stand), own_cards=True)
    # A hand whose ace was chosen says nothing of how an ace counts by itself.
    unasked = [talk for talk in talks if not talker.asks_about_an_ace(talk)]
    scenes = follow(unasked, keys, spoken)
    _require_the_cards(scenes)
    rules = _best_fit(scenes, spoken.rules)
    _require_a_bust(scenes, rules)
    rules = fit_endings(house_rules.finishes(scenes), rules)
    if rules.aces == "1/11":
        rules = replace(rules, ace_choice="asked" if len(unasked) < len(talks) else "free")
    decks = _decks_shown(scenes) or house_rules.count_decks(talker, keys, scenes, rules)
    if decks.isdecimal() and int(decks) > _MOST_DECKS:
        raise cannot(talks[0], f"It deals from {decks} decks, and the most is {_MOST_DECKS}.")
    return scenes, replace(rules, decks=decks)


def _require_the_cards(scenes: Sequence[Scene]) -> None:
    """A student's totals can be judged by the rules, but the rules cannot be learnt from totals."""
    stood = [scene for scene in scenes if scene.kind == "stand"]
    if len(unshown := [s for s in stood if not s.dealer or has_unseen(s.dealer)]) > len(stood) / 5:
        raise cannot(unshown[0].talk, "After the dealer's turn, it does not show all the dealer's cards.")


def _best_fit(scenes: Sequence[Scene], rules: Rules) -> Rules:
    """Aces count in whichever way explains more of its counts and of its dealer's choices."""

    def fit(counting: Rules) -> tuple[float, Rules]:
        fitted, share = house_rules.fit_dealer(scenes, counting)
        counts = [scene.figures.get("player_count") == counting.count(scene.player) for scene in scenes]
        return share + sum(counts) / len(counts), fitted

    _, rules = max((fit(rules), fit(replace(rules, aces="1"))), key=lambda reading: reading[0])
    house_rules.require_a_dealers_rule(scenes, rules)
    return rules


def _require_a_bust(scenes: Sequence[Scene], rules: Rules) -> None:
    over = [scene for scene in scenes if rules.count(scene.player) > BEST]
    if any(scene.kind == "ended by hit" for scene in over):
        return
    if over:
        raise cannot(over[0].talk, "It still asks for a move when the player is over 21.")
    ended = [scene for scene in scenes if scene.kind == "ended by hit"]
    raise cannot((ended or scenes)[0].talk, "No game shows a hit that goes over 21 and ends the turn.")


def _decks_shown(scenes: Sequence[Scene]) -> str | None:
    """By the number of cards that are left after a deal, if it shows that."""
    left = (scene.figures.get("deck") for scene in scenes if scene.kind == "deal")
    return next((str(round(cards / DECK_SIZE)) for cards in left if cards), None)


def _remarks(talker: Talker, keys: Keys, bad_input_problem: str) -> tuple[str, ...]:
    remarks = [f"The rule `bad-input` is off, as {bad_input_problem}."] if bad_input_problem else []
    if others := other_moves(talker, keys):
        listed = ", ".join(f"`{word}`" for word in others)
        remarks.append(f"The solution also acts on {listed}. That is not part of the assignment.")
    if talker.opening:
        remarks.append(
            "What the solution asks before the deal, and what comes of it, is left to the student."
        )
    return tuple(remarks)


def _with_free_wording(settings: Settings, rules: Rules) -> Settings:
    """The cards and lines are then only those of the sample game."""
    unasked = {"result_last": False} | ({"blackjack": "any"} if rules.naturals else {})
    cards: Settings = {} if rules.suits else {"card": "{rank}"}
    if rules.aces == "1/11" and not rules.ranks:
        cards["ranks"] = {"A": "11"}
    return settings | {"rules": settings["rules"] | unasked, "cards": cards, "status": {}, "strings": {}}


def _with_rounds(settings: Settings, again: tuple[str, str]) -> Settings:
    rules = settings["rules"] | {"rounds": True, "result_last": settings["after_table"]}
    return settings | {"rules": rules, "moves": settings["moves"] | {"yes": again[0], "no": again[1]}}


def _tidied(settings: Settings, wording: Wording = "exact") -> Settings:
    """Only what differs from `classic`, and the points."""
    rules = msgspec.convert(settings["rules"], Rules)
    usual: Mapping[str, Mapping[str, object]] = {
        "rules": asdict(Rules()) | {"suits": rules.suits},
        "moves": asdict(Spec().words),
        "cards": asdict(Notation()) | {"card": Notation().card_template(replace(rules, suits=True))},
        "status": {},
        "strings": asdict(Strings()),
    }
    tidy = {
        key: {name: value for name, value in settings[key].items() if value not in (defaults.get(name), {})}
        for key, defaults in usual.items()
    }
    spec = Spec(rules, status=msgspec.convert(settings["status"], Layout), wording=wording)
    points = {"rubric": rubric(spec)} | (STRICTER_ON_PLAY if wording == "free" else {})
    return {"wording": wording} | {key: value for key, value in tidy.items() if value} | points
