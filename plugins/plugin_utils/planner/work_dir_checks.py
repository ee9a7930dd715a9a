# Copyright (c) the torchyard.gpu contributors
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)
"""Check that a run can use the work directory: programs may run there, and nobody's files are in the way."""

from __future__ import annotations

from typing import Iterable, Iterator

from ...module_utils.host.model import Directory, Host
from ...module_utils.work_directory import CONDA, DIRECTORIES, GIT_WRAPPER, MARK, ROCM, in_the_way
from ..model.plan import KeyedPlan, built_projects, has_conda_toolkit
from .findings import BUILD_ROLES, TOOLKIT_ROLES, Finding, firm_refusal, refusal


def for_preparing(plan: KeyedPlan, host: Host) -> Iterator[Finding]:
    work_dir = host["work_dir"]
    if plan["python_source"] == "conda" or has_conda_toolkit(plan):
        yield from _foreign(work_dir, [CONDA], frozenset({"conda_env"}))
        # A prefix in use may have its Python, and force lets the role's own conda_env_executable through.
        if work_dir.get("noexec") and not (plan["site"]["host_micromamba"] or host["prefix"]["used"]):
            yield refusal(_noexec(work_dir, "micromamba"), frozenset({"conda_env"}))
    if plan["rocm"]:
        yield from _foreign(work_dir, [ROCM], TOOLKIT_ROLES)


def for_building(plan: KeyedPlan, work_dir: Directory) -> Iterator[Finding]:
    wrapper = [GIT_WRAPPER] if plan["os"]["base"] == "el-7" else []
    yield from _foreign(work_dir, [MARK, *DIRECTORIES], BUILD_ROLES)
    yield from _foreign(work_dir, wrapper, BUILD_ROLES | {"toolchain"})
    if work_dir.get("noexec") and built_projects(plan):
        yield firm_refusal(_noexec(work_dir, "the build's own programs"), BUILD_ROLES)


def _foreign(work_dir: Directory, needed: Iterable[str], roles: frozenset[str]) -> Iterator[Finding]:
    if names := [name for name in needed if name in work_dir.get("foreign", [])]:
        yield firm_refusal(in_the_way(work_dir["path"], names), roles)


def _noexec(work_dir: Directory, programs: str) -> str:
    return (
        f"{work_dir['path']} is on a file system that is mounted noexec, so {programs} cannot run there. "
        "Set torchyard_work_dir to a directory on another."
    )
