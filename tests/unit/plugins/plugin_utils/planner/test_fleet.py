"""What spans hosts and runs: keys, builders, records, and roles that run alone."""

import json

import pytest
from ansible_collections.torchyard.gpu.plugins.plugin_utils.planner.fleet import Inspected, plan_fleet, plan_for_roles
from ansible_collections.torchyard.gpu.plugins.plugin_utils.planner.revisions import newest_revisions
from planning import building
from planning.building import NO_RECORDS
from planning.hosts import card, cuda, entry, fleet, gcc, host, plan, python, reading, rocm

MI250 = host("ubuntu-22.04", "gfx90a")
STRONG = {**MI250, "cpus": 64, "memory_mb": 262144}
FULL = host("ubuntu-22.04", "gfx90a", cpus=128, memory_mb=1048576, work_dir={"free_mb": 10})


def record(home, **records):
    (home / "wheelhouse").mkdir(exist_ok=True)
    (home / "wheelhouse/records.json").write_text(
        json.dumps({**NO_RECORDS, "revisions": newest_revisions(), **records})
    )


def record_build(home, key):
    record(home, builds={key: {"torch": "t"}}, built_with={key: newest_revisions()})
    (home / "wheelhouse/t").mkdir()
    manifest = {"format": 1, "key": "t", "inputs": {"project": "dependencies"}, "files": []}
    (home / "wheelhouse/t/manifest.json").write_text(json.dumps(manifest))


def builders(entries):
    return {name: (found["plan"]["builder"], found["plan"]["builds"]) for name, found in entries.items()}


@pytest.mark.parametrize(
    "settings",
    [
        {"build_env": {"MAX_JOBS": 3}},
        {"packages": "timm", "compile": True, "checks": "load", "fetch": "controller", "batch": 3},
        {"mirrors": {"https://github.com/": "https://example.org/"}, "proxy": "example.org:3128"},
        {"torch_repo": "https://ada:secret@github.com/pytorch/pytorch.git"},
        {"stack": "rocm7.2.4-torch2.13.0", "archs": "GFX90A", "verify": "build_only", "update": True},
    ],
)
def test_the_key_ignores_what_does_not_shape_the_wheel(settings):
    assert plan(host("ubuntu-22.04", "gfx90a", prefix={"path": "/x"}), **settings)["key"] == plan(MI250)["key"]


def test_the_key_follows_what_does():
    changes = [
        {},
        {"archs": "gfx90a:xnack-"},
        {"rocm_version": "7.2.3"},
        {"torch_version": "2.12.1"},
        {"python_version": "3.11"},
        {"compiler": "gcc-12"},
        {"vision_ref": "main"},
        {"torch_repo": "https://example.org/torch.git"},
        {"build_env": {"USE_MPI": 0}},
        {"build_requirements": "mkl-static"},
        {"build_label": "x"},
        {"build_packages": "libnuma-dev"},
        {"blas_packages": "none"},
        {"torch_source": "/src/pytorch"},
        {"torch_source": "/src/pytorch", "method": "develop"},
        {"method": "prebuilt"},
    ]
    keys = [plan(MI250, **settings)["key"] for settings in changes] + [plan(host("rocky-9", "gfx90a"))["key"]]
    assert len(set(keys)) == len(keys)
    assert plan(host("rocky-9.4"))["key"] == plan(host("rocky-9.6"))["key"]


@pytest.mark.parametrize("builds", [True, False])
@pytest.mark.parametrize(
    ("system", "arch", "settings"),
    [
        ("ubuntu-22.04", "gfx90a", {}),
        ("centos-7", "gfx803", {}),
        ("rocky-9", "gfx942", {"rocm_version": "7.0"}),
        ("ubuntu-24.04", "gfx1151", {"rocm_version": "10.0"}),
        ("debian-13", "gfx1030", {"toolkit": "distribution"}),
        ("ubuntu-22.04", "7.0", {}),
        ("ubuntu-22.04", "7.0", {"stack": "cuda12.8-torch2.8.0", "python": "system"}),
    ],
)
def test_a_run_does_not_change_its_own_plan(system, arch, settings, builds, tmp_path):
    before = plan(host(system, arch), tmp_path, **settings)
    building.record_commit(before, before["projects"][0])
    if not builds:
        building.build(before)
    place = {"path": before["toolkit"]["path"], "origin": before["toolkit"]["source"], "has_compiler": builds}
    used = host(
        system,
        arch,
        rocm=[rocm(before["rocm"], **place)] if before["rocm"] else [],
        cuda=[cuda(before["cuda"], before["cudnn"], **place)] if before["cuda"] else [],
        compilers=gcc(before["compiler"]["major"], 14),
        system_python=python("3.10.12"),
        prefix={"free_mb": 1, "used": True},
        work_dir={"free_mb": 1, "used": True},
        release={"key": before["key"], "revisions": before["revisions"]},
    )
    after = plan(used, tmp_path, **settings)
    assert after["outlook"]["install"] == ([f"gcc {before['compiler']['major']} and build tools"] if builds else [])
    moving = dict.fromkeys(["outlook", "builder", "builds", "collector", "collects", "needs_compiler", "needs_headers"])
    assert {**after, **moving} == {**before, **moving}


def test_kernels_that_a_run_installs_do_not_change_the_target():
    before = plan(host("ubuntu-24.04", card("gfx1152", "gfx1150")))
    after = plan(host("ubuntu-24.04", "gfx1152", rocm=[rocm(before["rocm"], archs=["gfx1150", "gfx1152"])]))
    assert (after["key"], after["hsa_override"]) == (before["key"], "11.5.0")


def test_a_recorded_choice_stays_until_update(tmp_path):
    record(tmp_path, stacks={plan(MI250)["auto_kind"]: "rocm6.4.1-torch2.8.0"})
    assert (plan(MI250, tmp_path)["rocm"], plan(MI250, tmp_path)["torch"]) == ("6.4.1", "2.8.0")
    assert plan(MI250, tmp_path, torch_version="2.10.0")["rocm"] == "7.1.1"
    assert plan({**MI250, "rocm": [rocm("6.4.1")]}, tmp_path, update=True)["stack"] == plan(MI250)["stack"]


def test_a_host_with_its_own_toolkit_has_its_own_record(tmp_path):
    record(tmp_path, stacks={plan(MI250)["auto_kind"]: plan(MI250)["stack"]})
    kept = plan({**MI250, "rocm": [rocm("6.3.3", origin="unmanaged")]}, tmp_path)
    assert (kept["rocm"], kept["why"]) == ("6.3.3", "It keeps the ROCm 6.3.3 in /opt/rocm-6.3.3.")
    assert kept["auto_kind"] != plan(MI250)["auto_kind"]


def test_damaged_records_refuse_with_their_path(tmp_path):
    record(tmp_path, format=99)
    assert str(tmp_path / "wheelhouse/records.json") in entry(MI250, tmp_path)["reason"]


def test_the_strongest_able_host_of_each_key_builds():
    entries = fleet({"a": MI250, "b": STRONG, "full": FULL, "c": host("rocky-9", "gfx90a")})
    assert builders(entries) == {"a": ("b", False), "b": ("b", True), "full": ("b", False), "c": ("c", True)}
    assert entries["a"]["plan"]["outlook"]["hours"] < entries["b"]["plan"]["outlook"]["hours"]


def test_a_named_builder_goes_first_and_a_lease_before_that(tmp_path):
    hosts = {"a": MI250, "b": STRONG, "c": MI250}
    assert builders(fleet(hosts, builders="a"))["b"] == ("a", False)
    record(tmp_path, leases={plan(MI250)["key"]: "c"})
    assert builders(fleet(hosts, tmp_path, builders="a"))["b"] == ("c", False)


def test_no_other_host_steps_in_for_a_named_builder():
    entries = fleet({"a": MI250, "full": FULL}, builders="full")
    assert [found["status"] for found in entries.values()] == ["refused", "refused"]
    assert f"On full: {entries['full']['reason']}" in entries["a"]["reason"]


def test_a_finished_build_needs_no_builder_and_no_disk(tmp_path):
    record_build(tmp_path, plan(MI250)["key"])
    assert builders(fleet({"full": FULL}, tmp_path)) == {"full": (None, False)}
    assert builders(fleet({"a": MI250}, tmp_path, update=True)) == {"a": ("a", True)}


@pytest.mark.parametrize(
    ("settings", "status"),
    [
        ({}, "skipped"),
        ({"stack": "rocm7.0.2-torch2.8.0", "archs": "gfx90a"}, "skipped"),
        ({"backend": "cpu"}, "planned"),
        ({"archs": "gfx90a", "verify": "build_only"}, "planned"),
        ({"backend": "rocm", "archs": "gfx90a"}, "refused"),
    ],
)
def test_a_host_without_a_gpu_among_others(settings, status):
    assert fleet({"gpu": MI250, "login": host()}, **settings)["login"]["status"] == status


def test_one_bad_host_leaves_the_others_planned():
    hosts = {
        "good": Inspected(reading(), MI250),
        "typo": Inspected(reading(bakend="cpu"), None),
        "down": Inspected(reading(), None, {"status": "unreachable", "reason": "No route to ssh://u:secret@down."}),
        "lost": Inspected(None, None),
    }
    entries = plan_fleet(hosts, hosts)
    assert [found["status"] for found in entries.values()] == ["planned", "refused", "unreachable", "failed"]
    assert "secret" not in entries["down"]["reason"]


def test_the_outlook_names_mirrors_without_their_passwords():
    mirrors = {"https://": "https://ada:secret@mirror.example.org/", "pypi": "https://pip.example.org/simple"}
    outlook = plan(MI250, mirrors=mirrors)["outlook"]
    assert [server for server in outlook["servers"] if " " not in server] == ["mirror.example.org", "pip.example.org"]
    assert "secret" not in json.dumps(outlook)


@pytest.mark.parametrize(
    ("machine", "settings", "index"),
    [
        (MI250, {}, "rocm7.2"),
        (host("ubuntu-22.04", "7.0"), {}, "cu126"),
        (host("ubuntu-22.04", "7.0"), {"torch_version": "2.11.0", "cuda_version": "12.8"}, None),
        (host("ubuntu-22.04", "7.0"), {"torch_version": "2.7.0", "cuda_version": "12.8"}, None),
        (host("centos-7", "gfx803"), {}, None),
    ],
)
def test_an_official_wheel_is_named_only_if_it_covers_the_card(machine, settings, index):
    hint = plan(machine, **settings)["outlook"]["prebuilt_hint"]
    assert (hint and hint.rsplit("/", 1)[1]) == index


def alone(role, machine, play_roles=(), **settings):
    return plan_for_roles("node", Inspected(reading(**settings), machine), role, play_roles)


def test_rocm_roles_alone_need_no_gpu():
    for found in (alone("rocm_repo", host()), alone("toolchain", host(), ["toolchain", "rocm_packages"])):
        assert (found["plan"]["rocm"], found["plan"]["builds"]) == ("7.2.4", True)
        assert {"rocm_repo", "rocm_packages", "toolchain"}.isdisjoint(found["refusals"])
        assert "torchyard_archs" in found["refusals"]["pytorch_build"]


def test_a_role_alone_meets_only_its_own_refusals():
    refusals = alone("conda_env", MI250, torch_version="2.8.0", vision_version="0.20.0")["refusals"]
    assert "torchvision_build" in refusals
    assert {"conda_env", "pytorch_build", "rocm_repo"}.isdisjoint(refusals)
    assert "planned for cpu" in alone("toolchain", host())["refusals"]["rocm_repo"]


@pytest.mark.parametrize("settings", [{"verify": "x"}, {"os": "rocky-9", "backend": "cpu"}, {"method": "develop"}])
def test_some_refusals_stop_every_role(settings):
    found = alone("toolchain", MI250, **settings)
    assert (found["status"], found["plan"]) == ("refused", None)


def test_a_prefix_on_the_network_is_shared_and_needs_a_local_work_directory():
    mounted = host("ubuntu-22.04", "gfx90a", prefix={"network": True})
    diskless = host("ubuntu-22.04", "gfx90a", prefix={"network": True}, work_dir={"network": True})
    assert [plan(one)["site"]["shared_prefix"] for one in (mounted, MI250)] == [True, False]
    assert "on a local disk" in entry(diskless)["reason"]
    assert not plan(diskless, shared_prefix="no")["site"]["shared_prefix"]


def test_a_named_builder_without_a_gpu_builds_for_those_that_name_it(tmp_path):
    hosts = {"a": MI250, "old": host("rocky-9"), "login": host(), "v100": host("ubuntu-22.04", "7.0")}
    entries = fleet(hosts, tmp_path, builders="old login")
    borrowed = entries["login"]["plan"]
    assert (borrowed["key"], borrowed["verify"]) == (entries["a"]["plan"]["key"], "build_only")
    assert [entries[name]["plan"]["builder"] for name in ("a", "login", "v100")] == ["login", "login", "v100"]
    assert entries["old"]["status"] == "skipped"
    record_build(tmp_path, borrowed["key"])
    assert fleet({"a": MI250, "login": host()}, tmp_path, builders="login")["login"]["status"] == "skipped"


def test_the_plan_says_that_a_builder_without_a_gpu_makes_one_build_in_a_run(tmp_path):
    hosts = {"a": MI250, "b": host("ubuntu-22.04", "gfx1030"), "login": host()}
    hosts["small"] = host("ubuntu-22.04", "gfx1100", memory_mb=1024)
    entries = fleet(hosts, tmp_path, builders="login")
    assert [entries[name]["plan"]["builder"] for name in ("a", "b")] == ["login", "b"]
    assert "--limit of login" in " ".join(entries["b"]["warnings"])
    assert (entries["small"]["status"], "--limit of login" in entries["small"]["reason"]) == ("refused", True)
    for name in ("b", "small"):
        limited = fleet({name: hosts[name], "login": host()}, tmp_path, builders="login")
        assert limited[name]["plan"]["builder"] == "login"
    assert fleet({**hosts, "login2": host()}, tmp_path, builders="login login2")["b"]["plan"]["builder"] == "login2"


def test_a_fault_in_planning_one_host_leaves_the_others_planned():
    entries = fleet({"a": MI250, "odd": {**MI250, "compilers": None, "os": None}})
    assert (entries["a"]["status"], entries["odd"]["status"]) == ("planned", "failed")
    assert "Planning broke off with TypeError" in entries["odd"]["reason"]


def test_run_time_packages_need_a_collector_and_no_compile(tmp_path):
    usual = plan(MI250)
    record_build(tmp_path, usual["key"])
    more = Inspected(reading(tmp_path, packages="timm"), MI250)
    hosts = {"usual": Inspected(reading(tmp_path), MI250), "first": more, "second": more}
    plans = {name: found["plan"] for name, found in plan_fleet(hosts, hosts).items()}
    assert {(one["key"], one["builder"], one["needs_compiler"]) for one in plans.values()} == {
        (usual["key"], None, False)
    }
    assert [(one["collector"], one["collects"]) for one in plans.values()] == [
        (None, False),
        ("first", True),
        ("first", False),
    ]


def test_a_patch_counts_by_its_content(tmp_path):
    def key(name, line):
        (tmp_path / name).write_text(f"--- a/x\n+++ b/x\n@@ -0,0 +1 @@\n+{line}\n")
        return plan(MI250, torch_patches=str(tmp_path / name))["key"]

    assert plan(MI250)["key"] != key("one", "a") == key("two", "a") != key("one", "b")


def test_a_directory_that_the_login_cannot_enter_is_refused():
    assert "move torchyard_work_dir" in entry(host("ubuntu-22.04", "gfx90a", work_dir={"closed": True}))["reason"]


def test_a_builders_work_directory_cannot_hold_shell_syntax():
    assert "torchyard_work_dir holds $" in entry(host("ubuntu-22.04", "gfx90a", work_dir={"path": "/a$b"}))["reason"]


@pytest.mark.parametrize(("gpus", "status"), [([], "skipped"), (["gfx90a"], "refused")])
def test_a_gpu_release_without_a_gpu_is_a_fault_only_where_there_was_one(gpus, status):
    login = host("ubuntu-22.04", release={"backend": "rocm"}, record={"format": 1, "gpus": gpus})
    hosts = {"login": Inspected(reading(), login), "node": Inspected(reading(), MI250)}
    assert plan_fleet(hosts, hosts)["login"]["status"] == status
