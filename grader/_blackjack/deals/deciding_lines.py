"""Finds the line that decided what went wrong, from the lines that games ran. It needs no edit.

So it works where a program has too many mistakes for any one edit to be proved. A line is named only where
the traces single it out, and the fact that they show is told with it.
"""

import ast
from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property

from grader._blackjack.game.rules import BEST
from grader._blackjack.game.spec import Spec
from grader._blackjack.referee import faults
from grader._model.evidence import Location, Witness
from grader._model.faults import Fault
from grader._model.running import Bench, Setup
from grader._session.probing import Probe
from grader._source import Source, only, span

from .branches import Branch, branches_of, constants_in, innermost, only_caller
from .played import Played

_Trace = Sequence[Sequence[int]]  # the lines that ran before each question, and after the last

_PICKS = ("choice", "choices", "sample", "randint", "randrange")
_REMOVALS = ("pop", "popleft", "popitem", "remove", "discard")
_MOST_IN_A_SAMPLE = 4  # any more is a shuffle
_FEWEST_GAMES, _MOST_GAMES = 3, 8  # in which the dealer draws, and as many in which it does not
_DEALERS_TEST = "This test decides whether the dealer takes a card."
_WHEN_TO_DRAW = "What should have happened before the dealer may draw, and what makes sure of that?"


class DecidingLines:
    def __init__(self, bench: Bench, spec: Spec, source: Source, games: Sequence[Played]) -> None:
        self._bench, self._spec, self._source, self._games = bench, spec, source, games
        self._branches = branches_of(source)

    def find(self, fault: Fault, witness: Witness) -> Location | None:
        trace = self._trace(witness.game.setup, witness.game.answers)
        typed = witness.sighting.prompts
        if typed >= len(trace):
            return None
        after = {line for stretch in trace[typed:] for line in stretch}
        match fault:
            case faults.NotRemoved():
                return self._pick_that_stays(set(trace[typed]))
            case faults.OpeningTotal() if fault.is_too_many:
                return self._pick_that_stays(set(trace[typed]))
            case faults.BadInputActs() if typed and trace[typed - 1]:
                return self._test_of_the_move(trace[typed - 1][-1], trace[typed])
            case faults.AsksAfterBust() if trace[typed]:
                return self._loop_without_a_bust(trace[typed][-1])
            case faults.DealerChoice():
                return self._dealers_test(after)
            case faults.DealerEarly() | faults.DealerAfterBust() | faults.UnseenDrawAfterBust():
                return self._start_of_dealers_turn(trace)
            case faults.WrongResult() | faults.LostOn21():
                return self._test_of_the_result(fault.printed, after)
        return None

    def _trace(self, setup: Setup, answers: tuple[str, ...]) -> _Trace:
        return Probe(self._bench, replace(setup, trace=True), answers).transcript.ending.trace

    def _pick_that_stays(self, ran: set[int]) -> Location | None:
        source = self._source
        removals: list[ast.Call | ast.Delete] = [
            *source.calls(*_REMOVALS),
            *(n for n in source.nodes if isinstance(n, ast.Delete)),
        ]
        picks = [call.lineno for call in source.calls(*_PICKS) if not self._is_for_a_shuffle(call)]
        if any(node.lineno in ran for node in removals) or not (lines := ran.intersection(picks)):
            return None
        return Location(min(lines), fact="This line picks at random, which takes nothing out of the deck.")

    def _is_for_a_shuffle(self, pick: ast.Call) -> bool:
        """A large sample is, and so is a pick in a loop that puts items into a list's places."""
        if pick in self._source.calls("sample"):
            sizes = (size for part in (*pick.args[1:], *pick.keywords) for size in constants_in(part))
            return not any(size in range(1, _MOST_IN_A_SAMPLE + 1) for size in sizes)
        loops = [n for n in self._source.nodes if isinstance(n, ast.For) and pick.lineno in span(n)]
        places = (node for loop in loops for node in ast.walk(loop) if isinstance(node, ast.Subscript))
        return any(isinstance(place.ctx, ast.Store) for place in places)

    def _test_of_the_move(self, asker: int, ran: Sequence[int]) -> Location | None:
        """The last test that bad input met, if nothing after it could tell that from a move."""
        tests = [
            (node.lineno, moves)
            for line in (asker, *ran)
            for node in self._source.nodes
            if isinstance(node, ast.Compare) and node.lineno == line and (moves := self._moves_in(node))
        ]
        if not tests:
            return None
        line, tested = tests[-1][0], {move for _, moves in tests for move in moves}
        is_last_resort = (
            branch for branch in self._branches if branch.is_else and branch.head.lineno == line
        )
        otherwise = next((branch for branch in is_last_resort if branch.was_taken(ran)), None)
        if otherwise and (len(tested) == 1 or not _only_prints(otherwise)):
            return Location(otherwise.line, fact="That answer goes to this `else`.")
        if move := only(tested):
            word = self._spec.words.typed(move)
            return Location(line, fact=f"The only move that this answer was compared with is `{word}`.")
        return None

    def _moves_in(self, test: ast.Compare) -> set[str]:
        texts = {text.strip().lower() for text in constants_in(test) if isinstance(text, str)}
        words = {move: self._spec.words.typed(move).lower() for move in ("hit", "stand")}
        return {move for move, word in words.items() if word in texts or word[0] in texts}

    def _loop_without_a_bust(self, asker: int) -> Location | None:
        loop = innermost([branch for branch in self._branches if isinstance(branch.head, ast.While)], asker)
        loop = next((b for b in self._branches if b.line == asker and isinstance(b.head, ast.While)), loop)
        if not loop or constants_in(loop.head) & {BEST, BEST + 1}:
            return None
        if any(isinstance(node, ast.Break | ast.Return) for node in loop.nodes()):
            return None  # a function that it calls may be the test
        return Location(loop.line, fact="This loop asks for the moves.")

    def _dealers_test(self, ran: set[int]) -> Location | None:
        branch = self._dealers_branch
        if not branch or branch.head.lineno not in ran:
            return None
        if any(isinstance(node, ast.Break) and node.lineno in ran for node in branch.nodes()):
            return None
        return Location(branch.head.lineno, fact=_DEALERS_TEST)

    def _start_of_dealers_turn(self, trace: _Trace) -> Location | None:
        """The dealer's test; or, if a function holds that and asks for no move, the call to it."""
        branch = self._dealers_branch
        if not branch or not branch.was_taken({line for stretch in trace for line in stretch}):
            return None
        line = branch.head.lineno
        function = self._source.function_around(line)
        if not function or self._asks(function):
            return Location(line, _WHEN_TO_DRAW, fact=_DEALERS_TEST)
        caller = only_caller(line, self._source)
        return Location(caller, _WHEN_TO_DRAW, fact="This call lets the dealer draw.") if caller else None

    def _asks(self, function: ast.FunctionDef) -> bool:
        """Whether it holds a question, or calls a function that does."""
        questions = [call.lineno for call in self._source.calls("input")]
        askers = {asker.name for asker in map(self._source.function_around, questions) if asker}
        return any(call.lineno in span(function) for call in self._source.calls("input", *askers))

    @cached_property
    def _dealers_branch(self) -> Branch | None:
        """The one that is taken in just those games in which the dealer draws."""
        drew, stood = self._ran_where_dealer(draws=True), self._ran_where_dealer(draws=False)
        if min(len(drew), len(stood)) < _FEWEST_GAMES:
            return None
        fitting = [
            branch
            for branch in self._branches
            if all(map(branch.was_taken, drew)) and not any(map(branch.was_taken, stood))
        ]
        return only([branch for branch in fitting if isinstance(branch.head, ast.While)] or fitting)

    def _ran_where_dealer(self, draws: bool) -> list[set[int]]:
        games = [game for game in self._games if _shows_dealers_hand(game) and _dealer_drew(game) == draws]
        sample = games[:: max(1, len(games) // _MOST_GAMES)][:_MOST_GAMES]
        traces = (self._trace(game.setup, game.transcript.answers) for game in sample)
        return [{line for stretch in trace for line in stretch} for trace in traces]

    def _test_of_the_result(self, printed: str, ran: set[int]) -> Location | None:
        texts = (node for node in self._source.nodes if isinstance(node, ast.Constant))
        line = only({node.lineno for node in texts if node.value == printed and node.lineno in ran})
        branch = innermost(self._branches, line) if line else None
        if not branch or isinstance(branch.head, ast.While):
            return None
        if any(isinstance(node, ast.If | ast.While | ast.For) for node in branch.nodes()):
            return None  # it holds more of the game than this result, so its test may be right
        return Location(branch.line, "Why does this game reach it?", fact="This branch gave that result.")


def _only_prints(branch: Branch) -> bool:
    return all(ast.unparse(statement).startswith(("print(", "pass")) for statement in branch.body)


def _shows_dealers_hand(game: Played) -> bool:
    """Whether it is one round that ended with the dealer's cards on show, so that no draw went unseen."""
    run = game.transcript
    if game.hidden or not game.arrivals or run.ending.failed or len(run.rounds) > 1:
        return False
    is_bust = run.spec.rules.count(game.arrivals.deal.player) > BEST
    return not is_bust and bool(run.last_beat.blocks) and run.last_beat.move == "stand"


def _dealer_drew(game: Played) -> bool:
    return game.arrivals is not None and len(game.arrivals.deal.dealer) > 2
