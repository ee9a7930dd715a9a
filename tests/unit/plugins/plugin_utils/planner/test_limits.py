"""A source build that is known to fail is refused, and the one beside it is not."""

import pytest
from ansible_collections.torchyard.gpu.plugins.plugin_utils.planner import catalogue
from ansible_collections.torchyard.gpu.plugins.plugin_utils.planner.host_plan import draft
from ansible_collections.torchyard.gpu.plugins.plugin_utils.wheelhouse import Wheelhouse
from planning import building
from planning.hosts import cuda, entry, host, plan, reading

NOBLE = "ubuntu-24.04"
# System, target, the settings that fail, the change that fixes them, and what the refusal says.
EDGES = [
    (NOBLE, "10.0", {"torch_version": "2.5.1"}, {"torch_version": "2.6.0"}, "not know compute capability 10.0"),
    (NOBLE, "12.0+PTX", {"torch_version": "2.6.0"}, {"torch_version": "2.7.0"}, "torch 2.7 or newer"),
    (NOBLE, "12.1", {"torch_version": "2.7.1"}, {"torch_version": "2.8.0"}, "torch 2.8 or newer"),
    (NOBLE, "10.7", {"torch_version": "2.13.0"}, {"torch_version": "2.14.0"}, "torch 2.14 or newer"),
    (NOBLE, "12.0f", {}, {"archs": "12.0a"}, "Write 12.0 in torchyard_archs"),
    (NOBLE, "8.6", {"torch_version": "2.4.1", "cuda_version": "12.9"}, {"cuda_version": "12.8"}, "CUDA 12.8 or older"),
    (NOBLE, "8.6", {"torch_version": "2.5.1", "cuda_version": "13.0"}, {"cuda_version": "12.9"}, "CUDA 12.9 or older"),
    (NOBLE, "8.6", {"torch_version": "2.8.0", "cuda_version": "13.1"}, {"torch_version": "2.9.0"}, "12.9 or older"),
    (NOBLE, None, {"torch_version": "2.0.1", "compiler": "gcc-13"}, {"compiler": "gcc-12"}, "gcc 12 or older"),
    ("ubuntu-26.04", None, {"torch_version": "2.7.1", "compiler": "gcc-15"}, {"torch_version": "2.8.0"}, "gcc 14"),
    ("ubuntu-22.04", "gfx90a", {"torch_version": "2.4.1", "rocm_version": "5.7.1"}, {"torch_version": "2.3.1"}, "6.0"),
    ("debian-13", "8.6", {"cuda_version": "12.8"}, {"cuda_version": "13.0"}, "glibc of Debian 13"),
    ("ubuntu-25.04", "8.6", {"cuda_version": "12.8"}, {"os": "ubuntu-24.10"}, "needs CUDA 13.0"),
    ("ubuntu-25.10", "8.6", {"cuda_version": "13.1"}, {"os": "ubuntu-25.04"}, "needs CUDA 13.2"),
    ("ubuntu-25.10", "gfx1100", {"rocm_version": "7.2.4"}, {"rocm_version": "7.14.0"}, "for Ubuntu 26.04"),
    (NOBLE, "gfx1153", {"torch_version": "2.9.1"}, {"build_env": {"USE_ROCM_CK_GEMM": 0}}, "Composable Kernel"),
    (NOBLE, "gfx1250", {"torch_version": "2.13.0"}, {"torch_version": "2.14.1"}, "Composable Kernel"),
    (NOBLE, "8.6", {"torch_version": "2.15.0", "python_version": "3.10"}, {"python_version": "3.11"}, "Python 3.11"),
]


def imagined(system, arch, **settings):
    return entry(None, **{"os": system, **({"archs": arch} if arch else {"backend": "cpu"}), **settings})


@pytest.mark.parametrize(("system", "arch", "failing", "fix", "words"), EDGES)
def test_a_limit_lies_between_two_neighbours(system, arch, failing, fix, words):
    assert words in (imagined(system, arch, **failing)["reason"] or "")
    assert imagined(system, arch, **{**failing, **fix})["reason"] is None
    assert imagined(system, arch, **failing, force=True)["reason"] is None


@pytest.mark.parametrize(
    ("system", "arch", "settings", "field", "value"),
    [
        (NOBLE, None, {"torch_version": "2.0.1"}, "compiler", {"family": "gcc", "major": 12}),
        ("ubuntu-26.04", None, {"torch_version": "2.6.0"}, "compiler", {"family": "gcc", "major": 14}),
        ("ubuntu-18.04", None, {"compiler": "clang"}, "compiler", {"family": "clang", "major": 10}),
        ("ubuntu-22.04", "8.9+PTX", {"torch_version": "1.13.1"}, "build_archs", ["8.6+PTX"]),
        ("debian-13", "8.6", {"torch_version": "2.9.1"}, "cuda", "13.1"),
        ("ubuntu-26.04", "8.6", {}, "cuda", "13.3"),
        (NOBLE, "gfx1151", {"torch_version": "2.8.0"}, "rocm", "7.2.4"),
        (NOBLE, "8.6", {}, "stack", "cuda13.2-torch2.16.0"),
        (NOBLE, "7.0", {}, "stack", "cuda12.6-torch2.14.1"),
        (NOBLE, None, {"torch_version": "2.15"}, "vision", "0.29.2"),
        (NOBLE, None, {"python_version": "3.10"}, "torch", "2.14.1"),
    ],
)
def test_auto_steers_round_a_limit(system, arch, settings, field, value):
    assert imagined(system, arch, **settings)["plan"][field] == value


@pytest.mark.parametrize(
    ("system", "arch", "obstacle"),
    [
        ("debian-13", "6.1", "CUDA 12.6 does not compile against the glibc of Debian 13"),
        ("debian-13", "gfx906", "AMD has no ROCm 6.3.3 for Debian 13"),
    ],
)
def test_where_nothing_fits_the_toolkit_that_would_serve_is_explained(system, arch, obstacle):
    assert obstacle in imagined(system, arch)["reason"]


def test_patches_may_mend_torch_but_not_the_toolkit(tmp_path):
    (tmp_path / "fix.patch").write_text("--- a/x\n+++ b/x\n@@ -0,0 +1 @@\n+a\n")
    settings = {"torch_version": "2.8.0", "torch_patches": [str(tmp_path / "fix.patch")]}
    assert "may fix that" in " ".join(imagined(NOBLE, "8.6", **settings, cuda_version="13.0")["warnings"])
    assert "glibc" in imagined("debian-13", "8.6", **settings, cuda_version="12.8")["reason"]


def test_a_distributions_cuda_has_headers_that_fit_its_glibc():
    own = host("debian-13", "7.0", cuda=[cuda("12.4", path="/usr", origin="distribution")])
    assert plan(own)["cuda"] == "12.4"


@pytest.mark.parametrize(
    ("machine", "settings"),
    [
        (host("debian-13", "8.6"), {"cuda_version": "12.8"}),
        (host(NOBLE), {"torch_version": "2.0.1"}),
        (host("ubuntu-22.04", "gfx90a"), {"torch_version": "2.4.1", "rocm_version": "5.7.1"}),
    ],
)
def test_a_recorded_build_outlasts_a_limit_until_update(tmp_path, machine, settings):
    given = reading(tmp_path, **settings)["settings"]
    old = draft(given, machine, Wheelhouse(given["wheelhouse"]).records(), {}, heeds_limits=False)
    building.build(old.finish("node", "node", "node"))
    kept = entry(machine, tmp_path, **settings)
    assert (kept["plan"]["key"], kept["plan"]["builder"]) == (old.plan["key"], None)
    assert "The recorded build is kept" in " ".join(kept["warnings"])
    assert (entry(machine, tmp_path, **settings, update=True)["plan"] or {}).get("key") != old.plan["key"]


def test_a_patch_release_that_cannot_be_pinned_is_named():
    def warns(rocm):
        return "cannot be pinned" in " ".join(imagined(NOBLE, "gfx942", rocm_version=rocm)["warnings"])

    assert [warns(rocm) for rocm in ("7.14.1", "7.14.0", "7.14", "7.2.4")] == [True, False, False, False]


@pytest.mark.parametrize(
    ("torch", "vision", "triton", "toolkit", "cudnn"),
    [
        ("2.7.1", "0.22.1", "3.3.1", "12.6", "9.5.1"),
        ("2.9.1", "0.24.1", "3.5.1", "12.8", "9.10.2"),
        ("2.12.1", "0.27.1", "3.7.1", "13.0", "9.20.0"),
        ("2.15.0", "0.29.2", "3.9.0", "13.2", "9.26.0"),
        ("2.16.0", "0.29.2", "3.9.0", "13.2", "9.28.1"),
    ],
)
def test_the_data_agrees_with_the_metadata_of_the_official_wheels(torch, vision, triton, toolkit, cudnn):
    made = imagined(NOBLE, "8.6", torch_version=torch, cuda_version=toolkit)["plan"]
    assert (made["vision"], made["cudnn"]) == (vision, cudnn)
    assert triton.startswith(catalogue.torch_row(torch).triton.rstrip("*"))
