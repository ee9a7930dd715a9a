import json
import sys

import pytest


@pytest.fixture
def write(tmp_path):
    def write(name, content):
        (tmp_path / name).write_text(json.dumps(content))
        return str(tmp_path / name)

    return write


@pytest.fixture
def listing(write):
    return lambda hosts: ("-i", write("hosts.json", {"gpu_hosts": {"hosts": hosts}}))


@pytest.fixture
def hooked(tmp_path, write, listing):
    """The options of a build on this machine that gets no further than its first hook, which has these tasks."""

    def hooked(*tasks, names=("one",)):
        host = {
            "ansible_connection": "local",
            "ansible_python_interpreter": sys.executable,
            "torchyard_backend": "cpu",
            "torchyard_system_packages": False,
            "torchyard_prefix": str(tmp_path / "prefix"),
            "torchyard_work_dir": str(tmp_path / "work"),
            "torchyard_before": write("before.json", [*tasks, {"set_fact": {"torchyard_skip": "Busy."}}]),
        }
        return "build.yml", *listing({name: {**host, "torchyard_build_label": name} for name in names})

    return hooked
