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
_DECIMAL = r"-?\d{1,9}(?:\.\d{1,6})?"
_InputRange = Annotated[
    str,
    Meta(
        pattern=rf"^{_DECIMAL} to {_DECIMAL}\Z", description="two numbers, like `1 to 100` or `0.00 to 9.99`"
    ),
]
_Tolerance = Annotated[
    str, Meta(pattern=r"^(\d{1,12}(\.\d{1,20})?|\.\d{1,20}) ?%?\Z", description="like `0.01` or `2%`")
]
_Error = Annotated[str, Meta(pattern=r"^[A-Za-z_]\w*\Z", description="an error's name, like `ValueError`")]
_Module = Annotated[str, Meta(pattern=r"^[^\W\d]\w*\.py\Z", description="a module's file, like `jar.py`")]
_Offline = Annotated[str, Meta(pattern=r"^offline\Z", description="a list of replies, or `offline`")]


class WrittenText(Struct, forbid_unknown_fields=True):
    """The checks of some text: a reply, a file, or what a call prints."""

    says: _Text | list[_Text] = ""
    never: _Text | list[_Text] = ""
    line: _Text | list[_Text] = ""
    last_line: _Title = ""
    exactly: str | list[str] = ""
    number: _Title | list[_Title] = ""
    shows: _Text | list[_Text] = ""
    one_of: list[_Title] = []
    matches: _Title = ""
    in_words: _Title = ""
    length: _Title = ""
    within: _Tolerance = ""


class WrittenStep(WrittenText):
    type: _Line | list[_Line] = ""
    press: Literal["Ctrl-D"] = "Ctrl-D"
    asks: _Title = ""
    then: Literal["asks again", "ends"] = "ends"
    secret: str | list[str] = ""
    range: Range = ""
    call: _Title = ""
    returns: str = ""
    do: _Title = ""
    raises: _Error = ""
    prints: str | list[str] | WrittenText = ""
    answers: _Line | list[_Line] = ""
    unchanged: bool = False
    exit: _Title = ""
    file: _Title = ""
    same_as: _Title = ""
    exists: bool = True
    run: Literal["again"] = "again"
    arguments: _Line | list[_Line] = ""
    date: _Title = ""
    uses: _Title | list[_Title] = ""
    never_uses: _Title | list[_Title] = ""
    only_imports: _Title | list[_Title] = ""
    tests: _Module = ""
    pass_with: _Title = ""
    fail_with: _Title = ""
    at_least: Annotated[int, Meta(ge=1, le=100)] = 1


class WrittenReply(Struct, forbid_unknown_fields=True):
    reply: str = ""
    address: _Line = ""
    status: Annotated[int, Meta(ge=200, le=599)] = 200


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
    inputs: dict[_Name, _InputRange | list[_Line] | TextInput] = {}
    runs: Annotated[int, Meta(ge=1, le=MOST_EXAMPLES)] = 100
    chance: None = None  # a scenario that has it is read by `checking/chance_scenarios.py`
    arguments: _Line | list[_Line] = ""
    files: dict[_Title, str] = {}
    date: _Title = ""
    network: _Offline | list[WrittenReply] = []


def range_of(text: str) -> range:
    """Both ends are included. It is empty if they are the wrong way round."""
    ends = re.findall(r"-?\d+", text)
    return range(int(ends[0]), int(ends[-1]) + 1)


def listed(value: str | list[str]) -> list[str]:
    return [value] if isinstance(value, str) else value
