# Copyright (c) the torchyard.gpu contributors
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)
"""The arguments of `docker run`. Any change to them changes the digest, which sets users' containers aside."""

from __future__ import annotations

DOCUMENTATION = r"""
name: container_run
short_description: Work out the arguments that make a container, and their digest
version_added: 0.2.0
description: [Serves the role gpu_container.]
positional: plan
extends_documentation_fragment: [torchyard.gpu.internal]
options:
  _input: {description: The fields of C(Container) in this file., type: dict, required: true}
  plan: {description: The host's C(torchyard_plan)., type: dict, required: true}
"""

RETURN = r"""
_value: {description: The fields of C(Run) in this file., type: dict}
"""

import re
from typing import Callable, TypedDict

from ..plugin_utils.identity import container_digest
from ..plugin_utils.model.plan import Plan

# It waits until the role has installed JupyterLab, in an image that has none.
_JUPYTER = (
    "python=$(command -v python || echo python3); "
    """until "$python" -c 'import jupyterlab' 2>/dev/null; do sleep 2; done; """
    'exec "$python" -m jupyterlab --no-browser --allow-root --port-retries=0 "$@"'
)


class Device(TypedDict):
    path: str
    gid: int


class Container(TypedDict):
    image_id: str
    user: str
    uid: int
    gid: str
    data: str
    devices: list[Device]
    shm_size: str
    host_network: bool
    jupyter_port: int  # 0 serves none
    jupyter_token: str  # the file that holds it
    options: list[str]


class Run(TypedDict):
    options: list[str]  # enough for a trial, which serves no Jupyter
    arguments: list[str]  # all options, the image and the command
    digest: str


def container_run(container: Container, plan: Plan) -> Run:
    variables = {
        "HOME": "/data",
        "USER": container["user"],
        "HSA_OVERRIDE_GFX_VERSION": plan["hsa_override"],
        "ROCR_VISIBLE_DEVICES": ",".join(map(str, plan["visible_devices"] or [])),
    }
    options = [
        "--init",
        f"--user={container['uid']}:{container['gid']}",
        f"--shm-size={container['shm_size']}",
        f"--volume={container['data']}:/data",
        "--workdir=/data",
        "--entrypoint=",
        *(f"--env={name}={value}" for name, value in variables.items() if value),
        *{"cpu": [], "cuda": ["--gpus=all"], "rocm": _amd_options(container["devices"])}[plan["backend"]],
        *(["--network=host"] if container["host_network"] else []),
        *container["options"],
    ]
    serving, command = _jupyter(container) if container["jupyter_port"] else ([], ["sleep", "infinity"])
    arguments = [*options, *serving, str(plan["image"]), *command]
    return Run(options=options, arguments=arguments, digest=container_digest(container["image_id"], arguments))


def _amd_options(devices: list[Device]) -> list[str]:
    nodes = {
        device["path"]: device["gid"] for device in devices if re.fullmatch("/dev/(kfd|dri/[^/]+)", device["path"])
    }
    # By number: the image's groups video and render, if it has them, have other numbers than the host's.
    groups = sorted(set(nodes.values()) - {0})
    return [f"--device={path}" for path in sorted(nodes)] + [f"--group-add={gid}" for gid in groups]


def _jupyter(container: Container) -> tuple[list[str], list[str]]:
    """Return the options and the command that serve JupyterLab on the host's loopback."""
    port, inside = container["jupyter_port"], "/run/jupyter-token"
    options = [f"--volume={container['jupyter_token']}:{inside}:ro", f"--env=JUPYTER_TOKEN_FILE={inside}"]
    command = ["sh", "-c", _JUPYTER, "jupyter", f"--port={port}"]
    if container["host_network"]:
        return options, [*command, "--ip=127.0.0.1"]
    return [*options, f"--publish=127.0.0.1:{port}:{port}"], [*command, "--ip=0.0.0.0"]


class FilterModule:
    def filters(self) -> dict[str, Callable[..., object]]:
        return {"container_run": container_run}
