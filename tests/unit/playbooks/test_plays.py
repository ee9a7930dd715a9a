"""What every play and task must keep to, so that a site's ansible.cfg and a fleet's size do no harm."""

import pytest
import yaml
from manual import ROOT

PLAYS = [
    pytest.param(play, id=play["name"])
    for path in sorted(ROOT.glob("playbooks/**/*.yml"))
    for play in yaml.safe_load(path.read_text())
    if "hosts" in play
]


def meta_actions(tasks):
    for task in tasks or ():
        yield from (task[name] for name in ("meta", "ansible.builtin.meta") if name in task)
        for section in ("pre_tasks", "tasks", "post_tasks", "handlers", "block", "rescue", "always"):
            yield from meta_actions(task.get(section))


def test_no_play_or_role_ends_hosts_one_by_one():
    """Ansible searches the list of ended hosts for every host of the play, in every later task of every host."""
    files = [
        *ROOT.glob("playbooks/**/*.yml"),
        *ROOT.glob("roles/*/tasks/**/*.yml"),
        *ROOT.glob("inventories/*/hooks/*"),
    ]
    found = {action: path for path in files for action in meta_actions(yaml.safe_load(path.read_text()))}
    assert found.keys() == {"end_play", "end_batch", "flush_handlers", "reset_connection"}, found


@pytest.mark.parametrize("play", PLAYS)
def test_a_play_takes_neither_strategy_nor_error_handling_from_the_configuration(play):
    assert (play["strategy"], play["become"], play["gather_facts"]) == ("linear", False, False)
    assert play["any_errors_fatal"] == (play["name"] == "Look for hosts")
