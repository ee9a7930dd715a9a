# Copyright (c) the torchyard.gpu contributors
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)
"""Add to the flags that torch compiles C++ with."""

from __future__ import annotations

from typing import Mapping


def cxx_flags(env: Mapping[str, str], *more: str) -> str:
    """torch takes CFLAGS while CXXFLAGS is unset, so a new CXXFLAGS has to begin with them."""
    return " ".join([env.get("CXXFLAGS", env.get("CFLAGS", "")), *more]).strip()
