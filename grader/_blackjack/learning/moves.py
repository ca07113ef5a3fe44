"""What a solution does with answers other than its two moves, and whether it asks anything else."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from grader._blackjack.deals.sweep import BAD_INPUTS
from grader._blackjack.dialects.keys import NONSENSE, Keys, is_refused
from grader._blackjack.dialects.talker import Talker, cannot
from grader._blackjack.game.words import Words
from grader._blackjack.transcript.prompts import words_of
from grader._session.answers import marked_words
from grader._session.transcript import Transcript

_MOST_QUESTIONS = 20


class BadInput(NamedTuple):
    problem: str  # why it cannot be a rule; empty if it is always refused
    reply: str = ""


def other_moves(talker: Talker, keys: Keys) -> list[str]:
    """The other answers that it offers and acts on, such as `double`."""
    deal = keys.asked
    prompt = deal.last.prompt
    offered = [*marked_words(prompt), *(word for word in ("double", "split") if word in prompt.lower())]
    usual = [talker.after(deal, word).last.texts for word in (keys.hit, keys.stand, NONSENSE)]
    acted_on = [word for word in dict.fromkeys(offered) if talker.after(deal, word).last.texts not in usual]
    return [word for word in acted_on if not is_refused(talker, deal, word, keys.hit)]


def refuse_other_questions(talker: Talker, talks: Sequence[Transcript]) -> None:
    """Such as what an ace should count. Unlike one about another round, no answer to it ends the program."""
    endings = Counter(words_of(talk.last.prompt) if talk.last.site is not None else None for talk in talks)
    usual = endings.most_common(1)[0][0]
    odd = {words_of(talk.last.prompt): talk for talk in talks if talk.last.site is not None}
    for words, talk in list(odd.items())[:_MOST_QUESTIONS]:
        after = (talker.after(talk, word) for word in talker.answers_to_try(talk.last))
        if words != usual and (usual is None or all(each.ending.kind != "exited" for each in after)):
            raise cannot(
                talk,
                "In some games it asks this last question. An assignment can have no question but the move "
                "and, after every round, whether to play again.",
            )


def try_bad_input(talker: Talker, keys: Keys) -> BadInput:
    deal, hit = keys.asked, keys.hit
    words = Words(hit, keys.stand)
    plain = [text for text in BAD_INPUTS if not words.loosely(text, ("hit", "stand"))]
    for text in plain:
        what = f"`{text}`" if text.strip() else "an empty line"
        if (talk := talker.after(deal, text)).ending.failed:
            return BadInput(f"the solution stops with {talk.ending.error or 'no result'} on {what}")
        if not is_refused(talker, deal, text, hit):
            return BadInput(f"the solution takes {what} for a move")
    usual = {line.text for turn in talker.after(deal, hit).turns for line in turn.lines}
    said = {text: talker.after(deal, text).last.texts for text in plain}
    for line in talker.after(deal, NONSENSE).last.texts:
        reply = line.replace(NONSENSE, "{typed}")
        always = all(" ".join(reply.replace("{typed}", text).split()) in said[text] for text in plain)
        if line not in usual and words_of(line) and always:
            return BadInput("", reply)
    return BadInput("")
