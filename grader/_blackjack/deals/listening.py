"""Decides whether a program keeps to the handout's words and, if not, has its own learnt."""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace

from grader._blackjack.dialects.again import find_again
from grader._blackjack.dialects.finding import as_spoken, find_speech
from grader._blackjack.dialects.keys import Keys
from grader._blackjack.dialects.move_question import find_keys
from grader._blackjack.dialects.talker import NoCards, Talker, cannot, opening_of
from grader._blackjack.game.dialect import CardWords, Dialect, Questions
from grader._blackjack.game.plans import Plan
from grader._blackjack.game.rules import BEST
from grader._blackjack.game.spec import Spec
from grader._blackjack.game.words import Words
from grader._blackjack.referee import faults
from grader._blackjack.transcript.showings import read_blocks
from grader._model.faults import Fault
from grader._model.learner import CannotLearn
from grader._model.running import Setup
from grader._session.probing import Probe
from grader._session.transcript import Transcript
from grader._source import Source

from .croupier import Croupier
from .played import Played

# After any of these, the rest of the game may be there in other words.
_SIGNS_OF_OWN_WORDS = (
    *(faults.OwnDisplay, faults.BlockFormat, faults.BlockLineMissing, faults.NoBlockAfterCard),
    *(faults.NoFinalBlock, faults.NoEnding, faults.HoleNeverTurned, faults.HitIgnored, faults.ExtraQuestion),
)
_SELDOM = 0.1  # of games


class Heard(NamedTuple):
    spec: Spec  # in the program's words, if it has its own
    unread: CannotLearn | None = None  # why a person must judge it


def listen(croupier: Croupier, source: Source) -> Heard:
    spec = croupier.spec
    first = Probe(croupier.bench, Setup(croupier.seed)).transcript
    if first.ending.failed and (first.ending.kind == "syntax" or first.ending.runaway or not first.lines):
        return Heard(spec)
    if _deals_as_asked(first, spec) and _plays_as_asked(croupier):
        return Heard(spec)
    try:
        talker = Talker(croupier.bench, source)
    except NoCards as error:
        return _without_cards(spec, error, first) if spec.wording == "free" else Heard(spec)
    dealt = talker.typing(1)
    as_asked = _deals_as_asked(dealt, spec)
    if as_asked and talker.opening and _plays_as_asked(croupier):
        return Heard(spec)
    keys = find_keys(talker, spec.words)
    try:
        speech = find_speech(talker, keys)
    except CannotLearn as error:
        return Heard(spec, error if not as_asked and _is_a_game(dealt) else None)
    spoken = as_spoken(spec, speech, _words(talker, keys, spec), own_cards=not as_asked)
    return Heard(spoken, None if as_asked else speech.unread)


def _without_cards(spec: Spec, error: NoCards, first: Transcript) -> Heard:
    """One that breaks on the way to its cards is led that way again, so that it is told why."""
    if not error.dead_end.ending.failed:
        return Heard(spec, error if _is_a_game(first) else None)
    dialect = Dialect(CardWords(), {}, frozenset(), Questions(opening_of(error.dead_end)))
    return Heard(replace(spec, dialect=dialect, spoken_for=spec))


def lost_track(games: Sequence[Played]) -> CannotLearn | None:
    """Why a person must judge a program whose dialect was learnt, but did not hold up in play."""
    own = [played for played in games if played.transcript.spec.own_display and not played.hidden]
    # Hardly any program drops a card from a hand, so that tells more of the reading than of the program.
    dropping = [played for played in own if faults.CardLost in _kinds_of_fault(played)]
    if len(dropping) > _SELDOM * len(own):
        return cannot(dropping[0].transcript, "Its cards could not be traced from one move to the next.")
    unsure = [played for played in own if _has_an_unsure_table(played)]
    if unsure and not any(played.judgement.closings for played in own):
        return cannot(
            unsure[0].transcript, "In no game could the cards of both sides be followed to the end."
        )
    return None


def _kinds_of_fault(played: Played) -> set[type[Fault]]:
    return {type(sighting.fault) for sighting in played.verdict.sightings}


def _has_an_unsure_table(played: Played) -> bool:
    return any(block.unsure for beat in played.transcript.rounds[0] for block in beat.blocks)


def _is_a_game(run: Transcript) -> bool:
    """One that stops before it asks anything is unfinished or broken, and that can be said."""
    return run.last.site is not None


def _deals_as_asked(run: Transcript, spec: Spec) -> bool:
    if spec.wording == "free":
        return False
    blocks = read_blocks(run.lines, 0, spec, None, None, ended=run.last.site is None)
    return any(not block.flaw or block.flaw.wanted for block in blocks)


def _plays_as_asked(croupier: Croupier) -> bool:
    """In a game that stands, and in one that hits until it is over."""
    for stand_at in (0, BEST):
        played = croupier.by_chance(Plan(seed=croupier.game_seed("words", stand_at), stand_at=stand_at))
        if played and any(isinstance(each.fault, _SIGNS_OF_OWN_WORDS) for each in played.verdict.sightings):
            return False
    return True


def _words(talker: Talker, keys: Keys | None, spec: Spec) -> Words:
    """A program that offers the handout's keys is held to them, even if others are what it really takes."""
    words = spec.words
    if not keys or (spec.wording == "exact" and keys.offers(words.hit) and not keys.offers(keys.hit)):
        return words
    words = replace(words, hit=keys.hit, stand=keys.stand)
    if spec.rules.rounds and spec.wording == "free" and (again := find_again(talker, keys)):
        words = replace(words, yes=again[0], no=again[1])
    return words
