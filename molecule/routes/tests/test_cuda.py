"""Recipe E, with NVIDIA's real nvcc on the miniature project. The V100 is made up."""

import json
import re

import pytest
from evidence import CURRENT, read, wheel_of

PACKAGES = f"{CURRENT}/lib/python3.13/site-packages"


@pytest.mark.parametrize("library", ["torch/lib/libtorch_cuda.so", "torchvision/_C.so"])
def test_nvidias_own_tool_finds_sm_70_and_nothing_else(scenario, library):
    listing = scenario.host("e").check_output(f"/usr/local/cuda-12.8/bin/cuobjdump --list-elf {PACKAGES}/{library}")
    assert set(re.findall(r"sm_\d+", listing)) == {"sm_70"}


def test_the_build_had_the_recipes_settings(scenario):
    entry = scenario.report["hosts"]["e"]
    assert [entry["plan"][name] for name in ("torch", "cuda", "cudnn")] == ["2.8.0", "12.8", "9.10.2"]
    seen = json.loads(read(wheel_of(scenario.wheelhouse, entry, "torch"), "torch/build_record.json"))["environment"]
    assert [seen[name] for name in ("TORCH_CUDA_ARCH_LIST", "CUDA_HOME", "USE_STATIC_MKL")] == [
        "7.0",
        "/usr/local/cuda-12.8",
        "1",
    ]
    assert scenario.host("e").file(seen["CMAKE_PREFIX_PATH"] + "/lib/libmkl_core.a").exists


def test_the_release_has_triton_at_torchs_pin_and_names_libtorch(scenario):
    host = scenario.host("e")
    assert host.file(f"{PACKAGES}/triton-3.4.0.dist-info").exists
    assert host.run("sh -c %s", f'. {CURRENT}/bin/activate; test -f "$Torch_DIR/TorchConfig.cmake"').rc == 0
    assert not host.file("/opt/torchyard/python").exists
