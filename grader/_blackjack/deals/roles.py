"""Finds out what each of a program's prompts is for, by trying different answers to it.

A prompt is known by its chain of calls, its words and how far the game has got. The first time one is met,
the same game is replayed to that point with other answers. It is a move if `hit` and `stand` make a
difference to the game, "again" if an answer deals afresh, and a pause if Enter gets past it. Its own words
only tell two prompts apart, and put the answers in order.
"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from itertools import chain, islice

from grader._blackjack.dialects.talker import refusals
from grader._blackjack.game.cards import FACE_DOWN
from grader._blackjack.game.dialect import Questions
from grader._blackjack.game.spec import Spec
from grader._blackjack.transcript.blocks import Block
from grader._blackjack.transcript.chosen_aces import is_about_an_ace
from grader._blackjack.transcript.prompts import Phase, Prompt
from grader._model.running import Bench
from grader._session.answers import YES, to_go_on
from grader._session.probing import Probe
from grader._session.transcript import Transcript
from grader._source import Source

from .effects import Effect, PromptTrial
from .player import Role

_MOVE, _PAUSE, _AGAIN = Role("move"), Role("pause"), Role("again")
_ACE = Role("ace")
_WITHOUT_TRYING: dict[Phase, Role] = {
    "before the cards": Role("opening"),
    "move due": _MOVE,
    "between moves": _PAUSE,
    "after the turn": _AGAIN,
    "after the result": _AGAIN,
}
_MOST_WORDINGS = 8  # tried for one site in one phase
_MOST_PROMPTS = 80
_MOST_SEARCHES = 200  # games spent on finding a way to the cards
_DEEPEST_SEARCH = 8


class PromptBook:
    """The roles of one program's prompts."""

    def __init__(self, bench: Bench, spec: Spec, source: Source) -> None:
        self._bench, self._spec, self._source = bench, spec, source
        self._hit, self._stand = spec.words.hit, spec.words.stand
        self._roles: dict[tuple[tuple[int, str], Phase], Role] = {}
        self._part_of_game: dict[tuple[int, str], Role] = {}  # a move is one in any phase, and so is "again"
        self._by_site: dict[tuple[int, Phase], Counter[Role]] = {}
        self._ways_in: dict[tuple[int | None, str], str] = {}  # answers that led to the cards
        self._searches = 0
        self._known = spec.own_display.questions if spec.own_display else Questions()

    def at(self, bench: Bench) -> "PromptBook":
        other = PromptBook(bench, self._spec, self._source)
        other._roles, other._part_of_game = dict(self._roles), dict(self._part_of_game)
        other._by_site, other._ways_in = dict(self._by_site), dict(self._ways_in)
        return other

    def role(self, prompt: Prompt) -> Role | None:
        """None if the prompt has to be tried first."""
        question = prompt.question
        if known := self._from_its_dialect(prompt):
            return self._roles.setdefault((question, prompt.phase), known)
        if self._part_of_game.get(question) == _AGAIN and (role := self._roles.get((question, prompt.phase))):
            return role  # "Do you want to play?" may come before the first game too
        if role := self._part_of_game.get(question) or self._roles.get((question, prompt.phase)):
            return role
        if prompt.phase == "quitting":
            return _PAUSE
        if self._spec.rules.deal_only and prompt.phase != "before the cards":
            return _MOVE
        alike = self._by_site.get((prompt.site, prompt.phase), Counter())
        if alike.total() < _MOST_WORDINGS and len(self._roles) < _MOST_PROMPTS and not self._bench.spent:
            return None
        return alike.most_common(1)[0][0] if alike else _WITHOUT_TRYING[prompt.phase]

    def _from_its_dialect(self, prompt: Prompt) -> Role | None:
        opening, asides = dict(self._known.opening), dict(self._known.asides)
        if prompt.phase == "quitting":
            return None
        if prompt.site in opening and prompt.phase == "before the cards":
            return Role("opening", opening[prompt.site])
        is_over = prompt.phase in ("after the turn", "after the result")
        if prompt.site in self._known.moves:
            # One `input` may ask for everything, so other words after the turn have to be tried.
            return _MOVE if not is_over or self._has_asked_for_a_move(prompt) else None
        if prompt.site in opening:
            return _AGAIN  # once the cards are out, it must be leading to another deal
        if prompt.site in self._known.pauses and not is_over:
            return _PAUSE
        return Role("extra", asides[prompt.site]) if prompt.site in asides else None

    def _has_asked_for_a_move(self, prompt: Prompt) -> bool:
        """Whether a question with these words has, or none has yet."""
        wordings = {words for ((_, words), _), role in self._roles.items() if role == _MOVE}
        return not wordings or prompt.question[1] in wordings

    def learn(self, prompt: Prompt, game: Transcript, block: Block | None) -> None:
        """Try the prompt at which `game` was stopped, with `block` on the table."""
        probe = Probe(self._bench, replace(game.setup, survey=False, trace=False), game.answers)
        trial = PromptTrial(self._spec, prompt, probe, block)
        if self._spec.rules.ace_choice != "never" and is_about_an_ace(game.last, probe):
            role = _ACE
        elif self._known.moves and not (prompt.phase == "before the cards" and self._spec.rules.rounds):
            role = self._beside_its_moves(trial)
        elif prompt.phase == "before the cards":
            role = self._before_the_cards(trial)
        elif prompt.phase == "after the result":
            role = self._after_the_result(trial)
        elif prompt.phase == "after the turn":
            role = self._after_the_turn(trial)
        else:
            role = self._in_play(trial)
        self._roles[prompt.question, prompt.phase] = role
        place = prompt.site, prompt.phase
        self._by_site[place] = self._by_site.get(place, Counter()) + Counter([role])
        if role in (_MOVE, _AGAIN, _ACE) and prompt.question[1]:
            self._part_of_game[prompt.question] = role

    def _before_the_cards(self, trial: PromptTrial) -> Role:
        """A move here means that the first block is missing, unless some answer leads to a plain deal."""
        question, hit = trial.prompt.question, trial.first(self._hit)
        like_a_move = trial.tells_apart(self._hit, self._stand) or (
            hit.block is not None and hit.question == question
        )
        if question not in self._ways_in and (like_a_move or not trial.pages_through()):
            self._search(trial, plain=like_a_move)
        if question in self._ways_in:
            return Role("opening", self._ways_in[question])
        return _MOVE if like_a_move else Role("opening", trial.way_past(self._answers) or "")

    def _search(self, trial: PromptTrial, plain: bool) -> None:
        """Look for answers that lead to the cards, and note each in `_ways_in`.

        With `plain`, only a deal at which no move has been made yet counts as getting to the cards.
        """
        ways = trial.probe.explore(self._answers, _DEEPEST_SEARCH, trial.shows_no_cards)
        for after in islice(ways, _MOST_SEARCHES - self._searches):
            self._searches += 1
            *on_the_way, last = trial.effects_in(after)
            asked = [trial.prompt.question, *(effect.question for effect in on_the_way)]
            is_unplayed = not (last.gained or last.dealer_drew or last.results)
            is_new = last.site is not None and last.question not in asked
            if last.block and (not plain or (is_unplayed and (is_new or self._spec.rules.deal_only))):
                self._ways_in.update(zip(asked, after.typed, strict=False))
                return

    def _answers(self, printed: Sequence[str]) -> list[str]:
        """The moves come last, and `stand` first of those, since it plays no card that was not planned."""
        moves = (self._stand, self._hit)
        return [*(answer for answer in to_go_on(printed, self._source) if answer not in moves), *moves]

    def _in_play(self, trial: PromptTrial) -> Role:
        prompt, hit = trial.prompt, trial.first(self._hit)
        due = prompt.phase == "move due"
        if due and hit.gained and not hit.new_deal:
            return _MOVE
        if not due and hit.new_deal and self._hit.lower() in (*YES, self._spec.words.yes.lower()):
            return _AGAIN  # one word answers both questions
        # A pause may store its answer where the move is kept, so that `stand` alone has an effect.
        like_enter = not trial.tells_apart(self._hit, "") and trial.only_asks_more("")
        if trial.tells_apart(self._hit, self._stand) and not (due and like_enter):
            return _MOVE
        if not due and any(self._deals_again(trial.first(answer)) for answer in (self._spec.words.yes, "y")):
            return _AGAIN
        answer = trial.way_past(self._answers)
        if answer is None:
            return _MOVE if due or hit.site is not None else _PAUSE
        if due and not trial.only_asks_more(answer):
            return _MOVE  # it takes any answer for the same move, or has its own words for them
        if trial.first(answer).site == prompt.site != hit.site:
            return _MOVE  # it only asked again, in words that quote the answer
        if answer.lower() in ("hit", "stand", "h", "s", self._hit.lower(), self._stand.lower()):
            return _MOVE  # on 21, the two may come to the same
        return Role("extra", answer) if answer else _PAUSE

    def _beside_its_moves(self, trial: PromptTrial) -> Role:
        """A question that is not where the program usually asks for a move."""
        if trial.before and trial.prompt.phase != "after the turn" and (answer := self._as_an_aside(trial)):
            return Role("extra", answer)
        return self._after_the_turn(trial)

    def _as_an_aside(self, trial: PromptTrial) -> str | None:
        """The answer after which the round goes on as it was, as a refusal of insurance does."""
        refusing = refusals(trial.prompt.text)
        for answer in filter(None, chain(refusing, [trial.way_past(self._answers)])):
            after = trial.first(answer)
            if after.site in self._known.moves and not after.new_deal and not after.gained:
                return answer
        # An offer may also come just before a 21 is paid. To accept it brings no card and no new deal.
        accepted = [trial.first(answer) for answer in (*YES, self._hit)] if refusing else []
        if not trial.before or FACE_DOWN not in trial.before.dealer or self._spec.rules.rounds:
            return None
        if any(each.gained or self._deals_again(each) for each in accepted):
            return None
        return next((each for each in refusing if trial.first(each).question != trial.prompt.question), None)

    def _after_the_turn(self, trial: PromptTrial) -> Role:
        """In a program's own words, the result may be behind a pause, or may have gone by."""
        hit, enter = trial.first(self._hit), trial.first("")
        table = trial.before
        is_turned_over = self._spec.rules.hole_card and table is not None and FACE_DOWN not in table.dealer
        takes_a_card = hit.gained and not hit.new_deal
        if trial.prompt.site in self._known.moves:
            return _MOVE if takes_a_card or not is_turned_over else _AGAIN
        if takes_a_card and not (self._known.moves and is_turned_over):
            return _MOVE
        words = self._spec.words
        pairs = ((words.yes, words.no), ("y", "n"), (self._hit, self._stand))
        is_a_choice = any(trial.tells_apart(*pair) for pair in pairs)
        starts_a_round = self._deals_again(enter) if self._spec.rules.rounds else enter.new_deal
        if is_a_choice or starts_a_round or (enter.ending and enter.ending.failed):
            return _AGAIN
        return _PAUSE if trial.way_past(lambda _: ()) == "" else _AGAIN

    def _after_the_result(self, trial: PromptTrial) -> Role:
        hit = trial.first(self._hit)
        if hit.gained and not hit.new_deal:
            return _MOVE
        words = self._spec.words
        if not self._spec.rules.rounds or trial.tells_apart(words.yes, words.no) or self._deals_again(hit):
            return _AGAIN
        return _PAUSE if trial.only_asks_more("") else _AGAIN

    def _deals_again(self, effect: Effect) -> bool:
        return effect.new_deal or (effect.question, "before the cards") in self._roles
