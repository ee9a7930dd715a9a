"""What inspection knows of a host reaches its plan."""

import pytest
from ansible_collections.torchyard.gpu.plugins.module_utils.host.descriptions import operating_system
from planning.hosts import card, entry, fleet, host, plan

NOBLE = "ubuntu-24.04"


def said(machine, **settings):
    found = entry(machine, **settings)
    assert found["status"] == "planned", found["reason"]
    return " ".join(found["warnings"])


@pytest.mark.parametrize(
    ("name", "like", "version", "codenames", "tag", "codename"),
    [
        ("linuxmint", "ubuntu debian", "22.1", "VERSION_CODENAME=xia\nUBUNTU_CODENAME=noble", "ubuntu2404", "noble"),
        ("elementary", "ubuntu", "7.1", "VERSION_CODENAME=horus\nUBUNTU_CODENAME=jammy", "ubuntu2204", "jammy"),
        ("zorin", "ubuntu debian", "17", "UBUNTU_CODENAME=jammy", "ubuntu2204", "jammy"),
        ("rolling", "ubuntu", "2025.4", "UBUNTU_CODENAME=questing", "ubuntu2404", "noble"),
        ("linuxmint", "debian", "6", "VERSION_CODENAME=faye\nDEBIAN_CODENAME=bookworm", "debian12", "bookworm"),
    ],
)
def test_a_derivative_gets_the_repositories_of_what_it_is_made_from(name, like, version, codenames, tag, codename):
    system = operating_system(f'ID={name}\nID_LIKE="{like}"\nVERSION_ID={version}\n{codenames}\n')
    machine = host(NOBLE, "8.6", os=system)
    assert [plan(machine)["os"][field] for field in ("vendor_tag", "upstream_codename")] == [tag, codename]
    assert "so the rules for" in said(machine)


@pytest.mark.parametrize(
    ("release", "base"), [("linuxmint-22", NOBLE), ("linuxmint-21.3", "ubuntu-22.04"), ("pop-24.04", NOBLE)]
)
def test_a_derivative_can_be_imagined(release, base):
    assert plan(None, os=release, archs="gfx1100")["os"]["base"] == base


def test_debian_testing_goes_by_its_code_name():
    assert "Debian forky is not" in said(host("debian-13", os={"version": "", "codename": "forky"}))


@pytest.mark.parametrize(
    ("main", "other", "setting"),
    [
        ("8.9", card("gfx1100", used=False), "torchyard_backend: rocm"),
        ("gfx1201", card("6.1", used=False), "torchyard_backend: cuda"),
        ("gfx1100", card("gfx1031", "gfx1030", used=False), "torchyard_archs"),
        ("8.9", card("gfx1151", integrated=True, used=False), "torchyard_backend: rocm"),
        ("gfx1100", card("gfx1151", integrated=True, used=False), "torchyard_archs"),
    ],
)
def test_a_card_that_is_left_out_is_named_with_the_setting(main, other, setting):
    warnings = said(host(NOBLE, main, other))
    assert f"leaves out Card ({other['arch']})" in warnings and setting in warnings
    assert "leaves out" not in said(host(NOBLE, main, other), archs=main)


def test_a_desktops_integrated_graphics_are_left_out_in_silence():
    assert said(host(NOBLE, "8.9", card("gfx1036", "gfx1030", integrated=True, used=False))) == ""


def test_the_780ms_override_is_a_doubt_and_the_advice_ends_it():
    laptop = host(NOBLE, card("gfx1103", "gfx1100", integrated=True))
    assert "known to work" not in plan(laptop)["why"]
    advised = said(laptop).partition('hang some machines. For code of its own, set torchyard_rocm_version: "')[2]
    native = plan(laptop, rocm_version=advised.partition('"')[0])
    assert (native["archs"], native["hsa_override"]) == (["gfx1103"], None)


@pytest.mark.parametrize(
    ("kernel", "too_old"),
    [
        ("6.14.0-1017-oem", True),
        ("6.14.0-1018-oem", False),
        ("6.17.0-14-generic", True),
        ("6.17.0-19-generic", False),
        ("6.18.3+deb14-amd64", True),
        ("6.18.4", False),
        ("7.0.0-10-generic", False),
    ],
)
@pytest.mark.parametrize("method", ["wheel", "prebuilt", "container"])
def test_strix_halo_needs_a_kernel_with_the_fixes(kernel, too_old, method):
    machine = host(NOBLE, card("gfx1151", integrated=True), kernel=kernel)
    assert ("newer kernel" in said(machine, method=method)) == too_old


@pytest.mark.parametrize(
    ("wsl", "rocm", "env"),
    [(True, "7.2.4", {"HSA_ENABLE_DXG_DETECTION": "1"}), (True, "7.14.0", {}), (False, "7.2.4", {})],
)
def test_under_wsl_the_release_sets_the_variable_that_rocm_needs(wsl, rocm, env):
    machine = host(NOBLE, "gfx1101", gpu={"wsl": wsl})
    assert plan(machine, rocm_version=rocm)["release_env"] == env
    assert ("Under WSL" in said(machine, rocm_version=rocm)) == wsl


def test_a_fleet_is_told_of_different_torches_until_one_is_named():
    hosts = {"old": host(NOBLE, "7.0"), "new": host(NOBLE, "9.0")}

    def told(**settings):
        return ["torch: 2.14.1, 2.16.0" in " ".join(one["warnings"]) for one in fleet(hosts, **settings).values()]

    assert (told(), told(torch_version="2.14.1")) == ([True, True], [False, False])
