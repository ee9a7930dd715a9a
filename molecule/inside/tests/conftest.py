import pytest
from evidence import CURRENT


@pytest.fixture
def node(scenario):
    return scenario.host("host")


@pytest.fixture
def system(node):
    """The directory of the system into which the current release leads."""
    return node.check_output("readlink -f %s/bin/python", CURRENT).partition("/door/")[0]


@pytest.fixture
def container(node, system):
    return node.check_output("sudo podman ps --all --quiet --filter %s", f"label=torchyard.inside={system}")
