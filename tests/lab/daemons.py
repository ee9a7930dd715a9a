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
        arguments = Path(f"/proc/{pid}/cmdline").read_text().split("\0")
    except (OSError, ValueError):
        return None
    return pid if argument in arguments else None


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
