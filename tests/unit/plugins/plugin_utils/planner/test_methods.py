"""Plans that take torch from elsewhere than a compile of ours, and what a release holds besides."""

import pytest
from planning.binaries import wheel
from planning.hosts import card, entry, fleet, host, plan

MI250, V100, RX6800 = (host("ubuntu-22.04", arch) for arch in ("gfx90a", "7.0", "gfx1030"))
INDEX = "https://download.pytorch.org/whl/"


@pytest.mark.parametrize(
    ("machine", "settings", "torch", "tag"),
    [
        (MI250, {}, "2.14.1", "rocm7.14"),
        (MI250, {"torch_version": "2.6"}, "2.6.0", "rocm6.2.4"),
        (MI250, {"rocm_version": "7.0"}, "2.9.1", "rocm6.4"),
        (RX6800, {"stack": "rocm5.4.0-torch2.0.1"}, "2.0.1", "rocm5.4.2"),
        (V100, {}, "2.14.1", "cu126"),
        (V100, {"torch_version": "2.8.0", "cuda_version": "12.8"}, "2.8.0", "cu128"),
        (host("ubuntu-24.04", "9.0"), {}, "2.16.0", "cu132"),
        (host("ubuntu-24.04", "9.0", driver="535.54.03"), {}, "2.14.1", "cu126"),
        (host("centos-7"), {}, "2.5.1", "cpu"),
    ],
)
def test_prebuilt_takes_the_index_that_fits_and_installs_no_toolkit_or_compiler(machine, settings, torch, tag):
    planned = plan(machine, method="prebuilt", **settings)
    assert (planned["torch"], planned["packages"]["index"]) == (torch, INDEX + tag)
    assert planned["packages"]["official"][0] == f"torch=={torch}"
    assert (planned["builder"], planned["collects"], planned["needs_compiler"]) == (None, True, False)
    assert [name for name in planned["outlook"]["install"] if not name.startswith(("Python", "torch"))] == []


def test_prebuilt_gets_a_toolkit_that_is_asked_for_and_a_laptop_keeps_its_override():
    laptop = host("ubuntu-22.04", card("gfx1032", "gfx1030"))
    planned = plan(laptop, method="prebuilt", stack="rocm5.4.0-torch2.0.1", toolkit="vendor")
    assert (planned["toolkit"]["path"], planned["hsa_override"]) == ("/opt/rocm-5.4.0", "10.3.0")


@pytest.fixture
def downloaded(tmp_path):
    return wheel(tmp_path, "torch-2.4.1%2Brocm6.1-cp311-cp311-linux_x86_64.whl", {})


def test_a_downloaded_wheel_decides_the_versions(downloaded):
    planned = plan(MI250, method="prebuilt", wheels=downloaded)
    assert (planned["torch"], planned["python"], planned["rocm"]) == ("2.4.1", "3.11", "6.1.0")
    assert (planned["packages"]["official"], planned["packages"]["index"]) == (
        ["torchvision==0.19.1"],
        INDEX + "rocm6.1",
    )
    assert planned["packages"]["files"][0]["name"] == "torch-2.4.1+rocm6.1-cp311-cp311-linux_x86_64.whl"
    assert "not a wheel for cuda" in entry(V100, method="prebuilt", wheels=downloaded)["reason"]
    assert "python 3.11" in entry(MI250, method="prebuilt", wheels=downloaded, python_version="3.12")["reason"]


@pytest.mark.parametrize(
    ("machine", "settings", "words"),
    [
        (host("ubuntu-22.04", "gfx803"), {"method": "prebuilt"}, "no working kernels for gfx803"),
        (V100, {"method": "prebuilt", "cuda_version": "13.0"}, "no code for 7.0"),
        (MI250, {"method": "prebuilt", "torch_version": "1.6.0"}, "No official wheel of torch 1.6.0"),
        (MI250, {"method": "prebuilt", "checks": "libtorch"}, "torchyard_toolkit: vendor"),
        (MI250, {"method": "prebuilt", "test_files": "test_nn"}, "come with torch's source"),
        (MI250, {"image": "rocm/pytorch"}, "torchyard_image has no effect"),
        (MI250, {"method": "prebuilt", "torch_repo": "https://example.org/fork"}, "torchyard_torch_repo has no effect"),
        (MI250, {"method": "prebuilt", "build_env": "USE_NUMA=0"}, "torchyard_build_env has no effect"),
        (V100, {"method": "container"}, "Name one in torchyard_image"),
        (MI250, {"method": "container", "packages": "timm"}, "torchyard_packages has no effect"),
        (MI250, {"method": "develop"}, "torchyard_torch_source"),
        (
            {**MI250, "owner": {**MI250["owner"], "name": "root"}},
            {"method": "develop", "torch_source": "/x"},
            "as root",
        ),
        (host("centos-7", "gfx803"), {"compile": True}, "has no torch.compile"),
    ],
)
def test_what_a_method_cannot_do_is_refused(machine, settings, words):
    assert words in entry(machine, **settings)["reason"]


def test_containers_and_checkouts_are_each_hosts_own():
    hosts = {"a": MI250, "b": MI250}
    containers = [found["plan"] for found in fleet(hosts, method="container").values()]
    assert {(one["image"], one["builder"], one["toolkit"]["source"]) for one in containers} == {
        ("rocm/pytorch:latest", None, "bundled")
    }
    checkouts = [found["plan"] for found in fleet(hosts, method="develop", torch_source="~/pytorch").values()]
    assert [(one["builder"], one["sources"]["torch"]["path"]) for one in checkouts] == [
        ("a", "/home/ada/pytorch"),
        ("b", "/home/ada/pytorch"),
    ]
    done = {**MI250, "develop": {"stock": checkouts[0]["stock"]}}
    assert plan(done, method="develop", torch_source="~/pytorch")["builder"] is None


@pytest.mark.parametrize(
    ("machine", "settings", "official", "extra"),
    [
        (V100, {"torch_version": "2.8.0"}, [], ["triton==3.4.0", "setuptools"]),
        (MI250, {"torch_version": "2.8.0"}, ["pytorch-triton-rocm==3.4.0"], ["setuptools"]),
        (MI250, {"torch_version": "2.10.0"}, ["triton-rocm==3.6.0"], ["setuptools"]),
        (host(), {}, [], ["setuptools"]),
    ],
)
def test_torch_compile_brings_triton_at_torchs_pin_and_a_compiler_to_every_host(machine, settings, official, extra):
    other = fleet({"builder": machine, "other": machine}, compile=True, builders="builder", **settings)["other"]["plan"]
    assert (other["packages"]["official"], other["packages"]["extra"]) == (official, extra)
    assert (other["needs_compiler"], other["needs_headers"]) == (True, False)
