"""JUnit XML: a suite for each submission, and a test for each rule."""

from collections.abc import Iterable, Mapping
from pathlib import Path
from xml.etree.ElementTree import Element, ParseError, SubElement, indent, iterparse, parse, tostring

from grader._model.presentation import Presentation
from grader._model.student_view import StudentView
from grader._output.log import plain

from .checks import checks, mark, not_graded, preamble

_COUNTS = {"tests": "testcase", "failures": "failure", "errors": "error", "skipped": "skipped"}


def junit(assignment: str, views: Iterable[StudentView], presentation: Presentation) -> bytes:
    root = Element("testsuites", name=plain(assignment))
    root.extend([_suite(view, presentation) for view in views])
    return _with_counts(root)


def joined_junit(title: str, files: Mapping[str, Path]) -> bytes:
    """The files of a course's assignments as one, with each assignment's name before its own."""
    root = Element("testsuites", name=plain(title))
    for name, path in files.items():
        for suite in parse(path).getroot():
            suite.set("name", f"{name}: {suite.get('name')}")
            for case in suite.iter("testcase"):
                case.set("classname", f"{name.replace('.', '_')}.{case.get('classname')}")
            root.append(suite)
    return _with_counts(root)


def _with_counts(root: Element) -> bytes:
    for element in (root, *root):
        element.attrib.update({key: str(len(element.findall(f".//{tag}"))) for key, tag in _COUNTS.items()})
    del root.attrib["skipped"]  # junit-10.xsd allows it only on a suite
    indent(root)
    return bytes(tostring(root, encoding="utf-8", xml_declaration=True))


def is_junit(path: Path) -> bool:
    with path.open("rb") as stream:
        try:
            _, root = next(iterparse(stream, ["start"]))
        except (ParseError, LookupError, ValueError):
            return False
    return root.tag in ("testsuites", "testsuite")


def _suite(view: StudentView, presentation: Presentation) -> Element:
    file = plain(view.file)
    suite = Element("testsuite", name=plain(view.student), file=file)
    # By file, as GitLab drops tests whose names repeat; without dots, as Jenkins splits at them.
    names = {"classname": file.removesuffix(".py").replace(".", "_")}
    if view.score is None:
        case = SubElement(suite, "testcase", names, name="graded")
        SubElement(case, "error", message="Not graded").text = not_graded(view)
        return suite
    for check in checks(view, presentation):
        case = SubElement(suite, "testcase", names, name=check.name)
        if check.status != "passed":
            tag = "failure" if check.status == "failed" else "skipped"
            SubElement(case, tag, message=check.message).text = check.text
    SubElement(suite, "system-out").text = f"{mark(view)}\n{preamble(view)}".strip()
    return suite
