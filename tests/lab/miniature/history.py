"""Write a linear history into a bare git repository, with the same commit ids on every machine."""

from __future__ import annotations

import os
import subprocess
from pathlib import Path
from typing import NamedTuple

FIRST_COMMIT_TIME = 1_600_000_000


class Commit(NamedTuple):
    message: str
    files: dict[str, bytes]
    submodules: dict[str, tuple[str, str]]  # path: (URL, commit)
    refs: list[str]


def write_repository(path: Path, commits: list[Commit]) -> list[str]:
    """Make `commits` the branch main, in place, so that a clone in progress survives. Returns their ids."""
    path.mkdir(parents=True, exist_ok=True)
    _git(path, "init", "--quiet", "--bare")
    _git(path, "symbolic-ref", "HEAD", "refs/heads/main")
    # As on GitHub, any commit can be fetched by its id, and a clone can be partial.
    _git(path, "config", "uploadpack.allowAnySHA1InWant", "true")
    _git(path, "config", "uploadpack.allowFilter", "true")
    stream = b"".join(_import_commands(number, commit) for number, commit in enumerate(commits, start=1))
    _git(path, "fast-import", "--quiet", "--force", stdin=stream)
    return _git(path, "rev-list", "--reverse", "main").split()


def _import_commands(number: int, commit: Commit) -> bytes:
    files = dict(commit.files)
    if commit.submodules:
        files[".gitmodules"] = "".join(
            f'[submodule "{path}"]\n\tpath = {path}\n\turl = {source[0]}\n'
            for path, source in commit.submodules.items()
        ).encode()
    commands = [
        f"commit refs/heads/main\nmark :{number}\n".encode(),
        f"committer lab <lab@example.org> {FIRST_COMMIT_TIME + number} +0000\n".encode(),
        _data(commit.message.encode()),
        b"deleteall\n",
        *(f"M 100644 inline {path}\n".encode() + _data(content) for path, content in files.items()),
        *(f"M 160000 {source[1]} {path}\n".encode() for path, source in commit.submodules.items()),
        *(f"\nreset {ref}\nfrom :{number}\n".encode() for ref in commit.refs),
    ]
    return b"".join(commands) + b"\n"


def _data(content: bytes) -> bytes:
    return b"data %d\n%s\n" % (len(content), content)


def _git(repository: Path, *arguments: str, stdin: bytes = b"") -> str:
    environment = {"PATH": os.environ["PATH"], "GIT_DIR": str(repository), "GIT_CONFIG_NOSYSTEM": "1"}
    result = subprocess.run(["git", *arguments], input=stdin, env=environment, stdout=subprocess.PIPE, check=True)
    return result.stdout.decode()
