# Copyright (c) the torchyard.gpu contributors
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)
"""Turn a plan and its wheels into the description of a release."""

from __future__ import annotations

from typing import Mapping

from ..module_utils.files import FORMAT
from ..module_utils.mpi import LAUNCHER
from ..module_utils.release.model import Description, Environment, Release
from .contents import Contents
from .identity import release_id
from .model.plan import KeyedPlan, extensions, torch_origin


def release_for(plan: KeyedPlan, contents: Contents, env: Mapping[str, object]) -> Release:
    """`env` holds the variables that the site wants the release to set."""
    toolkit, origin = plan["toolkit"], torch_origin(plan)
    description: Description = {
        "format": FORMAT,
        "key": plan["key"],
        "stock": plan["stock"],
        "owner": plan["site"]["user"],
        "method": plan["method"],
        "backend": plan["backend"],
        "archs": plan["archs"],
        "hsa_override": plan["hsa_override"],
        "torch": plan["torch"],
        "vision": plan["vision"],
        "rocm": plan["rocm"],
        "cuda": plan["cuda"],
        "python": plan["python"],
        "interpreter": plan["interpreter"],
        "toolkit": toolkit["path"] or None if toolkit and origin != "index" else None,
        "checkout": plan["sources"]["torch"]["path"] if origin == "editable" else None,
        "entries": contents["entries"],
        "versions": contents["versions"],
        "wheels": contents["wheels"],
        "gpu_libraries": contents["gpu_libraries"],
        "environment": environment_for(plan, env),
    }
    if extensions(plan):
        description["extensions"] = {
            one["name"]: {
                "distribution": contents["distributions"].get(one["name"]) or one["distribution"] or one["name"],
                "module": one["module"],
                "check": one["check"],
                "archs": one["archs"],
            }
            for one in extensions(plan)
        }
    if mpi := plan["mpi"]:
        description["mpi"] = {"name": mpi["name"], "launcher": mpi["programs"][LAUNCHER]}
    if inside := plan["inside"]:
        description["inside"] = inside
    if plan["revisions"]:
        description["revisions"] = plan["revisions"]
    release: Release = {**description, "id": release_id(description), "features": contents["features"]}
    if not release["features"]:
        del release["features"]
    return release


def environment_for(plan: KeyedPlan, env: Mapping[str, object]) -> Environment:
    environment, toolkit = Environment(set={}, default={}, programs=[], libraries=[]), plan["toolkit"]
    # A distribution's toolkit lies on the default paths already.
    if toolkit and toolkit["path"] not in ("", "/usr") and not toolkit.get("only_to_compile"):
        environment["set"][toolkit["home_variable"]] = toolkit["path"]
        environment["programs"] = [f"{toolkit['path']}/{part}" for part in toolkit["programs"]]
        if torch_origin(plan) != "index":  # such a wheel must load the libraries that it brings
            environment["libraries"] = [f"{toolkit['path']}/{part}" for part in toolkit["libraries"]]
    if (mpi := plan["mpi"]) and mpi["home"] not in (None, "/usr"):
        environment["programs"].append(f"{mpi['home']}/bin")
        environment["libraries"] += [f"{mpi['home']}/lib", f"{mpi['home']}/lib64"]
    if plan["hsa_override"]:
        environment["set"]["HSA_OVERRIDE_GFX_VERSION"] = plan["hsa_override"]
    environment["set"].update(plan["release_env"])
    environment["set"].update({name: str(value) for name, value in env.items()})
    if plan["visible_devices"]:
        environment["default"]["ROCR_VISIBLE_DEVICES"] = ",".join(map(str, plan["visible_devices"]))
    return environment
