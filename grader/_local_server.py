"""Serves a page to a browser on this computer, and to no one else.

Add routes to `local_app()`, then hand it to `serve`. It listens on the loopback address alone, refuses what
another site asks for, and lets a page load only its own files. Requests arrive on several threads.

Other users of the computer can reach the loopback address too, so a private page has a secret as the first
part of its path, and must use relative links. A cookie would not do: browsers send it to every port.

Flask is slow to import, so import this module only when a page is about to be served.
"""

import logging
import os
import secrets
import socket
import threading
import webbrowser
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from http import HTTPStatus
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from flask import Flask, Response, abort, request
from werkzeug.serving import BaseWSGIServer, make_server

from ._errors import UsageError

_LOOPBACK = "127.0.0.1"
_HEADERS = {
    "Cache-Control": "no-store",
    "Content-Security-Policy": "default-src 'self'; img-src data:; frame-ancestors 'none'",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}
_NO_SECRET = "This address is incomplete, or out of date. Use the whole one that is shown in the terminal."
_FORWARDING_PAGE = """<!doctype html>
<meta charset="utf-8"><meta http-equiv="refresh" content="0; url={url}"><title>Opening</title>
<a href="{url}">Open the page</a>
"""


def local_app(longest_body: int) -> Flask:
    """An app with no routes yet. A request's body may have at most `longest_body` bytes."""
    app = Flask(__name__, static_folder=None)
    app.config["MAX_CONTENT_LENGTH"] = longest_body
    app.before_request(_refuse_other_sites)
    app.after_request(_add_headers)
    return app


def serve(
    app: Flask, name: str, port: int, open_browser: bool, private: bool = False, start: str = ""
) -> None:
    """Say where `name` is, at its page `start`, and serve it until Ctrl-C. Port 0 means any free one."""
    logging.getLogger("werkzeug").setLevel(logging.CRITICAL)  # keep requests out of the teacher's terminal
    root = f"/{secrets.token_hex(24)}/" if private else "/"
    if private:
        _answer_only_under(root, app)
    with _listen(app, port) as server, suppress(KeyboardInterrupt):
        url = f"http://{_LOOPBACK}:{server.port}{root}{start}"
        with _address_to_open(url, hidden=private and open_browser) as address:
            print(f"{name} is at {url} (Ctrl+C closes it)", flush=True)
            if open_browser:  # in a thread, as some browsers do not return until they are closed
                threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()
            server.serve_forever()


@contextmanager
def _address_to_open(url: str, hidden: bool) -> Iterator[str]:
    """Every user can see a browser's command line, so a secret goes by a file that no other can read."""
    if not hidden:
        yield url
        return
    with TemporaryDirectory(prefix="grader-", ignore_cleanup_errors=True) as folder:
        page = Path(folder, "open.html")
        page.write_text(_FORWARDING_PAGE.format(url=url), encoding="utf-8")
        yield page.as_uri()


def _answer_only_under(root: str, app: Flask) -> None:
    routes = app.wsgi_app

    def guarded(environ: dict[str, Any], start_response: Any) -> Iterable[bytes]:
        path = environ["PATH_INFO"]
        if not secrets.compare_digest(path[: len(root)].encode(), root.encode()):
            refusal = Response(_NO_SECRET, HTTPStatus.FORBIDDEN, _HEADERS, mimetype="text/plain")
            return refusal(environ, start_response)
        inside = {"SCRIPT_NAME": root.rstrip("/"), "PATH_INFO": path[len(root) - 1 :]}
        return routes(environ | inside, start_response)

    app.wsgi_app = guarded  # type: ignore[method-assign]


def _listen(app: Flask, port: int) -> BaseWSGIServer:
    # Left to bind the port itself, Werkzeug exits if it is in use, or on Windows shares it.
    try:
        listener = socket.create_server((_LOOPBACK, port))
    except OSError as error:
        reason = os.strerror(error.errno) if error.errno else error
        raise UsageError(f"cannot serve on port {port}: {reason}. Try another --port.") from None
    with listener:  # the server takes a copy
        # Threads, because a browser opens spare connections and leaves them silent.
        return make_server(_LOOPBACK, listener.getsockname()[1], app, threaded=True, fd=listener.fileno())


def _refuse_other_sites() -> None:
    """Another site shows in Origin, or in Host if it has pointed its own name at this computer."""
    host = request.headers.get("Host", "")
    is_local = host.partition(":")[0] in (_LOOPBACK, "localhost")
    if not is_local or request.headers.get("Origin") not in (None, f"http://{host}"):
        abort(HTTPStatus.FORBIDDEN)


def _add_headers(response: Response) -> Response:
    for name, value in _HEADERS.items():
        response.headers.setdefault(name, value)
    return response
