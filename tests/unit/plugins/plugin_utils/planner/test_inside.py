"""A host is planned inside another system where it is asked for, or where nothing fits its own."""

import pytest
from ansible_collections.torchyard.gpu.plugins.plugin_utils.planner.fleet import Inspected, plan_for_roles
from planning import building
from planning.hosts import entry, fleet, host, plan, reading, rocm

CARDS = ["RX 580", "RX 5700 XT", "MI50", "Radeon 780M", "GTX 1080"]
SYSTEMS = ["ubuntu-24.04", "debian-12", "debian-13", "mint-22", "fedora-42"]
MI50 = host("debian-13", "gfx906")
ARCH = {**host("arch-", "gfx906"), "glibc": "2.43"}


def said(found):
    return " ".join([found["reason"] or "", *found["warnings"]])


@pytest.mark.parametrize("card", CARDS)
@pytest.mark.parametrize("system", [*SYSTEMS, "Arch Linux"])
def test_a_card_that_was_left_behind_is_served_on_every_current_system(card, system):
    native, found = (entry(None, os=system, archs=card, inside=inside) for inside in (None, "auto"))
    assert found["status"] == "planned", found["reason"]
    assert found["plan"]["hsa_override"] is None
    if native["plan"]:
        assert found["plan"] == native["plan"]
    else:
        assert "torchyard_inside: auto" in native["reason"]
        assert found["plan"]["os"]["release"] == found["plan"]["inside"]
        assert "No stack fits" in found["plan"]["why_inside"]


def test_hosts_with_the_same_system_inside_share_one_compile():
    hosts = {"debian": MI50, "arch": ARCH, "fedora": host("fedora-43", "gfx906", package_manager="yum")}
    plans = [found["plan"] for found in fleet(hosts, inside="auto").values()]
    assert {(one["inside"], one["stack"], one["key"]) for one in plans} == {
        ("ubuntu-24.04", "rocm6.3.3-torch2.7.1", plan(host("ubuntu-24.04", "gfx906"))["key"])
    }
    assert sum(one["builds"] for one in plans) == 1
    assert [(one["os"]["family"], one["outer_os"]["family"]) for one in plans] == [
        ("apt", "apt"),
        ("apt", None),
        ("apt", "yum"),
    ]


def test_a_builder_without_a_gpu_compiles_inside_the_same_system():
    found = fleet({"node": MI50, "big": host("rocky-9")}, inside="auto", builders=["big"])
    assert (found["node"]["plan"]["builder"], found["big"]["plan"]["inside"]) == ("big", "ubuntu-24.04")


def test_what_the_host_has_installed_does_not_count_inside():
    old = rocm("5.4.0", versioned=False)
    found = plan(host("ubuntu-22.04", "gfx90a", rocm=[old]), inside="jammy")
    assert (found["rocm"], found["toolkit"]["replaces"]) == (plan(host("ubuntu-22.04", "gfx90a"))["rocm"], [])


@pytest.mark.parametrize(
    ("earlier", "update", "expected"),
    [
        ("ubuntu-22.04", False, "ubuntu-22.04"),
        ("ubuntu-22.04", True, "ubuntu-24.04"),
        ("debian-unstable", False, "ubuntu-24.04"),
    ],
)
def test_auto_stays_in_the_system_of_the_current_release(tmp_path, earlier, update, expected):
    first = plan(MI50, tmp_path, inside=earlier)
    building.build(first)
    deployed = {**MI50, "release": {**building.release(first), "inside": earlier}}
    assert plan(deployed, tmp_path, inside="auto", update=update)["inside"] == expected


def test_force_does_not_keep_auto_on_a_system_that_cannot_work():
    assert plan(MI50, inside="auto", force=True)["inside"] == "ubuntu-24.04"


@pytest.mark.parametrize(
    ("machine", "settings", "cause"),
    [
        (host("fedora-43", "gfx906", prefix={"free_mb": 1}), {}, "GB of disk free"),
        (host("fedora-43", "gfx906", login={"sudo": False}), {}, "cannot become root"),
        (host("fedora-43", "7.0"), {"cuda_version": "13.0"}, "needs 12.9 or older"),
        (host("fedora-43", "gfx906", problem="driver_not_loaded"), {"allow": ["driver"]}, "uses the host's driver"),
        (host("fedora-43", "8.0", driver="470.82"), {"cuda_version": "13.0", "allow": ["driver"]}, "host's driver"),
    ],
)
def test_a_refusal_under_auto_names_the_real_cause(machine, settings, cause):
    reason = entry(machine, inside="auto", **settings)["reason"]
    assert cause in reason
    assert "is not supported" not in reason
    assert "torchyard_allow" not in reason


@pytest.mark.parametrize(
    "clash",
    [
        {"method": "container"},
        {"toolkit": "installed"},
        {"toolkit": "/opt/rocm"},
        {"mpi": "openmpi"},
        {"system_packages": False},
    ],
)
def test_a_container_cannot_use_the_software_of_the_host(clash):
    assert f"rules out torchyard_{next(iter(clash))}" in entry(MI50, inside="ubuntu-22.04", **clash)["reason"]


@pytest.mark.parametrize(("system", "status"), [("debian-13", "refused"), ("debian-12", "planned")])
def test_a_role_alone_never_applies_the_plan_of_a_container_to_the_host(system, status):
    inspected = Inspected(reading(inside="auto"), host(system, "gfx906"))
    assert plan_for_roles("node", inspected, "rocm_repo")["status"] == status


def test_auto_says_what_kept_it_from_a_container():
    assert "a container together with torchyard_mpi: openmpi" in entry(MI50, inside="auto", mpi="openmpi")["reason"]


def test_a_misspelt_system_is_not_taken_for_an_unknown_one():
    assert "Did you mean ubuntu?" in entry(None, os="ubunto-22.04", archs="MI50", inside="auto")["reason"]


@pytest.mark.parametrize(
    ("typed", "read"),
    [
        ("Ubuntu 22.04", "ubuntu-22.04"),
        ("rocky-9.4", "rocky-9"),
        ("sid", "debian-unstable"),
        ("AUTO", "auto"),
        (False, None),
    ],
)
def test_spellings(typed, read):
    found = reading(inside=typed)
    assert (found["settings"]["inside"], found["error"]) == (read, None)


@pytest.mark.parametrize("typed", [True, "fedora-43", "ubuntu-23.10", "ubuntu", "; id"])
def test_a_system_without_data_is_refused_with_the_list(typed):
    assert "Write auto, or one of these systems: ubuntu-18.04" in reading(inside=typed)["error"]


def test_an_rx_580_gets_the_rocm_on_which_it_computes_rightly():
    found = entry(host("debian-13", "gfx803", kernel="6.12.9"), inside="auto")
    assert (found["plan"]["stack"], found["plan"]["release_env"]) == ("rocm3.3.0-torch1.6.0", {})
    assert "unconfirmed on a current kernel, such as 6.12.9" in said(found)
    assert "kernel" not in said(entry(host("ubuntu-18.04", "gfx803", kernel="5.4.0-150-generic")))


def test_an_rx_580_gets_a_newer_torch_by_name_and_with_a_warning():
    found = entry(host("fedora-43", "gfx803"), inside="debian-unstable")
    made = found["plan"]
    assert (made["stack"], made["toolkit"]["source"]) == ("rocm6.4.3-torch2.6.0", "distribution")
    assert (made["os"]["release"], made["build"]["env"]["USE_NCCL"]) == ("debian-unstable", "0")
    assert made["release_env"]["ROC_ENABLE_PRE_VEGA"] == "1"
    assert "known to compute wrongly" in said(found)
    assert "Verification looks" in said(found)


def test_debian_unstable_serves_only_the_targets_of_its_rocblas():
    reason = entry(host("debian-13", "gfx942"), inside="debian-unstable")["reason"]
    assert "Debian unstable has no working kernels for gfx942" in reason
    assert "fits with no container" in reason
