"""A scenario with a `chance` key, which names what the program picks at random.

It is played as a check that the grader has written for the teacher. Each picked value is read from the first
step that shows it. From there on it is like any example's value.
"""

import ast
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from msgspec import Struct

from grader._assignment.documents import Document
from grader._dialogue.inputs import Values
from grader._dialogue.placeholders import NAME, as_python, filled, names_in, pieces_in
from grader._dialogue.scenarios import read_scenario
from grader._dialogue.script import SECRET, FunctionCall, Script, ScriptedTurn, TextCheck
from grader._model.exercise import Scenario

from . import patterns
from .choices import Draw
from .expectations import pass_over
from .picks import OrderPick, Pick, TextPick, WordPick, WrittenChance, read_pick
from .program_calls import StudentProgram
from .program_runs import ProgramRun

_SHOWING = ("says", "line", "last_line", "asks")
_STEPS = ("type", *_SHOWING, "never", "exactly", "then", "call", "returns")
_KEYS = ("name", "steps", "points", "hidden", "hint", "examples", "inputs", "runs", "chance")


class _WithChance(Struct):
    chance: WrittenChance


@dataclass(frozen=True)
class ChanceScenario:
    name: str
    script: Script  # its examples have a made-up value for each pick that they do not name
    picks: tuple[tuple[str, Pick], ...]
    outcomes: tuple[Values, ...]  # for each example, the picks that it is about
    hint: str
    hidden: bool
    written: dict[str, Any] = field(compare=False)
    order: int = 0  # among the assignment's scenarios
    label: str = ""  # its name, as a student may see it

    @property
    def runs(self) -> int:
        return len(self.script.examples)

    @property
    def constants(self) -> tuple[str | int, ...]:
        """The texts and numbers that a right program is likely to hold."""
        found: list[str | int] = [text for _, text in self.script.checks if not names_in(text)]
        for _, pick in self.picks:
            found += getattr(pick, "words", ())
            for numbers in (getattr(pick, "numbers", ()), getattr(pick, "lengths", ())[:1]):
                found += [*numbers[:1], *numbers[-1:]]
        return tuple(dict.fromkeys(found))

    @property
    def names_for_students(self) -> list[str]:
        return [*(call.function for call in self.script.calls), *dict(self.picks)]

    def perform(self, program: StudentProgram, draw: Draw) -> None:
        number, picks = draw.number(0, self.runs - 1), dict(self.picks)
        values = {name: text for name, text in self.script.examples[number] if name not in picks}
        reader = _PickReader(picks, dict(self.outcomes[number]), values)
        if self.script.turns:
            reader.converse(program.run(), self.script.turns)
        for call in self.script.calls:
            reader.call(program, call)


@dataclass
class _PickReader:
    picks: Mapping[str, Pick]
    outcome: Mapping[str, str]  # what the example is about
    values: dict[str, str]  # the example's own, and the picks that have been read

    def converse(self, run: ProgramRun, turns: tuple[ScriptedTurn, ...]) -> None:
        if isinstance(secret := self.picks.get(SECRET), WordPick):
            self._note(SECRET, run.secret(secret.words))
        for turn in turns:
            if turn.typed is not None:
                run.type(filled(turn.typed, self.values))
            for check in turn.checks:
                if check.how in _SHOWING and _alone_in(check.text) - self.values.keys():
                    self._read(run, check)
            run._expect_text(*turn.filled(tuple(self.values.items())).checks)
            if turn.then == "ends":
                run.expect_ends()
            elif turn.then:
                run.expect_asks()

    def call(self, program: StudentProgram, wanted: FunctionCall) -> None:
        code = ast.parse(as_python(wanted.call, self.values), mode="eval").body
        assert isinstance(code, ast.Call)
        named = {str(each.arg): ast.literal_eval(each.value) for each in code.keywords}
        called = program.call(wanted.function, *map(ast.literal_eval, code.args), **named)
        [name] = names_in(wanted.returns)
        self._note(name, self.picks[name].judged(called.returned_as(self.picks[name].kind)))

    def _read(self, run: ProgramRun, check: TextCheck) -> None:
        unread = list(dict.fromkeys(name for name in _alone(check.text) if name not in self.values))
        if (
            check.text == f"<{unread[0]}>"
            and check.how == "says"
            and isinstance(self.picks[unread[0]], OrderPick)
        ):
            return self._note(unread[0], self.picks[unread[0]].judged("\n".join(run.lines)))
        lines = {"last_line": run._numbered(prompts=False)[-1:], "asks": run._numbered()[-2:]}
        matches = list(self._matches(check, lines.get(check.how, run._numbered()), unread))
        if not matches:
            run._no_line_like(_as_told(check.text, self.values))
        line, texts = min(matches, key=lambda match: self._has_a_flaw(match[1]))
        run._point_at(line)
        for name, text in texts.items():
            self._note(name, self.picks[name].judged(text))

    def _matches(
        self, check: TextCheck, lines: list[tuple[int, str]], unread: list[str]
    ) -> Iterator[tuple[int, dict[str, str]]]:
        """The closest first. Where the text has words of its own, any word may stand for one of a list."""
        has_words = any(map(str.isalpha, "".join(pieces_in(check.text)[::2])))
        for any_word in (False, True) if has_words else (False,):
            pattern = self._pattern(check.text, unread, any_word)
            for tried in (rf"^\s*{pattern}\s*$", pattern):
                for number, line in lines:
                    for found in patterns.matches(tried, line):
                        yield number, {name: found[f"pick{place}"] for place, name in enumerate(unread)}

    def _pattern(self, template: str, unread: list[str], any_word: bool) -> str:
        pieces, parts = pieces_in(template), []
        for place, piece in enumerate(pieces):
            name = piece[1:-1]
            if place % 2 == 0:
                beside = [self.picks.get(each[1:-1]) for each in pieces[max(place - 1, 0) : place + 2]]
                is_exact = any(isinstance(each, TextPick | OrderPick) for each in beside)
                parts.append(patterns.closely(piece) if is_exact else patterns.loosely(piece))
            elif name in unread:
                pick = self.picks[name]
                own = patterns.WORD if any_word and isinstance(pick, WordPick) else pick.pattern
                is_first = piece not in pieces[:place]
                parts.append(f"(?P<pick{unread.index(name)}>{own})" if is_first else f"(?:{own})")
            elif name in self.values and name not in self.picks:
                parts.append(patterns.loosely(self.values[name]))
            else:
                parts.append(".+?")  # it may be wrong, which the step itself will tell
        return "".join(parts)

    def _has_a_flaw(self, texts: Mapping[str, str]) -> bool:
        """A text may stand anywhere in a sentence, so one that fits is taken before any other."""
        picks = ((self.picks[name], text) for name, text in texts.items())
        return any(isinstance(pick, TextPick) and any(pick.flaws(text)) for pick, text in picks)

    def _note(self, name: str, value: str) -> None:
        self.values[name] = value
        if self.outcome.get(name, value).casefold() != value.casefold():
            pass_over()


def read_chance_scenario(document: Document, folder: Path) -> Scenario:
    written = document.convert(_WithChance).chance
    picks = {name: read_pick(document, name, each) for name, each in written.items()}
    _check_keys(document, picks)
    samples = {name: pick.sample for name, pick in picks.items()}
    data = {key: value for key, value in document.data.items() if key != "chance"}
    examples = data.get("examples") or [{}]
    if isinstance(data.get("inputs"), dict) and data["inputs"]:
        data["inputs"] = {name: [text] for name, text in samples.items()} | data["inputs"]
    elif isinstance(examples, list) and all(isinstance(each, dict) for each in examples):
        data["examples"] = [samples | each for each in examples]
    scenario = read_scenario(replace(document, data=data), None, has_solution=True, folder=folder)
    script: Script = scenario.script
    if script.asked_of_solution:
        raise document.error(
            "your solution picks other values than a student's, so <solution> cannot be used.", "chance"
        )
    _check_each_is_shown(document, script, picks)
    outcomes = [_outcome(document, number, each, picks) for number, each in enumerate(examples)]
    if len(outcomes) != len(script.examples):
        outcomes = [()] * len(script.examples)
    check = ChanceScenario(
        script.name,
        script,
        tuple(picks.items()),
        tuple(outcomes),
        script.hint,
        script.hidden,
        _copy(document),
    )
    return replace(scenario, script=check)


def _check_keys(document: Document, picks: Mapping[str, Pick]) -> None:
    if not picks:
        raise document.error("name what the program picks, as in `die: 1 to 6`.", "chance")
    for name in picks:
        if not re.fullmatch(NAME, name):
            raise document.error("name it with letters, digits, spaces and _.", "chance", name)
        if name in (document.data.get("inputs") or ()):
            raise document.error(f"`{name}` is also one of the `inputs`. Rename one.", "chance", name)
    if SECRET in picks and not isinstance(picks[SECRET], WordPick):
        raise document.error(
            "here `secret` is a list of words. For a number, use a `secret:` step.", "chance", SECRET
        )
    steps = document.data.get("steps")
    places: list[tuple[str | int, ...]] = [(key,) for key in document.data if key not in _KEYS]
    for number, step in enumerate(steps if isinstance(steps, list) else ()):
        places += [("steps", number, key) for key in step if isinstance(step, dict) and key not in _STEPS]
    for place in places:
        problem = f"`{place[-1]}` cannot be used with `chance`. Its steps are: {', '.join(_STEPS)}."
        raise document.error(problem, *place)


def _check_each_is_shown(document: Document, script: Script, picks: Mapping[str, Pick]) -> None:
    """A value cannot be used until a step has shown it."""
    unread = picks.keys() - ({SECRET} if script.turns else set())

    def use(template: str) -> None:
        for name in sorted(names_in(template) & unread):
            problem = f"`<{name}>` is used before any `says`, `line`, `last_line` or `asks` has shown it."
            raise document.error(problem, "chance", name)

    for turn in script.turns:
        use(turn.typed or "")
        for how, text in turn.checks:
            unread -= _alone_in(text) if how in _SHOWING else set()
        for _, text in turn.checks:
            use(text)
    for call in script.calls:
        use(call.call)
        if (
            not re.fullmatch(rf"""(["']?)<({NAME})>\1""", call.returns)
            or not names_in(call.returns) <= picks.keys()
        ):
            problem = (
                f"with `chance`, `returns` names what is picked, as in `returns: <{next(iter(picks))}>`."
            )
            raise document.error(problem, "chance")
        unread -= names_in(call.returns)
    for name in sorted(unread):
        raise document.error(
            f"no step shows `<{name}>`, so the grader cannot tell what it is.", "chance", name
        )


def _outcome(
    document: Document, number: int, example: Mapping[str, str], picks: Mapping[str, Pick]
) -> Values:
    outcome = tuple((name, text) for name, text in example.items() if name in picks)
    for name, text in outcome:
        options = getattr(picks[name], "words", None) or getattr(picks[name], "numbers", ())
        if text not in options if isinstance(options, tuple) else not _is_in(text, options):
            raise document.error(
                f"`{text}` is not one of the values that `chance` lists for `{name}`.", "examples", number
            )
    return outcome


def _is_in(text: str, numbers: range) -> bool:
    return bool(re.fullmatch(r"0|-?[1-9]\d{0,9}", text)) and int(text) in numbers


def _copy(document: Document) -> dict[str, Any]:
    """As it can be written out again. `returns` is read with its quotes, and is written with new ones."""
    steps = [
        step | ({"returns": step["returns"].strip("\"'")} if "returns" in step else {})
        for step in document.data["steps"]
    ]
    return {**document.data, "steps": steps}


def _alone(template: str) -> list[str]:
    """The names that stand by themselves between angle brackets, in order."""
    return [piece[1:-1] for piece in pieces_in(template)[1::2] if names_in(piece) == {piece[1:-1]}]


def _alone_in(template: str) -> set[str]:
    return set(_alone(template))


def _as_told(template: str, values: Mapping[str, str]) -> str:
    """With the values that are known filled in."""
    return "".join(
        filled(piece, values) if names_in(piece) <= values.keys() else piece for piece in pieces_in(template)
    )
