"""Copies a program as a student might, and sees whether the copy is found."""

import ast
import builtins
import random
from pathlib import Path
from typing import NamedTuple

from grader._exercises import load_assignment
from grader._review.look_alikes import ComparedProgram, look_alikes

PROGRAMS = Path(__file__).parent / "programs"
SHORT = ("guess-my-number", "password-checker")


class Outcome(NamedTuple):
    found: int
    false_groups: list[tuple[str, ...]]


def independent_programs():
    """The corpus's, each of which was written by itself. The other folders hold edits of one program."""
    return sorted((PROGRAMS / "corpus" / "programs").glob("*.py"))


def disguised(source, chance):
    """New names, comments, wording and spacing, the functions in another order, and a few lines more."""
    tree = ast.parse(source)
    nodes = list(ast.walk(tree))
    own = {n.id for n in nodes if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Store)}
    own |= {n.attr for n in nodes if isinstance(n, ast.Attribute) and isinstance(n.ctx, ast.Store)}
    own |= {n.name for n in nodes if isinstance(n, ast.FunctionDef | ast.ClassDef) and n.name[0] != "_"}
    own |= {n.arg for n in nodes if isinstance(n, ast.arg)}
    new = {name: f"thing{chance.randrange(10**6)}" for name in sorted(own - set(dir(builtins)))}
    for node in nodes:
        for field in ("id", "attr", "name", "arg"):
            if getattr(node, field, None) in new:
                setattr(node, field, new[getattr(node, field)])
        if isinstance(node, ast.Constant) and isinstance(node.value, str) and node.value.count(" ") > 4:
            node.value = f"In my own words, {chance.random()}"
    places = [n for n, node in enumerate(tree.body) if isinstance(node, ast.FunctionDef)]
    for place, function in zip(
        places, chance.sample([tree.body[n] for n in places], len(places)), strict=True
    ):
        tree.body[place] = function
    for _ in range(2):
        tree.body.insert(chance.randrange(len(tree.body)), ast.parse("print()").body[0])
    lines = ast.unparse(tree).replace("    ", "  ").replace(" = ", "=").split("\n")
    return "\n".join(line + chance.choice(["", "", "\n", f"  # step {chance.random()}"]) for line in lines)


def _parses(source):
    try:
        return bool(ast.parse(source).body)
    except SyntaxError:
        return False


def shared_round(assignment, sharers):
    """For each short program, a class in which `sharers` students hand it in under their own names."""
    files = sorted((PROGRAMS / assignment).glob("*.py"))
    programs = [ComparedProgram(file.name, file.read_text(encoding="utf-8")) for file in files]
    exercise, outcomes = load_assignment(assignment).exercise, []
    for original in programs:
        code = original.source.partition("\n")[2]
        copies = [
            ComparedProgram(f"copy {number}", f"# Student {number}\n{code}") for number in range(1, sharers)
        ]
        groups = look_alikes(programs + copies, exercise.starter().decode(), exercise.handout())
        members = [sorted(group.files) for group in groups]
        ring = sorted(each.file for each in (original, *copies))
        outcomes.append(Outcome(ring in members, [tuple(each) for each in members if each != ring]))
    return outcomes


def honest_alike(size, seed):
    """The groups in a class where everyone builds a short program the one obvious way, in usual words."""
    chance, programs = random.Random(seed), []
    for number in range(size):
        secret, guess = chance.choice(["secret", "number", "answer"]), chance.choice(["guess", "g"])
        ask = chance.choice(["Guess: ", "Guess my number: ", "Your guess? ", "Enter a number: "])
        end = chance.choice(["You got it!", "Correct!", "Well done"])
        read = f"{guess} = int(input({ask!r}))"
        source = (
            f"# Student {number}\nimport random\n{secret} = random.randint(1, 100)\n{read}\n"
            f"while {guess} != {secret}:\n    if {guess} < {secret}:\n        print('too low')\n"
            f"    else:\n        print('too high')\n    {read}\nprint({end!r})\n"
        )
        programs.append(ComparedProgram(str(number), source))
    return look_alikes(programs, "")


def trial(files, seed):
    chance = random.Random(seed)
    programs = [
        ComparedProgram(file.name, file.read_text(encoding="utf-8", errors="replace")) for file in files
    ]
    copied = chance.sample([each for each in programs if _parses(each.source)], 10)
    copies = [ComparedProgram(f"copy of {each.file}", disguised(each.source, chance)) for each in copied]
    groups = look_alikes(programs + copies, load_assignment("classic").exercise.starter().decode())
    found = sum(any({each.file, f"copy of {each.file}"} <= {*g.files} for g in groups) for each in copied)
    authors = [tuple(sorted({file.removeprefix("copy of ") for file in group.files})) for group in groups]
    return Outcome(found, [names for names in authors if len(names) > 1])
