"""Where the lab keeps its files, and how it runs commands and remembers finished work."""

from __future__ import annotations

import fcntl
import hashlib
import os
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path
from typing import Iterator, Mapping, Sequence

SOURCES = Path(__file__).resolve().parent
CHECKOUT = SOURCES.parents[1]
ROOT = Path(os.environ.get("TORCHYARD_LAB") or "/var/tmp/torchyard-lab").absolute()
MARK = ROOT / ".torchyard-lab"
WWW = ROOT / "www"
CACHE = ROOT / "cache"
EXCHANGE = ROOT / "exchange"
ADDRESS = ("127.0.0.1", 8642)
URL = f"http://{ADDRESS[0]}:{ADDRESS[1]}"
MICROMAMBA = "github.com/mamba-org/micromamba-releases/releases/download/2.9.0-0/micromamba-linux-64"
# Official images and the vendors' own repositories, in place of the stand-ins.
REAL = os.environ.get("TORCHYARD_LAB_REAL", "") not in ("", "0")


class LabError(Exception):
    """A failure whose message names the cause and the remedy."""


def say(message: str) -> None:
    print(f"lab: {message}", file=sys.stderr, flush=True)


def run(argv: Sequence[str | Path], cwd: Path | None = None, env: Mapping[str, str] | None = None) -> str:
    """Run a command and return its output. `env` adds to the environment."""
    words = [str(word) for word in argv]
    try:
        done = subprocess.run(
            words,
            cwd=cwd,
            env={**os.environ, **(env or {})},
            stdin=subprocess.DEVNULL,
            capture_output=True,
            text=True,
            check=False,
        )
    except FileNotFoundError as error:
        raise LabError(f"{words[0]} is not installed. Run `python -m lab up`.") from error
    if done.returncode:
        raise LabError(f"`{' '.join(words)[:300]}` failed:\n{done.stdout[-2000:]}{done.stderr[-3000:]}")
    return done.stdout


def as_root(argv: Sequence[str | Path]) -> list[str]:
    return [*([] if os.geteuid() == 0 else ["sudo"]), *map(str, argv)]


def digest(*parts: object) -> str:
    """A short hash of values whose repr() is the same in every run."""
    return hashlib.sha256(repr(parts).encode()).hexdigest()[:16]


def digest_files(*paths: Path) -> str:
    """A short hash of files, and of all the files under directories."""
    files = [file for path in paths for file in (path, *sorted(path.rglob("*"))) if file.is_file()]
    return digest([(file.name, file.read_bytes()) for file in files if "__pycache__" not in file.parts])


def claim() -> None:
    """Take the lab's directory, which must be new or empty the first time, since `clean` empties it."""
    remedy = "Set TORCHYARD_LAB to a new directory."
    try:
        ROOT.mkdir(parents=True, exist_ok=True)
        if any(ROOT.iterdir()) and not MARK.exists():
            raise LabError(f"{ROOT} holds files that are not the lab's. {remedy}")
        MARK.touch()
    except OSError as error:
        raise LabError(f"{ROOT} cannot be written: {error.strerror}. {remedy}") from error


@contextmanager
def locked(name: str) -> Iterator[None]:
    """Keep other lab processes from doing the same job at the same time."""
    claim()
    (ROOT / "locks").mkdir(exist_ok=True)
    with (ROOT / "locks" / name).open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        yield
