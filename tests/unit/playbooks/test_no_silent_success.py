"""The real playbooks under awkward tags, limits and configuration. Hosts are this machine, and none is changed."""

import json
import sys

import pytest
from planning.playbooks import play

PLAYBOOKS = ("build", "plan", "verify", "rollback", "remove", "cancel")
MISTYPED = {"torchyard_arch": "gfx90a"}


class Site:
    def __init__(self, directory):
        self.directory = directory

    def write(self, name, content):
        (self.directory / name).write_text(json.dumps(content))
        return str(self.directory / name)

    def start(self, playbook, hosts, *options, **settings):
        shared = {
            "ansible_connection": "local",
            "ansible_python_interpreter": sys.executable,
            "torchyard_backend": "cpu",
            "torchyard_system_packages": False,
            "torchyard_prefix": str(self.directory / "prefix"),
            "torchyard_work_dir": str(self.directory / "work"),
            "torchyard_report_dir": str(self.directory / "out"),
        }
        groups = {"gpu_hosts": {"hosts": hosts, "vars": shared}, "web": {"hosts": {"www.example.org": {}}}}
        options = (*options, "-i", self.write("hosts.json", groups), "-e", "ansible_ssh_executable=/bin/false")
        status, self.output = play(f"playbooks/{playbook}.yml", *options, **settings)
        return status

    def run(self, *arguments, **settings):
        status = self.start(*arguments, **settings)
        assert (self.directory / "out/report.json").exists(), self.output
        self.hosts = json.loads((self.directory / "out/report.json").read_text())["hosts"]
        return status, {name: entry["status"] for name, entry in self.hosts.items()}

    def hooks(self, *before):
        """Each host leaves a file with its status after its hooks. Those that `before` lets through are skipped."""
        note = {
            "copy": {
                "content": "{{ torchyard_status }}",
                "dest": f"{self.directory}/after-{{{{ inventory_hostname }}}}",
            }
        }
        return {
            "torchyard_before": self.write("before.json", [*before, {"set_fact": {"torchyard_skip": "Busy."}}]),
            "torchyard_after": self.write("after.json", [note]),
        }

    def after(self):
        return {path.name.partition("-")[2]: path.read_text() for path in self.directory.glob("after-*")}


@pytest.fixture
def site(tmp_path):
    yield Site(tmp_path)
    assert not (tmp_path / "prefix").exists()


@pytest.mark.parametrize(
    ("playbook", "options"),
    [
        ("build", "--skip-tags report,plan,inspect,untagged"),
        ("build", "--skip-tags tagged"),
        ("plan", "--skip-tags tagged"),
        *((playbook, "--tags typo") for playbook in PLAYBOOKS),
    ],
)
def test_no_tag_hides_a_host_that_fell_short(site, playbook, options):
    assert site.run(playbook, {"bad": MISTYPED}, *options.split()) == (2, {"bad": "refused"})


@pytest.mark.parametrize("options", ["--tags deploy --skip-tags tagged", "--skip-tags tagged,untagged"])
def test_tags_that_leave_no_task_fail(site, options):
    assert site.start("build", {"one": {}}, *options.split()) != 0
    assert "these tags leave no task to run" in site.output


@pytest.mark.parametrize(("playbook", "words"), [("verify", "There is no release"), ("remove", "choice of tags")])
def test_tags_leave_out_no_verification_and_no_removal_unnoticed(site, playbook, words):
    assert site.run(playbook, {"one": {}}, "--tags", "typo") == (2, {"one": "failed"})
    assert words in site.hosts["one"]["reason"]


@pytest.mark.parametrize(("playbook", "limit"), [("build", "web"), ("verify", "!one")])
def test_a_limit_that_leaves_no_host_fails_with_an_empty_report(site, playbook, limit):
    assert site.run(playbook, {"one": {}}, "--limit", limit) == (2, {})
    assert f"--limit {limit} leaves no host" in site.output


def test_a_limit_on_an_empty_inventory_fails():
    status, output = play("build.yml", "-i", "gpu_hosts", "--limit", "one")
    assert (status != 0, "No host is listed" in output) == (True, True), output


@pytest.mark.parametrize(
    ("options", "status", "hooked"),
    [
        ("--skip-tags prepare", "skipped", True),
        ("--skip-tags deploy", "skipped", True),
        ("--tags prepare --skip-tags build", "skipped", True),
        ("--skip-tags build", "failed", False),  # there are no wheels to deploy
        ("--tags plan", "planned", False),
    ],
)
def test_a_builder_gets_both_hooks_or_neither(site, options, status, hooked):
    assert site.run("build", {"one": site.hooks()}, *options.split()) == (2 * (status == "failed"), {"one": status})
    assert site.after() == ({"one": status} if hooked else {})


def test_a_host_that_its_hook_ends_is_no_success(site):
    hooks = site.hooks({"meta": "end_host"}) | {"torchyard_builders": ["one"]}
    assert site.run("build", {"one": hooks}) == (2, {"one": "failed"})
    assert site.after() == {"one": "failed"}


def test_a_hook_for_afterwards_that_cannot_be_loaded_stops_the_run_before_the_other_runs(site):
    hooks = site.hooks({"raw": f"touch {site.directory}/drained"})
    site.write("after.json", [{"comand": "resume"}])
    assert site.start("build", {"one": hooks}) != 0
    assert ("comand" in site.output, (site.directory / "drained").exists()) == (True, False)


def test_the_configuration_costs_no_neighbour_its_hook_or_its_status(site):
    hooks = site.hooks({"fail": {"msg": "Broken."}, "when": "inventory_hostname == 'broken'"})
    hosts = {name: {**hooks, "torchyard_build_label": name} for name in ("broken", "busy")}
    settings = {
        "ANY_ERRORS_FATAL": "true",
        "STRATEGY": "free",
        "FORCE_HANDLERS": "true",
        "HOST_PATTERN_MISMATCH": "error",
    }
    expected = {"broken": "failed", "busy": "skipped"}
    assert site.run("build", {"bad": MISTYPED, **hosts}, **settings) == (2, {"bad": "refused", **expected})
    assert site.after() == expected


def test_task_timeout_cuts_neither_the_hook_that_comes_after_nor_the_report(site):
    host = {
        "torchyard_plan": {"builds": True},
        "__torchyard_fleet": {"verdicts": [{"plan": {"builds": True}}], "verdict_of": {}},
        "__torchyard_playbook": "build",
        "__torchyard_settings": {
            "settings": {
                "before": site.write("before.json", [{"pause": {"seconds": 30}}]),
                "after": site.write(
                    "after.json", [{"raw": "sleep 2"}, {"raw": f"printf resumed > {site.directory}/after-one"}]
                ),
                "report_dir": str(site.directory / "out"),
            }
        },
    }
    stages = (f"playbooks/stages/{name}.yml" for name in ("finish", "report"))
    assert site.run("stages/prepare", {"one": host}, *stages, TASK_TIMEOUT="1") == (2, {"one": "failed"})
    assert site.after() == {"one": "resumed"}


@pytest.mark.parametrize(
    "damage",
    [lambda path: path.symlink_to(path), lambda path: path.write_text('{"format": 1, "builds": null}')],
    ids=["unreadable", "wrong shape"],
)
def test_a_wheelhouse_that_cannot_be_read_ends_in_a_report(site, damage):
    records = site.directory / "damaged/records.json"
    records.parent.mkdir()
    damage(records)
    hosts = {
        name: {"torchyard_os": "rocky-9", "torchyard_wheelhouse": str(site.directory / name)}
        for name in ("damaged", "whole")
    }
    status, statuses = site.run("plan", hosts)
    assert (status, statuses["whole"]) == (2, "planned")
    assert str(records) in site.hosts["damaged"]["reason"]


def test_many_hosts_that_fall_short_fail_the_run_at_once(site):
    status, statuses = site.run(
        "plan",
        {f"n{number}": {**MISTYPED, "torchyard_os": "rocky-9"} for number in range(101)},
        STDOUT_CALLBACK="default",
    )
    assert (status, list(statuses.values()), site.output.count("FAILED!")) == (2, ["refused"] * 101, 1)
