# Copyright (c) the torchyard.gpu contributors
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)
"""Lay text out for a terminal of 100 columns."""

from __future__ import annotations

import re
import textwrap
from collections.abc import Sequence
from itertools import zip_longest

WIDTH = 100
_GAP = "  "
_LABEL_WIDTH = 10
# Text from hosts and logs must not be able to drive the terminal.
_CONTROL = re.compile(r"\x1b\[[0-9;]*[A-Za-z]|[\x00-\x08\x0e-\x1f\x7f-\x9f\ud800-\udfff]")


def printable(text: str) -> str:
    return re.sub(r"\s", " ", _CONTROL.sub("", text))


def table(header: Sequence[str], rows: Sequence[Sequence[str]]) -> list[str]:
    """Align the cells, and wrap the widest columns until the table fits."""
    cells = [[printable(cell) for cell in row] for row in (header, *rows)]
    widths = [min(WIDTH, max(map(len, column))) for column in zip(*cells)]
    while sum(widths) + len(_GAP) * (len(widths) - 1) > WIDTH:
        widths[widths.index(max(widths))] -= 1
    cells.insert(1, ["-" * width for width in widths])
    lines = []
    for row in cells:
        for pieces in zip_longest(*map(_wrap_cell, row, widths), fillvalue=""):
            lines.append(_GAP.join(map(str.ljust, pieces, widths)).rstrip())
    return lines


def _wrap_cell(text: str, width: int) -> list[str]:
    return textwrap.wrap(text, width, break_on_hyphens=False)


def paragraph(text: str, first: str = "", rest: str = "") -> list[str]:
    """Wrap prose. A long path or URL stays whole, so that it can be copied."""
    lines: list[str] = []
    for line in text.splitlines():
        lines += textwrap.wrap(
            printable(line),
            WIDTH,
            initial_indent=rest if lines else first,
            subsequent_indent=rest,
            break_long_words=False,
            break_on_hyphens=False,
        )
    return lines


def labelled(label: str, text: str) -> list[str]:
    return paragraph(text, _margin(label), _margin(""))


def verbatim(label: str, text: str) -> str:
    """One line that is never wrapped: a command or a path."""
    return _margin(label) + printable(text)


def _margin(label: str) -> str:
    return f"  {label:<{_LABEL_WIDTH}}"
