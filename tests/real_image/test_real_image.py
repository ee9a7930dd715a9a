"""PyTorch's real wheels, baked by the real Podman and Apptainer. They are for CUDA, and run on the CPU."""

import json
import os
import subprocess
import sys

import pytest
from lab import hosts, scenario, state
from lab.engine import docker
from pip._internal.models.index import PyPI

HOST, SYSTEM = "real-image", "debian-13"
COMPUTE = """
import torch, torchvision
boxes = torch.tensor([[0., 0, 10, 10], [1, 1, 11, 11], [20, 20, 30, 30]])
kept = torchvision.ops.nms(boxes, torch.tensor([.8, .9, .7]), .5).tolist()
print(torchvision.__version__.split("+")[0], kept, list(torchvision.models.resnet18()(torch.rand(2, 3, 64, 64)).shape))
"""
COMPUTED = "0.22.1 [1, 2] [2, 1000]"


def settings(home):
    lab = scenario.variables()
    index = os.environ.get("PIP_INDEX_URL", PyPI.simple_url)
    return {
        **lab,
        "torchyard_mirrors": {**lab["lab_mirrors"], "https://download.pytorch.org/whl/cpu": index},
        "torchyard_backend": "cpu",
        "torchyard_method": "prebuilt",
        "torchyard_torch_version": "2.7.1",
        "torchyard_python": "system",
        "torchyard_wheelhouse": str(state.CACHE / "real-image"),
        "torchyard_report_dir": str(home / "reports"),
        "torchyard_inside": SYSTEM,
        "inside_pull": False,
        "inside_images": {SYSTEM: f"localhost/torchyard-lab/{SYSTEM}"},
    }


def run(home, *arguments):
    command = [sys.executable, "-m", "ansible", "playbook", "-i", home / "hosts.json", *arguments]
    subprocess.run(command, cwd=state.CHECKOUT, stdin=subprocess.DEVNULL, check=True)


@pytest.fixture(scope="module")
def baked(tmp_path_factory):
    """The host's part of the report. After a failure the host is kept for the next run."""
    home = tmp_path_factory.mktemp("site")
    hosts.start(HOST, "debian-13-engines", options=hosts.NESTING)
    hosts.load(HOST, SYSTEM)
    hosts.put_apptainer_on_path(HOST)
    inventory = {"gpu_hosts": {"hosts": {HOST: hosts.connection(HOST)}, "vars": settings(home)}}
    (home / "hosts.json").write_text(json.dumps(inventory))
    run(home, "build.yml", "--tags", "build")
    run(home, "playbooks/image.yml")
    yield json.loads((home / "reports/report.json").read_text())["hosts"][HOST]
    hosts.remove(HOST)


def test_the_image_was_verified_and_computes_with_the_real_torchvision(baked):
    assert baked["status"] == "verified"
    podman = ["podman", "run", "--pull=never", "--rm", "--network=host", baked["image"]["name"]]
    assert docker("exec", "--user=root", HOST, *podman, "python", "-c", COMPUTE).strip() == COMPUTED


def test_its_apptainer_file_computes_the_same_without_root(baked):
    apptainer = ["apptainer", "--silent", "exec", "--unsquash", baked["image"]["file"]]
    assert docker("exec", "--user", hosts.USER, HOST, *apptainer, "python", "-c", COMPUTE).strip() == COMPUTED
