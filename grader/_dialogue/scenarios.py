"""Reads a dialogue's scenario: its steps, its examples, and what it gives the program."""

import re
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from grader._assignment.documents import Document
from grader._assignment.folders import FILES_FOLDER
from grader._assignment.misfits import unknown
from grader._errors import UsageError
from grader._model.assignment import tidy
from grader._model.exercise import Scenario
from grader._model.running import Attachment

from . import inputs
from .code_lines import names_made
from .inputs import Choice, Input, Text, Values
from .lone_steps import read_source_rules, read_tests
from .placeholders import filled, names_in
from .schema import MOST_EXAMPLES, TextInput, Written, listed, range_of
from .script import SECRET, FunctionCall, Script, with_secret
from .step_keys import check_code, check_pattern, check_value
from .step_reader import KeyPlace, StepReader, read_arguments
from .surroundings import Surroundings, is_template

_SPREAD = 12  # how many secrets stand for `any`


def read_scenario(document: Document, numbers: range | None, has_solution: bool, folder: Path) -> Scenario:
    """`numbers` is the assignment's own range for the secret, and `folder` is the assignment's."""
    written = document.convert(Written)
    steps = StepReader(document, numbers, has_solution)
    source_rules, tests = read_source_rules(document), read_tests(document, written, folder)
    if not (source_rules or tests):
        steps.read(written.steps)
    script = Script(
        name=written.name,
        turns=steps.turns,
        calls=tuple(steps.calls),
        examples=(),
        secret=steps.secret,
        inputs=tuple(_inputs(document, written)),
        asked_of_solution=tuple(steps.asked_of_solution),
        hint=written.hint.strip(),
        hidden=written.hidden,
        written=document.data | ({"steps": steps.rewritten} if steps.rewritten else {}),
        surroundings=_surroundings(document, written),
        later=steps.later,
        calls_share_a_run=any("do" in step for step in steps.rewritten),
        source_rules=source_rules,
        tests=tests,
    )
    _check_whole(document, script)
    script = replace(script, examples=tuple(_examples(document, written, script, steps)))
    _try_out(document, script, steps.templates | _templates(written))
    script = _with_its_files(script, folder / FILES_FOLDER)
    return Scenario(written.name, document.where(), script, tidy(written.points), written.hidden)


def with_shared_files(scenarios: list[Scenario]) -> list[Scenario]:
    """Each starts without the files that any of them gives or checks."""
    absent = tuple(sorted({name for each in scenarios for name in each.script.surroundings.absent}))
    shared = []
    for scenario in scenarios:
        surroundings = replace(scenario.script.surroundings, absent=absent)
        shared.append(replace(scenario, script=replace(scenario.script, surroundings=surroundings)))
    return shared


def _check_whole(document: Document, script: Script) -> None:
    has_demands = any(turn.checks or turn.then for turns in script.runs for turn in turns)
    if not (has_demands or script.calls or script.source_rules or script.tests):
        problem = "this scenario checks nothing. Add a step such as `says:` or `then: ends`."
        raise document.error(problem, "steps")
    if script.secret and script.later:
        raise document.error("a scenario that sets a secret can have only one run.", "steps")
    if script.calls_share_a_run and any(call.files for call in script.calls[:-1]):
        raise document.error("files are read after the last `do` or `call`. Put `file` below that.", "steps")


def _surroundings(document: Document, written: Written) -> Surroundings:
    network = [("", "", 0)]
    if not isinstance(written.network, str):
        network = [(each.address, each.reply, each.status) for each in written.network]
    arguments = read_arguments(document, document.data)
    return Surroundings(arguments, tuple(written.files.items()), written.date.strip(), tuple(network))


def _templates(written: Written) -> dict[KeyPlace, list[str]]:
    """Those that stand above the steps, by their places."""
    templates: dict[KeyPlace, list[str]] = {("arguments",): listed(written.arguments)}
    if written.date:
        templates["date",] = [written.date.strip()]
    for name, text in written.files.items():
        templates |= {("files", name, "file"): [name], ("files", name, "text"): [text]}
    for number, reply in enumerate([] if isinstance(written.network, str) else written.network):
        templates["network", number, "address"] = [reply.address]
        templates["network", number, "reply", "text"] = [reply.reply]
    return templates


def _with_its_files(script: Script, supplies: Path) -> Script:
    """A file that the assignment supplies is there at the start, and any other that it names is not."""
    checked, given = set(), set()
    for values in script.examples:
        named = dict(values)
        checked |= {filled(check.name, named) for check in script.file_checks}
        given |= {filled(name, named) for name, _ in script.surroundings.files}
    own = sorted(name for name in checked | given if (supplies / name).is_file())
    supplied = tuple(Attachment(name, (supplies / name).read_bytes()) for name in own if name in checked)
    absent = tuple(sorted((checked | given).difference(own)))
    return replace(script, surroundings=replace(script.surroundings, supplied=supplied, absent=absent))


def _inputs(document: Document, written: Written) -> Iterator[Input]:
    if written.inputs and written.examples:
        raise document.error(
            "give `inputs` or `examples`, and put the other in a scenario of its own.", "inputs"
        )
    for place, (name, described) in enumerate(written.inputs.items()):
        found: Input
        if isinstance(described, TextInput):
            found = _text(document, name, described, list(written.inputs)[:place])
        elif isinstance(described, str):
            found = inputs.numbers_between(name, described)
        else:
            found = Choice(name, tuple(described))
        if not (found.options if isinstance(found, Choice) else found.lengths and found.alphabets):
            raise document.error(
                "this leaves nothing to choose from. A range goes low to high.", "inputs", name
            )
        yield found


def _text(document: Document, name: str, described: TextInput, earlier: list[str]) -> Input:
    alphabets, pieces = [], []
    for part in filter(None, listed(described.parts)):
        if part[1:-1] in names_in(part):
            if part[1:-1] not in earlier:
                raise document.error(f"`{part}` must be one of the inputs above this one.", "inputs", name)
            pieces.append(part[1:-1])
        elif re.fullmatch(r"[a-z]-[a-z]|[A-Z]-[A-Z]|\d-\d", part) and part[0] <= part[2]:
            alphabets.append("".join(map(chr, range(ord(part[0]), ord(part[2]) + 1))))
        else:
            alphabets.append(part)
    lengths = range_of(described.length)
    if lengths == range(1, 2) and not pieces:
        return Choice(name, tuple(dict.fromkeys("".join(alphabets))))
    return Text(name, lengths, tuple(alphabets), tuple(pieces))


def _examples(document: Document, written: Written, script: Script, steps: StepReader) -> list[Values]:
    examples: list[Values] = [tuple(example.items()) for example in written.examples]
    examples = examples or inputs.made_up(script.inputs, written.runs, written.name)
    if script.secret:
        ends = ("low", str(script.secret.numbers[0])), ("high", str(script.secret.numbers[-1]))
        examples = [tuple(dict((*ends, *values)).items()) for values in examples]
        examples = [
            with_secret(each, n) for each in examples for n in _secrets(document, script, steps, each)
        ]
    if len(examples) > MOST_EXAMPLES:
        raise document.error(
            f"this makes {len(examples)} examples, and {MOST_EXAMPLES} is the most. Split it."
        )
    return examples


def _secrets(document: Document, script: Script, steps: StepReader, values: Values) -> list[int]:
    assert script.secret
    numbers, place = script.secret.numbers, next(place for place in steps.templates if place[-1] == SECRET)
    if script.secret.is_any:
        first = next((n for n in numbers[:1000] if script.suits(n)), None)
        last = next((n for n in numbers[::-1][:1000] if script.suits(n)), None)
        if first is None or last is None:
            raise document.error("with any secret, this would type a number that is out of range.", *place)
        return list(dict.fromkeys(first + (last - first) * step // (_SPREAD - 1) for step in range(_SPREAD)))
    texts = [
        filled(text, dict(values)) if names_in(text) <= dict(values).keys() else text
        for text in steps.secrets
    ]
    if not all(re.fullmatch(r"-?\d{1,9}", text) and int(text) in numbers for text in texts):
        raise document.error(
            f"`secret` must be `any`, or a number from {numbers[0]} to {numbers[-1]}.", *place
        )
    return list(map(int, texts))


def _try_out(document: Document, script: Script, templates: dict[KeyPlace, list[str]]) -> None:
    """Every example must fill in every step."""
    for values in script.examples:
        named = dict(values) | dict.fromkeys(script.asked_of_solution, "")
        made: set[str] = set()  # by its `do` steps
        for place, texts in templates.items():
            try:
                for template in texts:
                    _try_template(str(place[-1]), template, named, made)
            except UsageError as error:
                raise document.error(str(error), *place) from None


def _try_template(key: str, template: str, named: dict[str, str], made: set[str]) -> None:
    if key == "text" and not is_template(template, named):
        return
    if missing := min(names_in(template) - named.keys(), default=None):
        if not named:
            raise UsageError(f"`<{missing}>` has no value. Give it one under `examples` or `inputs`.")
        raise UsageError(unknown("value called", missing, list(named)))
    check_value(key, filled(template, named))
    if key == "matches":
        check_pattern(filled(template, {name: re.escape(text) for name, text in named.items()}))
    if key in ("call", "do"):
        line = FunctionCall(template.strip()).filled(tuple(named.items())).call
        statement = check_code(key, line, made)
        made |= names_made(statement) if key == "do" else set()
