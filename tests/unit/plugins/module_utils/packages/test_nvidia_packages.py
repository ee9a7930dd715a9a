"""Which of NVIDIA's packages a host gets, from what it has and what its repositories offer."""

import pytest
from ansible_collections.torchyard.gpu.plugins.module_utils.packages.model import Package, PackageError
from ansible_collections.torchyard.gpu.plugins.module_utils.packages.nvidia import (
    DriverPackages,
    Wish,
    built_version,
    driver_version,
)
from hypothesis import given, settings
from hypothesis import strategies as st

OLD, EARLY, NEW, NEWEST = "570.172.08", "580.65.06", "580.105.08", "595.45.04"
HOPPER, VOLTA = Wish("open", 525, 580, None, False), Wish("proprietary", 525, 580, 580, False)


def at(version, names, revision="1"):
    return [Package(name, f"{version}-{revision}") for name in names.split()]


BRANCH_580 = "nvidia-open nvidia-open-580 cuda-drivers cuda-drivers-580 nvidia-modprobe nvidia-fabricmanager"
DEBS = [
    *at(OLD, "nvidia-open nvidia-open-570 cuda-drivers cuda-drivers-570 nvidia-modprobe nvidia-fabricmanager-570"),
    *at(EARLY, BRANCH_580),
    *at(NEW, BRANCH_580, "0ubuntu1"),
    *at(NEWEST, "nvidia-open cuda-drivers nvidia-modprobe nvidia-fabricmanager"),
    *at("580", "nvidia-driver-pinning-580"),
    *at("595", "nvidia-driver-pinning-595"),
]
RPMS = [
    *at(f"3:{OLD}", "nvidia-open cuda-drivers kmod-nvidia-open-dkms nvidia-driver-cuda nvidia-fabric-manager"),
    *at(f"3:{NEW}", "nvidia-open cuda-drivers kmod-nvidia-open-dkms nvidia-driver-cuda nvidia-fabricmanager"),
    *at(f"3:{NEWEST}", "nvidia-open kmod-nvidia-open-dkms nvidia-driver-cuda"),
]


def without(packages, start):
    return [one for one in packages if not f"{one.name}={one.version}".startswith(start)]


@pytest.mark.parametrize(
    ("offered", "wish", "choice", "packages"),
    [
        (DEBS, HOPPER, "nvidia-driver-pinning-580", f"nvidia-open={NEW}"),
        (DEBS, VOLTA, "nvidia-driver-pinning-580", f"cuda-drivers-580={NEW}"),
        (without(DEBS, "nvidia-driver-pinning"), HOPPER, None, f"nvidia-open-580={NEW}"),
        (DEBS, HOPPER._replace(usual=590), "nvidia-driver-pinning-595", f"nvidia-open={NEWEST}"),
        ([one for one in DEBS if "580" not in one.version], VOLTA, None, f"cuda-drivers-570={OLD}"),
        (
            without(DEBS, f"nvidia-fabricmanager={NEW}"),
            HOPPER._replace(fabric_manager=True),
            "nvidia-driver-pinning-580",
            f"nvidia-open={EARLY} nvidia-fabricmanager={EARLY}",
        ),
        (RPMS, VOLTA, "580-dkms", f"cuda-drivers={NEW}"),
        (RPMS, Wish("open", 570, 570, 570, True), "570-open", f"nvidia-open={OLD} nvidia-fabric-manager={OLD}"),
    ],
)
def test_a_bare_host_gets_the_nearest_branch_that_fits(offered, wish, choice, packages):
    chosen = DriverPackages(offered is not RPMS, [], offered).select(wish)
    assert (chosen.pin or chosen.stream, chosen.packages, chosen.settled) == (choice, packages.split(), False)


def test_a_card_never_gets_a_branch_after_its_last():
    debian_13 = [one for one in DEBS if one.version.startswith("595")]
    with pytest.raises(PackageError, match=r"proprietary driver of branch 525 to 580, .* have only 595"):
        DriverPackages(True, [], debian_13).select(VOLTA)


def test_a_package_that_keeps_its_name_does_not_pass_for_the_new_branch():
    installed = at(f"3:{OLD}", "nvidia-open kmod-nvidia-open-dkms nvidia-driver-cuda")
    chosen = DriverPackages(False, installed, RPMS, OLD).select(HOPPER._replace(oldest=580))
    assert chosen.packages == [
        f"{name}={NEW}" for name in ("nvidia-open", "kmod-nvidia-open-dkms", "nvidia-driver-cuda")
    ]


def test_the_modules_of_the_other_kind_are_not_moved_along():
    installed = at(f"3:{NEWEST}", "nvidia-open kmod-nvidia-open-dkms nvidia-driver-cuda")
    chosen = DriverPackages(False, installed, RPMS, NEWEST).select(VOLTA)
    assert chosen.packages == [f"cuda-drivers={NEW}", f"nvidia-driver-cuda={NEW}"]


@pytest.mark.parametrize(
    ("built", "library", "wish", "settled"),
    [
        (EARLY, EARLY, HOPPER, True),
        (None, EARLY, HOPPER, False),
        (EARLY, OLD, HOPPER, False),
        (EARLY, EARLY, VOLTA, False),
    ],
)
def test_only_a_whole_driver_that_fits_is_kept(built, library, wish, settled):
    installed = [*at(EARLY, "nvidia-open"), *at(library, "libcuda1"), *at(NEWEST, "nvidia-modprobe")]
    chosen = DriverPackages(True, installed, [*DEBS, *at(EARLY, "libcuda1")], built).select(wish)
    assert (chosen.settled, chosen.version) == (settled, EARLY if settled else NEW)


def test_only_the_drivers_own_packages_may_go():
    parts = [
        *at(OLD, "libnvidia-compute-570 xserver-xorg-video-nvidia-570 libxnvctrl0"),
        *at("570", "nvidia-driver-pinning-570"),
        Package("linux-modules-nvidia-570-generic", "6.8.0-40.40"),
    ]
    others = [*at("1.18.0", "nvidia-container-toolkit"), *at("12.8.93", "libnvjitlink-12-8"), *at("590.2", "less")]
    assert DriverPackages(True, parts + others, DEBS).replaceable() == sorted(one.name for one in parts)


def test_fabric_manager_is_of_the_drivers_very_version():
    available = DriverPackages(True, [], DEBS)
    assert available.fabric_manager(OLD) == f"nvidia-fabricmanager-570={OLD}"
    with pytest.raises(PackageError, match=r"Fabric Manager 570\.86\.15"):
        available.fabric_manager("570.86.15")


@pytest.mark.parametrize(
    ("status", "version"),
    [
        (f"nvidia/{NEW}, 6.8.0-40-generic, x86_64: installed", NEW),
        (
            f"zfs/2.2.2, 6.8.0, x86_64: installed\nnvidia-open/{OLD}, 6.8.0, x86_64: installed (WARNING! Diff)",
            OLD,
        ),
        ("nvidia, 470.256.02, 5.4.0-200-generic, x86_64: installed", "470.256.02"),
        (f"nvidia/{NEW}: added\nnvidia-fs/2.26.6, 6.8.0-40-generic, x86_64: installed", None),
        (f"nvidia/{NEW}, 6.8.0-40-generic, x86_64: built", None),
    ],
)
def test_dkms_names_the_module_that_is_installed(status, version):
    assert built_version(status) == version


@settings(max_examples=100, derandomize=True, deadline=None)
@given(
    st.integers(300, 999), st.lists(st.integers(0, 999), min_size=1, max_size=2), st.sampled_from(["", "3:"]), st.text()
)
def test_a_version_is_read_whatever_surrounds_it(branch, rest, epoch, noise):
    version = ".".join(map(str, [branch, *rest]))
    assert driver_version(Package("nvidia-open", f"{epoch}{version}-{noise}")) == version
    assert built_version(f"nvidia/{version}, 6.8.0, x86_64: installed{noise}") == version
