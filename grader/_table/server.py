"""Serve one game to a browser on this computer."""

import json
import os
import re
import sys
import threading
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler
from importlib.resources import files
from socketserver import ThreadingTCPServer
from typing import Any

from .._errors import UsageError
from .game import Game
from .view import view

HOST = "127.0.0.1"
LONGEST_BODY = 64  # a body is one action's name
FILES = {
    "/": ("_table/static/table.html", "text/html"),
    "/table.css": ("_table/static/table.css", "text/css"),
    "/table.js": ("_table/static/table.js", "text/javascript"),
    "/sounds.js": ("_table/static/sounds.js", "text/javascript"),
    "/cards.css": ("_report/templates/cards.css", "text/css"),
}
HEADERS = {
    "Cache-Control": "no-store",
    "Content-Security-Policy": "default-src 'self'; img-src data:; frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
}


class TableServer(ThreadingTCPServer):
    # Threads, because a browser opens spare connections and leaves them silent.
    daemon_threads = True
    allow_reuse_address = os.name != "nt"  # on Windows it would share a port that is in use

    def __init__(self, game: Game, port: int) -> None:
        self.game, self.lock = game, threading.Lock()
        try:
            super().__init__((HOST, port), _Handler)
        except OSError as error:
            raise UsageError(f"cannot serve on port {port}: {error.strerror}. Try another --port.") from None
        self.url = f"http://{HOST}:{self.server_address[1]}/"

    def handle_error(self, request: Any, client_address: Any) -> None:
        if not isinstance(sys.exc_info()[1], ConnectionError):  # a closed tab is no news
            super().handle_error(request, client_address)


class _Handler(BaseHTTPRequestHandler):
    server: TableServer
    timeout = 30

    def do_GET(self) -> None:
        path = self.path.partition("?")[0]
        if not self._is_from_the_table():
            self.send_error(HTTPStatus.FORBIDDEN)
        elif path == "/game":
            self._play(None)
        elif path in FILES:
            name, kind = FILES[path]
            self._send(HTTPStatus.OK, kind, files("grader").joinpath(name).read_bytes())
        else:
            self.send_error(HTTPStatus.NOT_FOUND)

    def do_POST(self) -> None:
        length = self.headers.get("Content-Length", "")
        if not re.fullmatch(r"[0-9]{1,18}", length):
            return self.send_error(HTTPStatus.LENGTH_REQUIRED)
        if int(length) > LONGEST_BODY:
            return self.send_error(HTTPStatus.REQUEST_ENTITY_TOO_LARGE)
        action = self.rfile.read(int(length)).decode(errors="replace")
        if not self._is_from_the_table():
            self.send_error(HTTPStatus.FORBIDDEN)
        elif self.path == "/game":
            self._play(action)
        else:
            self.send_error(HTTPStatus.NOT_FOUND)

    def _is_from_the_table(self) -> bool:
        """Another site shows in Origin, or in Host if it has pointed its own name at this computer."""
        host = self.headers.get("Host", "")
        is_local = host.partition(":")[0] in (HOST, "localhost")
        return is_local and self.headers.get("Origin") in (None, f"http://{host}")

    def _play(self, action: str | None) -> None:
        """A refused action is answered with the game too, so that a stale tab catches up."""
        game = self.server.game
        with self.server.lock:
            refused = action is not None and action not in game.actions
            sounds = game.act(action) if action and not refused else []
            body = json.dumps({**view(game), "sounds": sounds}).encode()
        self._send(HTTPStatus.CONFLICT if refused else HTTPStatus.OK, "application/json", body)

    def _send(self, status: HTTPStatus, kind: str, body: bytes) -> None:
        self.send_response(status)
        self.send_header("Content-Type", f"{kind}; charset=utf-8")
        self.send_header("Content-Length", str(len(body)))
        for name, value in HEADERS.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, format: str, *args: Any) -> None:
        """Keep the teacher's terminal quiet."""
