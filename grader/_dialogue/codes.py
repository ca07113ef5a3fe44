"""The codes that `grader replay` takes. None needs quotes, which every shell reads in its own way.

an-adult              a scenario
too-low:42            with its secret
call=cHJpY2UoMzAp     lines of Python, in Base64
saves+run2+eyJ...     one run or call of a scenario, and the values for its arguments, files and date
"""

import base64
import re
from collections.abc import Sequence

import msgspec

from .code_lines import statement_in
from .placeholders import is_call
from .runs import Example
from .script import Part, Script

_CALL = "call="
_OF_AN_EXAMPLE = re.compile(r"([^+]*)\+(run|call)(\d{1,4})(?:\+([\w-]+))?")


def for_scenario(script: Script, secret: object = None) -> str:
    name = "-".join(re.findall(r"[^\W_]+", script.name.lower())) or "scenario"
    return name if secret is None else f"{name}:{secret}"


def for_call(call: str) -> str:
    return _CALL + _packed(call.encode())


def for_example(plan: Example, secret: int | None = None) -> str:
    script = plan.script
    if not (script.surroundings.is_input or script.later):
        if plan.call is None:
            return for_scenario(script, secret)
        if not script.surroundings.absent:
            return for_call("\n".join(call.call for call in plan.calls))
    part = f"run{plan.run + 1}" if plan.call is None else f"call{plan.call + 1}"
    needed = script.names_given
    values = {name: text for name, text in plan.values if name in needed}
    packed = f"+{_packed(msgspec.json.encode(values))}" if values else ""
    return f"{for_scenario(script)}+{part}{packed}"


def call_in(code: str) -> str | None:
    """One line of Python or several. A plain call may also be written out."""
    if not code.startswith(_CALL):
        return code if is_call(code) else None
    try:
        lines = _unpacked(code.removeprefix(_CALL)).decode()
    except ValueError:
        return None
    return lines if all(map(statement_in, lines.split("\n"))) else None


def example_in(code: str, scripts: Sequence[Script]) -> Example | None:
    if not (found := _OF_AN_EXAMPLE.fullmatch(code)):
        return None
    name, kind, number, packed = found.groups()
    script = next((each for each in scripts if for_scenario(each) == name), None)
    part = Part(None, int(number) - 1) if kind == "run" else Part(int(number) - 1)
    try:
        values = msgspec.json.decode(_unpacked(packed), type=dict[str, str]) if packed else {}
    except (ValueError, msgspec.MsgspecError):
        return None
    if not script or part not in script.parts or not (script.turns or script.calls):
        return None
    plan = Example(script, tuple((dict(script.examples[0]) | values).items()), *part)
    return plan if all(statement_in(call.call) for call in plan.calls) else None


def name_and_secret(code: str) -> tuple[str, int | None]:
    found = re.fullmatch(r"(.*):(-?\d{1,15})", code)
    return (found[1], int(found[2])) if found else (code, None)


def _packed(data: bytes) -> str:
    return base64.urlsafe_b64encode(data).decode().rstrip("=")


def _unpacked(text: str) -> bytes:
    return base64.urlsafe_b64decode(text + "==")
