"""An inventory and a variable file, as editors and Windows save them, give the same plan or name the cause."""

import codecs
import json
import re

import pytest
from planning.playbooks import play

INVENTORY = (
    "[gpu_hosts]\nnew torchyard_os=ubuntu-22.04 torchyard_archs=gfx90a\n\n[gpu_hosts:vars]\ntorchyard_python=system\n"
)
VARIABLES = 'torchyard_torch_version: "v2.5.1"\ntorchyard_compiler: gcc-12\ntorchyard_allow: [driver]\n'
SAVED = {
    "crlf": lambda text: text.replace("\n", "\r\n").encode(),
    "stray spaces": lambda text: (
        text.replace("\n", " \t \n").replace(": ", ":   ").replace("python=", "python = ").encode()
    ),
    "capital values": lambda text: (
        text.replace("ubuntu", "Ubuntu")
        .replace("gfx90a", "GFX90A")
        .replace("system", "System")
        .replace("v2", "V2")
        .replace("gcc", "GCC")
        .replace("driver", "Driver")
        .encode()
    ),
    "utf-8 mark": lambda text: codecs.BOM_UTF8 + text.encode(),
    "utf-16": lambda text: text.encode("utf-16"),
    "capital names": lambda text: text.replace("torchyard_", "Torchyard_").encode(),
    "capital group": lambda text: text.replace("gpu_hosts", "GPU_Hosts").encode(),
}
CAUSES = {
    ("hosts", "utf-8 mark"): "byte-order mark",
    ("hosts", "utf-16"): "UTF-8",
    ("hosts", "capital names"): "Torchyard_os",
    ("hosts", "capital group"): "none named gpu_hosts",
    ("group_vars/all.yml", "utf-16"): "(?i)utf-8|control characters",
    ("group_vars/all.yml", "capital names"): "Torchyard_compiler",
}


@pytest.mark.parametrize("way", SAVED)
@pytest.mark.parametrize("name", ["hosts", "group_vars/all.yml"])
def test_the_same_plan_or_the_cause(tmp_path, name, way):
    (tmp_path / "group_vars").mkdir()
    for file, text in {"hosts": INVENTORY, "group_vars/all.yml": VARIABLES}.items():
        (tmp_path / file).write_bytes(SAVED[way](text) if file == name else text.encode())
    status, output = play("playbooks/plan.yml", "-i", tmp_path / "hosts", "-e", "ansible_ssh_executable=/bin/false")
    if (name, way) in CAUSES:
        assert status != 0 and re.search(CAUSES[name, way], output), output
    else:
        assert status == 0, output
        plan = json.loads((tmp_path / "reports/report.json").read_text())["hosts"]["new"]["plan"]
        assert (plan["archs"], plan["torch"], plan["compiler"]) == (["gfx90a"], "2.5.1", {"family": "gcc", "major": 12})
