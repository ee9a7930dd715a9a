import pytest
from ansible_collections.torchyard.gpu.plugins.module_utils.release.verification import check_binaries
from planning.binaries import bundle, elf

CHECKOUT, SITE = "checkout", "lib/python3.12/site-packages"


@pytest.mark.parametrize(("version", "built", "stale"), [("2.9.1", CHECKOUT, SITE), ("2.14.0", SITE, CHECKOUT)])
def test_an_editable_torch_is_judged_by_the_libraries_that_its_build_makes(tmp_path, version, built, stale):
    for place, target in ((built, b"gfx90a"), (stale, b"gfx906")):
        library = tmp_path / place / "torch/lib/libtorch_hip.so"
        library.parent.mkdir(parents=True)
        library.write_bytes(elf({b".hip_fatbin": bundle(b"hipv4-amdgcn-amd-amdhsa--" + target)}))
    release = {
        "backend": "rocm",
        "torch": version,
        "checkout": str(tmp_path / CHECKOUT),
        "archs": ["gfx90a"],
        "gpu_libraries": {"torch": "torch/lib/libtorch_hip*.so"},
    }
    assert [(check["ok"], check["detail"]) for check in check_binaries(tmp_path, release)] == [
        (True, "code for gfx90a")
    ]
