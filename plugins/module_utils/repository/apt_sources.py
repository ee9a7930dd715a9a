# Copyright (c) the torchyard.gpu contributors
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)
"""Find out whether apt already knows a repository."""

from __future__ import annotations

import re
from pathlib import Path
from typing import Iterator, Sequence

from ..redact import without_credentials


def file_listing(url: str, suite: str, own_files: Sequence[str], etc_apt: Path = Path("/etc/apt")) -> str | None:
    """Return another file that lists this source. A second entry with another key would stop apt altogether."""
    parts = etc_apt / "sources.list.d"
    for path in [etc_apt / "sources.list", *sorted(parts.glob("*.list")), *sorted(parts.glob("*.sources"))]:
        if str(path) in own_files or not path.is_file():
            continue
        text = re.sub(r"(?m)(^|\s)#.*$", "", re.sub(r"(?m)^#.*\n", "", path.read_text("utf-8", "replace")))
        entries = _stanzas(text) if path.suffix == ".sources" else _lines(text)
        if any(_identity(*entry) == _identity(url, suite) for entry in entries):
            return str(path)
    return None


def _identity(url: str, suite: str) -> tuple[str, str]:
    # apt names its index files without the scheme, so http and https are one source to it.
    return without_credentials(url).partition("://")[2].rstrip("/"), suite.strip("./")


def _lines(text: str) -> Iterator[tuple[str, str]]:
    for match in re.finditer(r"(?m)^[ \t]*deb[ \t]+(?:\[[^]\n]*\][ \t]*)?(\S+)[ \t]+(\S+)", text):
        yield match[1], match[2]


def _stanzas(text: str) -> Iterator[tuple[str, str]]:
    for stanza in re.split(r"\n\s*\n", text):
        pairs = re.findall(r"(?m)^([\w-]+):(.*(?:\n[ \t].*)*)", stanza)
        fields = {name.lower(): value.split() for name, value in pairs}
        if fields.get("enabled") != ["no"] and "deb" in fields.get("types", []):
            yield from ((url, suite) for url in fields.get("uris", []) for suite in fields.get("suites", []))
