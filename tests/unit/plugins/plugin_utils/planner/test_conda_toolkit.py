"""torchyard_toolkit: conda."""

import pytest
from ansible_collections.torchyard.gpu.plugins.filter.build_tools import build_tools
from ansible_collections.torchyard.gpu.plugins.plugin_utils.identity import compiled_inputs
from ansible_collections.torchyard.gpu.plugins.plugin_utils.releases import environment_for
from planning.hosts import cuda, entry, gcc, host, plan

CURE = "With torchyard_toolkit: conda, "
V100 = host("debian-13", "7.0")


@pytest.mark.parametrize(
    ("system", "arch", "wanted"),
    [
        ("debian-13", "7.0", {"cuda-version=12.8", "cudnn=9.10.2", "gxx=13", "sysroot_linux-64=2.28"}),
        ("debian-13", "9.0", {"cuda-version=13.2", "cudnn=9.20.0"}),
    ],
)
def test_a_bare_host_without_root_gets_packages_that_fit_its_card(system, arch, wanted):
    found = entry(host(system, arch), toolkit="conda", system_packages=False)
    assert (found["status"], found["warnings"]) == ("planned", [])
    assert wanted <= set(found["plan"]["toolkit"]["packages"])
    assert found["plan"]["toolkit"]["path"].startswith("/opt/torchyard/toolkits/cuda-")


def test_what_the_host_has_of_its_own_changes_nothing():
    equipped = host("debian-13", "7.0", cuda=[cuda("12.4", "9.1.0")], compilers=gcc(12))
    bare, other = (plan(one, toolkit="conda", system_packages=False) for one in (V100, equipped))
    assert (bare["key"], bare["toolkit"]) == (other["key"], other["toolkit"])
    assert other["key"] == plan(equipped, toolkit="conda")["key"]


def test_its_wheels_are_not_those_of_nvidias_toolkit_and_do_not_depend_on_the_prefix():
    def keys(prefix, toolkit):
        same = {"cuda_version": "12.6", "compiler": "gcc-13", "torch_version": "2.8.0"}
        found = plan(host("ubuntu-24.04", "7.0", prefix={"path": prefix}), toolkit=toolkit, **same)
        return found["key"], compiled_inputs(found, found["projects"][0], "0" * 40, {})

    assert keys("/sw", "conda") == keys("/home/ada/sw", "conda")
    assert all(one != other for one, other in zip(keys("/sw", "conda"), keys("/sw", "vendor")))


def test_what_auto_chose_for_it_is_not_recorded_for_hosts_with_nvidias_toolkit():
    one = host("ubuntu-24.04", "7.0")
    assert plan(one, toolkit="conda")["auto_kind"] != plan(one)["auto_kind"]


def test_another_compiler_or_cudnn_goes_beside_the_first():
    changes = [{}, {"compiler": "gcc-12"}, {"cudnn_version": "9.8.0"}]
    assert len({plan(V100, toolkit="conda", **change)["toolkit"]["path"] for change in changes}) == len(changes)


def test_a_release_puts_only_the_chosen_links_on_its_users_paths():
    found = plan(V100, toolkit="conda")
    path, environment = found["toolkit"]["path"], environment_for(found, {})
    assert (environment["programs"], environment["libraries"]) == ([f"{path}/programs"], [f"{path}/lib64"])


def test_the_system_gets_no_compiler():
    found = plan(V100, toolkit="conda")
    tools = build_tools({}, found)
    assert (tools["packages"], tools["paths"][1]) == ([], f"{found['toolkit']['path']}/bin/g++")


def test_the_space_is_asked_for_only_until_it_is_installed_and_auto_does_not_take_it():
    tight = {"prefix": {"free_mb": 5000}}
    assert "CUDA with a release needs" in entry(host("debian-13", "9.0", **tight), toolkit="conda")["reason"]
    path = plan(host("debian-13", "9.0"), toolkit="conda")["toolkit"]["path"]
    has_it = host("debian-13", "9.0", cuda=[cuda("13.2", path=path, origin="conda")], **tight)
    assert not [name for name in plan(has_it, toolkit="conda")["outlook"]["install"] if "CUDA" in name]
    assert plan(has_it)["toolkit"]["source"] == "vendor"


def test_a_host_without_a_gpu_is_planned_as_if_it_were_not_set():
    cpu = host("debian-13")
    assert plan(cpu, toolkit="conda")["key"] == plan(cpu)["key"]


@pytest.mark.parametrize(
    ("arch", "settings", "said"),
    [
        ("gfx90a", {}, "conda-forge lacks libraries of ROCm"),
        ("7.0", {"python": "system"}, "Set torchyard_python: conda"),
        ("7.0", {"fetch": "controller"}, "Set torchyard_fetch: hosts"),
        ("7.0", {"compiler": "clang-19"}, "no clang"),
        ("7.0", {"method": "installed"}, "has its own CUDA"),
        ("7.0", {"mpi": "openmpi"}, "Unset torchyard_mpi"),
        ("7.0", {"cuda_version": "11.8"}, "needs CUDA 12.6 or newer"),
    ],
)
def test_what_it_cannot_serve_is_refused(arch, settings, said):
    assert said in entry(host("debian-13", arch), toolkit="conda", **settings)["reason"]


@pytest.mark.parametrize(
    ("one", "settings"),
    [
        (V100, {}),
        (host("debian-13", "9.0"), {"system_packages": False}),
        (host("debian-12", "9.0", cuda=[cuda("13.0", "9.20.0")]), {"system_packages": False}),  # with no compiler
    ],
)
def test_a_refusal_that_it_cures_names_it(one, settings):
    assert CURE in entry(one, **settings)["reason"]
    assert entry(one, toolkit="conda", **settings)["status"] == "planned"


@pytest.mark.parametrize(
    ("one", "settings"),
    [
        (host("debian-13", "3.7", driver="470.256.02"), {}),
        (V100, {"python": "system"}),
        (host("centos-7", "7.0"), {"system_packages": False}),
        (host("debian-12", "9.0", work_dir={"free_mb": 100}), {}),
        (host("debian-12", "7.0"), {"cuda_version": "13.0"}),
    ],
)
def test_a_refusal_that_it_does_not_cure_is_silent_about_it(one, settings):
    assert CURE not in entry(one, **settings)["reason"]


def test_an_old_glibc_is_refused_and_a_cuda_that_was_not_seen_to_resolve_gets_a_warning():
    assert "needs glibc 2.28, and CentOS 7 has 2.17" in entry(host("centos-7", "7.0"), toolkit="conda")["reason"]
    found = entry(V100, toolkit="conda", cuda_version="12.6")
    assert (found["plan"]["torch"], found["warnings"]) == ("2.14.1", ["CUDA 12.6 from conda-forge is unconfirmed."])


def test_a_user_without_sudo_hears_of_it():
    assert "torchyard_toolkit: conda" in entry(host("debian-13", "9.0", login={"sudo": False}))["reason"]
