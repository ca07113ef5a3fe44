"""Takes out a student's own try-outs that crash as the file loads.

Where only functions are called, such a line costs no marks. But a copy that has one cannot be imported.
"""

import ast

from grader._investigate.edits.chains import Chain
from grader._investigate.edits.copies import Candidate, Copy
from grader._investigate.edits.outline import Outline
from grader._model.running import Setup
from grader._session.probing import Probe
from grader._source import span

from .benches import TrialBench

_MOST_STATEMENTS = 8


def made_to_load(copy: Copy, bench: TrialBench) -> Chain | None:
    """It has no edits if the copy loads as it is. None if it cannot be made to."""
    chain = Chain.at(copy)
    while len(chain.links) <= _MOST_STATEMENTS:
        bench.copy = chain.copy
        ending = Probe(bench, Setup()).transcript.ending
        if ending.kind != "crash":
            return chain
        if not ending.frames or not (removal := _taken_out(chain.copy, ending.frames[0][0])):
            return None
        chain = chain.then(removal)
    return None


def _taken_out(copy: Copy, line: int) -> Candidate | None:
    """The top-level statement that holds this line of the student's."""
    outline = Outline(copy)
    for block in (each for each in outline.blocks if isinstance(each.owner, ast.Module)):
        for node in block.body:
            if line in map(copy.origin, span(node)):
                note = f"# Taken out, as it crashes: {copy.lines[node.lineno - 1]}"
                return outline.replace([node], note, 1, "a statement taken out")
    return None
