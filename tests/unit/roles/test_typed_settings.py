"""An INI inventory and -e give text. An argument spec lets it pass unconverted, and the text "false" counts as true."""

import re
from pathlib import Path

import pytest
import yaml

ROLES = Path(__file__).parents[3] / "roles"
CONVERTERS = {"bool": "torchyard.gpu.switch", "list": "torchyard.gpu.words", "dict": "torchyard.gpu.environment"}
# A module converts the first; the second is refused as text; the others are given by roles only.
EXEMPT = re.compile(
    r".*_fingerprints|gpu_container_options|signed_repo_components|conda_python_packages|.*_recipe|.*_site"
)
SETTINGS = {
    name: CONVERTERS[option["type"]]
    for path in ROLES.glob("*/meta/argument_specs.yml")
    for entry in yaml.safe_load(path.read_text())["argument_specs"].values()
    for name, option in entry.get("options", {}).items()
    if option.get("type") in CONVERTERS and not name.startswith("torchyard_") and not EXEMPT.fullmatch(name)
}


def expressions(node, is_condition=False):
    if isinstance(node, dict):
        for key, value in node.items():
            yield from expressions(value, key in ("when", "failed_when", "changed_when", "until"))
    elif isinstance(node, list):
        for item in node:
            yield from expressions(item, is_condition)
    elif isinstance(node, str):
        yield from [node] if is_condition else re.findall(r"\{\{(.*?)\}\}", node, re.DOTALL)


@pytest.fixture(scope="module")
def jinja():
    files = (path for part in ("tasks", "vars") for path in ROLES.glob(f"*/{part}/**/*.yml"))
    return "\n".join(found for path in files for found in expressions(yaml.safe_load(path.read_text())))


@pytest.mark.parametrize("name", sorted(SETTINGS))
def test_a_switch_list_or_mapping_is_converted_wherever_it_is_used(jinja, name):
    assert set(re.findall(rf"\b{name}\b(?: \| default\([^)]+\))?(?: \| ([\w.]+))?", jinja)) == {SETTINGS[name]}
