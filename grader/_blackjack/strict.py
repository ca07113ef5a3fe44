"""What `strict` adds: the sample's prompt, its `Final result:` line, and nothing else."""

from .reader import Reader
from .verdict import Verdict


def check_strict(reader: Reader, verdict: Verdict) -> None:
    strings, lines = reader.spec.strings, reader.lines
    allowed: set[int] = set()
    for beats in reader.rounds:
        for beat in beats:
            allowed.update(beat.results, *(range(block.start, block.end + 1) for block in beat.blocks))
            if beat.asks in ("move", "again"):
                wanted = strings.label("prompt" if beat.asks == "move" else "again")
                allowed.update(
                    n for n in (beat.end - 1, beat.end) if lines[n] in (beat.prompt, lines[beat.end])
                )
                if beat.prompt.rstrip() != wanted:
                    verdict.fault("strict-prompt", beat.end, printed=beat.prompt.rstrip(), wanted=wanted)
        last = beats[-1]
        if last.blocks and last.results:
            start = last.blocks[-1].start
            allowed.add(start - 1)
            if lines[start - 1] != strings.final_result:
                verdict.fault("strict-final", start, wanted=strings.final_result)
    end = max((n for n, text in enumerate(lines) if text.strip()), default=-1)
    for line in range(end + 1):
        is_chips = reader.spec.rules.chips and lines[line].startswith(strings.label("chips"))
        if line not in allowed and not is_chips and not verdict.faults:
            verdict.fault("strict-extra", line, printed=lines[line])
