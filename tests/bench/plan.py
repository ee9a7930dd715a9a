"""The cost of `plan` against Ansible's own, as ratios in one run: python tests/bench/plan.py."""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

ROOT = Path(__file__).parents[2]
KINDS = ("ubuntu-22.04 gfx90a", "rocky-9 gfx942", "centos-7 gfx803", "ubuntu-24.04 7.0")
GATHER = "[{hosts: gpu_hosts, gather_facts: true}]"
SET_FACT = "[{hosts: gpu_hosts, gather_facts: false, tasks: [{ansible.builtin.set_fact: {answer: 42}}]}]"


def seconds(playbook, inventory):
    """Return the time on the clock and on the CPUs."""
    started, before = time.monotonic(), os.times()
    argv = [sys.executable, "-m", "ansible", "playbook", playbook, "-i", inventory]
    subprocess.run(argv, cwd=ROOT, stdin=subprocess.DEVNULL, capture_output=True, check=True)
    return time.monotonic() - started, sum(os.times()[2:4]) - sum(before[2:4])


def within(limit, title, host_lines, baseline):
    with tempfile.TemporaryDirectory() as directory:
        inventory, playbook = Path(directory, "hosts"), Path(directory, "baseline.yml")
        inventory.write_text("\n".join(["[gpu_hosts]", *host_lines]))
        playbook.write_text(baseline)
        (base, base_cpu), (plan, plan_cpu) = seconds(playbook, inventory), seconds("playbooks/plan.yml", inventory)
    print(
        f"{title}: plan {plan:.1f} s, baseline {base:.1f} s, ratio {plan / base:.2f} "
        f"({plan_cpu / base_cpu:.2f} in CPU time); the limit is {limit}"
    )
    return plan / base <= limit


def main():
    # Fifty names for this machine. Naming the interpreter spares the baseline its discovery.
    local = f"ansible_connection=local ansible_python_interpreter={sys.executable} torchyard_backend=cpu"
    real = [f"host{number} {local}" for number in range(50)]
    planned = [
        "host{} torchyard_os={} torchyard_archs={}".format(number, *KINDS[number % len(KINDS)].split())
        for number in range(1000)
    ]
    results = [
        within(1.5, "50 hosts, against fact gathering", real, GATHER),
        within(3, "1,000 hosts that do not exist yet, against one set_fact each", planned, SET_FACT),
    ]
    return 0 if all(results) else 1


if __name__ == "__main__":
    sys.exit(main())
