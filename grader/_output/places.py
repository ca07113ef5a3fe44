"""Words for a place in a student's program. The file is named only where the program has several."""

from grader._model.results import Finding, Result

from .text import clip

_MOST_EDITS = 3


def source_line(source: str, number: int) -> str:
    """Without its indent. Empty for a line that the source does not have."""
    return "".join(source.split("\n")[number - 1 : number]).strip()


def where_to_look(finding: Finding, result: Result) -> str:
    """A sentence without its full stop. Empty if the grader cannot say."""
    if finding.line:
        return f"Look {'just after' if finding.gap else 'at'} {result.place(finding.file, finding.line)}"
    if region := finding.region:
        of_file = f" of {result.name_of(finding.file)}" if result.helpers else ""
        inside = f", in `{region.function}`" if region.function else ""
        return f"Start by reading lines {region.first} to {region.last}{of_file}{inside}"
    return ""


def edits_in_brief(result: Result) -> str:
    """The typos that were mended, for the teacher."""
    places, added = [], []
    for typo in result.typos:
        if typo.edit:
            where = f"{result.place(typo.file, typo.line)}: " if typo.line else ""
            places.append(where + typo.edit.summary)
            added += [f"`{clip(line.text.strip(), 80)}`" for line in typo.edit.lines if line.sign == "+"]
    if not places:
        return ""
    return f"{', '.join(places)}. The copy has {', '.join(added[:_MOST_EDITS])}."
