# Copyright (c) the torchyard.gpu contributors
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)
"""Check the settings that carry a role's name. The roles' argument specs say which there are, and of what type."""

from __future__ import annotations

import json
import re
from functools import partial
from pathlib import Path
from typing import Any, Callable

from ansible.module_utils.common.arg_spec import ArgumentSpecValidator

from ..planner import catalogue
from ..planner.systems import INNER_SYSTEMS
from ..spelling import slips, suggestion
from . import rollout, values
from .values import SettingError


def _public_options() -> dict[str, dict[str, dict[str, Any]]]:
    """An option without a default, and all of a role that requires one, is passed by another role."""
    found = {}
    for path in sorted(Path(__file__).parents[3].glob("roles/*/meta/argument_specs.yml")):
        role, options = path.parts[-3], catalogue.load_yaml(path)["argument_specs"]["main"].get("options", {})
        if role != "torchyard" and not any(option.get("required") for option in options.values()):
            found[role] = {name: option for name, option in options.items() if "default" in option}
    return found


_BY_ROLE = _public_options()
OPTIONS = {name: option for options in _BY_ROLE.values() for name, option in options.items()}
_BEGINNINGS = frozenset(name[:2] for name in OPTIONS)
# One letter away from a name as short as deploy_env lie names that a site has for its own ends, such as deploy_venv.
_BY_SLIP = {slip: name for name in OPTIONS if len(name) > len("deploy_env") for slip in slips(name)}


def mistyped(variable: str) -> str | None:
    """Return the setting that a name misses by one letter, or by its case."""
    name = variable.lower()
    if variable in OPTIONS or name[:2] not in _BEGINNINGS:
        return None
    return next((_BY_SLIP[slip] for slip in slips(name) if slip in _BY_SLIP), None)


def doubt(variable: str) -> str | None:
    """Remark on a name that resembles a setting, and may as well be the site's own."""
    for role, options in _BY_ROLE.items():
        if variable.startswith(f"{role}_") and variable not in options:
            own = [name.removeprefix(f"{role}_") for name in options]
            if hint := suggestion(variable.removeprefix(f"{role}_"), own, cutoff=0.8):
                return f"{variable} is not a setting, and has no effect.{hint.replace('mean ', f'mean {role}_')}"
    return None


def _matching(value: object, pattern: str, remedy: str) -> str:
    if not re.fullmatch(pattern, values.text(value), re.ASCII):
        raise SettingError(f"is {values.text(value)!r}. {remedy}")
    return values.text(value)


def _arguments(value: object) -> object:
    # An argument may hold commas and spaces, so text cannot be split safely.
    if not isinstance(value, list):
        raise SettingError('takes a list with one argument in each entry, such as ["--ipc=host"].')
    return value


def _variables(value: object) -> dict[str, object]:
    if isinstance(value, str) and re.match(r"\s*\w+=.*,\w+=", value):
        raise SettingError(
            "has a comma that could either separate two variables or belong to a value. Write it in YAML, as "
            "{A: 1, B: x}."
        )
    return values.environment(value)


def _images(value: object) -> object:
    if not isinstance(value, dict):
        raise SettingError("takes an image for each system. Write it in YAML, as {ubuntu-22.04: example.org/ubuntu}.")
    for system, image in value.items():
        if system not in INNER_SYSTEMS:
            raise SettingError(f"holds {system!r}. Use one of: {', '.join(INNER_SYSTEMS)}.")
        _matching(image, r"\w[\w./:@-]*", "Name an image as you would for `podman pull`.")
    return value


def _cache_place(value: object) -> str:
    # The message does not quote it, since an address may hold a password.
    if not re.fullmatch(r"/.+|(file:/|http://|redis://|redis\+unix:)\S+", values.text(value)):
        raise SettingError("takes an absolute path, or an address that starts with http://, redis:// or file:/.")
    return values.text(value)


def _minutes(value: object) -> float:
    if not values.number(value):
        raise SettingError("is 0, so everything would run out of time at once. Give more minutes.")
    return values.number(value)


_BY_TYPE: dict[str, Callable[[object], object]] = {
    "bool": values.switch,
    "int": values.whole_number,
    "float": values.number,
    "str": values.text,
    "list": values.words,
    "dict": _variables,
}
# What a spec has no words for.
RULES: dict[str, Callable[[object], object]] = {
    "deploy_verify_minutes": _minutes,
    "source_build_stall_minutes": _minutes,
    "source_build_desktop": rollout.switch_or_auto,
    "source_build_ccache_size": partial(_matching, pattern=r"\d+(\.\d+)? *([kKMGT]\w*)?", remedy="Write it like 25G."),
    "source_build_shared_cache": _cache_place,
    "gpu_container_shm_size": partial(_matching, pattern=r"(?i)\d+(\.\d+)? ?[kmgt]?i?b?", remedy="Write it like 8g."),
    "gpu_container_name": partial(
        _matching, pattern=r"[A-Za-z0-9][\w.-]+", remedy="Use letters, digits, dots, dashes and underscores."
    ),
    "gpu_container_data": partial(
        _matching, pattern=r"~?/[^:]+", remedy="Give an absolute path, or one under ~/, without a colon."
    ),
    "gpu_container_jupyter_port": partial(values.whole_number, most=65535),
    "gpu_container_options": _arguments,
    "inside_images": _images,
    "inside_image_name": partial(
        _matching, pattern=r"([\w.-]+:\d+/)?[a-z0-9][a-z0-9_./-]*", remedy="Write it in lower case, with no tag."
    ),
    "inside_image_dir": partial(
        _matching,
        pattern=r"(?!/(?:var/lib|opt)/torchyard-image(?:/|$))/[^:]+",
        remedy="Give an absolute path without a colon, and not in torchyard-image, which is deleted after each image.",
    ),
}


def check(name: str, value: object) -> None:
    """Raise SettingError unless the role can use the value. It reads the variable itself, in whatever scope it has."""
    option = OPTIONS[name]
    if value == option["default"]:
        return
    remedy = "is empty. Give it a value, or leave it out to get the default."
    if value not in (None, ""):
        read = (RULES.get(name) or _BY_TYPE[option["type"]])(value)
        if choices := option.get("choices"):
            for word in (word for word in values.words(read) if word not in choices):
                raise SettingError(f"holds {word!r}. Use one of: {', '.join(choices)}.{suggestion(word, choices)}")
        remedy = f"is written in a form that the role does not accept. Write it in YAML, as {json.dumps(read)}."
        if option["type"] == "str" and read != str(value):
            raise SettingError(remedy)
    # Ansible holds the value to the spec when the role starts, which may be hours into a run.
    if ArgumentSpecValidator({name: option}).validate({name: value}).error_messages:
        raise SettingError(remedy)
