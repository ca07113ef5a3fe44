"""What holds for every labelled class. Each class has a file of tests, so that cores can share them out."""

from conftest import PROGRAMS, graded, labels, rules_broken

# For each set: its assignment, and how many right and faulty programs the everyday tests take.
EVERYDAY = {"corpus": ("classic", 4, 8), "tricky": ("classic", 3, 3), "casino": ("casino", 1, 1)}


def correct(labels):
    return [name for name, label in labels.items() if not label["faults"]]


def faulty(labels):
    return [name for name, label in labels.items() if label["faults"]]


def _spread(names, count):
    return names[:: len(names) // count][:count]


def split(folder):
    """A set's labels: those of the everyday tests, and the rest."""
    every, (_, right, wrong) = labels(PROGRAMS / folder / "labels.yaml"), EVERYDAY[folder]
    sample = _spread(correct(every), right) + _spread(faulty(every), wrong)
    return {name: every.pop(name) for name in sample}, every


def check_full_marks(result):
    assert (result["score"], result["findings"]) == (100, []), _summary(result)


def check_one_finding_for_each_mistake(result, label):
    problem = f"{_summary(result)}; labelled {label['faults']}"
    assert result["score"] < 100, problem
    assert len(result["findings"]) == len(label["faults"]), problem
    assert set(rules_broken(result)) <= {*label["faults"], *label["also"]}, problem


def _summary(result):
    findings = [(finding["rule"], finding["message"]) for finding in result["findings"]]
    return f"scored {result['score']} with {findings}"


def graded_among(folder, names, assignment, cwd):
    return graded(*(folder / name for name in names), "--assignment", assignment, cwd=cwd)
