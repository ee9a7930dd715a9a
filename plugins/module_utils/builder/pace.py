# Copyright (c) the torchyard.gpu contributors
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)
"""Count the steps of a build, and estimate the time that it has left."""

from __future__ import annotations

from collections import deque

# A build begins with a rush of cache hits and small files. A short window would swing with each run of large ones.
_SHARE_OF_TIME_FORGOTTEN = 1 / 3
_SHORTEST_SAMPLE_SECONDS = 60


class Steps:
    """A build may run ninja several times, as torchvision does for each of its libraries. The count goes on."""

    def __init__(self) -> None:
        self._earlier, self._last = 0, (0, 0)

    def counted(self, step: int, steps: int) -> tuple[int, int]:
        if self._last[0] == self._last[1] and (step, steps) != self._last:
            self._earlier += self._last[1]
        self._last = (step, steps)
        return self._earlier + step, self._earlier + steps


class Pace:
    def __init__(self) -> None:
        self._samples: deque[tuple[int, float]] = deque()
        self._began = 0.0

    def seconds_left(self, step: int, steps: int, now: float) -> int | None:
        """At the pace so far. It tends to be too little, since the costly steps come late."""
        if self._samples and step < self._samples[-1][0]:
            self._samples.clear()  # ninja was started again
        if not self._samples:
            self._began = now
        self._samples.append((step, now))
        forgotten_until = self._began + (now - self._began) * _SHARE_OF_TIME_FORGOTTEN
        while len(self._samples) > 2 and self._samples[1][1] <= forgotten_until:
            self._samples.popleft()
        done, elapsed = step - self._samples[0][0], now - self._samples[0][1]
        return round((steps - step) * elapsed / done) if done and elapsed >= _SHORTEST_SAMPLE_SECONDS else None
