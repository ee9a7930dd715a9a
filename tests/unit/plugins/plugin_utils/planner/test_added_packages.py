import pytest
from planning.hosts import entry, host

MI250 = host("ubuntu-22.04", "gfx90a")


@pytest.mark.parametrize(
    ("requirement", "warns"),
    [
        ("our-ops", True),
        ("Our_Ops[all]==2.7.1", True),
        ("our-ops @ https://example.org/our_ops-2.7.1-cp312-cp312-linux_x86_64.whl", False),
        ("our-ops-augmentations", False),
    ],
)
def test_the_plan_warns_of_a_package_that_has_a_recipe(data, requirement, warns):
    data.write("projects/our-ops", {"module": "our_ops", "sdist": "our-ops"})
    warnings = entry(MI250, packages=[requirement])["warnings"]
    assert any("Move it to torchyard_extensions" in text for text in warnings) == warns


def test_a_name_in_both_settings_is_refused():
    found = entry(MI250, packages="Our.Ops>=1", extensions={"our-ops": {"path": "/src", "module": "our_ops"}})
    assert "our-ops is in both torchyard_extensions and torchyard_packages" in found["reason"]
