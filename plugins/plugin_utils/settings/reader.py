# Copyright (c) the torchyard.gpu contributors
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)
"""Turn a host's variables into checked settings."""

from __future__ import annotations

import os
import re
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any, Callable, Iterator, Mapping, Sequence, cast

from ...module_utils.redact import redact
from ..model.settings import Reading, Settings
from ..planner import catalogue
from ..planner.versions import agrees, series, version_in_ref
from ..spelling import suggestion
from ..wheelhouse import Wheelhouse, WheelhouseError
from . import cluster, extensions, files, roles, rollout, site, software, trust, values
from .values import SettingError

PREFIX = "torchyard_"
OUTPUTS = frozenset(["torchyard_plan", "torchyard_skip", "torchyard_status"])
DEFAULTS: dict[str, Any] = {
    name[len(PREFIX) :]: value
    for name, value in catalogue.load_yaml(Path(__file__).parents[3] / "roles/torchyard/defaults/main.yml").items()
}
_VERSIONS = ("torch", "vision", "rocm", "cuda", "cudnn", "python")

# The settings that a stack can hold.
_STACK_READERS: dict[str, Callable[[object], Any]] = {
    "backend": partial(values.choice, choices=("auto", "rocm", "cuda", "cpu")),
    "archs": software.archs,
    **{f"{component}_version": partial(software.version, component=component) for component in _VERSIONS},
    "torch_repo": software.repo,
    "torch_ref": software.ref,
    "vision_repo": software.repo,
    "vision_ref": software.ref,
    "torch_patches": files.patches,
    "vision_patches": files.patches,
    "torch_source": site.host_path,
    "vision_source": site.host_path,
    "wheels": files.wheels,
    "image": software.image,
    "method": partial(values.choice, choices=("wheel", "installed", "develop", "prebuilt", "container")),
    "python": partial(site.keyword_or_path, keywords=("conda", "system")),
    "compiler": software.compiler,
    "toolkit": partial(site.keyword_or_path, keywords=("auto", "vendor", "distribution", "conda", "installed")),
    "inside": site.inside,
    "mpi": cluster.mpi,
    "build_env": software.build_env,
    "build_requirements": software.requirements,
    "build_packages": software.packages,
    "blas_packages": software.blas_packages,
    "build_label": software.label,
    "extensions": extensions.read,
    "packages": software.requirements,
}


def _says_none(value: object) -> bool:
    return isinstance(value, str) and value.strip().lower() == "none"


def _is_given(setting: str, value: object) -> bool:
    if setting == "vision_version" and _says_none(value):
        raise SettingError("is none, but every release holds torchvision. For the one that fits torch, write auto.")
    return (setting == "blas_packages" and _says_none(value)) or not values.is_unset(value)


def _own_stacks(value: object) -> dict[str, dict[str, Any]]:
    stacks: dict[str, dict[str, Any]] = {}
    for name, members in values.mapping(value).items():
        if name.lower() == "auto" or catalogue.pair_named(name.lower()):
            raise SettingError(f"defines {name}, a name that the collection gives its own stacks. Choose another.")
        stack = stacks[name.lower()] = {}
        for typed, member in values.mapping(members).items():
            setting = re.sub(f"^{PREFIX}", "", typed)
            setting += "_version" if setting in _VERSIONS and setting not in _STACK_READERS else ""
            if setting not in _STACK_READERS:
                raise SettingError(f"gives {name} the unknown setting {typed}.{suggestion(setting, _STACK_READERS)}")
            try:
                if _is_given(setting, member):
                    stack[setting] = _STACK_READERS[setting](member)
            except SettingError as error:
                raise SettingError(f"gives {name} a {typed} that {error}") from None
    return stacks


READERS: dict[str, Callable[[object], Any]] = {
    **_STACK_READERS,
    "stack": lambda value: values.text(value).lower(),
    "stacks": _own_stacks,
    "builders": values.words,
    "verify": partial(values.choice, choices=("device", "build_only")),
    "compile": values.switch,
    "checks": cluster.checks,
    "test_files": rollout.test_files,
    "mnist": site.host_path,
    "batch": partial(rollout.share, least=1),
    "failure_budget": rollout.share,
    "before": rollout.hook,
    "after": rollout.hook,
    "switch": values.switch,
    "release_name": rollout.release_name,
    "system_packages": values.switch,
    "allow": site.allow,
    "amdgpu_dkms": values.switch,
    "update": values.switch,
    "force": values.switch,
    "user": site.user,
    "prefix": site.own_directory,
    "shared_prefix": rollout.switch_or_auto,
    "work_dir": site.own_directory,
    "wheelhouse": site.controller_path,
    "report_dir": site.controller_path,
    "export_dir": site.controller_path,
    "export_url": site.public_url,
    "keep_reports": values.whole_number,
    "signing_key": trust.signing_key,
    "trusted_keys": trust.trusted_keys,
    "fetch": partial(values.choice, choices=("hosts", "controller")),
    "mirrors": site.mirrors,
    "proxy": site.proxy,
    "no_proxy": values.words,
    "ca_bundle": site.host_path,
    "micromamba_url": site.url,
    "micromamba_checksum": site.checksum,
    "micromamba": site.controller_path,
    "host_micromamba": site.host_path,
    "os": site.os_release,
}


def beside_inventory(sources: Sequence[str]) -> str:
    """Return the directory that holds the first inventory, or the current one for `-i host,`.

    An inventory that is a directory gets its parent, because Ansible would parse reports inside it as inventories.
    """
    source = next((source for source in sources if os.path.exists(source)), None)
    return os.path.dirname(os.path.abspath(source)) if source else os.getcwd()


def concerns(variable: str) -> bool:
    """Tell whether a variable is a setting, or is meant as one."""
    shared = variable.lower().startswith(PREFIX) and variable not in OUTPUTS
    return shared or variable in roles.OPTIONS or roles.mistyped(variable) is not None


def _read_one(variable: str, value: object) -> dict[str, Any]:
    """Return what the variable adds to the shared settings."""
    name = variable[len(PREFIX) :]
    if meant := roles.mistyped(variable):
        raise SettingError(f"is not a setting. Did you mean {meant}? If it is a variable of your own, rename it.")
    if variable not in roles.OPTIONS and (name not in READERS or not variable.startswith(PREFIX)):
        raise SettingError(f"is not a setting.{_meant(name.lower())}")
    if isinstance(value, str) and not variable.endswith("_env") and re.search(r"\s#", value):
        raise SettingError(values.ENDS_IN_COMMENT)
    if variable in roles.OPTIONS:
        roles.check(variable, value)
        return {}
    return {name: READERS[name](value)} if _is_given(name, value) else {}


def doubts(variables: Mapping[str, object]) -> Iterator[str]:
    """Remark on values that are used, since a site's keys may rest on them, but may not mean what was intended."""
    for variable, value in variables.items():
        is_text = variable == "torchyard_build_label" or roles.OPTIONS.get(variable, {}).get("type") == "str"
        texts = {variable: value} if is_text else {}
        if variable.endswith("_env") and isinstance(value, Mapping):
            texts = {f"{name} in {variable}": member for name, member in value.items()}
        yield from (f"{name} {software.not_as_typed(text)}" for name, text in texts.items() if isinstance(text, float))
        if variable == "torchyard_cudnn_version" and _says_none(value):
            yield f"{variable} is none, which counts as not set. A build for CUDA still gets the cuDNN that fits."


def read(variables: Mapping[str, object], home: str, earlier_errors: Sequence[str] = ()) -> Reading:
    """Read what `concerns` picks, reporting every mistake at once. `home` takes the wheelhouse and reports."""
    found: dict[str, Any] = {**DEFAULTS, "archs": [], "from_stack": []}
    found.update({name: READERS[name](DEFAULTS[name]) for name in ("batch", "failure_budget", "shared_prefix")})
    found.update(wheelhouse=os.path.join(home, "wheelhouse"), report_dir=os.path.join(home, "reports"))
    found.update(export_dir=os.path.join(home, "export"))
    errors = list(earlier_errors)
    for variable, value in variables.items():
        try:
            found.update(_read_one(variable, value))
        except SettingError as error:
            errors.append(f"{variable} {error}")
    if not errors:
        errors = _apply_stack(found)
    errors += _settle_refs(found)
    if found["prefix"] == found["work_dir"]:
        errors.append("torchyard_prefix and torchyard_work_dir are the same directory. Give each its own.")
    if found["release_name"] and found["method"] in ("develop", "container"):
        errors.append(f"torchyard_release_name is set, but the method {found['method']} makes no release. Unset it.")

    settings = cast(Settings, found)
    settings["all_checks"] = rollout.all_checks(settings)
    settings["downloads"] = trust.downloads(settings)
    settings["pip_index"] = site.pip_index(settings["mirrors"])
    settings["conda_channel"] = site.conda_channel(settings["mirrors"])
    settings["download_env"] = site.download_env(settings)
    return {"settings": settings, "error": redact(" ".join(errors)) or None}


def _settle_refs(found: dict[str, Any]) -> list[str]:
    """A ref that came as a whole number is taken only if the site has built from a ref of these very digits."""
    errors = []
    for name in (name for name in ("torch_ref", "vision_ref") if isinstance(found[name], int)):
        found[name] = str(found[name])
        with suppress(WheelhouseError):  # the planner names the damage
            sources = Wheelhouse(found["wheelhouse"]).records()["commits"]
            if not any(source.endswith(f" {found[name]}") for source in sources):
                errors.append(f"{PREFIX}{name} {software.not_as_typed(found[name])}")
    return errors


def _meant(name: str) -> str:
    if of_a_role := [option for option in roles.OPTIONS if option.endswith(f"_{name}") and name not in READERS]:
        return f" Did you mean {' or '.join(of_a_role)}?"
    spelt_out = {"torch": "torch_version", "pytorch_version": "torch_version", "torchvision_version": "vision_version"}
    guess = spelt_out.get(name, f"{name}_version" if name in _VERSIONS else name)
    return suggestion(guess, READERS).replace("mean ", f"mean {PREFIX}") or " See docs/settings.md."


def _stack_values(name: str, own: Mapping[str, dict[str, Any]]) -> dict[str, Any] | None:
    if name in own:
        return dict(own[name])
    pair, row = catalogue.pair_named(name), catalogue.STACKS.get(name)
    if pair is None:
        return None
    stack: dict[str, Any] = {"backend": pair.backend, "torch_version": pair.torch}
    if pair.toolkit:
        stack[f"{pair.backend}_version"] = pair.toolkit
    if row:
        stack.update(python_version=row.python, cudnn_version=row.cudnn)
    return stack


def _apply_stack(found: dict[str, Any]) -> list[str]:
    """Fill in what a named stack says, except what has to follow a setting that overrides it."""
    if found["stack"] == "auto":
        return []
    stack = _stack_values(found["stack"], found["stacks"])
    if stack is None:
        known = ["auto", *found["stacks"], *catalogue.STACKS]
        hint = suggestion(found["stack"], known)
        return [
            (f"torchyard_stack is {found['stack']!r}, which is not a stack.{hint} The stacks are: {', '.join(known)}.")
        ]

    given = {name for name in _STACK_READERS if found[name] != DEFAULTS[name] and (found[name] or DEFAULTS[name])}
    changed = {name for name in given if found[name] != stack.get(name)}
    paired = stack.get("vision_version") or catalogue.vision_for(stack.get("torch_version") or "0")
    if paired and "vision_version" in changed and series(found["vision_version"]) == series(paired):
        changed.remove("vision_version")
    for component, its in (("torch", stack.get("torch_version")), ("vision", paired)):
        if its and not agrees(its, version_in_ref(found[f"{component}_ref"])):
            changed.add(f"{component}_version")
    followers = {
        "torch_version": ["vision_version", "torch_ref", "vision_ref", "python_version", "cudnn_version"],
        "vision_version": ["torch_version", "torch_ref", "vision_ref", "python_version", "cudnn_version"],
        "cuda_version": ["cudnn_version"],
        "backend": ["rocm_version", "cuda_version", "cudnn_version", "archs"],
        "python": ["python_version"] if found["python"] != "conda" else [],
        "method": ["python_version", "cudnn_version"] if found["method"] == "installed" else [],
    }
    skipped = given.union(changed, *(followers.get(name, []) for name in changed))
    found["from_stack"] = sorted(
        name for name, value in stack.items() if (value or DEFAULTS[name]) and name not in skipped
    )
    found.update({name: stack[name] for name in found["from_stack"]})
    found["build_env"] = {**stack.get("build_env", {}), **found["build_env"]}
    return []
