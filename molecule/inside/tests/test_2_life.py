"""The tests build on each other, and the last one removes all."""

import json

from evidence import CURRENT, current, entries
from lab import hosts

PROGRAM = "import torch, torchvision; print(torch.__version__)"


def test_a_second_release_starts_the_stopped_container_and_rollback_leaves_it(scenario, node, container):
    node.check_output("sudo podman stop %s", container)
    first, stored = current(node), entries(scenario.wheelhouse)
    asks = f"{CURRENT}/bin/python -c 'import os; print(os.environ.get(\"ROUND\"))'"
    assert scenario.run(variables={"deploy_env": {"ROUND": "two"}}).statuses == {"host": "built"}
    assert (node.check_output(asks), entries(scenario.wheelhouse)) == ("two", stored)
    assert scenario.run("playbooks/rollback.yml").statuses == {"host": "built"}
    assert (current(node), node.check_output(asks)) == (first, "None")


def test_an_image_and_its_apptainer_file_hold_the_release_and_no_build_tools(scenario, node):
    hosts.put_apptainer_on_path(scenario.container("host"))
    release, stored = current(node), entries(scenario.wheelhouse)
    run = scenario.run("playbooks/image.yml")
    assert run.statuses == {"host": "built"}
    image = run.report["hosts"]["host"]["image"]
    podman = ("sudo podman run --pull=never --rm --network=host %s", image["name"])
    assert node.check_output(podman[0] + " python -c %s", podman[1], PROGRAM).startswith("1.6.0")
    assert node.run(podman[0] + " sh -c 'command -v gcc g++ git ccache; ls /usr/bin/gcc*'", podman[1]).stdout == ""
    apptainer = "apptainer --silent exec --unsquash %s python -c %s"
    assert node.check_output(apptainer, image["file"], PROGRAM).startswith("1.6.0")
    labels = json.loads(node.check_output("sudo podman image inspect %s", image["name"]))[0]["Labels"]
    assert sorted(key for name, key in labels.items() if name.startswith("torchyard.entry.")) == stored
    assert (current(node), entries(scenario.wheelhouse)) == (release, stored)
    assert node.run("ls -d /opt/torchyard-image /var/lib/torchyard-image").stdout == ""
    again = scenario.run("playbooks/image.yml")
    assert (again.statuses, again.changed("host")) == ({"host": "built"}, 0)


def test_a_sites_later_play_is_on_the_host_again_after_a_compile_alone(scenario, node, tmp_path):
    reads = {"copy": {"src": "/etc/os-release", "remote_src": True, "dest": "/home/tester/system-seen"}}
    own = {"hosts": "gpu_hosts", "gather_facts": False, "tags": "always", "tasks": [reads]}
    (tmp_path / "site.json").write_text(json.dumps([{"import_playbook": str(scenario.project / "build.yml")}, own]))
    stored = entries(scenario.wheelhouse)
    run = scenario.run(tmp_path / "site.json", {"torchyard_build_label": "again"}, options=["--tags", "build"])
    assert (run.status, entries(scenario.wheelhouse) != stored) == (0, True)
    assert node.file("/home/tester/system-seen").content == node.file("/etc/os-release").content


def test_remove_leaves_no_container_and_no_system_and_keeps_the_homes(scenario, node, system):
    node.check_output("touch ~/mine")
    node.check_output("sudo %s/manage true", system)
    assert scenario.run("playbooks/remove.yml").statuses == {"host": "skipped"}
    assert node.check_output("sudo podman ps --all --quiet") == ""
    assert node.run("ls -d /opt/torchyard /var/lib/torchyard /var/lib/torchyard-inside").stdout == ""
    assert node.file("/home/tester/mine").exists
