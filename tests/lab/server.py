"""The loopback server: files and git's smart HTTP protocol, from the lab's www directory."""

from __future__ import annotations

import os
import shutil
import signal
import subprocess
import sys
import tempfile
from functools import partial
from http.client import HTTPConnection, HTTPException, parse_headers
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from io import BufferedReader
from pathlib import Path
from typing import cast
from urllib.parse import unquote, urlsplit

from . import daemons
from .state import ADDRESS, ROOT, SOURCES, URL, WWW, LabError, locked

PID_FILE = ROOT / "server.pid"
LOG = ROOT / "server.log"
# GitHub allows both, so the roles may count on them.
GIT_OPTIONS = ("-c", "uploadpack.allowAnySHA1InWant=true", "-c", "uploadpack.allowFilter=true")


class Handler(SimpleHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def do_GET(self) -> None:
        if urlsplit(self.path).path.endswith("/info/refs"):
            self._git(b"")
        else:
            super().do_GET()

    def do_POST(self) -> None:
        body = self._body()
        if self.path.endswith("/git-upload-pack"):
            self._git(body)
        else:
            self.send_error(405)

    def end_headers(self) -> None:
        self.send_header("X-Lab", self.directory)
        super().end_headers()

    def _body(self) -> bytes:
        if self.headers.get("Transfer-Encoding") != "chunked":
            return self.rfile.read(int(self.headers.get("Content-Length", 0)))
        chunks: list[bytes] = []
        while not chunks or chunks[-1]:
            chunks.append(self.rfile.read(int(self.rfile.readline().split(b";")[0], 16)))
            self.rfile.readline()
        return b"".join(chunks)

    def _git(self, body: bytes) -> None:
        url = urlsplit(self.path)
        variables = {
            "PATH": os.environ["PATH"],
            "GIT_PROJECT_ROOT": self.directory,
            "GIT_HTTP_EXPORT_ALL": "1",
            "GIT_PROTOCOL": self.headers.get("Git-Protocol", ""),
            "REQUEST_METHOD": self.command,
            "PATH_INFO": unquote(url.path),
            "QUERY_STRING": url.query,
            "CONTENT_TYPE": self.headers.get("Content-Type", ""),
            "CONTENT_LENGTH": str(len(body)),
            "HTTP_CONTENT_ENCODING": self.headers.get("Content-Encoding", ""),
        }
        with tempfile.TemporaryFile() as request:
            request.write(body)
            request.seek(0)
            command = ["git", *GIT_OPTIONS, "http-backend"]
            with subprocess.Popen(command, stdin=request, stdout=subprocess.PIPE, env=variables) as backend:
                self._relay(cast(BufferedReader, backend.stdout))

    def _relay(self, answer: BufferedReader) -> None:
        """Pass on a CGI program's answer. Its length is unknown, so the connection ends with it."""
        headers = parse_headers(answer)
        self.send_response(int(headers.get("Status", "200").split()[0]))
        for name, value in headers.items():
            if name != "Status":
                self.send_header(name, value)
        self.send_header("Connection", "close")
        self.end_headers()
        shutil.copyfileobj(answer, self.wfile)


class Server(ThreadingHTTPServer):
    request_queue_size = 128

    def __init__(self, address: tuple[str, int], directory: Path) -> None:
        super().__init__(address, partial(Handler, directory=str(directory)))


def start() -> None:
    """Start the server, detached, unless it runs."""
    with locked("server"):
        WWW.mkdir(parents=True, exist_ok=True)
        if _served() is None:
            process = daemons.detach([sys.executable, "-m", "lab.server", WWW], LOG, cwd=SOURCES.parent)
            PID_FILE.write_text(str(process.pid))
            daemons.wait_until(lambda: _served() is not None, 30, f"The server did not start. See {LOG}.")
        if _served() != str(WWW):
            raise LabError(f"{URL} is taken by {_served() or 'another program'}. Stop that server first.")


def stop() -> None:
    daemons.stop(PID_FILE, str(WWW), lambda pid: os.kill(pid, signal.SIGTERM))


def _served() -> str | None:
    """The directory served on the lab's port: empty if the server is no lab's, None if there is none."""
    connection = HTTPConnection(*ADDRESS, timeout=20)
    try:
        connection.request("HEAD", "/")
        return connection.getresponse().getheader("X-Lab", "")
    except ConnectionRefusedError:
        return None
    except (OSError, HTTPException):
        return ""
    finally:
        connection.close()


if __name__ == "__main__":
    Server(ADDRESS, Path(sys.argv[1])).serve_forever()
