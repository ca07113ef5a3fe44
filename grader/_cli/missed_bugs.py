"""What `grader scenarios` tells a teacher of the bugs that their scenarios would miss."""

from collections.abc import Iterator

from grader._model.planting import Gaps, PlantedBug
from grader._output.text import clip, counted, visible

_MOST_LINES, _LONGEST_LINE = 6, 100  # of one bug


def gaps_in_words(gaps: Gaps) -> str:
    """From its first `---` to its end, it is YAML that can be pasted as it stands."""
    planted = f"Planted {counted(gaps.planted, 'small bug')} in copies of your solution."
    if not gaps.could_look:
        return "No bugs were looked for: the grader found no inputs of its own to try on your solution."
    if not gaps.missed:
        return f"{planted}\nYour scenarios catch every one that was seen to change a result."
    more = "\nThere may be more: run this again once you have added them." if gaps.has_more else ""
    lines = [
        f"{planted} Your scenarios miss those below.{more}",
        "Paste each scenario that your handout asks for at the end of a file of scenarios:",
    ]
    for each in gaps.missed:
        lines += ["---", *_as_comments(each.bug), each.scenario.rstrip("\n")]
    return "\n".join(lines)


def _as_comments(bug: PlantedBug) -> Iterator[str]:
    yield f"# It catches this change to {bug.place}:"
    indent = min(len(each.text) - len(each.text.lstrip()) for each in bug.change if each.text.strip())
    for each in bug.change[:_MOST_LINES]:
        yield f"#   {each.sign} {clip(visible(each.text[indent:].expandtabs(4)), _LONGEST_LINE)}".rstrip()
    if len(bug.change) > _MOST_LINES:
        yield "#   ..."
