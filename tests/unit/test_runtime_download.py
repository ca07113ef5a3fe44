"""Fetching Pyodide, from a loopback server that stands in for its site."""

import gzip
import hashlib
import threading
import zlib
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

from grader import UsageError
from grader._runner.wasm import pyodide

BODY = b"the runtime\n" * 500
WHOLE = {"Content-Length": len(BODY)}, BODY
CUT = {"Content-Length": len(BODY)}, BODY[:99]


@pytest.fixture
def replies():
    """What the server is to answer, in turn. After those it finds nothing."""
    return []


@pytest.fixture
def fetch(replies, tmp_path, monkeypatch):
    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            if not replies:
                return self.send_error(404)
            headers, body = replies.pop(0)
            self.send_response(200)
            for name, value in headers.items():
                self.send_header(name, value)
            self.end_headers()
            self.wfile.write(body)

    monkeypatch.setattr(pyodide, "FILES", {"pyodide.mjs": hashlib.sha256(BODY).hexdigest()})
    monkeypatch.setenv("no_proxy", "*")
    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        yield lambda: pyodide.runtime(None, tmp_path, f"http://127.0.0.1:{server.server_port}/")[
            "pyodide.mjs"
        ]
        server.shutdown()


def test_it_is_fetched_once_and_kept(fetch, replies):
    replies += [WHOLE, WHOLE]

    assert fetch() == fetch() == BODY
    assert len(replies) == 1


def test_a_kept_file_that_is_damaged_is_fetched_again(fetch, replies, tmp_path):
    (tmp_path / "pyodide.mjs").write_bytes(BODY[:-1])
    replies.append(WHOLE)

    assert fetch() == (tmp_path / "pyodide.mjs").read_bytes() == BODY


@pytest.mark.parametrize(("encoding", "pack"), [("gzip", gzip.compress), ("deflate", zlib.compress)])
def test_a_compressed_reply_is_decoded(fetch, replies, encoding, pack):
    replies.append(({"Content-Encoding": encoding}, pack(BODY)))

    assert fetch() == BODY


@pytest.mark.parametrize(
    "cut",
    [
        CUT,
        ({}, BODY[:99]),
        ({"Content-Encoding": "gzip"}, gzip.compress(BODY)[:30]),
        ({"Transfer-Encoding": "chunked"}, b"ff\r\nthe run"),
    ],
)
def test_a_cut_reply_is_tried_again(fetch, replies, cut):
    replies += [cut, cut, WHOLE]

    assert fetch() == BODY


def test_a_file_with_another_hash_is_not_used_or_kept(fetch, replies, tmp_path):
    replies += [({}, b"other")] * 3

    with pytest.raises(UsageError, match="not the file that was expected"):
        fetch()
    assert list(tmp_path.iterdir()) == []


def test_a_failed_download_says_what_to_do(fetch):
    with pytest.raises(UsageError, match=r"404.*set GRADER_RUNTIME"):
        fetch()
