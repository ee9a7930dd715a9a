"""The role toolchain's own rows, through the two filters that read them."""

import re

import pytest
import yaml
from ansible_collections.torchyard.gpu.plugins.filter.build_tools import build_tools
from ansible_collections.torchyard.gpu.plugins.filter.for_system import for_system
from ansible_collections.torchyard.gpu.plugins.plugin_utils.planner import catalogue
from ansible_collections.torchyard.gpu.plugins.plugin_utils.planner.systems import example_of
from manual import ROOT
from planning.hosts import host, plan


def constants(role):
    return yaml.safe_load((ROOT / "roles" / role / "vars/main.yml").read_text())


def planned(system, **changes):
    return {**plan(host(system), backend="cpu"), **changes}


def tools(system, family="gcc", major=13, build=(), **changes):
    made = planned(system, compiler={"family": family, "major": major}, **changes)
    made["build"] = {**made["build"], "caffe2": False, **dict(build)}
    names = for_system(constants("toolchain")["__toolchain_systems"], made, version=made["os"]["major"])
    return build_tools(names, made)


@pytest.mark.parametrize(
    ("system", "family", "major", "cxx", "package"),
    [
        ("ubuntu-22.04", "gcc", 11, "/usr/bin/g++-11", "g++-11"),
        ("debian-12", "clang", 15, "/usr/bin/clang++-15", "libomp-15-dev"),
        ("centos-7", "gcc", 7, "/opt/rh/devtoolset-7/root/usr/bin/g++", "devtoolset-7-gcc-c++"),
        ("rocky-8", "gcc", 11, "/opt/rh/gcc-toolset-11/root/usr/bin/g++", "gcc-toolset-11-binutils"),
        ("rocky-9", "clang", 11, "/usr/bin/clang++", "libomp-devel"),
    ],
)
def test_the_compiler_has_its_systems_names(system, family, major, cxx, package):
    found = tools(system, family, major)
    assert found["paths"][1] == cxx
    assert package in set(found["compiler_packages"]) & set(found["packages"])


@pytest.mark.parametrize("base", catalogue.SYSTEMS)
def test_every_system_has_its_rows(base):
    system, major = example_of(base).release, catalogue.SYSTEMS[base].gcc["default"]
    assert tools(system, major=major, build={"caffe2": True})["paths"][0] in ("/usr/bin/gcc", f"/usr/bin/gcc-{major}")
    made = planned(system)
    assert "python3" in for_system(constants("conda_env")["__conda_env_systems"], made, name="python3")["packages"]
    engine = for_system(constants("gpu_container")["__gpu_container_systems"], made, version=made["os"]["major"])
    assert "docker" in engine["engine_packages"][0]


@pytest.mark.parametrize(
    ("system", "method", "expected"),
    [
        ("ubuntu-22.04", "wheel", False),
        ("ubuntu-24.04", "wheel", True),
        ("debian-12", "develop", True),
        ("debian-unstable", "wheel", True),
        ("debian-12", "installed", False),
        ("rocky-9", "wheel", False),
    ],
)
def test_mold_links_torch_where_it_is_packaged(system, method, expected):
    assert ("mold" in tools(system, method=method)["packages"]) is expected


def test_only_a_builder_gets_what_the_plan_and_its_projects_add():
    wishes = {
        "build": {"packages": ["mine"], "blas_packages": ["my-blas"], "caffe2": True},
        "projects": [{"system_packages": [], "openmp_blas": True}, {"system_packages": ["libsox-dev"]}],
    }
    other = set(tools("ubuntu-18.04", builds=False, **wishes)["packages"])
    added = set(tools("ubuntu-18.04", **wishes)["packages"]) - other
    assert {"git", "libpng-dev", "mine", "my-blas", "libiomp-dev", "libsox-dev"} <= added
    assert "libopenblas-dev" in set(tools("ubuntu-18.04")["packages"]) - added - other


@pytest.mark.parametrize(("revised", "package"), [(True, "libopenblas-openmp-dev"), (False, "libopenblas-dev")])
def test_the_flavour_of_openblas_follows_the_recipe(revised, package):
    packages = tools("debian-12", projects=[{"system_packages": [], "openmp_blas": revised}])["packages"]
    assert [name for name in packages if "blas" in name] == [package]


def test_a_check_that_compiles_keeps_the_compiler():
    assert tools("debian-12", checks=["train"])["run_time_packages"] == []
    for check in ("compile", "libtorch"):
        assert {"g++-13", "make"} <= set(tools("debian-12", checks=[check])["run_time_packages"])


def test_shared_libraries_are_spared_and_their_headers_are_not():
    names = ["libgomp1", "openblas", "python3", "libpng-dev", "openblas-devel", "python3-pip", "make"]
    pattern = constants("toolchain")["__toolchain_run_time_pattern"]
    assert [name for name in names if re.fullmatch(pattern, name)] == ["libgomp1", "openblas", "python3"]


@pytest.mark.parametrize(
    ("system", "packages"),
    [
        ("ubuntu-24.04", {"libdrm-dev", "pkg-config", "liblzma-dev", "libdw-dev"}),
        ("rocky-9", {"libdrm-devel", "pkgconfig", "xz-devel", "elfutils-libs"}),
    ],
)
def test_a_rocm_builder_gets_what_amds_packages_leave_out(system, packages):
    assert packages <= set(tools(system, backend="rocm", builds=True)["packages"])
    assert not packages & set(tools(system, builds=True)["packages"])


@pytest.mark.parametrize(
    ("method", "checks", "needed"),
    [
        ("installed", ["compile"], True),
        ("installed", ["libtorch"], True),
        ("installed", ["load"], False),
        ("wheel", ["compile"], False),
    ],
)
def test_a_host_that_compiles_against_an_installed_torch_gets_and_keeps_its_headers(method, checks, needed):
    found = tools("debian-13", build={"packages": ["libtorch-dev"]}, builds=False, method=method, checks=checks)
    assert ["libtorch-dev" in found[name] for name in ("packages", "run_time_packages")] == [needed, needed]
