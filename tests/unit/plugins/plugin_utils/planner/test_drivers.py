"""Which kernel driver a host gets, and when it is refused one."""

import pytest
from planning.hosts import card, entry, host, plan

ALLOW = ["driver", "reboot"]
IDLE_PASCAL = card("6.1", used=False)


def bare(system, *cards, **gpu):
    return host(system, *cards, problem="driver_not_loaded", gpu={"notes": [], **gpu})


def warnings(machine, **settings):
    found = entry(machine, **settings)
    assert found["status"] == "planned", found["reason"]
    return " ".join(found["warnings"])


@pytest.mark.parametrize(
    ("machine", "settings", "driver"),
    [
        (bare("ubuntu-24.04", "9.0"), {}, "open 580"),
        (bare("ubuntu-22.04", "7.0", "8.0"), {}, "proprietary 580"),
        (bare("ubuntu-22.04", "7.0"), {"archs": "8.0", "verify": "build_only"}, "proprietary 580"),
        (bare("ubuntu-20.04", "3.7"), {}, "proprietary 470"),
        (bare("debian-13", "8.6"), {}, "open 590"),
        (bare("ubuntu-26.04", "8.6"), {}, "open 595"),
        (bare("rocky-9", "8.0"), {}, "open 580"),
        (host("ubuntu-24.04", "12.0", IDLE_PASCAL, driver="575.64.03"), {}, "open 580"),
        (host("ubuntu-24.04", "8.6", IDLE_PASCAL, driver="575.64.03"), {}, "open 580"),
        (bare("ubuntu-24.04", "12.0", "6.1"), {"archs": "12.0", "verify": "build_only"}, "open 580"),
        (host("ubuntu-24.04", "12.0", problem="tool_failed", gpu={"driver_flavour": "proprietary"}), {}, "open 580"),
    ],
)
def test_the_driver_fits_the_cards_in_use_and_the_system(machine, settings, driver):
    made = plan(machine, allow=ALLOW, **settings)
    assert (made["driver"], f"{made['driver_flavour']} {made['driver_branches']['usual']}") == (True, driver)


@pytest.mark.parametrize(
    ("machine", "settings", "words"),
    [
        (bare("ubuntu-24.04", "12.0", "6.1"), {"force": True}, ["open modules", "6.1, 12.0"]),
        (bare("ubuntu-24.04", "12.0", "6.1"), {"archs": "6.1", "verify": "build_only"}, ["open modules"]),
        (bare("ubuntu-22.04", "3.7"), {}, ["470", "Ubuntu 22.04"]),
        (
            bare("ubuntu-20.04", "3.7"),
            {"archs": "8.0", "verify": "build_only", "cuda_version": "12.6"},
            ["the last branch for cards of", "is 470"],
        ),
        (bare("debian-13", "6.1"), {}, ["580", "starts with 590"]),
        (bare("rocky-10", "9.0"), {}, ["does not install", "Rocky 10"]),
        (bare("ubuntu-22.04", "8.6", vgpu=True), {"force": True}, ["GRID"]),
        (bare("ubuntu-22.04", "8.6", vgpu=True), {"allow": []}, ["GRID"]),
        (bare("ubuntu-22.04", "8.6", wsl=True), {}, ["Windows"]),
        (bare("ubuntu-24.04", "6.1"), {"allow": []}, ["proprietary modules of branch 580", "torchyard_allow"]),
        (
            host("ubuntu-24.04", "12.0", problem="tool_failed", gpu={"driver_flavour": "proprietary"}),
            {"allow": []},
            ["the open modules"],
        ),
        (host("ubuntu-24.04", "gfx90a"), {"amdgpu_dkms": True, "allow": []}, ["torchyard_allow"]),
        (host("ubuntu-24.04", "gfx90a", secure_boot=True), {"amdgpu_dkms": True}, ["Secure Boot"]),
    ],
)
def test_a_driver_that_would_leave_a_gpu_dead_is_refused(machine, settings, words):
    found = entry(machine, **{"allow": ALLOW, **settings})
    assert found["status"] == "refused"
    assert [word for word in words if word not in found["reason"]] == []


@pytest.mark.parametrize(("system", "gpu"), [("ubuntu-24.04", {"vgpu": True}), ("ubuntu-24.04", {"wsl": True})])
def test_a_driver_that_cannot_be_replaced_holds_cuda_back(system, gpu):
    made = plan(host(system, "8.6", driver="550.54", gpu=gpu), allow=ALLOW)
    assert (made["driver"], made["cuda"][:3]) == (False, "12.")


def test_fabric_manager_comes_with_the_driver_or_to_a_loaded_one():
    made = plan(bare("ubuntu-24.04", "10.0", fabric="nvlink5"), allow=ALLOW)
    assert (made["driver"], made["nvswitch"]) == (True, "nvlink5")
    idle = host("ubuntu-24.04", "9.0", gpu={"fabric": "nvswitch"})
    made = plan(idle, allow=["driver"])
    assert (made["driver"], made["nvswitch"]) == (False, "nvswitch")
    assert plan(idle)["nvswitch"] is None
    assert "error 802" in warnings(idle)


def test_a_running_fabric_manager_is_left_alone_unless_the_driver_moves():
    running = {"fabric": "nvswitch", "fabric_manager_runs": True}
    assert "802" not in warnings(host("ubuntu-24.04", "9.0", gpu=running))
    assert plan(host("ubuntu-24.04", "9.0", gpu=running), allow=ALLOW)["nvswitch"] is None
    assert plan(host("ubuntu-24.04", "9.0", driver="570.86.15", gpu=running), allow=ALLOW)["nvswitch"] == "nvswitch"


@pytest.mark.parametrize(
    ("system", "kernel", "dkms", "rocm", "too_old"),
    [
        ("ubuntu-22.04", "5.15.0-164-generic", None, "7.2.4", True),
        ("ubuntu-22.04", "5.15.0-164-generic", None, "5.7.1", False),
        ("ubuntu-22.04", "5.15.0-164-generic", "6.12.12", "7.2.4", False),
        ("ubuntu-22.04", "6.8.0-40-generic", None, "7.2.4", False),
        ("ubuntu-22.04", "6.8.0-40-generic", "5.16.9.22", "7.2.4", True),
        ("rocky-9", "5.14.0-70.13.1.el9_0.x86_64", None, "7.2.4", True),
        ("rocky-9", "5.14.0-570.12.1.el9_6.x86_64", None, "7.2.4", False),
    ],
)
def test_an_old_amdgpu_is_named_and_with_consent_replaced(system, kernel, dkms, rocm, too_old):
    machine = host(system, "gfx90a", kernel=kernel, gpu={"amdgpu_version": dkms})
    assert ("too old for ROCm" in warnings(machine, rocm_version=rocm)) == too_old
    assert plan(machine, rocm_version=rocm, allow=ALLOW)["driver"] == too_old


def test_a_host_in_service_keeps_its_amdgpu_until_it_is_asked():
    machine = host("ubuntu-22.04", "gfx90a", kernel="5.15.0-164-generic", release={"key": "0", "backend": "rocm"})
    assert not plan(machine, allow=ALLOW)["driver"]
    assert "torchyard_amdgpu_dkms" in warnings(machine, allow=ALLOW)
    assert plan(machine, allow=ALLOW, update=True)["driver"]


def test_amds_module_can_be_asked_for_once():
    def planned(loaded):
        machine = host("ubuntu-24.04", "gfx90a", kernel="6.8.0-40-generic", gpu={"amdgpu_version": loaded})
        return plan(machine, allow=ALLOW, amdgpu_dkms=True)["driver"]

    assert (planned(None), planned("6.16.13")) == (True, False)
