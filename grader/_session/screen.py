"""What a person would see of a program's output."""

import re

_CLEAR = re.compile(r"\x1b(?:\[[23]J|c|\[(?:[01];[01])?H)")
ESCAPE = re.compile(r"\x1b(?:\[[0-?]*[ -/]*[@-~]|\][^\x07\x1b\n]*(?:\x07|\x1b\\)|[ -/]*[0-~])|\x07")
_COLOUR_PADDING = re.compile(r"^(?:\x1b\[[\d;]*m ?)+|(?: ?\x1b\[[\d;]*m){1,8}$")


def visible_lines(output: str) -> list[str]:
    """The lines that a person would see: colours dropped, and overwritten text gone."""
    if "\x1b" in output or "\x07" in output:
        lines = _CLEAR.sub("\r", output).split("\n")
        output = "\n".join(map(_without_escapes, lines))
    lines = output.split("\n")
    if "\r" in output:
        lines = [kept for line in lines for kept in [part for part in line.split("\r") if part] or [""]]
    return lines


def _without_escapes(line: str) -> str:
    if "\x1b" not in line and "\x07" not in line:
        return line
    # print(RED, text, RESET) pads the text with spaces that the student never chose.
    return ESCAPE.sub("", _COLOUR_PADDING.sub("", line))
