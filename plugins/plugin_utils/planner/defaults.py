# Copyright (c) the torchyard.gpu contributors
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)
"""The planner's own choices, which data/defaults.yml holds so that a change to one is a revision."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Mapping

from .revisions import Edition


@dataclass(frozen=True)
class Defaults:
    # These four are read before the versions are chosen, so their rows cannot ask for a version.
    compiler: str  # the family
    follows_upstream: bool  # a derivative gets the rules of the release that it is made from
    newest_torch: str  # that the planner takes unasked
    prefers_own_code: bool  # for a card that can hang under an override

    blas_packages: list[str] | str  # what `auto` stands for
    build_env: dict[str, str]  # for torch and torchvision
    constraints: list[str]  # these hold at run time too
    caffe2: bool  # whether it is part of the build, which then needs more system packages
    arch_separator: str


def defaults_for(edition: Edition, facts: Mapping[str, object]) -> Defaults:
    return Defaults(**edition.read("defaults", facts))
