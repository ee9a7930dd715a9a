import os
import subprocess
import sys

import pytest
from ansible_collections.torchyard.gpu.plugins.module_utils.gpu.gather import gather
from lab.state import SOURCES


def lab(root, *arguments):
    # No engine listens there, so that these tests cannot reach a real one.
    variables = {**os.environ, "TORCHYARD_LAB": str(root), "DOCKER_HOST": f"unix://{root}/none.sock"}
    command = [sys.executable, "-m", "lab", *map(str, arguments)]
    return subprocess.run(command, cwd=SOURCES.parent, env=variables, capture_output=True, text=True, check=False)


def test_a_directory_with_other_files_is_neither_used_nor_cleaned(tmp_path):
    page = tmp_path / "www/index.html"
    page.parent.mkdir()
    page.write_text("mine")
    refusal = lab(tmp_path, "gpu", "gfx90a")
    assert (refusal.returncode, "not the lab's" in refusal.stderr) == (1, True)
    assert lab(tmp_path, "clean").returncode == 0
    assert list(tmp_path.rglob("*")) == [page.parent, page]


@pytest.mark.parametrize(
    ("arguments", "remedy"),
    [
        (["up", "everything"], "Choose from engine, server"),
        (["gpu", "gfx0"], "Choose from gfx803"),
        (["real-sources", "text"], "Choose from pytorch, vision, audio"),
        (["host", "a b", "debian-13"], "Use 2 to 63 letters"),
    ],
)
def test_a_wrong_name_is_refused_with_a_remedy(tmp_path, arguments, remedy):
    refusal = lab(tmp_path, *arguments)
    assert (refusal.returncode, remedy in refusal.stderr) == (1, True)


def test_each_amd_chip_has_a_kfd_node_and_a_v100_is_only_on_pci(tmp_path):
    assert lab(tmp_path / "lab", "gpu", "gfx1032,V100", "--root", tmp_path / "host").returncode == 0
    evidence = gather(tmp_path / "host", environ={"PATH": ""})
    assert sorted(evidence.kfd_nodes) == ["0", "1", "2"]
    assert evidence.pci["0000:05:00.0"].split() == ["0x10de", "0x1db4", "0x030200"]
