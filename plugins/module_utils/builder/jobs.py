# Copyright (c) the torchyard.gpu contributors
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)
"""How much of its host a build takes."""

from __future__ import annotations

import os
import re
import shutil
import subprocess
from contextlib import suppress
from pathlib import Path

_MEMORY_KEPT_FREE_MB = 512
_MEMORY_KEPT_FOR_A_DESKTOP_MB = 3072
_LOWEST_PRIORITY = 19


def jobs_that_fit(cpus: int, free_memory_mb: int, memory_per_job_mb: int, desktop: bool) -> int:
    kept = _MEMORY_KEPT_FOR_A_DESKTOP_MB if desktop else _MEMORY_KEPT_FREE_MB
    return max(1, min(cpus, (free_memory_mb - kept) // memory_per_job_mb))


def has_desktop(root: Path = Path("/")) -> bool:
    """Tell whether somebody is logged in at a screen. The login screen itself is of another class."""
    for session in (root / "run/systemd/sessions").glob("*"):
        with suppress(OSError):
            # Beside each session lies a pipe, which must not be read.
            text = session.read_text(encoding="utf-8", errors="replace") if session.is_file() else ""
            if re.search(r"^TYPE=(x11|wayland|mir)$", text, re.MULTILINE) and "\nCLASS=user" in text:
                return True
    return False


def step_back(niceness: int, desktop: bool) -> None:
    """Let the host's other work go first, for this process and all that it starts."""
    os.nice(_LOWEST_PRIORITY if desktop else niceness)
    # When memory runs out, the kernel is to take a compiler, which is started again, and not somebody's job.
    with suppress(OSError):
        Path("/proc/self/oom_score_adj").write_text("500", encoding="ascii")
    if desktop and (ionice := shutil.which("ionice")):
        subprocess.run([ionice, "-c", "3", "-p", str(os.getpid())], check=False)


def memory_kills() -> int:
    """Count the processes that the kernel has killed for memory. A killed compiler does not always leave a word."""
    with suppress(OSError):
        if found := re.search(r"^oom_kill (\d+)", Path("/proc/vmstat").read_text(encoding="ascii"), re.MULTILINE):
            return int(found[1])
    return 0
