"""Run a script from real/ on a host, beside the builder's own code, for the benchmarks that time single compiles."""

from __future__ import annotations

import json
from contextlib import contextmanager
from typing import Any, Iterator, Mapping, Sequence

from . import hosts, lifecycle, mirrors
from .engine import docker
from .state import CHECKOUT, SOURCES

PYTORCH = "http://127.0.0.1:8642/git/real/pytorch.git"
SCRIPTS = "/var/tmp/torchyard-bench"


@contextmanager
def builder(name: str, packages: Sequence[str]) -> Iterator[None]:
    """A host with a builder's tools. After a failure it stays, and the next run continues on it."""
    lifecycle.up(["engine", "server", "micromamba"])
    mirrors.real_sources(["pytorch"])
    hosts.start(name, "debian-13-tools")
    if packages:
        docker("exec", name, "apt-get", "update")
        docker("exec", name, "apt-get", "install", "--yes", "--no-install-recommends", *packages)
    yield
    hosts.remove(name)


def measure(host: str, script: str, request: Mapping[str, object], through: Sequence[str] = ("python3",)) -> Any:
    """Return the JSON that the script prints."""
    docker("cp", f"{SOURCES / 'real'}/.", f"{host}:{SCRIPTS}")
    docker("cp", CHECKOUT / "plugins/module_utils", f"{host}:{SCRIPTS}")
    command = (*through, f"{SCRIPTS}/{script}.py", json.dumps(request))
    return json.loads(docker("exec", "--user", hosts.USER, "--workdir", "/var/tmp", host, *command))
