# Copyright (c) the torchyard.gpu contributors
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)
"""Say how far a long task is, while it runs."""

from __future__ import annotations

from ansible.utils.display import Display


class Progress(str):
    """A line `[host] text`. The callback `stages` knows it by its type, and any other prints it as it is."""


def show_progress(host: str, text: str) -> None:
    Display().display(Progress(f"[{host}] {text}"))
