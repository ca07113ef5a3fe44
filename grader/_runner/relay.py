"""Runs a game for a person, and stands between it and their terminal.

The program gets a pipe each way. Given the terminal even to read from, it could write there too.
"""

import codecs
import os
import signal
import subprocess
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from typing import IO, Any

_CHUNK_BYTES = 65536


def relay(options: dict[str, Any], show: Callable[[str], None]) -> int:
    """Start a process with these options for `Popen`, `show` all that it prints, and return its status."""
    pipes: dict[str, Any] = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
    decoder = codecs.getincrementaldecoder("utf-8")(errors="replace")
    # Ctrl-C belongs to the program, or to the debugger, for as long as it runs.
    before = signal.signal(signal.SIGINT, lambda *_: None)
    process = subprocess.Popen(**options, **pipes, bufsize=0)
    try:
        assert process.stdout
        threading.Thread(target=_pass_on_typing, args=(process.stdin,), daemon=True).start()
        while chunk := os.read(process.stdout.fileno(), _CHUNK_BYTES):
            show(decoder.decode(chunk))
        status: int = process.wait()
    finally:
        process.kill()
        signal.signal(signal.SIGINT, before)
    return status if status >= 0 else 128 - status


def _pass_on_typing(program: IO[bytes]) -> None:
    # Unbuffered: Python cannot exit while a thread waits inside a buffer.
    with suppress(OSError, AttributeError), program:
        keyboard: Any = sys.stdin.buffer
        while typed := keyboard.raw.read(_CHUNK_BYTES):
            program.write(typed)
