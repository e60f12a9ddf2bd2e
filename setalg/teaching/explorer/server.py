"""The explorer's server, which is for this computer alone."""

from __future__ import annotations

import contextlib
import subprocess
import sys
import threading
from collections.abc import Mapping
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path, PurePosixPath
from typing import Any

from setalg import limits
from setalg.errors import InputError

HOST = "127.0.0.1"
USUAL_PORT = 7385
"""A browser keeps saved work under the page's address, so the address should be the same each time."""

_MOST_ENGINES = 4
_TYPES = {".html": "text/html", ".css": "text/css", ".js": "text/javascript", ".json": "application/json"}


class _Engine:
    """A process that answers one page. Only a process can be stopped at any moment."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._process = subprocess.Popen(
            [sys.executable, "-m", "setalg.teaching.explorer.engine"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            cwd=Path(__file__).parents[3],
            start_new_session=True,
        )

    def ask(self, request: bytes) -> bytes:
        """The reply, which is empty if the process has ended."""
        inward, outward = self._process.stdin, self._process.stdout
        assert inward is not None and outward is not None
        with self._lock, contextlib.suppress(OSError, ValueError):
            inward.write(b" ".join(request.splitlines()) + b"\n")
            inward.flush()
            return bytes(outward.readline())
        return b""

    def stop(self) -> None:
        """End the process, whatever it is doing."""
        self._process.kill()
        with self._lock, contextlib.suppress(OSError):
            self._process.communicate()


class Server(ThreadingHTTPServer):
    """Serves the files, and gives each open page an engine: `POST /ask/PAGE` and `POST /stop/PAGE`."""

    def __init__(self, port: int, files: Mapping[str, bytes]) -> None:
        self.files = files
        self._engines: dict[str, _Engine] = {}
        self._lock = threading.Lock()
        super().__init__((HOST, port), _Handler)

    @property
    def address(self) -> str:
        """Where the page is."""
        return f"http://{HOST}:{self.server_port}/"

    def engine(self, page: str) -> _Engine:
        """The page's engine. That of the page which has been silent longest may make room for it."""
        with self._lock:
            engine = self._engines.pop(page) if page in self._engines else _Engine()
            self._engines[page] = engine
            surplus = list(self._engines)[:-_MOST_ENGINES]
        for other in surplus:
            self.stop_engine(other)
        return engine

    def stop_engine(self, page: str, only: _Engine | None = None) -> None:
        """End the page's engine, unless it has been replaced since it was `only`."""
        with self._lock:
            engine = self._engines.pop(page, None) if only in (None, self._engines.get(page)) else None
        if engine:
            engine.stop()

    def server_close(self) -> None:
        super().server_close()
        for page in list(self._engines):
            self.stop_engine(page)


class _Handler(BaseHTTPRequestHandler):
    server: Server

    def do_GET(self) -> None:
        if not self._refused():
            name = self.path.partition("?")[0].removeprefix("/") or "index.html"
            if name in self.server.files:
                self._send(HTTPStatus.OK, self.server.files[name], _TYPES.get(PurePosixPath(name).suffix))
            else:
                self._send(HTTPStatus.NOT_FOUND, b"There is no such file.")

    def do_POST(self) -> None:
        if self._refused():
            return
        verb, _, page = self.path.removeprefix("/").partition("/")
        length = self.headers.get("Content-Length", "0")
        if not length.isdecimal() or len(length) > 9 or int(length) > 12 * limits.FILE_BYTES:
            self._send(HTTPStatus.REQUEST_ENTITY_TOO_LARGE, b"The request is too large.")
        elif verb == "stop":
            self.server.stop_engine(page)
            self._send(HTTPStatus.OK, b"")
        elif verb != "ask":
            self._send(HTTPStatus.NOT_FOUND, b"There is no such request.")
        elif reply := (engine := self.server.engine(page)).ask(self.rfile.read(int(length))):
            self._send(HTTPStatus.OK, reply, "application/json")
        else:
            self.server.stop_engine(page, engine)
            self._send(HTTPStatus.INTERNAL_SERVER_ERROR, b"The engine ended.")

    def _refused(self) -> bool:
        """Refuse a request that is addressed to another name, or that a page of another site makes."""
        port, host = self.server.server_port, self.headers.get("Host")
        hosts = {name + f":{port}" * (port != 80) for name in (HOST, "localhost")}
        if host in hosts and self.headers.get("Origin") in (None, f"http://{host}"):
            return False
        self._send(HTTPStatus.FORBIDDEN, b"This page is for this computer only.")
        return True

    def _send(self, status: HTTPStatus, content: bytes, kind: str | None = None) -> None:
        # A page that has stopped its question no longer listens.
        with contextlib.suppress(ConnectionError):
            self.send_response(status)
            self.send_header("Content-Type", f"{kind or 'text/plain'}; charset=utf-8")
            self.send_header("Content-Length", str(len(content)))
            self.send_header("Content-Security-Policy", "frame-ancestors 'none'")
            self.send_header("X-Content-Type-Options", "nosniff")
            self.send_header("Cache-Control", "no-cache")
            self.end_headers()
            self.wfile.write(content)

    def log_message(self, format: str, *args: Any) -> None:
        """Keep the terminal quiet."""


def listen(port: int | None, files: Mapping[str, bytes]) -> Server:
    """A server on the loopback address. Port 0 is any free one, and None is the usual one if that is free."""
    try:
        return Server(USUAL_PORT if port is None else port, files)
    except OSError as error:
        if port is None:
            return listen(0, files)
        raise InputError(
            f"cannot listen on port {port}: {error.strerror}", None, "Choose another --port."
        ) from None
