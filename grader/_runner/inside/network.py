"""Stands in for the network. No socket is opened: a connection is given one that only looks like it.

`urllib` and `requests` both end in `http.client`, so all that lies above it works as it always does.
"""

from __future__ import annotations

import errno
import io
import os
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence
    from typing import Any

_MOST_ADDRESSES, _LONGEST_ADDRESS = 20, 300


def keep_urllib3_plain() -> None:
    """Under WebAssembly it would turn to JavaScript as it is imported, and a program has no JavaScript."""
    if sys.platform == "emscripten":
        stand_in = sys.modules["urllib3.contrib.emscripten"] = type(sys)("urllib3.contrib.emscripten")
        vars(stand_in)["inject_into_urllib3"] = lambda: None


class CannedNetwork:
    """Each reply is a part of an address, a body and a status. A status of 0 is no answer at all."""

    def __init__(self, replies: Sequence[tuple[str, bytes, int]], names: frozenset[str]) -> None:
        import http.client

        self.addresses: list[str] = []
        self._replies = replies
        os.environ["no_proxy"] = "*"  # or Windows and macOS would look up the user's own
        if "requests" in names:
            try:  # noqa: SIM105 (contextlib is slow to import)
                __import__("urllib3.connection")
            except ImportError:
                pass  # so will the program's own import

        def connect(connection: Any) -> None:
            scheme = "https" if connection.default_port == 443 else "http"
            connection.sock = _Socket(f"{scheme}://{connection.host}", self._answer)
            connection.is_verified = True  # or urllib3 prints a warning

        for module in (http.client, sys.modules.get("urllib3.connection")):
            for name in ("HTTPConnection", "HTTPSConnection"):
                if hasattr(module, name):
                    getattr(module, name).connect = connect

    def _answer(self, address: str) -> bytes:
        from http.client import responses
        from urllib.parse import unquote_plus

        if len(self.addresses) < _MOST_ADDRESSES:
            self.addresses.append(address[:_LONGEST_ADDRESS])
        spellings = f"{address}\n{unquote_plus(address)}".lower()
        _, body, status = next((each for each in self._replies if each[0].lower() in spellings), ("", b"", 0))
        if not status:
            raise ConnectionRefusedError(errno.ECONNREFUSED, f"no answer from {address[:_LONGEST_ADDRESS]}")
        kind = "application/json" if body.lstrip()[:1] in (b"{", b"[") else "text/plain"
        head = (
            f"HTTP/1.1 {status} {responses.get(status, '')}\r\nContent-Type: {kind}; charset=utf-8\r\n"
            f"Content-Length: {len(body)}\r\nConnection: close\r\n\r\n"
        )
        return head.encode() + body


class _Socket:
    def __init__(self, site: str, answer: Callable[[str], bytes]) -> None:
        self._site, self._answer = site, answer
        self._reply = b""

    def sendall(self, data: bytes) -> None:
        if not self._reply:  # what comes first is the request's line, as in `GET /path HTTP/1.1`
            self._reply = self._answer(self._site + data.split(b" ", 2)[1].decode("latin-1"))

    def makefile(self, mode: str) -> io.BufferedReader:
        return io.BufferedReader(io.BytesIO(self._reply))

    def settimeout(self, seconds: float | None) -> None:
        """It never waits."""

    def close(self) -> None:
        """There is nothing to close."""
