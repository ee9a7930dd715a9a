# Copyright (c) the torchyard.gpu contributors
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)
"""What a wheelhouse entry is made from. Its key is the digest of this, so nothing here may name a host or a path."""

from __future__ import annotations

from typing import Any, Mapping

from ..module_utils.redact import redact, without_credentials

Inputs = dict[str, Any]
Plan = Mapping[str, Any]


def source_name(plan: Plan, project: str) -> str:
    """Return the name under which the commit behind a ref is recorded."""
    source = plan["sources"][project]
    if source["path"]:  # two builders can hold different things there
        return f"{source['path']} for {plan['key']}"
    return f"{without_credentials(source['repo'])} {source['ref']}"


def compiled_inputs(plan: Plan, project: str, commit: str, torch: str | None = None) -> Inputs:
    """`torch` is what torchvision is compiled against: an entry's key, or the version of an installed torch."""
    build = plan["build"]
    return {
        "project": project,
        "version": f"{plan[project]}+{build['label']}",
        "commit": commit,
        "patches": [patch["sha256"] for patch in plan["sources"][project]["patches"]],
        "torch": torch,
        "backend": plan["backend"],
        "archs": list(plan["build_archs"]),
        "toolkit": _toolkit(plan),
        "python": plan["python"],
        "os": plan["os"]["release"],
        "machine": plan["machine"],
        "compiler": dict(plan["compiler"]),
        "env": {name: redact(value) for name, value in build["env"].items() if name != "MAX_JOBS"},
        "requirements": [redact(requirement) for requirement in build["requirements"]],
        "packages": sorted(build["packages"]),
        "blas_packages": build["blas_packages"],
    }


def _toolkit(plan: Plan) -> dict[str, object]:
    if not plan["toolkit"]:
        return {}
    # A distribution's libraries have other names and paths than the vendor's of the same version.
    versions = {name: plan[name] for name in ("rocm", "cuda", "cudnn") if plan[name]}
    return {**versions, "from_distribution": plan["toolkit"]["source"] == "distribution"}


def dependency_inputs(plan: Plan, entries: Mapping[str, str]) -> Inputs:
    return {
        "project": "dependencies",
        "of": dict(entries),
        "stock": plan["stock"],
        "constraints": list(plan["build"]["constraints"]),
    }
