"""What a new build gets of the official wheel, and what the plan says of the rest."""

import json

import pytest
from ansible_collections.torchyard.gpu.plugins.plugin_utils.contents import contents_of
from ansible_collections.torchyard.gpu.plugins.plugin_utils.report import phrases
from ansible_collections.torchyard.gpu.plugins.plugin_utils.wheelhouse import Wheelhouse
from planning import building
from planning.building import NO_RECORDS
from planning.hosts import entry, host, plan

CPU, MI250 = host("ubuntu-22.04"), host("ubuntu-22.04", "gfx90a")
H100, V100 = host("ubuntu-22.04", "9.0"), host("ubuntu-22.04", "7.0")


def compilation(machine, home, **settings):
    return building.build(plan(machine, home, **settings))["torch"]["compilation"]


def names(texts):
    return [text.partition(",")[0] for text in texts]


def change_manifests(home, **fields):
    for path in home.glob("wheelhouse/*/manifest.json"):
        path.write_text(json.dumps({**json.loads(path.read_text()), **fields}))


@pytest.mark.parametrize(
    ("settings", "mkl", "openmp_blas"),
    [
        ({}, "mkl-static==2024.2.0", True),
        ({"torch_version": "2.4.1"}, "mkl-static==2022.2.1", True),
        ({"build_env": {"USE_MKLDNN": 0}}, "mkl-static==2024.2.0", True),
        ({"torch_version": "1.13.1"}, None, True),
        ({"build_env": {"BLAS": "OpenBLAS"}}, None, True),
        ({"build_requirements": ["mkl-static"]}, None, True),
        ({"blas_packages": []}, None, False),
        ({"blas_packages": ["libblis-dev"]}, None, False),
    ],
)
def test_auto_means_the_official_wheels_mkl(tmp_path, settings, mkl, openmp_blas):
    spec = compilation(CPU, tmp_path, **settings)
    assert (spec.get("pip_libraries", {}).get("mkl", [None])[0], spec.get("openmp_blas", False)) == (mkl, openmp_blas)


def test_another_processor_gets_no_mkl(tmp_path):
    assert "pip_libraries" not in compilation({**CPU, "machine": "aarch64"}, tmp_path, force=True)


@pytest.mark.parametrize(
    ("machine", "settings", "wheels"),
    [
        (H100, {"torch_version": "2.14.1", "cuda_version": "13.0"}, ["nvidia-cusparselt-cu13==0.8.1"]),
        (H100, {"torch_version": "2.8.0", "cuda_version": "12.8"}, ["nvidia-cusparselt-cu12==0.7.1"]),
        (H100, {"build_env": {"USE_CUSPARSELT": 0}}, None),
        (V100, {}, None),
        (MI250, {}, None),
    ],
)
def test_cusparselt_comes_for_the_cards_that_can_use_it(tmp_path, machine, settings, wheels):
    assert compilation(machine, tmp_path, **settings)["pip_libraries"].get("cusparselt") == wheels


@pytest.mark.parametrize(
    ("settings", "flags"),
    [
        ({"build_env": {"CFLAGS": "-g"}}, "-g -Wno-error=maybe-uninitialized -Wno-error=uninitialized"),
        ({"compiler": "gcc-11"}, None),
        ({"compiler": "clang"}, None),
    ],
)
def test_gcc_12s_false_warning_is_no_error(tmp_path, settings, flags):
    assert compilation(host("debian-12"), tmp_path, **settings)["env"].get("CXXFLAGS") == flags


@pytest.mark.parametrize(
    ("machine", "settings", "warns"),
    [
        (MI250, {}, True),
        (MI250, {"build_env": {"USE_FLASH_ATTENTION": 0}}, True),
        (MI250, {"build_env": {"USE_FLASH_ATTENTION": 0, "USE_MEM_EFF_ATTENTION": 0}}, False),
        (MI250, {"build_env": {"AOTRITON_INSTALLED_PREFIX": "/opt/aotriton"}}, False),
        (MI250, {"torch_version": "2.2.2"}, False),
        (MI250, {"fetch": "hosts"}, False),
        (host("ubuntu-20.04", "gfx90a"), {}, False),  # its recipe switches attention off
        (H100, {}, False),
        (CPU, {}, False),
    ],
)
def test_a_builder_without_internet_is_warned_only_of_what_the_controller_cannot_send(machine, settings, warns):
    found = entry(machine, **{"fetch": "controller", **settings})
    assert found["status"] == "planned", found["reason"]
    assert ("docs/sites.md" in str(found["warnings"])) == warns


def test_the_last_stack_for_ubuntu_20_04_goes_round_aotriton(tmp_path):
    old = host("ubuntu-20.04", "gfx90a")
    found = entry(old, tmp_path)
    source = found["plan"]["sources"]["torch"]
    assert (source["repo"], source["ref"]) == ("https://github.com/ROCm/pytorch.git", "release/2.4")
    assert "flash attention" in names(found["plan"]["outlook"]["lacks"])
    assert "AOTriton" not in str(found["warnings"])
    assert compilation(old, tmp_path)["env"]["USE_MEM_EFF_ATTENTION"] == "0"
    assert "AOTriton" in str(entry(old, torch_ref="v2.4.1")["warnings"])
    own = entry(old, build_env={"AOTRITON_INSTALLED_PREFIX": "/opt/aotriton"})
    assert (own["plan"]["sources"]["torch"]["ref"], "AOTriton" in str(own["warnings"])) == ("v2.4.1", False)


@pytest.mark.parametrize(
    ("machine", "settings", "lacking"),
    [
        (CPU, {}, []),
        (
            CPU,
            {"blas_packages": [], "build_env": {"USE_DISTRIBUTED": 0, "USE_MKLDNN": 0}},
            ["MKL", "torch.distributed"],
        ),
        (MI250, {}, ["MAGMA"]),
        (MI250, {"build_env": {"MAGMA_HOME": "/opt/magma"}}, []),
        (MI250, {"method": "prebuilt"}, []),
        (H100, {}, ["MAGMA", "NVSHMEM"]),
        (V100, {"torch_version": "2.8.0"}, ["MAGMA", "cuSPARSELt"]),
    ],
)
def test_the_plan_foresees_what_the_wheel_will_lack(machine, settings, lacking):
    assert names(plan(machine, **settings)["outlook"]["lacks"]) == lacking


def test_once_it_is_built_the_plan_and_the_report_go_by_the_wheel(tmp_path):
    building.build(plan(MI250, tmp_path))
    change_manifests(tmp_path, features={"magma": True, "mkl": False})
    built = plan(MI250, tmp_path)
    assert names(built["outlook"]["lacks"]) == ["MKL"]
    builds = contents_of(Wheelhouse(tmp_path / "wheelhouse"), built)["builds"]
    assert phrases.lacks({"builds": builds[:1]}) == built["outlook"]["lacks"][0]


@pytest.mark.parametrize(
    ("machine", "torch", "manifest", "suspects"),
    [
        (MI250, "2.8.0", {"cache_hits": 5}, ["torch", "vision"]),
        (MI250, "2.7.1", {"cache_hits": 5}, ["torch"]),
        (MI250, "2.6.0", {"cache_hits": 5}, []),
        (MI250, "2.8.0", {"cache_hits": 0}, []),
        (MI250, "2.8.0", {"cache_hits": 5, "tools": {"ccache": "ccache version 4.5.1"}}, []),
        (V100, "2.8.0", {"cache_hits": 5}, []),
    ],
)
def test_a_wheel_that_may_hold_old_gpu_code_is_named_until_an_update(tmp_path, machine, torch, manifest, suspects):
    def named():
        warnings = entry(machine, tmp_path, torch_version=torch)["warnings"]
        return sorted(text.partition("-")[0] for text in warnings if "may hold old GPU code" in text)

    (tmp_path / "wheelhouse").mkdir()
    (tmp_path / "wheelhouse/records.json").write_text(json.dumps({**NO_RECORDS, "commits": {"of an older site": "1"}}))
    building.build(plan(machine, tmp_path, torch_version=torch))
    change_manifests(tmp_path, **manifest)
    assert named() == suspects
    assert set(suspects) <= set(building.build(plan(machine, tmp_path, torch_version=torch, update=True)))
    assert named() == []


@pytest.mark.parametrize(("capability", "warned"), [("6.1", True), ("7.0", False)])
def test_torch_compile_is_doubted_on_a_card_that_triton_has_left(capability, warned):
    warnings = entry(host("ubuntu-22.04", capability), compile=True)["warnings"]
    assert any("torch.compile needs compute capability 7.0" in text for text in warnings) == warned
