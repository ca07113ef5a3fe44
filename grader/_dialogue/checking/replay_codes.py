"""The code by which `grader replay` sets up a check's run.

It holds the whole run: the seed, any steering, the calls and what was given. So replaying runs nothing of
checks.py. That matters, as a teacher may paste the command in a student's folder.
"""

import base64
import zlib

import msgspec

from grader._errors import UsageError
from grader._model.exercise import Replay
from grader._model.running import NO_TAPE, NOTHING_GIVEN, Calls, Given, Setup, Tape

_SEED, _WHOLE = "seed=", "run="
_LARGEST = 1_000_000  # bytes


class _CodedRun(msgspec.Struct, omit_defaults=True, rename=lambda name: name[0], forbid_unknown_fields=True):
    seed: int = 0
    tape: Tape = NO_TAPE
    call: Calls | None = None
    given: Given = NOTHING_GIVEN


def code_for(setup: Setup) -> str:
    run = _CodedRun(setup.seed)
    for name in ("tape", "call", "given"):
        if getattr(setup, name) != getattr(run, name):
            setattr(run, name, getattr(setup, name))
    if run == _CodedRun(setup.seed):
        return f"{_SEED}{setup.seed}"
    packer = zlib.compressobj(9, wbits=-zlib.MAX_WBITS)
    packed = packer.compress(msgspec.msgpack.encode(run)) + packer.flush()
    return _WHOLE + base64.urlsafe_b64encode(packed).decode().rstrip("=")


def replay_for(code: str) -> Replay | None:
    """None if it is not such a code."""
    if not code.startswith((_SEED, _WHOLE)):
        return None
    try:
        run = _CodedRun(int(code.removeprefix(_SEED))) if code.startswith(_SEED) else _decoded(code)
    except (ValueError, SyntaxError, zlib.error, msgspec.MsgspecError):
        raise UsageError(
            "this code is damaged or cut short. Copy the whole command from the report."
        ) from None
    remarks = ["The random numbers are those of the run in your feedback."]
    if run.call:
        remarks.append("The program runs first, with its answers typed for you. Then the function is called.")
    return Replay(Setup(run.seed, run.tape, call=run.call, given=run.given), tuple(remarks))


def is_inside_its_folder(name: str) -> bool:
    return not {"", ".", ".."}.intersection(name.split("/")) and not set(name).intersection("\\:\0")


def _decoded(code: str) -> _CodedRun:
    packed = base64.urlsafe_b64decode(code.removeprefix(_WHOLE) + "==")
    data = zlib.decompressobj(-zlib.MAX_WBITS).decompress(packed, _LARGEST)
    run = msgspec.msgpack.decode(data, type=_CodedRun)
    for line in run.call.lines if run.call else ():
        compile(line, "", "single")
    if not all(map(is_inside_its_folder, (*run.given.absent, *(file.name for file in run.given.files)))):
        raise ValueError(code)
    return run
