"""A user's own extension is compiled, deployed and verified."""

import shutil

import yaml
from evidence import entries
from manual import examples


def test_the_recipe_in_the_manual_is_all_that_it_takes(scenario, tmp_path):
    (recipe,) = (one.text for one in examples.ALL if one.page == "docs/extensions.md" and "our-ops:" in one.text)
    assert len(recipe.splitlines()) < 20
    recipe = recipe.replace("https://git.example.org/", "https://github.com/pytorch/")  # which the lab mirrors

    wheelhouse = shutil.copytree(scenario.wheelhouse, tmp_path / "wheelhouse")
    variables = {**yaml.safe_load(recipe), "torchyard_wheelhouse": wheelhouse, "torchyard_switch": False}
    run = scenario.run(variables=variables, limit="builder")
    assert run.statuses == {"builder": "verified"}

    added = set(entries(wheelhouse)) - set(entries(scenario.wheelhouse))
    wheels = sorted(wheel.name.partition("-")[0] for key in added for wheel in (wheelhouse / key).glob("*.whl"))
    assert wheels == ["miniature_ops", "typing_extensions"]
    entry = run.report["hosts"]["builder"]
    assert entry["plan"]["extensions"] == {"our-ops": "0.0"}
    assert {"miniature_ops", "twice on cpu"} <= {check["name"] for check in entry["verification"]}
    script = "import miniature_ops as ops; print(ops.twice(21), ops.built_against().decode())"
    assert scenario.host("builder").check_output("%s -c %s", entry["release"]["python"], script) == "42.0 2.6.0+cpu"
