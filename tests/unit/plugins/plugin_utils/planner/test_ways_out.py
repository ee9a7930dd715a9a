"""What a refusal advises can be planned."""

import re

import pytest
from planning.hosts import entry, host

SYSTEMS = ["ubuntu-24.04", "debian-13", "fedora-42"]
ADVICE = re.compile(r"\bWith(?:out)? torchyard_.*? fits\b")


def followed(settings, advice):
    put, _word, left_out = advice.lower().partition("without")
    kept = {name: value for name, value in settings.items() if f"torchyard_{name}" not in left_out}
    return {**kept, **dict(re.findall(r"torchyard_(\w+): ([^\s,]+)", put))}


@pytest.mark.parametrize(
    ("system", "card", "settings", "methods"),
    [
        ("debian-13", "gfx906", {}, ["prebuilt", "container", "wheel"]),
        ("debian-13", "gfx906", {"build_env": "USE_MPI=1"}, ["prebuilt", "container", "wheel"]),
        ("debian-13", "gfx906", {"method": "container"}, ["container", "prebuilt", "wheel"]),
        ("debian-13", "6.1", {}, ["wheel", "prebuilt", "wheel"]),
        ("fedora-42", "gfx1100", {}, ["prebuilt", "container", "wheel"]),
        ("ubuntu-24.04", "7.0", {"method": "prebuilt", "cuda_version": "13.0"}, ["prebuilt", "wheel"]),
        ("ubuntu-24.04", "12.0", {"method": "prebuilt", "stack": "cuda12.6-torch2.14.1"}, ["prebuilt", "wheel"]),
        ("ubuntu-24.04", "7.0", {"method": "container", "image": "nvidia/cuda:13.0.0-base"}, ["prebuilt", "wheel"]),
        ("ubuntu-24.04", "7.0", {"cuda_version": "13.0"}, []),
    ],
)
def test_each_way_out_is_planned_when_it_is_followed(system, card, settings, methods):
    machine = host(system, card)
    ways = ADVICE.findall(entry(machine, **settings)["reason"])
    plans = [entry(machine, **followed(settings, way))["plan"] for way in ways]
    assert [plan and plan["method"] for plan in plans] == methods


@pytest.mark.parametrize("system", SYSTEMS)
@pytest.mark.parametrize("method", ["wheel", "prebuilt", "container"])
def test_an_rx_580_is_not_sent_to_a_method_that_refuses_it_too(system, method):
    machine = host(system, "gfx803")
    (way,) = ADVICE.findall(entry(machine, method=method)["reason"])
    assert entry(machine, **followed({"method": method}, way))["plan"]["inside"] == "ubuntu-18.04"


@pytest.mark.parametrize("method", ["prebuilt", "container"])
@pytest.mark.parametrize(("system", "installs"), [("linuxmint-22", True), ("fedora-42", False)])
def test_a_ready_made_torch_needs_no_supported_system(method, system, installs):
    found = entry(host(system, "gfx1100"), method=method)
    assert found["plan"]["site"]["system_packages"] is installs
    assert "not in the compatibility data" in found["warnings"][0]


def test_a_toolkit_still_needs_one_and_a_misspelt_system_is_named():
    assert "not supported" in entry(host("fedora-42", "gfx1100"), method="prebuilt", toolkit="vendor")["reason"]
    assert "Did you mean" in entry(None, method="prebuilt", os="ubunto-22.04", archs="8.0")["reason"]


def test_an_older_image_is_not_advised_beside_a_card_that_is_too_new_for_it():
    def advises(*cards):
        return "torchyard_image" in entry(host("debian-13", *cards))["reason"]

    assert (advises("gfx906", "gfx1100"), advises("gfx906", "gfx1201")) == (True, False)
