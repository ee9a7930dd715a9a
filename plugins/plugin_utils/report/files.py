# Copyright (c) the torchyard.gpu contributors
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)
"""Write the report's files so that a reader never sees half of one."""

from __future__ import annotations

import json
import os
import uuid
from contextlib import suppress
from pathlib import Path

from ansible.utils.display import Display

from . import history, page
from .document import Report


def save(report: Report, directory: Path, keep: int | None = None) -> tuple[Path, Path]:
    """Return the paths of the JSON and of the page. `keep` earlier reports stay, or all if it is not known."""
    directory.mkdir(parents=True, exist_ok=True)
    data, html = json.dumps(report, indent=2) + "\n", page.render(report)
    try:
        _add_to_history(directory, data, html, keep)
    except OSError as error:
        Display().warning(f"Earlier reports cannot be kept in {directory / 'history'}: {error.strerror}. Fix that.")
    return (
        _write(directory / "report.json", data, mark='"playbook"'),
        _write(directory / "report.html", html, mark="Content-Security-Policy"),
    )


def _add_to_history(directory: Path, data: str, html: str, keep: int | None) -> None:
    """Each run enters its own report, so runs at the same time lose none, and need no lock."""
    kept = directory / "history"
    if not kept.is_dir():
        kept.mkdir(exist_ok=True)
        with suppress(FileNotFoundError, IsADirectoryError, UnicodeError):  # the last of a version with no history
            _keep(kept, *((directory / name).read_text(encoding="utf-8") for name in ("report.json", "report.html")))
    stem = _keep(kept, data, html)
    if stem and keep is not None:
        history.prune(kept, stem, keep)


def _keep(kept: Path, data: str, html: str) -> str | None:
    if stem := history.stem_of(data):
        _replace(kept / f"{stem}.html", html)
        _replace(kept / f"{stem}.json", data)
    return stem


def _write(path: Path, text: str, mark: str) -> Path:
    """Every report begins alike, up to the mark. So does one that was cut short; any other file is somebody else's."""
    beginning = "".join(text.partition(mark)[:2]).encode()
    if path.exists() and not (path.is_file() and beginning.startswith(path.read_bytes()[: len(beginning)])):
        foreign, path = path, path.with_stem("torchyard-report")
        Display().warning(
            f"{foreign} is not a report of torchyard.gpu, so it was kept, and this one is {path.name}. "
            "Move it away, or set torchyard_report_dir."
        )
    _replace(path, text)
    return path


def _replace(path: Path, text: str) -> None:
    # Not mkstemp, whose mode 0600 would ignore the user's umask.
    draft = path.with_name(f".{path.name}.{uuid.uuid4().hex}")
    try:
        draft.write_text(text, encoding="utf-8", errors="replace")
        os.replace(draft, path)
    finally:
        draft.unlink(missing_ok=True)
