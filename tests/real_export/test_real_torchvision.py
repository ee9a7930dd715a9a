"""The real torchvision, compiled against Debian's torch, exported, and installed on a host that no playbook touched."""

import html
import json
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pip
import pytest
import yaml
from lab import demo, hosts, mirrors, state
from lab.engine import docker
from planning.exports import commands, served, valid_sbom

BUILDER, STRANGER, IMAGE = "export-builder", "export-stranger", "debian-13-torch"
WHEELHOUSE = state.CACHE / "real-export"
COMPUTE = """
import sys, torch, torchvision
assert torchvision.__file__.startswith(sys.prefix + "/"), torchvision.__file__
boxes = torch.tensor([[0., 0, 10, 10], [1, 1, 11, 11], [20, 20, 30, 30]])
print(torchvision.__version__, torchvision.ops.nms(boxes, torch.tensor([.8, .9, .7]), .5).tolist())
"""


@pytest.fixture(scope="module")
def home(tmp_path_factory):
    """An inventory with the demo's settings, once its build is in the wheelhouse."""
    home = tmp_path_factory.mktemp("site")
    mirrors.real_sources(["vision"])
    hosts.start(BUILDER, IMAGE)
    settings = yaml.safe_load((demo.INVENTORIES / "installed/hosts.yml").read_text())["gpu_hosts"]["vars"]
    settings.update(torchyard_builders=[BUILDER], torchyard_wheelhouse=str(WHEELHOUSE))
    (home / "hosts.json").write_text(json.dumps({"gpu_hosts": {"hosts": {BUILDER: None}, "vars": settings}}))
    run(home, "build.yml", "--tags", "build")
    hosts.remove(BUILDER)  # not after a failure: the next run goes on from what it compiled
    return home


def run(home, *arguments):
    command = [sys.executable, "-m", "ansible", "playbook", "-i", home / "hosts.json", *arguments]
    subprocess.run(command, cwd=state.CHECKOUT, stdin=subprocess.DEVNULL, check=True)


@pytest.fixture(scope="module")
def export(home):
    with served(home / "export") as address:
        run(home, "playbooks/export.yml", "-e", f"torchyard_export_url={address}")
        yield home / "export"


@pytest.fixture(scope="module")
def stranger(export, home):
    """It gets pip, uv and the system packages that the page names."""
    hosts.remove(STRANGER)
    hosts.start(STRANGER, IMAGE)
    tools = home / "tools"
    shutil.copytree(Path(pip.__file__).parent, tools / "pip", ignore=shutil.ignore_patterns("__pycache__"))
    shutil.copy(Path(sys.executable).with_name("uv"), tools)
    docker("cp", str(tools), f"{STRANGER}:/tools")
    (packages,) = re.findall(r"System packages: ([^<\n]*)\.", html.unescape((export / "index.html").read_text()))
    docker("exec", STRANGER, "apt-get", "update")
    docker("exec", STRANGER, "apt-get", "install", "--yes", "--no-install-recommends", *packages.split(", "))
    yield lambda *command: docker("exec", "--user", hosts.USER, STRANGER, *command)
    hosts.remove(STRANGER)


@pytest.mark.parametrize("installer", ["pip", "uv"])
def test_the_pages_command_installs_a_torchvision_that_computes(export, stranger, installer):
    command, environment = list(commands(export).values())[-1][0], f"/tmp/{installer}"
    python = f"{environment}/bin/python"
    stranger("python3", "-m", "venv", "--without-pip", "--system-site-packages", environment)
    assert stranger(python, "-c", "import importlib.util as u; print(u.find_spec('torchvision'))").strip() == "None"
    if installer == "pip":
        stranger(python, "/tools/pip", *command[1:])
    else:
        stranger("/tools/uv", *command, "--python", python)
    assert stranger(python, "-c", COMPUTE).strip() == "0.21.0+cpu.demo.unoptimised [1, 2]"


def test_the_sbom_names_the_commit_that_was_compiled(export):
    sboms = {path.name: valid_sbom(path) for path in export.glob("*/sbom/*")}
    vision = next(sbom for name, sbom in sboms.items() if name.startswith("vision-"))
    commit = state.run(["git", "-C", mirrors.REAL_SOURCES / "vision.git", "rev-parse", "v0.21.0^{commit}"]).strip()
    assert vision["metadata"]["component"]["pedigree"]["commits"] == [{"uid": commit}]
    assert "compositions" not in vision, "the builder's list of submodules did not reach the manifest"
