"""The keys of a dialogue's scenario, as a teacher writes them."""

import re
from typing import Annotated, Literal

from msgspec import Meta, Struct

from .placeholders import NAME

MOST_EXAMPLES = 500
_Line = Annotated[
    str, Meta(pattern=r"^[^\x00-\x08\x0a-\x1f]{0,1000}\Z", description="one short line of text")
]
_Text = Annotated[str, Meta(pattern=r"\S", description="some text")]
_Title = Annotated[str, Meta(pattern=r"^[^\n\r]*\S[^\n\r]*\Z")]
_Name = Annotated[str, Meta(pattern=rf"^{NAME}\Z", description="named with letters, digits and _")]
_RANGE = r"^(-?\d{1,9}) to (-?\d{1,9})\Z"
Range = Annotated[str, Meta(pattern=_RANGE, description="two whole numbers, like `1 to 100`")]


class WrittenStep(Struct, forbid_unknown_fields=True):
    type: _Line | list[_Line] = ""
    says: _Text | list[_Text] = ""
    never: _Text | list[_Text] = ""
    line: _Text | list[_Text] = ""
    last_line: _Title = ""
    exactly: str | list[str] = ""
    asks: _Title = ""
    then: Literal["asks again", "ends"] = "ends"
    secret: str | list[str] = ""
    range: Range = ""
    call: _Title = ""
    returns: str = ""


class TextInput(Struct, forbid_unknown_fields=True, rename={"parts": "from"}):
    parts: _Line | list[_Line]
    length: Annotated[str, Meta(pattern=r"^\d{1,3}( to \d{1,3})?\Z", description="like `8` or `6 to 12`")] = (
        "1"
    )


class Written(Struct, forbid_unknown_fields=True):
    name: _Title
    steps: list[WrittenStep]
    points: Annotated[float, Meta(ge=0, le=10_000)] = 0
    hidden: bool = False
    hint: str = ""
    examples: list[dict[_Name, str]] = []
    inputs: dict[_Name, Range | list[_Line] | TextInput] = {}
    runs: Annotated[int, Meta(ge=1, le=MOST_EXAMPLES)] = 100


def range_of(text: str) -> range:
    """Both ends are included. It is empty if they are the wrong way round."""
    ends = re.findall(r"-?\d+", text)
    return range(int(ends[0]), int(ends[-1]) + 1)


def listed(value: str | list[str]) -> list[str]:
    return [value] if isinstance(value, str) else value
