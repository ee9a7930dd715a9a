"""Processes that outlive the command that started them."""

from __future__ import annotations

import subprocess
import time
from pathlib import Path
from typing import Callable, Sequence

from .state import LabError


def running(pid_file: Path, argument: str) -> int | None:
    """The id in `pid_file`, unless it has since gone to a process that lacks `argument`."""
    try:
        pid = int(pid_file.read_text())
    except (OSError, ValueError):
        return None
    return pid if _has_argument(pid, argument) else None


def stop(pid_file: Path, argument: str, kill: Callable[[int], object]) -> None:
    pid = running(pid_file, argument)
    if pid is not None:
        kill(pid)
        wait_until(lambda: not _has_argument(pid, argument), 60, f"Process {pid}, from {pid_file}, did not end.")


def detach(argv: Sequence[str | Path], log: Path, cwd: Path) -> subprocess.Popen[bytes]:
    with log.open("w") as output:
        return subprocess.Popen(
            argv, cwd=cwd, stdin=subprocess.DEVNULL, stdout=output, stderr=output, start_new_session=True
        )


def wait_until(condition: Callable[[], object], seconds: float, failure: str) -> None:
    deadline = time.monotonic() + seconds
    while not condition():
        if time.monotonic() > deadline:
            raise LabError(failure)
        time.sleep(0.2)


def _has_argument(pid: int, argument: str) -> bool:
    try:
        return argument.encode() in Path(f"/proc/{pid}/cmdline").read_bytes().split(b"\0")
    except OSError:
        return False
