"""A hook may include a role of the site's, whose handlers belong to the hook. The hosts are this machine."""

import json

import pytest
from planning.playbooks import play

FAILS = {"name": "Reload", "fail": {"msg": "No such unit."}}


@pytest.fixture
def notifying(tmp_path, write):
    """The task that includes a role with these handlers. It notifies Reload on the host one."""

    def notifying(*handlers):
        task = {"raw": "true", "notify": "Reload", "changed_when": "inventory_hostname == 'one'"}
        for folder, tasks in (("tasks", [task]), ("handlers", handlers)):
            (tmp_path / "site" / folder).mkdir(parents=True)
            write(f"site/{folder}/main.json", tasks)
        return {"include_role": {"name": str(tmp_path / "site")}}

    return notifying


@pytest.fixture
def build(hooked, write, tmp_path):
    def build(before=(), after=()):
        options = *hooked(*before, names=("one", "two")), "-e", f"torchyard_after={write('after.json', after)}"
        status, output = play(*options)
        report = json.loads((tmp_path / "reports/report.json").read_text())
        return status, output, {name: host["status"] for name, host in report["hosts"].items()}

    return build


def test_a_handler_of_the_first_hook_runs_and_its_failure_does_not_cost_the_second(build, notifying, tmp_path):
    noting = {"raw": f"echo {{{{ inventory_hostname }}}} {{{{ torchyard_status }}}} >> {tmp_path}/resumed"}
    status, output, statuses = build(before=[notifying(FAILS)], after=[noting])
    assert (status, output.count("No such unit."), statuses) == (2, 1, {"one": "failed", "two": "skipped"}), output
    assert sorted((tmp_path / "resumed").read_text().splitlines()) == ["one failed", "two skipped"]


def test_a_handler_of_the_second_hook_that_fails_is_in_the_report(build, notifying):
    status, output, statuses = build(after=[notifying(FAILS)])
    assert (status, output.count("No such unit."), statuses) == (2, 1, {"one": "failed", "two": "skipped"}), output


def test_a_handler_that_ansible_leaves_until_the_plays_end_is_still_told(build, notifying):
    earlier = {**FAILS, "name": "Earlier"}
    status, output, _statuses = build(
        after=[notifying(earlier, {"name": "Reload", "raw": "true", "notify": "Earlier"})]
    )
    assert (status, output.count("No such unit.")) == (2, 1), output
