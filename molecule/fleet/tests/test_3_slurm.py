"""The shipped Slurm hooks, against scripts that stand in for Slurm's commands and keep each node's state in a file."""

from evidence import current

SLURM = r"""
cd /usr/local/bin && mkdir -p /slurm
echo '#!/bin/sh
cat "/slurm/${3#*=}" 2>/dev/null || echo "idle|none"' > sinfo
echo '#!/bin/sh
cat "/slurm/${2#*=}.jobs" 2>/dev/null; true' > squeue
echo '#!/bin/sh
echo "${2#*=} ${3#*=}" >> /slurm/log
[ $3 = State=DRAIN ] && echo "drained|${4#*=}" > "/slurm/${2#*=}" || rm "/slurm/${2#*=}"' > scontrol
chmod +x sinfo squeue scontrol
echo 4711 > /slurm/cpu07.jobs
echo 'drained|a bad fan' > /slurm/cpu08
"""
NODES = ["cpu05", "cpu06", "cpu07", "cpu08", "cpu09", "cpu10", "cpu11", "cpu12"]


def test_nodes_are_drained_wave_by_wave_until_the_budget_is_spent(scenario):
    controller, hooks = scenario.host("cpu16"), scenario.project / "inventories/slurm/hooks"
    controller.check_output("sudo sh -ec %s", SLURM)
    scenario.host("cpu09").check_output("echo exit 9 | sudo tee /etc/profile.d/broken.sh")
    before = current(scenario.host("cpu05"))
    variables = {
        "deploy_env": {"SLURM_TEST": "1"},
        "torchyard_batch": 2,
        "torchyard_failure_budget": 0,
        "torchyard_before": hooks / "drain.yml",
        "torchyard_after": hooks / "resume.yml",
        "slurm_controller": "cpu16",
        "slurm_node": "{{ inventory_hostname }}",
        "slurm_wait_minutes": 0,
    }
    run = scenario.run(variables=variables, limit=",".join(NODES))
    assert list(run.statuses.values()) == ["verified", "verified", "skipped", "verified", "failed", *["skipped"] * 3]
    assert "job 4711" in run.report["hosts"]["cpu07"]["reason"]
    assert "torchyard_failure_budget" in run.report["hosts"]["cpu12"]["reason"]
    assert [name for name in NODES if current(scenario.host(name)) != before] == ["cpu05", "cpu06", "cpu08"]
    log = controller.file("/slurm/log").content_string.splitlines()
    assert [log[:2], sorted(log[2:4]), sorted(log[4:6]), log[6:]] == [
        ["cpu05 DRAIN", "cpu05 RESUME"],
        ["cpu06 DRAIN", "cpu07 DRAIN"],
        ["cpu06 RESUME", "cpu07 RESUME"],
        ["cpu09 DRAIN"],
    ]

    scenario.host("cpu09").check_output("sudo rm /etc/profile.d/broken.sh")
    assert scenario.run(variables=variables, limit="cpu09").statuses == {"cpu09": "verified"}
    assert controller.check_output("cd /slurm; grep -r drained") == "cpu08:drained|a bad fan"
