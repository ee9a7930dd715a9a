# Copyright (c) the torchyard.gpu contributors
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)
"""Lay text out for a terminal. No name, path or version is ever broken across lines."""

from __future__ import annotations

import re
import shutil
import textwrap
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import zip_longest

from ansible.utils.display import Display

# Read on import, since the workers that Ansible forks have no terminal. Longer lines of prose are hard to read.
WIDTH = max(min(shutil.get_terminal_size((101, 0)).columns - 1, 119), 40)
_GAP = "  "
_LABEL_WIDTH = 10
_COLOUR = r"\x1b\[[0-9;]*[A-Za-z]"
# Text from hosts and logs must not be able to drive the terminal.
_CONTROL = re.compile(rf"{_COLOUR}|[\x00-\x08\x0e-\x1f\x7f-\x9f\ud800-\udfff]")
# The spaces in `ROCm 7.2`, `(not detected)` and `60 GB`.
_BINDING_SPACE = re.compile(r"(?<=[A-Za-z]) (?=\d)|(?<=\(not) |(?<=\d) (?=(?:[GM]B|h|min|s|x)\b)")
_BOUND = "\0"


def printable(text: str) -> str:
    return re.sub(r"\s", " ", _CONTROL.sub("", text))


def show(text: str) -> None:
    """Print text that may have colours, and keep those out of Ansible's log."""
    Display().display(text, screen_only=True)
    Display().display(re.sub(_COLOUR, "", text), log_only=True)


@dataclass(frozen=True)
class Layout:
    width: int = WIDTH

    def table(self, header: Sequence[str], rows: Sequence[Sequence[str]]) -> list[str]:
        """Align the cells, and wrap the widest columns between words until the table fits, if it can."""
        cells = [[_bind(cell) for cell in row] for row in (header, *rows)]
        widths = [max(map(len, column)) for column in zip(*cells)]
        least = [max(len(word) for cell in column for word in cell.split(" ")) for column in zip(*cells)]
        while sum(widths) + len(_GAP) * (len(widths) - 1) > self.width and widths != least:
            widths[max(range(len(widths)), key=lambda column: widths[column] - least[column])] -= 1
        return [
            _GAP.join(map(str.ljust, pieces, widths)).rstrip()
            for row in cells
            for pieces in zip_longest(*map(_wrap, row, widths), fillvalue="")
        ]

    def paragraph(self, text: str, first: str = "", rest: str = "") -> list[str]:
        lines: list[str] = []
        for line in text.splitlines():
            lines += _wrap(_bind(line), self.width, rest if lines else first, rest)
        return lines

    def labelled(self, label: str, text: str) -> list[str]:
        return self.paragraph(text, _margin(label), _margin(""))


def verbatim(label: str, text: str) -> str:
    """One line that is never wrapped: a command or a path."""
    return _margin(label) + printable(text)


def _bind(text: str) -> str:
    return _BINDING_SPACE.sub(_BOUND, printable(text))


def _wrap(text: str, width: int, first: str = "", rest: str = "") -> list[str]:
    lines = textwrap.wrap(
        text, width, initial_indent=first, subsequent_indent=rest, break_long_words=False, break_on_hyphens=False
    )
    return [line.replace(_BOUND, " ") for line in lines]


def _margin(label: str) -> str:
    return f"  {label:<{_LABEL_WIDTH}}"
