#!/usr/bin/python
# Copyright (c) the torchyard.gpu contributors
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)

from __future__ import annotations

DOCUMENTATION = r"""
module: release_verify
short_description: Verify a release on the host's GPUs
version_added: 0.1.0
description:
  - Reads the GPU targets from the release's libraries, then runs the verification script with the release's
    Python, as the release's owner in a new login. Changes nothing.
  - For the roles C(deploy) and C(gpu_container).
author: [torchyard.gpu contributors (@torchyard)]
extends_documentation_fragment: [torchyard.gpu.attributes, torchyard.gpu.internal]
options:
  path:
    description: The release's directory.
    type: path
  current_in:
    description:
      - The prefix in which the release is current. It is then entered through C(current) and the module, and the
        prefix's links and state must be whole.
    type: path
  release_name:
    description: With O(current_in), the line in which it is current. By default the one without a name.
    type: str
  only_entrances:
    description: With O(current_in), whether to check only that, as after a switch to a release that has just passed.
    type: bool
    default: false
  import_kept:
    description: With O(current_in), whether to import the other releases too. One that fails gives a warning.
    type: bool
    default: false
  findings:
    description: The checks that M(torchyard.gpu.release_audit) made. They count as this module's own.
    type: list
    elements: dict
    default: []
  entry:
    description: In place of O(path), the command that enters a container. O(request) then has C(id) and C(backend).
    type: list
    elements: str
  scripts:
    description: The text of C(verify.py) and of the scripts that it imports, by name. By default the role's.
    type: dict
  core:
    description: The C(module) and C(check) of torch and torchvision, by project. By default those of their recipes.
    type: dict
  request:
    description:
      - What to check beyond the usual, with C(checks), C(test_files), C(test_failures_allowed) and C(mnist).
      - C(packages) holds the pip requirements to import, and C(waived) the names of the checks to leave out.
    type: dict
    required: true
  drift:
    description: How the host has changed under the release. Each is a check that has failed.
    type: list
    elements: str
    default: []
  rollback:
    description: Whether only the basic checks can fail the release, and the others warn.
    type: bool
    default: false
  mode:
    description: Whether to compute, or only to check import, versions, origin and targets.
    type: str
    choices: [device, build_only]
    required: true
  device_count:
    description: How many GPUs the host has for this release. A release for a GPU always needs one.
    type: int
    default: 0
  timeout:
    description: Seconds after which a hung GPU counts as failed.
    type: float
    default: 1800
"""

EXAMPLES = r"""
- name: Verify a release
  torchyard.gpu.release_verify:
    path: /opt/torchyard/releases/example
    request: {checks: [load], test_files: []}
    mode: device
"""

RETURN = r"""
verified:
  description: The id of the release, only if every check passed.
  returned: success
  type: str
status:
  description: V(verified), or V(built) if nothing was computed.
  returned: success
  type: str
verification:
  description:
    - The checks, each with C(name), C(ok) and C(detail).
    - One that did not pass and is C(ok) all the same has an C(outcome), which is V(absent), V(waived) or V(warning).
  returned: if the release is complete
  type: list
  elements: dict
diagnosis:
  description: As M(torchyard.gpu.build_diagnosis) returns it.
  returned: failure
  type: dict
"""

from functools import partial
from pathlib import Path
from typing import Any, Mapping

from ansible.module_utils.basic import AnsibleModule

from ..module_utils.diagnosis import diagnose_text
from ..module_utils.release.entrances import check_entrances
from ..module_utils.release.kept import check_kept
from ..module_utils.release.model import Release
from ..module_utils.release.prefix import Prefix
from ..module_utils.release.state import REPAIR, read_release
from ..module_utils.release.verification import (
    Check,
    check_binaries,
    check_system,
    projects_of,
    run_for_rollback,
    run_script,
    run_script_by,
)
from ..module_utils.stored import StoredError

_IMPORT_SECONDS = 300.0


def wanted_of(params: Mapping[str, Any], release: Mapping[str, Any]) -> dict[str, Any]:
    asked = {**release, **params["request"], "mode": params["mode"], "device_count": params["device_count"]}
    return {**asked, "projects": projects_of(asked, params["core"])}


def check_release(params: Mapping[str, Any], path: Path, release: Release) -> tuple[list[Check], str]:
    def load(other: Path, described: Release) -> list[Check]:
        wanted = {**wanted_of(params, described), "mode": "build_only"}
        return run_script(other, release["owner"], params["scripts"], wanted, _IMPORT_SECONDS)[0]

    entrance, around = path, []
    if params["current_in"]:
        prefix = Prefix(params["current_in"], release["owner"], params["release_name"])
        entrance, around = prefix.path / "current", check_entrances(prefix, path, release["owner"])
        around += check_kept(prefix, path, load if params["import_kept"] else None)
        if params["only_entrances"] or any(check["name"] == "current" and not check["ok"] for check in around):
            return around, ""
    run = partial(run_script, entrance, release["owner"], params["scripts"])
    wanted = {**wanted_of(params, release), "path": str(path)}
    checks, output = (partial(run_for_rollback, run) if params["rollback"] else run)(wanted, params["timeout"])
    return check_system(path, release) + check_binaries(path, release) + checks + around, output


def replacing(path: Path) -> str:
    """A release is never rewritten, since jobs may be running from it."""
    return (
        f" If files of the release were changed, add TORCHYARD_REPLACES: {path.name} to deploy_env in the inventory, "
        "and the build playbook installs a fresh release beside it, with no compile. "
        f"Or, when no job on any host uses it, delete {path}, and the build playbook installs it again."
    )


def main() -> None:
    module = AnsibleModule(
        argument_spec={
            "path": {"type": "path"},
            "current_in": {"type": "path"},
            "release_name": {"type": "str"},
            "only_entrances": {"type": "bool", "default": False},
            "import_kept": {"type": "bool", "default": False},
            "findings": {"type": "list", "elements": "dict", "default": []},
            "entry": {"type": "list", "elements": "str"},
            "scripts": {"type": "dict"},
            "core": {"type": "dict"},
            "request": {"type": "dict", "required": True},
            "drift": {"type": "list", "elements": "str", "default": []},
            "rollback": {"type": "bool", "default": False},
            "mode": {"type": "str", "required": True, "choices": ["device", "build_only"]},
            "device_count": {"type": "int", "default": 0},
            "timeout": {"type": "float", "default": 1800},
        },
        required_one_of=[("path", "entry")],
        mutually_exclusive=[("path", "entry")],
        supports_check_mode=True,
    )
    params, path = module.params, Path(module.params["path"] or "")
    if params["entry"]:
        wanted = wanted_of(params, {"method": "container", "versions": {}})
        title = f"The container of {wanted['id']}"
        checks, output = run_script_by(params["entry"], params["scripts"], wanted, params["timeout"])
    else:
        try:
            release = read_release(path)
            if not release:
                raise StoredError(f"{path / 'release.json'} is missing, so the release is not complete. {REPAIR}")
            wanted, title = wanted_of(params, release), f"Release {release['id']}"
            checks, output = check_release(params, path, release)
        except StoredError as error:
            module.fail_json(msg=str(error))
        except OSError as error:
            module.fail_json(msg=f"{error}. Check the disk and the permissions there, and run again.")
    checks += params["findings"]
    checks += [{"name": "drift", "ok": False, "detail": change} for change in params["drift"]]
    failed = [f"{check['name']}: {check['detail'].rstrip('.')}" for check in checks if not check["ok"]]
    if not failed:
        status = "verified" if params["mode"] == "device" else "built"
        module.exit_json(verified=wanted["id"], status=status, verification=checks)

    diagnosis = diagnose_text("\n".join([output, *failed]))
    advice = "" if diagnosis["kind"] in ("none", "unknown") else f" {diagnosis['cause']} {diagnosis['fix']}"
    signs = {"files", "current", "module", *(project["module"] for project in wanted["projects"])}
    damaged = any(not check["ok"] and check["name"].split()[0] in signs for check in checks)
    if damaged and not params["entry"] and wanted["method"] != "develop":
        advice += replacing(path)
    said = diagnosis["decisive_line"]
    lead = f"{said}\n" if said and said not in failed else ""
    module.fail_json(
        msg=f"{lead}{title} failed verification. {'; '.join(failed)}.{advice}",
        verification=checks,
        diagnosis=diagnosis,
    )


if __name__ == "__main__":
    main()
