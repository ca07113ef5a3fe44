"""Measures how often labelled bugs get their line.

python benchmarks/lines.py [FOLDER ...]     each with labels.yaml and programs/; by default the tests' own
"""

import sys
import tempfile
from collections import Counter
from pathlib import Path

import yaml
from mutation import PROGRAMS, grade

PAPERWORK = ("file-name", "name-comment", "no-todo")


def main() -> None:
    tally: Counter[str] = Counter()
    for folder in [Path(name) for name in sys.argv[1:]] or sorted(PROGRAMS.iterdir()):
        if not (folder / "labels.yaml").exists():
            continue
        labels = yaml.safe_load((folder / "labels.yaml").read_text(encoding="utf-8"))
        # The handing-in rules need no search, and would only flatter the figures.
        labels = {n: b for n, b in labels.items() if b.get("lines") and b["faults"][0] not in PAPERWORK}
        sources = [(folder / "programs" / name).read_text(encoding="utf-8") for name in labels]
        with tempfile.TemporaryDirectory() as scratch:
            results = grade("casino" if "casino" in folder.name else "classic", sources, Path(scratch))
        for (name, label), result in zip(labels.items(), results, strict=True):
            findings = [finding for finding in result["findings"] if finding["rule"] not in PAPERWORK]
            given = [finding["line"] for finding in findings if finding["line"]]
            near = sum(any(abs(line - bug) <= 1 for bug in label["lines"]) for line in given)
            bugs = len(label["faults"])
            tally.update(bugs=bugs, located=min(near, bugs), given=len(given), near=near)
            unproved = [f["line"] for f in findings if f["line"] and not f["edit"]]
            tally.update(unproved=len(unproved))
            tally.update(guessed=sum(any(abs(n - bug) <= 1 for bug in label["lines"]) for n in unproved))
            if near < max(bugs, len(given)):
                print(f"{name}: {given} for {label['lines']}, unproved {unproved} ({label['note']})")
    for words, part, whole in (
        ("bugs that get their line", "located", "bugs"),
        ("lines within one of a bug", "near", "given"),
        ("the same, of lines that no edit proves", "guessed", "unproved"),
    ):
        print(f"{words}: {tally[part]} of {tally[whole]} ({tally[part] / max(1, tally[whole]):.1%})")


if __name__ == "__main__":
    main()
