"""What the planner makes of torchyard_extensions."""

import pytest
from ansible_collections.torchyard.gpu.plugins.plugin_utils.report.document import assemble
from planning import building
from planning.hosts import entry, fleet, host, plan

MI250, A100 = host("ubuntu-22.04", "gfx90a"), host("ubuntu-22.04", "8.0")
OWN = {"repo": "https://git.example.org/ops.git", "module": "our_ops"}
SHIPPED = {
    "distribution": "ops",
    "module": "ops",
    "version": "2.8",
    "sdist": "ops",
    "repo": "https://git.example.org/ops.git",
    "env": {"FORCE_BUILD": "TRUE", "ARCHS": "{archs_without_dots}"},
    "when": [{"if": {"backend": "cuda"}, "archs": ["8.0", "8.7", "9.0", "12.0"]}],
}


def ops(machine, fields=None, **settings):
    return plan(machine, extensions={"ops": fields}, **settings)["projects"][-1]


def test_a_source_and_a_module_are_enough(tmp_path):
    found = entry(MI250, tmp_path, extensions={"Our_Ops": OWN})
    spec = building.build(found["plan"])["our-ops"]["compilation"]
    assert (spec["env"]["FORCE_CUDA"], spec["env"]["PYTORCH_ROCM_ARCH"], spec["uses_hipcc"]) == ("1", "gfx90a", True)
    assert found["plan"]["projects"][-1]["source"]["ref"] == "HEAD"
    for outcome, version in ((None, ""), ({"status": "verified", "plan": building.release(found["plan"])}, "0.1")):
        report = assemble("build", False, {"node": found}, {"node": outcome})
        assert report["hosts"]["node"]["plan"]["extensions"] == {"our-ops": version}


@pytest.mark.parametrize(
    ("fields", "source", "version"),
    [
        ({}, {"sdist": "ops", "ref": "2.8"}, "2.8"),
        ({"version": "2.7"}, {"sdist": "ops", "ref": "2.7"}, "2.7"),
        ({"ref": "v2.9"}, {"repo": SHIPPED["repo"], "ref": "v2.9"}, ""),
        ({"ref": "v2.9", "version_variable": "V"}, {"repo": SHIPPED["repo"], "ref": "v2.9"}, "2.9"),
        ({"repo": "/fork.git"}, {"repo": "/fork.git", "ref": "HEAD"}, ""),
        ({"path": "~/ops"}, {"path": "/home/ada/ops"}, ""),
    ],
)
def test_a_users_source_takes_the_place_of_the_recipes(data, fields, source, version):
    data.write("projects/ops", SHIPPED)
    project = ops(host("ubuntu-22.04", "gfx90a", owner={"home": "/home/ada"}), fields)
    assert ({name: value for name, value in project["source"].items() if value}, project["version"]) == (
        source,
        version,
    )


def test_a_users_variables_add_to_the_recipes_and_a_version_follows_torch(data):
    data.write("projects/ops", {**SHIPPED, "version": "{torch}"})
    rows = [{"if": {"version": "==2.9.1"}, "env": {"ROW": "{version}"}}, {"if": {"backend": "cpu"}, "env": {"ROW": 0}}]
    env = ops(A100, {"env": {"OWN": True}, "when": rows}, torch_version="2.9.1")["env"]
    assert (env["FORCE_BUILD"], env["OWN"], env["ROW"]) == ("TRUE", "1", "2.9.1")


@pytest.mark.parametrize(
    ("archs", "spelt", "for_torch"),
    [("8.6", "80", "8.0"), ("8.9", "80", "8.0"), ("8.0 8.6 9.0+PTX", "80;90", "8.0;9.0+PTX"), ("8.7", "87", "8.7")],
)
def test_a_card_gets_the_nearest_target_whose_code_it_runs(data, archs, spelt, for_torch):
    data.write("projects/ops", SHIPPED)
    env = ops(host("ubuntu-22.04"), archs=archs, verify="build_only")["env"]
    assert (env["ARCHS"], env["TORCH_CUDA_ARCH_LIST"]) == (spelt, for_torch)


def test_only_the_host_whose_card_is_left_out_is_refused(data):
    data.write("projects/ops", SHIPPED)
    found = fleet({"v100": host("ubuntu-22.04", "7.0"), "a100": A100}, archs="7.0 8.0", extensions="ops", force=True)
    assert "ops cannot be compiled for 7.0, only for 8.0, 8.7, 9.0, 12.0." in found["v100"]["reason"]
    assert found["a100"]["plan"]["projects"][-1]["archs"] == ["8.0"]
    assert any("for the remaining targets" in text for text in found["a100"]["warnings"])


def test_a_row_refuses_with_its_reason_unless_forced(data):
    data.write("projects/ops", {**SHIPPED, "when": [{"if": {"backend": "cpu"}, "refusal": "It needs a GPU."}]})
    assert "ops cannot work here: It needs a GPU. Take it out" in entry(host(), extensions="ops")["reason"]
    assert entry(host(), extensions="ops", force=True)["status"] == entry(A100, extensions="ops")["status"] == "planned"


def test_a_container_takes_none():
    assert "torchyard_extensions has no effect" in entry(MI250, method="container", extensions={"a": OWN})["reason"]


@pytest.mark.parametrize(
    ("change", "compiles"),
    [
        ({"prepare": ["generate.py --fast"]}, True),
        ({"frontend": "build"}, True),
        ({"cxx_flags": "-O1"}, True),
        ({"narrows_gencode": False}, True),
        ({"gpu_libraries": "ops/*.so"}, True),
        ({"env": {"MAX_JOBS": 2}, "memory_per_job_mb": 900}, False),
        ({"check": "def loaded(): pass"}, False),
        ({"release_env": {"OPS_FAST": 1}}, False),
    ],
)
def test_what_shapes_the_wheel_compiles_it_again_and_nothing_else(tmp_path, change, compiles):
    building.build(plan(A100, tmp_path, extensions={"ops": OWN}))
    jobs = building.build(plan(A100, tmp_path, extensions={"ops": {**OWN, **change}}))
    assert list(jobs) == ["ops", "dependencies"] * compiles


@pytest.mark.parametrize("change", [{"check": "def loaded(): pass"}, {"release_env": {"OPS_FAST": 1}}])
def test_a_check_or_a_variable_makes_a_new_release(tmp_path, change):
    building.build(plan(A100, tmp_path, extensions={"ops": OWN}))
    one, other = (building.release(plan(A100, tmp_path, extensions={"ops": own})) for own in (OWN, {**OWN, **change}))
    assert one["id"] != other["id"]


def test_adding_one_keeps_a_torch_that_is_behind_the_sites_fixes(data, tmp_path):
    first = plan(MI250, tmp_path)
    building.build(first)
    data.revise("projects/torch", fixes="Something is mended.", env={"MENDED": "1"})
    building.build(plan(A100, tmp_path, update=True))
    for names in (["a"], ["a", "b"]):
        added = plan(MI250, tmp_path, extensions=dict.fromkeys(names, OWN))
        assert added["outlook"]["hours"] < first["outlook"]["hours"] / 5
        assert list(building.build(added)) == [names[-1], "dependencies"]


def test_adding_one_leaves_the_other_jobs_of_a_developer_as_they_are(tmp_path):
    none, one, two = (
        building.build(
            plan(MI250, tmp_path, method="develop", torch_source="/src", extensions=dict.fromkeys(names, OWN))
        )
        for names in ("", "a", "ab")
    )
    assert (none["torch"], none["vision"], one["a"]) == (two["torch"], two["vision"], two["a"])


def test_an_extension_gets_the_names_of_templates_that_torch_has():
    assert ops(MI250, OWN, compiler="clang-18")["cxx_flags"] == ["-fclang-abi-compat=17"]


PREBUILT = {"method": "prebuilt", "torch_version": "2.9.1", "extensions": {"ops": OWN}}


@pytest.mark.parametrize("machine", [A100, MI250])
def test_with_prebuilt_only_the_builder_gets_the_wheels_toolkit(tmp_path, machine):
    found = fleet({"one": machine, "other": machine}, tmp_path, **PREBUILT, builders="one")
    builder, other = found["one"]["plan"], found["other"]["plan"]
    version = builder["packages"]["index"].rpartition("/")[2].removeprefix("cu").removeprefix("rocm")
    assert version.replace(".", "") in builder["toolkit"]["path"].replace(".", "")
    assert [(one["toolkit"]["source"], one["needs_compiler"]) for one in (builder, other)] == [
        ("vendor", True),
        ("bundled", False),
    ]
    assert builder["outlook"]["disk_gb"] > other["outlook"]["disk_gb"] + 9

    jobs = building.build(builder)
    assert list(jobs) == ["ready_made", "ops", "dependencies"]
    assert [wheel["name"].split("-")[0] for wheel in jobs["ops"]["wheels"]] == ["torch", "torchvision"]
    assert [len(jobs[name]["collection"]["official"]) for name in ("ready_made", "dependencies")] == [2, 0]
    assert building.release(builder) == building.release(other) == building.release(plan(machine, tmp_path, **PREBUILT))
    assert set(building.release(other)["versions"]) == {"torch", "vision", "ops"}


def test_with_prebuilt_torch_is_fetched_once_and_an_update_compiles_nothing_new(tmp_path):
    building.build(plan(A100, tmp_path, **PREBUILT))
    two = {**PREBUILT, "extensions": {"ops": OWN, "more": OWN}}
    assert list(building.build(plan(A100, tmp_path, **two))) == ["more", "dependencies"]
    assert list(building.build(plan(A100, tmp_path, **two, packages="rich"))) == ["dependencies"]
    assert list(building.build(plan(A100, tmp_path, **two, update=True))) == ["ready_made", "dependencies"]


@pytest.mark.parametrize(
    ("settings", "words"),
    [
        ({"system_packages": False}, "No ROCm was found on this host"),
        ({"rocm_version": "7.2.4"}, "brings ROCm 6.4, and would not load extensions"),
        ({"compiler": "gcc-7"}, "needs gcc"),
    ],
)
def test_with_prebuilt_a_builder_that_cannot_compile_is_refused(settings, words):
    assert entry(MI250, **{**PREBUILT, "extensions": None}, **settings)["status"] == "planned"
    assert words in entry(MI250, **PREBUILT, **settings)["reason"]


def test_a_source_of_unknown_version_gets_the_rows_of_the_recipes_own():
    (*_core, project) = plan(MI250, torch_version="2.8.0", extensions={"torchaudio": {"path": "/src"}})["projects"]
    assert (project["version"], project["env"]["BUILD_SOX"]) == ("", "0")


def test_with_prebuilt_a_system_without_the_wheels_toolkit_gets_a_remedy():
    found = entry(host("debian-13", "gfx90a"), **PREBUILT)
    assert "AMD has no ROCm 6.4" in found["reason"]
    assert "Choose another wheel with torchyard_rocm_version" in found["reason"]


def test_with_prebuilt_a_named_builder_needs_no_gpu():
    found = fleet({"node": A100, "head": host("ubuntu-22.04")}, **PREBUILT, builders="head")
    assert (found["node"]["plan"]["builder"], found["head"]["plan"]["toolkit"]["source"]) == ("head", "vendor")
