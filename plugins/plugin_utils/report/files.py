# Copyright (c) the torchyard.gpu contributors
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)
"""Write the report's files so that a reader never sees half of one."""

from __future__ import annotations

import json
import os
import uuid
from pathlib import Path

from . import page
from .document import Report


def save(report: Report, directory: Path) -> tuple[Path, Path]:
    """Return the paths of report.json and report.html."""
    directory.mkdir(parents=True, exist_ok=True)
    data, html = directory / "report.json", directory / "report.html"
    _replace(data, json.dumps(report, indent=2) + "\n")
    _replace(html, page.render(report))
    return data, html


def _replace(path: Path, text: str) -> None:
    # Not mkstemp, whose mode 0600 would ignore the user's umask.
    draft = path.with_name(f".{path.name}.{uuid.uuid4().hex}")
    try:
        draft.write_text(text, encoding="utf-8", errors="replace")
        os.replace(draft, path)
    finally:
        draft.unlink(missing_ok=True)
