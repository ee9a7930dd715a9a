"""Wheels from a stand-in for the official index, and from a file."""

import shutil
import zipfile

from evidence import CURRENT, current
from lab import state


def test_the_wheels_and_what_they_need_came_from_the_index_with_no_compiler(scenario):
    host = scenario.host("prebuilt")
    assert scenario.report["hosts"]["prebuilt"]["status"] == "verified"
    packages = host.check_output("%s/bin/python -m pip list --format=freeze", CURRENT).split()
    assert {"torch==2.6.0+cpu", "torchvision==0.21.0+cpu", "bundled_library==1.0"} <= set(packages)
    assert not host.exists("g++")
    assert not host.exists("git")


def test_a_downloaded_file_takes_the_place_of_the_index(scenario, tmp_path):
    (original,) = state.WWW.glob("download.pytorch.org/whl/cpu/torch/*.whl")
    file = shutil.copy(original, tmp_path / original.name.replace("+", "%2B"))
    with zipfile.ZipFile(file, "a") as wheel:
        wheel.writestr("torch/downloaded.txt", "")
    host = scenario.host("prebuilt")
    before = current(host)
    assert scenario.run(variables={"torchyard_wheels": [file]}, limit="prebuilt").statuses == {"prebuilt": "verified"}
    assert current(host) != before
    assert host.file(f"{CURRENT}/lib/python3.13/site-packages/torch/downloaded.txt").exists


def test_an_extension_is_compiled_against_the_wheel_and_reaches_a_host_with_no_compiler(scenario):
    variables = {
        "torchyard_method": "prebuilt",
        "torchyard_torch_source": None,
        "torchyard_blas_packages": [],
        "torchyard_builders": "developer",
        "torchyard_extensions": {
            "ops": {"repo": "https://github.com/pytorch/miniature-ops.git", "module": "miniature_ops"}
        },
    }
    run = scenario.run(variables=variables, limit="developer,prebuilt")
    assert run.statuses == {"developer": "verified", "prebuilt": "verified"}
    host, script = scenario.host("prebuilt"), "import miniature_ops as ops; print(ops.built_against().decode())"
    assert host.check_output("%s/bin/python -c %s", CURRENT, script) == "2.6.0+cpu"
    assert "bundled_library==1.0" in host.check_output("%s/bin/python -m pip list --format=freeze", CURRENT).split()
    assert not host.exists("g++")
