"""Plays a teacher's solution, and offers the settings under which it should be right.

Each step reads the games by what the steps before have found: the way to the cards, the moves, the notation,
the hands, and then the lines and rules. Nothing here proves a reading. The caller grades the solution by it,
with chosen cards, and only a reading that gives full marks is kept.
"""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

import msgspec
from msgspec.structs import asdict, replace

from grader._blackjack.game.layout import HAND_FIELDS, Layout
from grader._blackjack.game.notation import Notation
from grader._blackjack.game.rules import BEST, DECK_SIZE, Rules
from grader._blackjack.game.spec import BLOCK_FIELDS, Spec, Strings
from grader._blackjack.game.templates import places
from grader._blackjack.transcript.blocks import find_blocks
from grader._model.learner import Lesson
from grader._model.running import Bench
from grader._session.probing import saying
from grader._session.transcript import Transcript
from grader._source import Source

from . import house_rules
from .endings import fit_endings
from .games import SLOT, Scene, follow
from .moves import Moves, find_again, find_moves, refuse_other_questions, try_bad_input
from .notation import Writing, learn_notation
from .points import rubric
from .results import learn_results
from .status import View, learn_view, without_stray_rulers
from .talker import Talker, cannot, failure

_GAMES = 900  # enough for several of the rarest ending, an ace and a 10
_DEALS = 2500  # more, for 21 on both sides
_BOTH_NATURALS = 0.07  # of games end unasked, where the dealer's 21 ends them too
_HITS = (0, 1, 0, 2, 1, 12)
_MOST_DECKS = 8
_CASINO = Spec(Rules(ranks=True, hole_card=True, double=True, split=True))
_Settings = dict[str, Any]


def lessons(bench: Bench, source: Source) -> Iterator[Lesson]:
    talker = Talker(bench, source)
    if shipped := _shipped(talker):
        yield Lesson({"extends": shipped, "rubric": rubric(None)})
        return
    moves = find_moves(talker)
    talks = _sample(talker, moves, bench)
    refuse_other_questions(talker, talks[:_GAMES])
    writing = learn_notation(talks)
    settings, remarks = _read(talker, moves, talks, writing)
    again = find_again(talker, moves)
    readings = [settings]
    if again:
        readings.insert(0, _with_rounds(settings, again))
    for reading in readings:
        notes = remarks
        if talks[0].last.site is not None and not reading["rules"]["rounds"]:
            notes += ("Only the first round is judged. What a program asks after it is left to the student.",)
        for each in filter(None, (_as_standard_block(reading), reading)):
            yield Lesson(_tidied(each), notes)


def _shipped(talker: Talker) -> str | None:
    """An assignment whose deal this is, if it has more to it than can be learnt."""
    talks = [talker.talk(seed, saying()) for seed in range(1, 6)]
    lines = list(talks[0].lines)

    def blocks(spec: Spec) -> int:
        return sum(not block.loose for block in find_blocks(lines, 0, spec))

    if blocks(_CASINO):
        return "casino"
    return "milestone-1" if blocks(Spec()) == 1 and all(talk.last.site is None for talk in talks) else None


def _sample(talker: Talker, moves: Moves, bench: Bench) -> list[Transcript]:
    talks = []
    for seed in range(_GAMES):
        talk = talker.talk(seed, moves.hitting(_HITS[seed % len(_HITS)]))
        if problem := failure(talk):
            raise cannot(talk, problem)
        if talk.last.site in moves.sites:
            raise cannot(talk, "It still asks for a move after the player has stood.")
        if bench.spent:
            raise cannot(
                talk, "It is too slow: a few hundred games must fit into a minute of processor time."
            )
        talks.append(talk)
    if sum(len(talk.turns) == 1 for talk in talks) > _BOTH_NATURALS * _GAMES:
        deals = (talker.talk(_GAMES + n, saying()) for n in range(_DEALS) if not bench.spent)
        talks += [talk for talk in deals if talk.last.site not in moves.sites and not talk.ending.failed]
    return talks


def _read(
    talker: Talker, moves: Moves, talks: Sequence[Transcript], writing: Writing
) -> tuple[_Settings, tuple[str, ...]]:
    notation = msgspec.convert(writing.cards | {"hand": "{cards}"}, Notation)
    rules = Rules(ranks=writing.ranks, suits="{suit}" in notation.card, aces="1/11")
    scenes = follow(talks, moves, Spec(rules, cards=notation))
    rules = replace(rules, hole_card=all(len(scene.up) < 2 for scene in scenes if scene.kind == "deal"))
    rules, views = _best_fit(scenes, rules, writing.eleven)
    status = without_stray_rulers({moment: view.lines for moment, view in views.items()})
    rules = fit_endings(house_rules.finishes(scenes), rules)
    results = learn_results(scenes, rules, {re.sub(r"\{\w+\}", SLOT, t) for v in status.values() for t in v})
    if {*status["hit"], *status["final"]} <= {*views["bust"].every} or status["bust"] == status[
        "hit"
    ] == status["final"]:
        del status["bust"]
    if {*status["dealer_bust"]} == {*status["final"]}:
        del status["dealer_bust"]
    size = next((view.deck_size for view in views.values() if view.deck_size), None)
    decks = str(size // DECK_SIZE) if size else house_rules.count_decks(talker, moves, scenes, rules)
    if decks.isdecimal() and int(decks) > _MOST_DECKS:
        raise cannot(talks[0], f"It deals from {decks} decks, and the most is {_MOST_DECKS}.")
    bad_input = try_bad_input(talker, moves)
    settings: _Settings = {
        "rules": asdict(rules)
        | results.rules
        | {
            "decks": decks,
            "bad_input": not bad_input.problem,
            "result_last": results.is_last,
        },
        "moves": {"hit": moves.hit, "stand": moves.stand},
        "cards": writing.cards | {"hand": "{cards}"},
        "status": {
            m: lines for m, lines in status.items() if m not in ("hit", "final") or lines != status["deal"]
        },
        "strings": results.strings | {"bad_input": bad_input.reply} | _prompt(moves, talks),
        "after_table": results.after_table,
    }
    _refuse_echoes(settings, talker, talks[0])
    remarks = [f"The rule `bad-input` is off, as {bad_input.problem}."] if bad_input.problem else []
    if moves.extras:
        listed = ", ".join(f"`{word}`" for word in moves.extras)
        remarks.append(f"The solution also acts on {listed}. That is not part of the assignment.")
    if talker.opening:
        remarks.append(
            "What the solution asks before the deal, and what comes of it, is left to the student."
        )
    return _with_brackets_on_the_hand(settings), tuple(remarks)


def _best_fit(scenes: Sequence[Scene], rules: Rules, eleven: bool) -> tuple[Rules, dict[str, View]]:
    """Aces count in whichever way explains more of its counts and of its dealer's choices."""
    readings = []
    for counting in (rules, *(() if eleven else (replace(rules, aces="1"),))):
        fitted, share = house_rules.fit_dealer(scenes, counting)
        views = _views(scenes, fitted)
        readings.append((share + sum(view.agreement for view in views.values()), fitted, views))
    _, rules, views = max(readings, key=lambda reading: reading[0])
    house_rules.require_a_dealers_rule(scenes, rules)
    return rules, views


def _views(scenes: Sequence[Scene], rules: Rules) -> dict[str, View]:
    ended = [scene for scene in scenes if scene.kind == "ended by hit"]
    if len(unshown := [scene for scene in ended if not scene.player]) > len(ended) / 2:
        raise cannot(unshown[0].talk, "When a hit ends the game, no line shows the player's whole hand.")
    busts = [scene for scene in ended if rules.count(scene.player) > BEST]

    def view(kind: str, needs: str, dealer_is_over: bool = False) -> View:
        known = [s for s in scenes if s.kind == kind and s.player and (s.dealer or kind != "stand")]
        alike = [scene for scene in known if (rules.count(scene.dealer) > BEST) == dealer_is_over]
        return learn_view(alike or known, rules, kind == "stand", needs)

    if over := [s for s in scenes if s.kind == "hit" and rules.count(s.player) > BEST and not busts]:
        raise cannot(over[0].talk, "It still asks for a move when the player is over 21.")
    if not busts:
        raise cannot((ended or scenes)[0].talk, "In no game does a hit that goes over 21 end the turn.")
    return {
        "deal": view("deal", "player_hand"),
        "hit": view("hit", "player_hand"),
        "final": view("stand", "dealer_hand"),
        "bust": learn_view(busts, rules, True, "player_hand"),
        "dealer_bust": view("stand", "dealer_hand", dealer_is_over=True),
    }


def _prompt(moves: Moves, talks: Sequence[Transcript]) -> dict[str, str]:
    """For the sample games, if it is always the same and says what to type."""
    prompts = {talk.turns[0].prompt for talk in talks if talk.turns[0].site in moves.sites}
    prompt = prompts.pop().lower()
    is_plain = not prompts and all(word.lower() in prompt for word in (moves.hit, moves.stand))
    return {"prompt": moves.asked.last.prompt} if is_plain else {}


def _refuse_echoes(settings: _Settings, talker: Talker, talk: Transcript) -> None:
    """A name or a bet that was typed before the deal would be taken for part of the required text."""
    required = [
        *(line for lines in settings["status"].values() for line in lines),
        *settings["strings"].values(),
    ]
    for answer in talker.opening:
        echo = re.compile(rf"(?<!\w){re.escape(answer)}(?!\w)", re.IGNORECASE)
        if answer.lower() not in ("", "y", "yes", "1") and (
            line := next(
                (
                    line
                    for line in required
                    if line != settings["strings"].get("prompt") and echo.search(line)
                ),
                None,
            )
        ):
            raise cannot(talk, f"The line `{line}` repeats `{answer}`, which was typed before the deal.")


def _with_brackets_on_the_hand(settings: _Settings) -> _Settings:
    lines = [line for each in settings["status"].values() for line in each]
    fields = [(line, field) for line in lines for field in places(line) if field in HAND_FIELDS]
    if not all(f"[{{{field}}}]" in line for line, field in fields):
        return settings
    status = {
        moment: [re.sub(r"\[(\{\w+_hand\})\]", r"\1", line) for line in each]
        for moment, each in settings["status"].items()
    }
    return settings | {"status": status, "cards": settings["cards"] | {"hand": "[{cards}]"}}


def _with_rounds(settings: _Settings, again: tuple[str, str]) -> _Settings:
    rules = settings["rules"] | {"rounds": True, "result_last": settings["after_table"]}
    return settings | {"rules": rules, "moves": settings["moves"] | {"yes": again[0], "no": again[1]}}


def _as_standard_block(settings: _Settings) -> _Settings | None:
    """The same reading as `classic`'s block with other labels, which is judged more closely, if it is one."""
    lines = settings["status"]["deal"]
    fields = [field for field in BLOCK_FIELDS if not field.startswith(("second", "bet"))]
    rows = [line.removesuffix(f" {{{field}}}") for line, field in zip(lines[1:-1], fields, strict=False)]
    is_block = (
        len(lines) == len(fields) + 2 and lines[0] == lines[-1] and not any(map(places, [lines[0], *rows]))
    )
    if not is_block or len(settings["status"]) > 1 or _tidied(settings).get("cards"):
        return None
    labels = dict(zip(fields, rows, strict=True)) | {"ruler": lines[0]}
    return settings | {"status": {}, "strings": labels | settings["strings"]}


def _tidied(settings: _Settings) -> _Settings:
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
    spec = Spec(rules, status=msgspec.convert(settings["status"], Layout))
    return {key: value for key, value in tidy.items() if value} | {"rubric": rubric(spec)}
