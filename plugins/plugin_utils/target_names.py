# Copyright (c) the torchyard.gpu contributors
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)
"""Name targets so that they read as GPUs."""

from __future__ import annotations

from typing import Sequence


def name_targets(archs: Sequence[str]) -> str:
    """AMD's names speak for themselves, and NVIDIA's are bare numbers."""
    listed = ", ".join(archs)
    return f"compute capability {listed}" if listed[:1].isdigit() else listed
