# Copyright (c) the torchyard.gpu contributors
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)
"""Root's Podman."""

from __future__ import annotations

import subprocess


class InsideError(Exception):
    """The message gives cause and remedy."""


def run(*argv: object, remedy: str = "Correct that, and run again.") -> str:
    words = list(map(str, argv))
    try:
        done = subprocess.run(words, stdin=subprocess.DEVNULL, capture_output=True, errors="replace", check=False)
    except FileNotFoundError:
        raise InsideError(f"torchyard_inside needs {words[0]} on the host. Install it, and run again.") from None
    if done.returncode:
        said = done.stderr.strip().rpartition("\n")[2].rstrip(".") or f"status {done.returncode}"
        raise InsideError(f"`{' '.join(words[:2])}` failed: {said}. {remedy}")
    return done.stdout.strip()


def discard(container: str) -> None:
    run("podman", "rm", "--force", "--ignore", "--volumes", container)
