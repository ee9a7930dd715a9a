"""A shipped package is one file."""

import pytest
from ansible_collections.torchyard.gpu.plugins.filter.placed import placed
from ansible_collections.torchyard.gpu.plugins.plugin_utils.report.document import assemble
from planning import building
from planning.hosts import entry, host, plan, python

MI250 = host("ubuntu-22.04", "gfx90a")
OPS = {
    "distribution": "our-ops",
    "module": "our_ops",
    "version": "1.10",
    "repo": "https://git.example.org/ops.git",
    "after": ["torch"],
    "tools": ["setuptools"],
    "version_variable": "OPS_VERSION",
    "env": {"TARGETS": "{archs}", "FOR": "{torch_version}", "SHELLS": "${HOME}", "COUNT": 1},
    "when": [{"if": {"backend": "rocm", "version": ">=1.9"}, "gpu_libraries": "our_ops/*.so"}],
    "revisions": [],
}


def test_a_new_recipe_compiles_alone_in_an_environment_of_its_own(data, tmp_path):
    settings = {"build_env": {"USE_MPI": 1}, "build_requirements": "mkl-static"}
    torch = building.build(plan(MI250, tmp_path, **settings))["torch"]
    data.write("projects/ops", OPS)
    assert building.build(plan(MI250, tmp_path, **settings)) == {}
    jobs = building.build(plan(MI250, tmp_path, extensions="ops", **settings))
    assert list(jobs) == ["ops", "dependencies"]

    spec, environment = jobs["ops"]["compilation"], jobs["ops"]["python"]
    assert (environment["path"] != torch["python"]["path"], environment["requirements"]) == (True, ["setuptools"])
    assert [wheel["entry"] for wheel in jobs["ops"]["wheels"]] == [torch["key"]]
    assert spec["expect"]["gpu_libraries"] == "our_ops/*.so"
    assert {name: spec["env"].get(name) for name in ("USE_MPI", "OPS_VERSION", *OPS["env"])} == {
        "USE_MPI": None,
        "OPS_VERSION": "1.10+rocm7.2.gfx90a",
        "TARGETS": "gfx90a",
        "FOR": "2.13.0+rocm7.2.gfx90a",
        "SHELLS": "${HOME}",
        "COUNT": "1",
    }


def test_it_is_in_the_release_its_pins_and_the_report(data, tmp_path):
    data.write("projects/ops", OPS)
    found = entry(MI250, tmp_path, extensions="ops")
    building.build(found["plan"])
    release = building.release(found["plan"])
    # The wheel's own name counts, and the made-up one is named after the project.
    member = {"distribution": "ops", "module": "our_ops", "check": None, "archs": ["gfx90a"]}
    assert release["extensions"] == {"ops": member}
    assert "ops==1.10+rocm7.2.gfx90a" in placed(release, MI250)["pins"]
    assert "our-ops 1.10" in found["plan"]["outlook"]["install"]
    for planned, outcome in (({"node": found}, None), ({}, {"status": "verified", "plan": release})):
        report = assemble("build", False, planned, {"node": outcome})
        assert report["hosts"]["node"]["plan"]["extensions"] == {"ops": "1.10"}


@pytest.mark.parametrize(
    "change",
    [
        {"version": "1.11"},
        {"ref": "main"},
        {"env": {}},
        {"tools": []},
        {"system_packages": ["m4"]},
        {"after": ["vision"]},
    ],
)
def test_a_changed_recipe_compiles_that_project_alone(data, tmp_path, change):
    data.write("projects/ops", OPS)
    building.build(plan(MI250, tmp_path, extensions="ops"))
    data.write("projects/ops", {**OPS, **change})
    changed = plan(MI250, tmp_path, extensions="ops")
    building.record_commit(changed, changed["projects"][-1], "2" * 40)
    assert list(building.build(changed)) == ["ops", "dependencies"]


def test_projects_are_built_after_what_they_need(data, tmp_path):
    data.write("projects/aaa", {**OPS, "after": ["ops"]})
    data.write("projects/ops", {**OPS, "after": ["vision"]})
    jobs = building.build(plan(MI250, tmp_path, extensions="aaa, ops"))
    assert list(jobs) == ["torch", "vision", "ops", "aaa", "dependencies"]
    assert [wheel["name"].split("-")[0] for wheel in jobs["aaa"]["wheels"]] == ["torch", "vision", "ops"]


@pytest.mark.parametrize(
    ("settings", "origins"),
    [
        ({}, ["compile", "compile", "compile"]),
        ({"method": "develop", "torch_source": "/src"}, ["editable", "compile", "compile"]),
        ({"method": "installed"}, ["interpreter", "compile", "compile"]),
        ({"method": "prebuilt"}, ["index", "index", "compile"]),
    ],
)
def test_a_method_gives_each_project_its_origin(data, settings, origins):
    data.write("projects/ops", OPS)
    machine = host("debian-13", chosen_python=python("3.13.5", "2.6.0"))
    assert [project["origin"] for project in plan(machine, extensions="ops", **settings)["projects"]] == origins


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"requirments": []}, "unknown field requirments. Did you mean requirements?"),
        ({"revision": 1}, "unknown field revision. Did you mean revisions?"),
        ({"module": None}, "lacks the field module"),
        ({"version": 1.10}, "It needs quotes"),
        ({"frontend": "make"}, "not one of setup_py"),
        ({"after": ["torchvision"]}, "torchvision, which is not in torchyard_extensions. Did you mean vision?"),
        ({"after": ["ops"]}, "The extensions ops wait for each other"),
        ({"repo": ""}, "has no source"),
        ({"when": [{"if": {"bakend": "cpu"}}]}, "unknown condition bakend. Did you mean backend?"),
        ({"when": [{"if": {"torch": 2.8}}]}, "2.8 for torch, which is not a range"),
        ({"revisions": [{"env": {}}]}, "does not say what it fixes"),
    ],
)
def test_a_wrong_recipe_is_refused_with_its_fault(data, change, words):
    data.write("projects/ops", {**OPS, **change})
    assert words in entry(MI250, extensions="ops")["reason"]


def test_another_version_of_the_same_ref_is_another_build(data):
    keys = set()
    for version in ("1.10", "1.11"):
        data.write("projects/ops", {**OPS, "ref": "main", "version": version})
        keys.add(plan(MI250, extensions="ops")["key"])
    assert len(keys) == 2
