"""JUnit XML: a suite for each submission, and a test for each rule."""

from collections.abc import Iterable
from pathlib import Path
from xml.etree.ElementTree import Element, ParseError, SubElement, indent, iterparse, tostring

from .._results import Result
from .checks import checks, mark, not_graded, overview
from .log import plain

_COUNTS = {"tests": "testcase", "failures": "failure", "errors": "error", "skipped": "skipped"}


def junit(assignment: str, results: Iterable[Result]) -> bytes:
    root = Element("testsuites", name=plain(assignment))
    root.extend([_suite(result) for result in results])
    for element in (root, *root):
        element.attrib.update({key: str(len(element.findall(f".//{tag}"))) for key, tag in _COUNTS.items()})
    indent(root)
    return bytes(tostring(root, encoding="utf-8", xml_declaration=True))


def is_junit(path: Path) -> bool:
    with path.open("rb") as stream:
        try:
            _, root = next(iterparse(stream, ["start"]))
        except (ParseError, LookupError, ValueError):
            return False
    return root.tag in ("testsuites", "testsuite")


def _suite(result: Result) -> Element:
    suite = Element("testsuite", name=plain(result.student))
    file = plain(result.file)
    # By file, as GitLab drops tests whose names repeat; without dots, as Jenkins splits at them.
    names = {"classname": file.removesuffix(".py").replace(".", "_"), "file": file}
    if result.score is None:
        case = SubElement(suite, "testcase", names, name="graded")
        SubElement(case, "error", message="Not graded").text = not_graded(result)
        return suite
    for check in checks(result):
        case = SubElement(suite, "testcase", names, name=check.name)
        if check.status != "passed":
            tag = "failure" if check.status == "failed" else "skipped"
            SubElement(case, tag, message=check.message).text = check.text
    SubElement(suite, "system-out").text = f"{mark(result)}\n{overview(result)}".strip()
    return suite
