# Copyright (c) the torchyard.gpu contributors
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)
"""Show what is going on: in a terminal on one line that is rewritten, and in a pipe on a new line now and then."""

from __future__ import annotations

import os
import textwrap
import threading
import time
from typing import Any, Callable, TextIO

from ..progress import Progress
from .layout import printable
from .phrases import duration, fold_names

_SECONDS_OF_SILENCE = 60
_SECONDS_OF_A_REAL_TASK = 2  # a shorter one may be about to be skipped
_SECONDS_FOR_EACH = 3  # where hosts do different things, they take turns on the line
_NAMES = 3


class Screen:
    """Stands between Ansible and its `display`, so that no message lands in the middle of the rewritten line."""

    def __init__(
        self, display: Callable[..., None], terminal: TextIO | None, clock: Callable[[], float] = time.monotonic
    ) -> None:
        self._display, self._terminal, self._clock = display, terminal, clock
        self._lock, self._process = threading.RLock(), os.getpid()
        self._stage = ""
        self._tasks: dict[str, tuple[str, float]] = {}
        self._progress: dict[str, str] = {}
        self._said: set[str] = set()
        self._drawn = ""
        self._last_line_at = clock()

    def start_task(self, stage: str, host: str, task: str) -> None:
        with self._lock:
            self._stage, self._tasks[host] = stage, (task, self._clock())

    def end_task(self, host: str) -> None:
        with self._lock:
            self._tasks.pop(host, None)
            self._progress.pop(host, None)

    def clear(self) -> None:
        with self._lock:
            for collection in (self._tasks, self._progress, self._said):
                collection.clear()
            self._draw("")

    def display(self, msg: str, *arguments: Any, **options: Any) -> None:
        if os.getpid() != self._process:  # a worker's message comes here again, through Ansible's queue
            self._display(msg, *arguments, **options)
            return
        with self._lock:
            if isinstance(msg, Progress) and self._tasks:
                host, _space, text = msg[1:].partition("] ")
                self._progress[host] = text
                if text in self._said:
                    return
                self._said.add(text)
                if self._terminal:
                    self._display(msg, log_only=True)
                    return
            self._draw("")
            self._last_line_at = self._clock()
            self._display(msg, *arguments, **options)

    def refresh(self) -> None:
        with self._lock:
            if not self._tasks:
                return
            doings, now = self._doings(), self._clock()
            if self._terminal:
                doing, width = doings[int(now // _SECONDS_FOR_EACH) % len(doings)], _width(self._terminal)
                line = f"{self._stage:<9}{doing}"
                self._draw(line if len(line) <= width else textwrap.shorten(doing, width, placeholder="..."))
            elif now - self._last_line_at >= _SECONDS_OF_SILENCE and self._has_long_task(now):
                self.display("\n".join(doings))

    def _has_long_task(self, now: float) -> bool:
        return any(now - started >= _SECONDS_OF_A_REAL_TASK for _task, started in self._tasks.values())

    def _doings(self) -> list[str]:
        hosts: dict[str, list[str]] = {}
        for host, (task, _started) in self._tasks.items():
            hosts.setdefault(self._progress.get(host, task), []).append(host)
        return [
            printable(f"[{fold_names(names, _NAMES)}] {text} ({duration(self._clock() - self._tasks[names[0]][1])})")
            for text, names in hosts.items()
        ]

    def _draw(self, line: str) -> None:
        """Use no escape codes, so that this works under NO_COLOR too."""
        if self._terminal and line != self._drawn:
            self._terminal.write(f"\r{line.ljust(len(self._drawn))[: _width(self._terminal)]}\r")
            self._terminal.flush()
            self._drawn = line


def _width(terminal: TextIO) -> int:
    return max(len("..."), (os.get_terminal_size(terminal.fileno()).columns or 80) - 1)
