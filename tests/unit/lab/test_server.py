import gzip
import subprocess
import threading
from http.client import HTTPConnection

import pytest
from lab.server import Server


def git(directory, *arguments):
    identity = ["-c", "user.name=lab", "-c", "user.email=lab@example.org", "-c", "commit.gpgsign=false"]
    return subprocess.check_output(["git", "-C", directory, *identity, *arguments], text=True).strip()


@pytest.fixture(scope="module")
def www(tmp_path_factory):
    directory = tmp_path_factory.mktemp("www")
    git(directory, "init", "--quiet", "project")
    for message in ("first", "second", "third"):
        git(directory / "project", "commit", "--quiet", "--allow-empty", "--message", message)
    git(directory, "clone", "--quiet", "--bare", "project", "served.git")
    (directory / "file.txt").write_text("text")
    return directory


@pytest.fixture(scope="module")
def port(www):
    with Server(("127.0.0.1", 0), www) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield server.server_port
        server.shutdown()


def ask(port, *request, **options):
    connection = HTTPConnection("127.0.0.1", port, timeout=30)
    connection.request(*request, **options)
    answer = connection.getresponse()
    return answer.status, answer.read()


def test_serves_files(port):
    assert ask(port, "GET", "/file.txt") == (200, b"text")


@pytest.mark.parametrize("path", ["/missing.txt", "/missing.git/info/refs?service=git-upload-pack"])
def test_what_is_missing_is_not_found(port, path):
    assert ask(port, "GET", path)[0] == 404


@pytest.mark.parametrize("protocol", [0, 2])
@pytest.mark.parametrize("name", ["served", "served.git"])
def test_a_commit_that_no_ref_names_is_fetched_shallow(www, port, tmp_path, protocol, name):
    commit = git(www / "served.git", "rev-parse", "HEAD~1")
    git(tmp_path, "init", "--quiet")
    url = f"http://127.0.0.1:{port}/{name}"
    git(tmp_path, "-c", f"protocol.version={protocol}", "-c", "http.proxy=", "fetch", "-q", "--depth=1", url, commit)
    assert git(tmp_path, "log", "--format=%s", "FETCH_HEAD") == "second"


def test_a_request_may_be_compressed_and_chunked(www, port):
    commit = git(www / "served.git", "rev-parse", "HEAD")
    body = gzip.compress(f"0032want {commit}\n00000009done\n".encode())
    headers = {"Content-Type": "application/x-git-upload-pack-request", "Content-Encoding": "gzip"}
    status, answer = ask(port, "POST", "/served.git/git-upload-pack", iter([body[:20], body[20:]]), headers)
    assert (status, answer[:12]) == (200, b"0008NAK\nPACK")
