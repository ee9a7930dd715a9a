import json

import pytest
from planning.wheels import stand_ins

BUILDS = {"rocm": ("rocm6.4", "6.4", None), "cuda": ("cu126", None, "12.6"), "box": ("cpu", None, None)}


@pytest.fixture(scope="session", autouse=True)
def wheels(scenario):
    """Name each host's torch 2.8.0 in the inventory."""
    hosts = {
        name: {"torchyard_wheels": stand_ins(scenario.directory / "given" / name, *build)}
        for name, build in BUILDS.items()
    }
    (scenario.inventory / "wheels.json").write_text(json.dumps({"all": {"hosts": hosts}}, default=str))


@pytest.fixture(scope="session")
def deployed(scenario, wheels):
    """The run that gives every host but `login` the line without a name."""
    run = scenario.run()
    assert run.statuses == dict.fromkeys(BUILDS, "built")
    return run


@pytest.fixture(scope="session")
def stable(scenario, deployed):
    """The same for the line 2.8-stable, which needs no new wheel."""
    before = sorted(scenario.wheelhouse.glob("*/*.whl"))
    run = scenario.run(variables={"torchyard_release_name": "2.8-stable"})
    assert run.statuses == dict.fromkeys(BUILDS, "built")
    assert sorted(scenario.wheelhouse.glob("*/*.whl")) == before
    return run
