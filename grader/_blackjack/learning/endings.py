"""Works out the house rules by which a solution ends its rounds.

Most rounds have the same winner under any rules, and those teach what the solution's closing lines mean. The
rest, such as a double bust, are then read by their lines. Whatever changes no result is left free, since a
solution cannot show whether its handout fixes it.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from typing import Literal, NamedTuple

from msgspec.structs import replace

from grader._blackjack.game.cards import Hand
from grader._blackjack.game.rules import BEST, Rules

Winner = Literal["player", "dealer", "tie"]
_Holding = Literal["less", "dealt 21", "drew 21", "bust", "unplayed"]
_TIMES_AS_LIKELY = 10  # with one winner as with any other, for a line to tell who won
_FEWEST_ROUNDS = 3


class Finish(NamedTuple):
    """How one round ended."""

    player: Hand
    dealer: Hand  # the cards that it showed face up
    stood: bool  # the player was asked on this hand, and stood
    lines: frozenset[str]  # without cards or figures; only those that are never printed in mid-round


def fit_endings(finishes: Sequence[Finish], rules: Rules) -> Rules:
    """Add the settings that these rounds show to `rules`, which already count and draw as they do."""
    rounds = _Rounds(finishes, rules)
    rules = replace(rules, tie=rounds.tie, deciding_21="free")
    rules = _with_busts(rounds, rules)
    if rounds.wins_without_the_dealer("drew 21") or rounds.beats_an_equal_count("drew 21", "drew 21"):
        rules = replace(rules, hit_to_21="wins")
    if rules.aces == "1/11":
        rules = _with_naturals(rounds, rules)
    if not rules.naturals and rules.hit_to_21 != "wins":
        return replace(rules, deciding_21="ends")  # no 21 decides anything
    return rules


def _with_busts(rounds: "_Rounds", rules: Rules) -> Rules:
    double_busts = rounds.where("bust", "bust")
    unequal = [each for each in double_busts if rules.count(each.player) != rules.count(each.dealer)]
    winner = rounds.winner_of(unequal) or "dealer"
    rules = replace(rules, both_bust=winner, dealer_after_bust="free" if winner == "dealer" else "plays")
    # A handout whose dealer plays on may have equal counts tested first, whether or not its solution does.
    return replace(rules, equal_busts="free") if double_busts and winner != "tie" else rules


def _with_naturals(rounds: "_Rounds", rules: Rules) -> Rules:
    equal_21s = "player" if rules.hit_to_21 == "wins" else rules.tie
    players = rounds.wins_without_the_dealer("dealt 21") or rounds.beats_an_equal_count("dealt 21", "drew 21")
    if not rounds.where("dealt 21", "drew 21"):  # the one round that would settle it is rare
        players = players or rounds.has_its_own_line("dealt 21")
    if not players:
        return rules
    beats_a_drawn_21 = equal_21s != "dealer" and rounds.winner("drew 21", "dealt 21") == "dealer"
    if not beats_a_drawn_21 and not rounds.dealers_natural_ends_it():
        return replace(rules, naturals=True)
    # Handouts give two naturals to the dealer or call them a tie, and some say both.
    player_takes_both = rounds.beats_an_equal_count("dealt 21", "dealt 21")
    return replace(
        rules, naturals=True, dealer_naturals=True, both_naturals="player" if player_takes_both else "free"
    )


class _Rounds:
    """The rounds, by what each side ended with, and who is said to have won them."""

    def __init__(self, finishes: Sequence[Finish], rules: Rules) -> None:
        self._rules = rules
        self._by_holdings: dict[tuple[_Holding, _Holding], list[Finish]] = defaultdict(list)
        for finish in finishes:
            self._by_holdings[self._holding(finish.player), self._dealers_holding(finish)].append(finish)
        self._lines, self._words = _Signs(), _Signs()
        self._learn_plain_rounds()
        self._plain_lines = set(self._lines.seen)
        level = [f for f in self.where("less", "less") if rules.count(f.player) == rules.count(f.dealer)]
        self.tie: Winner = self.winner_of(level, by_words=False) or "tie"
        self._learn(level, self.tie)
        # A 21 against less may have a line of its own.
        for holding in ("dealt 21", "drew 21"):
            self._learn_new_lines(self.where(holding, "less", "unplayed"), "player")
            self._learn_new_lines(self.where("less", holding), "dealer")

    def where(self, player: _Holding, *dealer: _Holding) -> list[Finish]:
        return [finish for holding in dealer for finish in self._by_holdings[player, holding]]

    def winner(self, player: _Holding, dealer: _Holding) -> Winner | None:
        return self.winner_of(self.where(player, dealer))

    def winner_of(self, finishes: Sequence[Finish], by_words: bool = True) -> Winner | None:
        """Who is most often said to win these. None if there are none, or their lines do not tell."""
        votes = Counter(self._lines.winner(finish.lines) for finish in finishes)
        if by_words and set(votes) == {None}:  # they have a line of their own, which may share its words
            own_lines = (finish.lines.difference(self._lines.seen) for finish in finishes)
            votes = Counter(self._words.winner(_words(lines)) for lines in own_lines)
        return votes.most_common(1)[0][0] if votes else None

    def beats_an_equal_count(self, player: _Holding, dealer: _Holding) -> bool:
        """Whether the player wins with this 21 against that one, though other ties are not won."""
        return self.tie != "player" and self.winner(player, dealer) == "player"

    def wins_without_the_dealer(self, player: _Holding) -> bool:
        unplayed = self.where(player, "unplayed")
        is_usual = len(unplayed) > len(self.where(player, "bust", "drew 21"))
        return is_usual and self.winner_of(unplayed) == "player"

    def dealers_natural_ends_it(self) -> bool:
        """Whether rounds end before a player with less than 21 is asked."""
        against_less = self.where("less", "dealt 21", "unplayed")
        unasked = [finish for finish in against_less if len(finish.player) == 2 and not finish.stood]
        return len(unasked) > len(against_less) / 2

    def has_its_own_line(self, player: _Holding) -> bool:
        """Whether every win with this holding has a line that no drawn 21 or plain round has."""
        wins = self.where(player, "less", "bust", "unplayed")
        others = self._plain_lines.union(
            *(f.lines for f in self.where("drew 21", "less", "bust", "unplayed"))
        )
        return bool(wins) and all(finish.lines - others for finish in wins)

    def _holding(self, hand: Hand) -> _Holding:
        count = self._rules.count(hand)
        if count == BEST:
            return "dealt 21" if len(hand) == 2 else "drew 21"
        return "bust" if count > BEST else "less"

    def _dealers_holding(self, finish: Finish) -> _Holding:
        house = self._rules.against(self._rules.count(finish.player))
        is_unplayed = len(finish.dealer) < 2 or house.dealer_draws(finish.dealer)
        return (
            "unplayed" if is_unplayed and house.count(finish.dealer) != BEST else self._holding(finish.dealer)
        )

    def _learn_plain_rounds(self) -> None:
        count = self._rules.count
        compared = self.where("less", "less")
        self._learn((f for f in compared if count(f.player) > count(f.dealer)), "player")
        self._learn((f for f in compared if count(f.player) < count(f.dealer)), "dealer")
        self._learn(self.where("less", "bust"), "player")
        self._learn(self.where("bust", "less", "unplayed"), "dealer")

    def _learn(self, finishes: Iterable[Finish], winner: Winner) -> None:
        for finish in finishes:
            self._lines.note(finish.lines, winner)
            self._words.note(_words(finish.lines), winner)

    def _learn_new_lines(self, finishes: Sequence[Finish], winner: Winner) -> None:
        self._learn([finish for finish in finishes if not self._lines.winner(finish.lines)], winner)


class _Signs:
    """Pieces of text, and the winners that each has gone with."""

    def __init__(self) -> None:
        self.seen: dict[str, Counter[Winner]] = {}
        self._rounds: Counter[Winner] = Counter()

    def note(self, texts: Iterable[str], winner: Winner) -> None:
        self._rounds[winner] += 1
        for text in texts:
            self.seen.setdefault(text, Counter())[winner] += 1

    def winner(self, texts: Iterable[str]) -> Winner | None:
        """The one winner that these go with."""
        told: set[Winner] = set()
        for seen in filter(None, map(self.seen.get, texts)):
            shares = sorted((times / self._rounds[winner], winner) for winner, times in seen.items())
            share, winner = shares.pop()
            stands_out = all(share > _TIMES_AS_LIKELY * other for other, _ in shares)
            if stands_out and seen[winner] >= _FEWEST_ROUNDS:
                told.add(winner)
        return told.pop() if len(told) == 1 else None


def _words(lines: Iterable[str]) -> set[str]:
    return {word for line in lines for word in line.split()}
