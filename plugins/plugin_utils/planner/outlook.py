# Copyright (c) the torchyard.gpu contributors
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)
"""Tell people what a run would install, remove, fetch and cost."""

from __future__ import annotations

from collections import Counter
from functools import lru_cache
from pathlib import Path
from typing import Sequence

from ...module_utils.host.model import Host
from ...module_utils.mirrors import mirrored
from ...module_utils.redact import url_parts
from ...module_utils.release.model import CORE
from ..features import foreseen, lacks
from ..model.plan import AssignedPlan, Outlook, built_projects, extensions, has_conda_toolkit, torch_origin
from ..model.stored import Manifest
from ..target_names import name_targets
from ..wheelhouse import Wheelhouse
from . import conda, official, sizes
from .catalogue import load_yaml
from .choice import AMD_FORK, UPSTREAM, Choice, same_repository
from .criteria import TOOLKITS, Criteria
from .estimates import estimate
from .host_checks import has_release, replaced_cudnn
from .packages import OFFICIAL_INDEX
from .system_rows import merged
from .systems import System
from .targets import VENDORS
from .versions import version_in_ref

_ROLES = Path(__file__).parents[3] / "roles"
_INSTALLED_BY_ROLES = ("vendor", "distribution")
_OFF = ("0", "off", "no", "false", "n")
_SUBMODULE_SERVERS = ("https://github.com/", "https://gitlab.com/")


def outlook(plan: AssignedPlan, choice: Choice, host: Host, stored: Sequence[Manifest]) -> Outlook:
    size, toolkit, site = sizes.of(plan), plan["toolkit"], plan["site"]
    deploys = not has_release(plan, host)
    new_toolkit = bool(
        toolkit and toolkit["source"] in _INSTALLED_BY_ROLES and site["system_packages"] and not choice.install
    )
    new_cudnn = plan["cudnn"] and site["system_packages"] and plan["cudnn"] != (choice.install and choice.install.cudnn)
    toolkit_download, toolkit_disk = sizes.TOOLKIT[plan["backend"]] if new_toolkit else (0, 0)
    if from_conda := conda.is_missing(toolkit, host):
        toolkit_download, toolkit_disk = sizes.CONDA_TOOLKIT
    systems_tools = site["system_packages"] and not has_conda_toolkit(plan)
    wanted = {
        f"a container of {plan['inside']}": plan["inside"] and deploys,
        f"{VENDORS.get(plan['backend'])} kernel driver": plan["driver"],
        f"{TOOLKITS.get(plan['backend'])} {choice.pair.toolkit}": new_toolkit,
        f"CUDA {plan['cuda']} with cuDNN, NCCL and gcc {choice.compiler[1]} (conda)": from_conda,
        f"cuDNN {plan['cudnn']}": new_cudnn and systems_tools,
        f"{choice.compiler[0]} {choice.compiler[1]} and build tools": plan["needs_compiler"] and systems_tools,
        **dict.fromkeys(plan["mpi"]["packages"] if plan["mpi"] else (), deploys and site["system_packages"]),
        f"Python {plan['python']} (conda)": deploys and plan["python_source"] == "conda" and not plan["image"],
        **{
            f"{project['distribution'] or project['name']} {project['version']}".strip(): deploys
            for project in plan["projects"]
            if project["origin"] not in ("interpreter", "image")
        },
        f"a container of {plan['image']}": plan["image"],
    }
    remove = [f"ROCm in {path}" for path in toolkit["replaces"]] if toolkit else []
    old_cudnn = replaced_cudnn(plan, host)
    has = {manifest["inputs"]["project"] for manifest in stored}
    builds_core = plan["builds"] and not has.issuperset(
        one["name"] for one in built_projects(plan) if one["name"] in CORE
    )
    compiling = estimate(plan, host, has, Wheelhouse(site["wheelhouse"]).measurements() if plan["builds"] else [])
    read = {name: has for manifest in stored for name, has in manifest.get("features", {}).items()}
    return {
        "gpu": _gpu(plan, host),
        "install": [name for name, due in wanted.items() if due],
        "remove": remove + ([f"cuDNN {old_cudnn}"] if old_cudnn else []),
        "reboot": plan["driver"],
        "download_gb": round(
            toolkit_download + builds_core * size.source_download_gb + deploys * size.release_download_gb, 1
        ),
        "disk_gb": round(toolkit_disk + compiling.disk_gb + deploys * size.install_gb, 1),
        "hours": round(compiling.hours + new_toolkit * 0.3 + deploys * 0.1, 1),
        "basis": compiling.basis,
        "servers": _servers(plan, deploys),
        "prebuilt_hint": _prebuilt_hint(plan, host),
        "lacks": lacks({**foreseen(plan), **read}),
    }


def _gpu(plan: AssignedPlan, host: Host) -> str:
    devices = [device for device in host["gpu"]["devices"] if device["used"]]
    counted = Counter(f"{device['name']} ({device['arch'] or 'unknown target'})" for device in devices)
    seen = ", ".join(name if count == 1 else f"{count} x {name}" for name, count in counted.items())
    return seen or (f"{name_targets(plan['archs'])} (not detected)" if plan["archs"] else "none")


def _servers(plan: AssignedPlan, deploys: bool) -> list[str]:
    site, toolkit = plan["site"], plan["toolkit"]
    urls, indexes = [], []
    if site["system_packages"]:
        indexes.append("the system's package mirrors")
        toolkit_site, driver_site = _vendor_sites(plan["rocm"])
        urls += [toolkit_site] * bool(toolkit and toolkit["source"] == "vendor") + [driver_site] * plan["driver"]
    if plan["builds"]:
        cloned = {one["name"]: one["source"]["repo"] for one in built_projects(plan) if not one["source"]["path"]}
        urls += [*cloned.values(), *_SUBMODULE_SERVERS * ("torch" in cloned)]
    if plan["builds"] or plan["collects"]:
        urls += filter(None, [plan["packages"]["index"]])
        indexes.append(site["pip_index"] or "pip's index")
    if plan["image"] or (plan["inside"] and deploys):
        indexes.append("the image's registry")
    if deploys and (plan["python_source"] == "conda" or has_conda_toolkit(plan)) and not plan["image"]:
        if not (site["micromamba"] or site["host_micromamba"]):
            urls.append(site["micromamba_url"])
        indexes.append(site["conda_channel"] if "/" in site["conda_channel"] else "the conda-forge channel")
    servers = [*sorted(_server(mirrored(url, site["mirrors"])) for url in urls), *map(_server, indexes)]
    return [server for server in dict.fromkeys(servers) if server]


def _server(address: str) -> str:
    """Return the host name in a URL, nothing for a local path, and a description as it is."""
    if address.startswith(("/", "file:")):
        return ""
    return url_parts(address if "://" in address else f"ssh://{address}").hostname or ""


@lru_cache(maxsize=None)
def _vendor_sites(rocm: str | None) -> tuple[str, str]:
    """Return where the roles get the toolkit and the driver: from AMD for that ROCm, or else from NVIDIA."""
    if rocm is None:
        nvidia = load_yaml(_ROLES / "cuda_toolkit/defaults/main.yml")["cuda_toolkit_url"]
        return f"{nvidia}/", f"{nvidia}/"
    rules = load_yaml(_ROLES / "rocm_repo/vars/main/rules.yml")["__rocm_repo_rules"]
    amd = merged(rules, [], rocm) or rules[0]
    return f"{amd['rocm_site']}/", f"{amd['driver_site']}/"


def _prebuilt_hint(plan: AssignedPlan, host: Host) -> str | None:
    """Name the official wheel, if there is one that surely does on this host what the build would."""
    if torch_origin(plan) != "compile" or _is_customised(plan):
        return None
    torch, found, driver = plan["torch"], plan["os"], None if plan["driver"] else host["gpu"]["driver_version"]
    system = System(found["name"], found["version"], found["codename"], found["base"], own_glibc=host.get("glibc"))
    criteria = Criteria(plan["backend"], system, tuple(plan["archs"]), toolkit=plan["cuda"], fixed_driver=driver)
    tags = official.tags_meeting(criteria, torch)
    tag = next((tag for tag in tags if not any(official.judge_official(criteria, torch, tag))), None)
    return tag and (
        f"An official wheel covers this host, with no compile: set torchyard_method: prebuilt to take "
        f"torch=={torch} from {OFFICIAL_INDEX}{tag}"
    )


def _is_customised(plan: AssignedPlan) -> bool:
    """Tell whether the build has something, such as MPI or a patch, that no official wheel has."""
    adds = any(value.lower() not in _OFF for name, value in plan["build"]["env"].items() if name != "MAX_JOBS")
    torch = plan["sources"]["torch"]
    is_fork = not any(same_repository(torch["repo"], known) for known in (UPSTREAM, AMD_FORK))
    changed = any(one["path"] or one["patches"] or not version_in_ref(one["ref"]) for one in plan["sources"].values())
    return adds or bool(plan["mpi"]) or is_fork or changed or bool(extensions(plan))
