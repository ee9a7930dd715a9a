"""Cards by their names, and the Radeon 780M's own target."""

import json

import pytest
from ansible_collections.torchyard.gpu.plugins.module_utils.gpu import chips, names
from ansible_collections.torchyard.gpu.plugins.module_utils.gpu.evidence import Evidence
from ansible_collections.torchyard.gpu.plugins.module_utils.gpu.policy import detect
from hypothesis import given, settings
from hypothesis import strategies as st
from planning import building
from planning.hosts import card, entry, host, plan, reading, rocm

MODELS = [(name, arch) for arch, listed in names.MODELS.items() for name in listed.split(", ")]
LAPTOP = host("ubuntu-24.04", card("gfx1103", "gfx1100", integrated=True))


def archs(typed):
    found = reading(archs=typed)
    return found["error"] or found["settings"]["archs"]


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        ("rx580", ["gfx803"]),
        ("AMD Radeon RX 7900 XTX", ["gfx1100"]),
        ("Radeon VII, gfx90a:xnack- Vega 64", ["gfx900", "gfx906", "gfx90a:xnack-"]),
        ("RX 6800M", ["gfx1031"]),
        ("Tesla V100-SXM2-32GB", ["7.0"]),
        (["NVIDIA H100 80GB HBM3", 8.0, "1080 Ti"], ["6.1", "8.0", "9.0"]),
        ("V100 75 A10 8.9+PTX", ["7.0", "7.5", "8.6", "8.9+PTX"]),
    ],
)
def test_a_name_stands_for_its_target(typed, expected):
    assert archs(typed) == expected


@pytest.mark.parametrize("typed", ["GTX 580", "GeForce GTX 780M", "RTX 5500", "Radeon", "RX 5800 XT", "580"])
def test_an_unknown_name_is_shown_whole_and_never_guessed(typed):
    assert f"holds {typed.lower()!r}" in archs(typed)


@settings(derandomize=True, max_examples=100, deadline=None)
@given(st.lists(st.sampled_from(MODELS), min_size=1, max_size=4), st.sampled_from([" ", ", ", ";"]), st.booleans())
def test_any_list_of_names_gives_their_targets(models, separator, in_capitals):
    typed, expected = separator.join(name for name, _arch in models), sorted({arch for _name, arch in models})
    found = archs(typed.upper() if in_capitals else typed)
    assert found == expected if len({arch[0] == "g" for arch in expected}) == 1 else "mixes AMD and NVIDIA" in found


@pytest.mark.parametrize(
    ("vendor", "table"), [(chips.AMD_VENDOR, names.AMD_MODELS), (chips.NVIDIA_VENDOR, names.NVIDIA_MODELS)]
)
def test_what_detection_prints_can_be_typed_back(vendor, table):
    for name, ids in table.items():
        for device_id in ids.replace("-", " ").split():
            gpu = detect(Evidence(pci={"0000:01:00.0": f"{vendor:#x} 0x{device_id} 0x030000"}, kfd_nodes={}))
            assert [(one["name"], [one["arch"]]) for one in gpu["devices"]] == [(name, archs(name))]


@pytest.mark.parametrize(
    ("machine", "wishes", "expected"),
    [
        (LAPTOP, {}, (["gfx1103"], None)),
        (LAPTOP, {"rocm_version": "7.14"}, (["gfx1103"], None)),
        (LAPTOP, {"rocm_version": "6.4"}, (["gfx1100"], "11.0.0")),
        (LAPTOP, {"archs": "gfx1100"}, (["gfx1100"], "11.0.0")),
        (LAPTOP, {"method": "prebuilt"}, (["gfx1100"], "11.0.0")),
        ({**LAPTOP, "rocm": [rocm("7.2.4")]}, {}, (["gfx1100"], "11.0.0")),
        (host("ubuntu-20.04", card("gfx1103", "gfx1100")), {}, (["gfx1100"], "11.0.0")),
    ],
)
def test_a_780m_gets_its_own_code_where_a_rocm_has_kernels_for_it(machine, wishes, expected):
    found = plan(machine, **wishes)
    assert (found["archs"], found["hsa_override"]) == expected


def test_a_site_keeps_the_override_until_it_updates(tmp_path):
    (tmp_path / "wheelhouse").mkdir()
    from_before_revisions = {**building.NO_RECORDS, "stacks": {"another kind": "cpu-torch2.14.1"}}
    (tmp_path / "wheelhouse/records.json").write_text(json.dumps(from_before_revisions))
    old = plan(LAPTOP, tmp_path)
    building.build(old)
    deployed = {**LAPTOP, "rocm": [rocm(old["rocm"])], "release": building.release(old)}

    kept = entry(deployed, tmp_path)
    assert (kept["plan"]["key"], kept["plan"]["hsa_override"]) == (old["key"], "11.0.0")
    assert any("A fix is waiting" in warning and "780M" in warning for warning in kept["warnings"])

    new = plan(deployed, tmp_path, update=True)
    building.build(new)
    updated = {**LAPTOP, "rocm": [rocm(old["rocm"]), rocm(new["rocm"])], "release": building.release(new)}
    assert (new["archs"], new["hsa_override"]) == (["gfx1103"], None)
    assert plan(updated, tmp_path)["key"] == new["key"]
