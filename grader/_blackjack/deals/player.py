"""The person at the keyboard: answers each prompt as a plan says."""

from collections.abc import Callable
from typing import NamedTuple

from grader._blackjack.game.aces import HIGH, LOW, choice_for
from grader._blackjack.game.plans import Plan
from grader._blackjack.game.rules import BEST, USUAL_STAND
from grader._blackjack.game.spec import Spec
from grader._blackjack.transcript.events import PromptKind
from grader._blackjack.transcript.prompts import Prompt
from grader._blackjack.transcript.reader import Reader
from grader._model.running import Part
from grader._session.answers import to_go_on

MOST_PAUSES = 12  # in a row; no dealer draws more cards
_MOST_HITS = 12
_MOST_STANDS = 4  # in a row: two for a split, and two more for a program that must be told twice
_MOST_PAUSES_TO_QUIT = 4


class Role(NamedTuple):
    """What a prompt is for."""

    question: PromptKind
    answer: str = ""  # that gets past it, if it is no part of the game


class Player:
    """A `Typist`, which stops the game once there is no point in going on."""

    def __init__(self, spec: Spec, plan: Plan, role: Callable[[Prompt], Role | None]) -> None:
        self.reader = Reader(spec)
        self.puzzled_by: Prompt | None = None  # the prompt, with no known role, at which it gave up
        self._plan, self._role, self._rules = plan, role, spec.rules
        self._words = spec.words
        self._moves = [move for move in plan.moves if spec.rules.bad_input or move in spec.rules.moves]
        self._asked: list[tuple[int, str]] = []  # the questions since the last move

    def __call__(self, printed: list[str], site: int) -> tuple[str | None, Part]:
        self.reader.printed(printed, waiting=True)
        if self.reader.beat.next_round is not None:
            self.reader.waits_for("again")  # the round is over, and what it asks belongs to the next
            return None, "conversation"
        prompt = self.reader.prompt(site)
        if not (role := self._role(prompt)):
            self.puzzled_by = prompt
            return None, "conversation"
        if role.question == "pause" and self._asked.count(prompt.question) >= MOST_PAUSES:
            self.reader.waits_for("move")  # so it must be a move that it wants, and takes none
            return None, "conversation"
        self.reader.waits_for(role.question)
        answer = self._answer(prompt, role)
        if answer is not None:
            self.reader.type(answer)
        return answer, "conversation" if role.question in ("move", "again") else "aside"

    def _answer(self, prompt: Prompt, role: Role) -> str | None:
        reader = self.reader
        if prompt.phase == "quitting":
            self._asked.append(prompt.question)  # it may still hold its window open
            patient = role.question == "pause" and len(self._asked) <= _MOST_PAUSES_TO_QUIT
            return "" if patient and not reader.block else None
        if role.question == "ace":
            return self._ace_value(prompt)
        if role.question in ("opening", "extra"):
            return self._get_past(prompt, role)
        if self._rules.deal_only and reader.block:
            return None
        if role.question == "pause":
            self._asked.append(prompt.question)
            return ""
        self._asked.clear()
        if role.question == "again":
            self._moves.clear()
            if not self._rules.rounds:
                return None
            return self._words.yes if len(reader.rounds) < self._plan.rounds else self._words.no
        return None if self._has_had_enough() else self._words.typed(self._move())

    def _ace_value(self, prompt: Prompt) -> str | None:
        """The same for a whole round: 11 if the plan's hand has one ace and room for that, and else 1."""
        self._asked.append(prompt.question)
        if len(self._asked) > MOST_PAUSES:
            return None
        hand = self._plan.deal.player if self._plan.deal and len(self.reader.rounds) == 1 else ()
        aces = [card for card in hand if card.is_ace]
        if chosen := next(filter(None, map(choice_for, aces)), None):
            return chosen  # the plan repeats a game that was played
        return HIGH if len(aces) == 1 and self._rules.is_soft(hand) else LOW

    def _get_past(self, prompt: Prompt, role: Role) -> str:
        """An answer that served before may be refused now, as a bet is when the chips run out."""
        attempt = self._asked.count(prompt.question)
        self._asked.append(prompt.question)
        if attempt < 2:
            return role.answer
        others = (*to_go_on([prompt.text]), self._words.hit, self._words.stand)
        return others[(attempt - 2) % len(others)]

    def _has_had_enough(self) -> bool:
        beats, block = self.reader.rounds[-1], self.reader.block
        if self._plan.only_deal or [beat.move for beat in beats[-_MOST_STANDS:]] == ["stand"] * _MOST_STANDS:
            return True
        bust = block is not None and self._rules.count(block.hands[-1]) > BEST
        return bool(beats[-1].results) and (bust or beats[-1].move not in (None, "hit"))

    def _is_short_of_cards(self) -> bool:
        """Whether it was dealt fewer than two, so that the plan's hits will not take all the plan's cards."""
        block, deal = self.reader.block, self._plan.deal
        if not deal or not block or len(block.held) >= 2 or len(self.reader.rounds[-1]) > 2:
            return False
        return len(block.held) + self._moves.count("hit") < len(deal.player)

    def _move(self) -> str:
        if self._is_short_of_cards():
            return "hit"
        if self._moves:
            return self._moves.pop(0)
        reader, rules = self.reader, self._rules
        stand_at = self._plan.stand_at if len(reader.rounds) == 1 or self._plan.bold else USUAL_STAND
        if not reader.block or len(reader.block.hands) > 1 or len(reader.rounds[-1]) > _MOST_HITS:
            return "stand"
        if self._plan.bold and len(reader.rounds[-1]) == 1:
            legal = rules.legal_moves(reader.block.hands)
            if "split" in legal or ("double" in legal and len(reader.rounds) % 2 == 0):
                return "split" if "split" in legal else "double"
        return "hit" if rules.count(reader.block.hands[0]) < min(stand_at, BEST) else "stand"
