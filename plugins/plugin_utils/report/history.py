# Copyright (c) the torchyard.gpu contributors
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)
"""Keep earlier reports, each under the time of its run."""

from __future__ import annotations

import hashlib
import json
import re
from contextlib import suppress
from pathlib import Path

# A dry run is a kind of its own.
_STEM = re.compile(r"\d{4}-\d\d-\d\dT\d{6}Z-(?P<kind>[a-z]+(?:-check)?)-[0-9a-f]{8}")


def stem_of(data: str) -> str | None:
    """Name a report by its content, so that keeping it twice keeps one. What is no whole report has no name."""
    with suppress(ValueError, LookupError, TypeError, AttributeError):
        report = json.loads(data)
        kind = report["playbook"] + ("-check" if report["check_mode"] else "")
        stem = f"{report['written'].replace(':', '')}-{kind}-{hashlib.sha256(data.encode()).hexdigest()[:8]}"
        return stem if _STEM.fullmatch(stem) else None
    return None


def prune(directory: Path, newest: str, earlier: int) -> None:
    """Delete the oldest of the newest's kind. Other kinds stay, or an hourly verify would push out every build."""
    kind = _kind(newest)
    others = sorted(path for path in directory.glob("*.json") if path.stem != newest and _kind(path.stem) == kind)
    for path in others[: max(len(others) - earlier, 0)]:
        path.with_suffix(".html").unlink(missing_ok=True)
        path.unlink(missing_ok=True)


def _kind(stem: str) -> str | None:
    found = _STEM.fullmatch(stem)
    return found["kind"] if found else None
