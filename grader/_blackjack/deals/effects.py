"""Reads what an answer to one prompt does to the game: which cards it brings, and what is asked next."""

from dataclasses import dataclass

from grader._blackjack.game.cards import FACE_DOWN, face_up, without
from grader._blackjack.game.spec import Spec
from grader._blackjack.game.templates import squeezed
from grader._blackjack.transcript.blocks import Block, unswapped
from grader._blackjack.transcript.events import result_lines
from grader._blackjack.transcript.prompts import Prompt, words_of
from grader._blackjack.transcript.showings import read_blocks
from grader._model.running import Ending
from grader._session.probing import Answers, Probe
from grader._session.transcript import Turn, last_words

from .player import MOST_PAUSES

_LOOK_AHEAD = 2  # presses of Enter after an answer, in case a pause comes before its effect


@dataclass(frozen=True)
class Effect:
    """What followed one typed line."""

    block: Block | None  # the last in it
    gained: int  # cards that the player has now, and did not have at the prompt
    dealer_drew: bool
    new_deal: bool
    results: int
    site: int | None  # of the next prompt, if there is one
    text: str  # of that prompt
    ending: Ending | None

    @property
    def question(self) -> tuple[int | None, str]:
        return self.site, words_of(self.text)

    @property
    def shape(self) -> tuple[object, ...]:
        """All that matters to the game. The text is left out, as it may only echo the answer."""
        error = self.ending and (self.ending.kind, self.ending.error)
        return self.gained, self.dealer_drew, self.new_deal, self.results, self.site, error

    @property
    def goes_on(self) -> bool:
        return self.site is not None or bool(self.block or self.results)


@dataclass(frozen=True)
class PromptTrial:
    """The effects of answers at one prompt."""

    spec: Spec
    prompt: Prompt
    probe: Probe  # whose opening leads to the prompt
    before: Block | None  # the last block shown by then

    def effects_in(self, after: Probe) -> list[Effect]:
        """One for each line that was typed, or fewer if the program ended first."""
        turns = after.transcript.turns
        return [self._read(turn, after.transcript.ending) for turn in turns[1:] or turns]

    def effects(self, answer: str) -> list[Effect]:
        """The effect of the answer, and of some presses of Enter after it."""
        return self.effects_in(self.probe.then(answer, *[""] * (_LOOK_AHEAD if answer else MOST_PAUSES)))

    def first(self, answer: str) -> Effect:
        return self.effects(answer)[0]

    def shows_no_cards(self, after: Probe) -> bool:
        return not self.effects_in(after)[-1].block

    def tells_apart(self, one: str, other: str) -> bool:
        return self._shapes(one) != self._shapes(other)

    def only_asks_more(self, answer: str) -> bool:
        """Whether the program comes to another question, with the game just as it was."""
        for effect in self.effects(answer):
            if effect.gained or effect.dealer_drew or effect.new_deal or effect.site is None:
                return False
            if effect.question != self.prompt.question:
                # A loop that is primed by asking once above it asks the same thing from two sites.
                return not effect.text or words_of(effect.text) != words_of(self.prompt.text)
        return False

    def pages_through(self) -> bool:
        """Whether Enter must be pressed several times at this one prompt, and then brings the cards."""
        effects = self.effects("")
        return effects[0].question == self.prompt.question and any(effect.block for effect in effects)

    def way_past(self, answers: Answers) -> str | None:
        """The first answer after which the game goes on. Enter, if the program ends whatever is typed."""
        enter = next((each for each in self.effects("") if each.question != self.prompt.question), None)
        if enter and (enter.goes_on or (enter.ending and enter.ending.runaway)):
            return ""
        for after in self.probe.explore(lambda _: filter(None, answers([self.prompt.text]))):
            [effect] = self.effects_in(after)
            if effect.question != self.prompt.question and effect.goes_on:
                return after.typed[0]
        return "" if enter else None

    def _shapes(self, answer: str) -> list[tuple[object, ...]]:
        return [effect.shape for effect in self.effects(answer)[: _LOOK_AHEAD + 1]]

    def _table_in(self, turn: Turn) -> Block | None:
        """The last one shown: of a new deal, or else of the round that was going on."""
        spec, before, has_ended = self.spec, self.before, turn.site is None
        dealt = read_blocks(turn.printed, 0, spec, None, None, has_ended)
        if not before:
            return dealt[-1] if dealt else None
        is_narration = bool(dealt) and not dealt[-1].carried and dealt[-1].flaw and not before.flaw
        if dealt and not is_narration and (not dealt[0].carried or _is_new_deal(dealt[0], before)):
            return unswapped(dealt[-1], before)
        move = spec.words.move(turn.typed or "", spec.rules.moves)
        going_on = read_blocks(turn.printed, 0, spec, before, move, has_ended)
        return going_on[-1] if going_on else None

    def _read(self, turn: Turn, ending: Ending) -> Effect:
        spec, before, lines = self.spec, self.before, list(turn.printed)
        has_ended = turn.site is None
        block = self._table_in(turn)
        lines = lines if spec.counts_blocks else [squeezed(line) for line in lines]
        gained, dealer_drew, new_deal = 0, False, False
        if block:
            new_deal = before is None or _is_new_deal(block, before)
            gained = len(block.held) - (2 if new_deal or not before else len(before.held))
            dealer_drew = len(block.dealer) > (2 if new_deal or not before else len(before.dealer))
        results = sum(line in result_lines(spec) for line in lines)
        text = last_words(lines[block.end + 1 :] if block and not block.carried else lines)
        return Effect(
            block, gained, dealer_drew, new_deal, results, turn.site, text, ending if has_ended else None
        )


def _is_new_deal(block: Block, before: Block) -> bool:
    """Either side's hand will tell, as a program may forget to empty the other."""
    if block.carried:  # it may show only a part of the table
        is_other_hand = len(block.held) == 2 and bool(without(before.held, block.held))
        return is_other_hand and bool(face_up(block.dealer) or not face_up(before.dealer[:1]))
    hidden_again = FACE_DOWN in block.dealer and FACE_DOWN not in before.dealer
    if hidden_again or without(face_up(before.dealer), block.dealer):
        return True
    return len(block.held) == 2 and len(without(before.held, block.held)) > 1
