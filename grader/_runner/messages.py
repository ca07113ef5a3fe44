"""What the grader and a game's process say to each other, whichever driver carries it."""

from typing import Any

import msgspec

from grader._errors import GraderError
from grader._model.running import Ending, Given, Limits, Program, PytestRun, Setup
from grader._source import files_in, joined

from .calls import calls_request
from .imports import imports_of
from .inside.protocol import FRAME

# pytest imports these only once it runs. One that a version lacks is passed over.
_LATE_PLUGINS = (
    "helpconfig setuponly setupplan skipping threadexception unittest unraisableexception warnings".split()
)
FRAME_ALLOWANCE = 2 * 1024 * 1024  # for the hook's own messages, on top of the output limit


class Ready(msgspec.Struct, frozen=True):
    """The child's first message, sent before any of the student's code has run."""

    confined: bool
    why_not: str
    python: str
    folders: tuple[str, ...] = ()  # where its modules are
    missing: tuple[str, ...] = ()  # modules that the program imports, and that are not installed
    sandboxed: bool = False  # by WebAssembly; only the grader's own side sets it

    @property
    def minor_version(self) -> int:
        return int(self.python.split(".")[1])

    @property
    def protection(self) -> str:
        how = f"guarded against accidents only ({self.why_not})"
        if self.sandboxed:
            how = "confined (in a WebAssembly sandbox)"
        elif self.confined:
            how = "confined (Landlock, seccomp and resource limits)"
        return f"{how}, with Python {self.python.partition(' ')[0]}"


class Message(msgspec.Struct):
    ready: Ready | None = None
    waiting: int | None = None  # the site that the program is asking from
    ending: Ending | None = None
    failure: str | None = None  # an error of the grader's own code, which has ended the process


class OwnFailure(GraderError):
    def __init__(self, failure: str) -> None:
        super().__init__(f"the grader's own code failed while it ran this program ({failure})")


_decode = msgspec.json.Decoder(Message).decode


def decoded(frame: bytes) -> Message | None:
    """None for the program's own junk."""
    try:
        return _decode(frame)
    except (msgspec.MsgspecError, UnicodeDecodeError, RecursionError):
        return None


def last_message(written: bytes) -> tuple[str, Message | None]:
    """The program's output, and the message that ends it."""
    text, found, frame = written.rpartition(FRAME)
    return (text if found else written).decode(errors="replace"), decoded(frame) if found else None


def config_for(program: Program, limits: Limits) -> dict[str, object]:
    """What a process is told of the program before its first game."""
    sources = _sources(program, program.source)
    supplied = [(module.name, module.source) for module in program.supplied]
    own_modules = {name.partition("/")[0].removesuffix(".py") for name, _ in (*sources[1:], *supplied)}
    if own_modules:
        own_modules.add(program.name.removesuffix(".py"))
    imports = imports_of(
        joined("", files_in(program.source) + list(program.supplied)) if supplied else program.source
    )
    return {
        "limits": msgspec.structs.asdict(limits),
        "sources": sources,
        "supplied": supplied,
        "data_files": [file.name for file in program.attachments],
        "imports": [tuple(each) for each in imports if each.module.partition(".")[0] not in own_modules],
    }


def config_for_tests(config: dict[str, Any], tests: PytestRun) -> dict[str, Any]:
    """The same, with pytest imported ahead, and without the module that the tests will be handed."""
    others = [
        each for each in config["imports"] if each[0] not in ("pytest", tests.module.removesuffix(".py"))
    ]
    return config | {"imports": [("pytest", [], []), ("_pytest", _LATE_PLUGINS, []), *others]}


def _sources(program: Program, text: str) -> list[tuple[str, str]]:
    return [(file.name or program.name, file.source) for file in files_in(text)]


def _given(given: Given) -> dict[str, object]:
    return {
        "arguments": given.arguments,
        "files": [(file.name, file.data) for file in given.files],
        "absent": given.absent,
        "date": given.date and tuple(given.date.timetuple()),
        "network": [tuple(reply) for reply in given.network],
        "reports_files": given.reports_files,
    }


def request_for(setup: Setup, program: Program, limits: Limits) -> dict[str, object]:
    stack = tape = None
    if pile := setup.pile:
        stack = pile.moment, (pile.labels[0], pile.labels[-1]) if pile.way == "list" else None, setup.order
    start, cues, lean = setup.tape
    if cues or lean != "seed" or setup.record:
        tape = start, [tuple(cue) for cue in cues], lean, setup.record
    return {
        "seed": setup.seed,
        "tape": tape,
        "clock": setup.clock,
        "clock_seeds": setup.clock_seeds,
        "stack": stack,
        "call": setup.call and calls_request(setup.call),
        "tests": setup.tests and tuple(setup.tests),
        "given": _given(setup.given),
        "survey": setup.survey,
        "trace": setup.trace,
        "cpu_seconds": setup.cpu_seconds or limits.cpu_seconds,
        "edited": setup.edited and (_sources(program, setup.edited.source), setup.edited.origins),
        "steps": setup.steps,
    }
