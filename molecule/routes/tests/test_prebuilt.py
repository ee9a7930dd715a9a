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
