# Copyright (c) the torchyard.gpu contributors
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)
"""What may be published of where a compiled entry came from. Older manifests masked less, so all is masked again."""

from __future__ import annotations

import re
from typing import NamedTuple

from ...module_utils.builder.model import Submodule
from ...module_utils.redact import redact, without_credentials
from ..model.stored import CompiledInputs, Manifest
from .builds import toolkit_versions

_SWITCH = re.compile(r"0|1|on|off|yes|no|true|false", re.IGNORECASE)


class Patch(NamedTuple):
    name: str
    sha256: str


class Origin(NamedTuple):
    repo: str | None  # None for a path or a source distribution, and in the oldest manifests
    ref: str | None
    revision: str  # a commit, or else a checksum of the source
    submodules: list[Submodule] | None  # None if they were not recorded
    patches: list[Patch]
    tools: dict[str, str]
    variables: dict[str, str]
    requirements: list[str]


def origin_of(manifest: Manifest, inputs: CompiledInputs) -> Origin:
    source, submodules = manifest.get("source"), manifest.get("submodules")
    names = manifest.get("patch_names") or [f"patch-{number + 1}" for number in range(len(inputs["patches"]))]
    tools = {**manifest.get("tools", {}), **toolkit_versions(inputs)}
    return Origin(
        repo=_public(source["repo"]) if source else None,
        ref=source["ref"] if source else None,
        revision=inputs["commit"],
        submodules=submodules and [{**one, "repo": _public(one["repo"])} for one in submodules],
        patches=list(map(Patch, names, inputs["patches"])),
        tools={name: redact(version) for name, version in tools.items() if version},
        # Any other value can be a token, whatever the variable is called.
        variables={name: value if _SWITCH.fullmatch(value) else "***" for name, value in inputs["env"].items()},
        requirements=list(map(redact, inputs["requirements"])),
    )


def _public(repo: str) -> str:
    return redact(without_credentials(repo))
