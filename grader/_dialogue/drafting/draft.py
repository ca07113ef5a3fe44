"""Drafts scenarios for a solution.

1. `slots.py` and `functions.py` find out what each question or parameter takes.
2. `exploring.py` gathers the cases that the solution handles on purpose.
3. `telling.py` finds what matters in its replies.
4. `choosing.py` keeps a few cases, by the bugs that they catch, and `writing.py` writes them down.
"""

import ast
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace

from grader._model.planting import Draft, Testbed
from grader._source import Source

from . import luck
from .cases import Case, WholeProgram
from .choosing import chosen_cases, plainest_first
from .clues import Clues
from .exploring import Explorer, Pool
from .forms import SPACES
from .functions import is_helper, learn_function, top_functions
from .marking import Marker
from .phrasing import Phrasing
from .sketching import Sketch
from .slots import SlotLearner
from .telling import Telling
from .writing import as_yaml, scenarios_of

_MOST_FUNCTIONS, _MOST_LISTED, _BUGS_WITH_FILES = 12, 8, 60
# Solutions call strip() by habit far more often than handouts ask for it.
_SPACES_LEFT_OUT = "Spaces around an answer. If your handout asks for that, `grader scenarios` has a test."
_BY_CHANCE = (
    "What {} does by chance, so almost nothing of it is checked. Only one secret number or choice can be "
    "drafted. For dice, a shuffle or a word from a list, add a scenario with `chance`."
)


def draft_for(testbed: Testbed) -> Draft:
    clues = Clues(testbed.source)
    if clues.writes_files:  # each run then needs a process of its own
        testbed = replace(testbed, bugs=testbed.bugs[:_BUGS_WITH_FILES])
    return _Drafter(testbed, clues).draft()


@dataclass
class _Drafter:
    testbed: Testbed
    clues: Clues
    _sketches: list[Sketch] = field(default_factory=list)
    _chosen: list[Case] = field(default_factory=list)
    _words: list[str] = field(default_factory=list)
    _left_out: list[str] = field(default_factory=list)
    _tested: list[ast.FunctionDef] = field(default_factory=list)
    _reached: set[int] = field(default_factory=set)

    def draft(self) -> Draft:
        phrasing = Phrasing(self.clues)
        program = SlotLearner(WholeProgram(self.clues, phrasing), self.testbed.bench, self.clues)
        first = program.completed([])
        functions = top_functions(self.clues)
        is_only_functions = not (first.entries or first.transcript.questions)
        # In a program that asks questions, its functions are one way of many to build it.
        for function in functions[:_MOST_FUNCTIONS] if is_only_functions else ():
            self._add_function(function, phrasing)
        if not self._tested:
            self._add(Explorer(program, self.testbed.bugs).pool(), "the program")
            if functions and not is_only_functions:
                self._left_out.append("Your functions, so students may build the program in their own way.")
        self._left_out += self._out_of_reach()
        scenarios = scenarios_of(self._sketches)
        return Draft(
            scenarios=tuple(map(as_yaml, scenarios)),
            starter="\n\n".join(map(_stub, self._tested)),
            words=tuple(dict.fromkeys(self._words)),
            oddities=tuple(dict.fromkeys(oddity for case in self._chosen for oddity in case.oddities)),
            left_out=tuple(dict.fromkeys(self._left_out)),
            obstacle="" if scenarios else self._obstacle(first),
        )

    def _obstacle(self, first: Case) -> str:
        ending = first.transcript.ending
        advice = 'Put an answer that it takes in a comment, in quotes, as in `# try "9 AM"`.'
        if first.transcript.questions:
            return f"It stopped with an error, or gave nothing to check, for every answer tried. {advice}"
        if ending.failed:
            where = f" on {self.testbed.source.place(ending.line)}" if ending.line else ""
            error = f"{ending.error}: {ending.message}" if ending.error else f"the limit on {ending.kind}"
            return f"It is stopped{where} by {error}."
        return " ".join(f"Left out: {each}" for each in self._left_out) or "It asks and prints nothing."

    def _add_function(self, function: ast.FunctionDef, phrasing: Phrasing) -> None:
        if is_helper(function, self.clues):
            self._left_out.append(f"{function.name}(), which only helps another function.")
            return
        count = len(self._sketches)
        if learnt := learn_function(function, self.testbed.bench, self.clues, phrasing):
            learner, examples = learnt
            self._add(Explorer(learner, self.testbed.bugs).pool(examples), f"{function.name}()")
        if len(self._sketches) > count:
            self._tested.append(function)
        else:
            advice = f"Show one in a comment, as in `# {function.name}([3, 1], 2)`."
            self._left_out.append(
                f"{function.name}(), as no call was found that gives a result to check. {advice}"
            )

    def _add(self, pool: Pool, title: str) -> None:
        bench = self.testbed.bench
        self._reached.update(*(case.lines for case in pool.cases))
        lucky = plainest_first(case for case in pool.cases if luck.uses_chance(case))
        sure = [case for case in pool.cases if case not in lucky and SPACES not in case.oddities]
        if any(SPACES in case.oddities for case in pool.cases):
            self._left_out.append(_SPACES_LEFT_OUT)
        if lucky and not lucky[0].subject.function and (game := luck.with_a_secret(lucky, bench)):
            self._sketches += game
            self._words += (word for sketch in game for word in sketch.words)
            self._left_out.append("All but one plain game: a limit on tries, say, or a second game.")
            return
        if lucky:
            self._sketches.append(luck.whatever_the_luck(lucky[0]))
            self._left_out.append(_BY_CHANCE.format(title))
        if sure:
            is_call = bool(sure[0].subject.function)
            marker = Marker(self.testbed, Telling([] if is_call else sure))
            chosen = chosen_cases(
                Pool(sure, [case for case in pool.edges if case in sure]), self.testbed.bugs, marker
            )
            self._chosen += chosen
            self._sketches += map(marker.sketch, chosen)
            self._words += (word for case in chosen for word in marker.sketch(case).words)

    def _out_of_reach(self) -> Iterator[str]:
        source = self.testbed.source
        if self.clues.writes_files:
            yield "What is kept from one run to the next. Test that with `files` or `run: again`."
        if self._tested and any(isinstance(node, ast.ClassDef) for node in source.nodes):
            yield "Your classes. Test an object with `do` and `call`."
        if self._sketches and (lines := _unreached(source, self._reached, self._tested)):
            listed = ", ".join(str(source.place(line)) for line in lines[:_MOST_LISTED])
            more = " and more" if len(lines) > _MOST_LISTED else ""
            yield (
                f"What is done on {listed}{more}, which no scenario reaches. "
                'If that needs a special answer, put one in a comment, as in `# try "9 AM"`, and draft again.'
            )


def _unreached(source: Source, reached: set[int], within: Sequence[ast.FunctionDef]) -> list[int]:
    """The first line of each block that never ran, though the line above it did."""
    nodes = [node for function in within for node in ast.walk(function)] or source.nodes
    found = []
    for node in nodes:
        if isinstance(node, ast.If | ast.For | ast.While) and node.lineno in reached:
            blocks = (block for block in (node.body, node.orelse) if block)
            found += [block[0].lineno for block in blocks if not _ran(block, reached)]
    return sorted(found)


def _ran(block: list[ast.stmt], reached: set[int]) -> bool:
    is_idle = all(isinstance(statement, ast.Pass | ast.Continue | ast.Break) for statement in block)
    return is_idle or not reached.isdisjoint(range(block[0].lineno, (block[-1].end_lineno or 0) + 1))


def _stub(function: ast.FunctionDef) -> str:
    return f"def {function.name}({ast.unparse(function.args)}):\n    pass  # TODO: write this function\n"
