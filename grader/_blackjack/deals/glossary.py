"""Says what a program's own words were taken to mean, so that a teacher can check it at a glance."""

from collections import Counter
from collections.abc import Sequence

from grader._blackjack.game.rules import PAYS
from grader._blackjack.game.spec import Spec
from grader._blackjack.referee.habits import Habits, gist
from grader._model.results import Gloss

from .played import Played

_MEANINGS = {
    "player_hand": "The player's cards",
    "player_new": "A card for the player",
    "player_count": "The player's count",
    "player_total": "The player's total, with no cards",
    "dealer_card": "The dealer's face-up card",
    "dealer_hand": "The dealer's cards",
    "dealer_new": "A card for the dealer",
    "dealer_count": "The dealer's count",
    "dealer_total": "The dealer's total, with no cards",
    "deck": "The cards left in the deck",
}
_RESULTS = {1: "The player wins", -1: "The player loses", 0: "A tie"}
_MOST_FOR_A_RESULT = 4


def glossary(spec: Spec, games: Sequence[Played], habits: Habits) -> tuple[Gloss, ...]:
    """None for a program that keeps to the handout's words."""
    found = []
    if dialect := spec.own_display:
        if any(played.moves for played in games):
            found += [Gloss("Typed to hit", spec.words.hit), Gloss("Typed to stand", spec.words.stand)]
        if dialect.cards.ranks:
            named = ", ".join(f"{name} = {rank}" for name, rank in dialect.cards.ranks)
            found.append(Gloss("Names of cards", named))
        examples: dict[str, str] = dict(dialect.examples)
        found += [
            Gloss(title, examples[meaning]) for meaning, title in _MEANINGS.items() if meaning in examples
        ]
    return (*found, *_results(spec, games, habits))


def _results(spec: Spec, games: Sequence[Played], habits: Habits) -> list[Gloss]:
    """The commonest lines for each result, from games that are no secret."""
    times: Counter[str] = Counter()
    examples: dict[str, str] = {}
    for closing in (each for played in games if not played.hidden for each in played.judgement.closings):
        lines = [line for line in closing.lines if not closing.exact and habits.meaning(line, spec)]
        if lines:
            line = max(reversed(lines), key=lambda line: habits.certainty(line, spec))
            examples.setdefault(gist(line, spec), line.strip()[:120])
            times[gist(line, spec)] += 1
    found = []
    for pays, title in _RESULTS.items():
        lines = [examples[words] for words, _ in times.most_common()]
        own = [line for line in lines if PAYS[habits.meaning(line, spec) or "tie"] == pays]
        found += [Gloss(title, line) for line in own[:_MOST_FOR_A_RESULT]]
    return found
