"""What a deploy costs, against a play by hand and as the fleet grows: python tests/bench/deploy.py [real] [growth]"""

import json
import sys
import tempfile
from contextlib import contextmanager
from pathlib import Path

from ansible_collections.torchyard.gpu.plugins.module_utils.release.verification import projects_of
from ansible_collections.torchyard.gpu.plugins.plugin_utils.planner.projects import core_members
from lab import engine, hosts, lifecycle, scenario, timing

PYTHON = "/opt/by-hand/bin/python"


@contextmanager
def fleet(count, image):
    names = [f"bench-{number:02}" for number in range(count)]
    try:
        for name in names:
            hosts.start(name, image, sshd=True)
        yield names
    finally:
        for name in names:
            hosts.remove(name)


def by_hand(wheels):
    """Copy, install and verify the same, as briefly as builtin modules allow."""
    release = {"method": "wheel", "backend": "cpu", "versions": {}, "torch": "2.6.0", "vision": "0.21.0"}
    release["projects"] = projects_of(release, core_members())
    request = json.dumps({**release, "mode": "device", "masks": {}, "checks": [], "test_files": []})
    install = f"{PYTHON} -m pip install --no-index --no-deps /var/tmp/wheels/*.whl"
    tasks = [
        {"copy": {"src": "{{ item }}", "dest": "/var/tmp/wheels/"}, "loop": [str(wheel) for wheel in wheels]},
        {"copy": {"src": f"{timing.CHECKOUT}/roles/deploy/files/", "dest": "/var/tmp/checks/"}},
        {"shell": f"python3 -m venv /opt/by-hand && {install}"},
        {
            "command": {"argv": [PYTHON, "/var/tmp/checks/verify.py", request]},
            "register": "said",
            "failed_when": """'"CNN on cpu", "ok": true' not in said.stdout""",
        },
    ]
    return [{"hosts": "gpu_hosts", "gather_facts": False, "become": True, "tasks": tasks}]


def real(directory):
    settings = {**timing.demo_settings(), "torchyard_builders": []}
    wheelhouse = settings["torchyard_wheelhouse"]
    release = json.loads(engine.docker("exec", "demo-node", "cat", "/opt/torchyard/current/release.json"))
    entries = [wheelhouse / entry for entry in release["entries"].values()]
    manifests = [json.loads((entry / "manifest.json").read_text()) for entry in entries]
    needed = {name for manifest in manifests for name in manifest.get("system_packages", [])}
    wheels = [wheel for entry in entries for wheel in entry.glob("*.whl")]
    (directory / "by-hand.yml").write_text(json.dumps(by_hand(wheels)))
    with fleet(5, "debian-13-vision") as names:
        for name in names:  # prepared: it has the libraries
            installed = engine.docker("exec", name, "dpkg-query", "--show", "--showformat", "${Package} ").split()
            if missing := needed.difference(installed):
                engine.docker(
                    "exec", name, "sh", "-c", 'apt-get update -qq && apt-get install -yqq "$@"', "sh", *missing
                )
        inventory = timing.write_inventory(directory, names, settings)
        hand, ours = (timing.play(playbook, inventory) for playbook in (directory / "by-hand.yml", "build.yml"))
    print(f"In CPU time: {ours.cpu_seconds:.0f} s against {hand.cpu_seconds:.0f} s")
    return timing.judge("The demo's wheels to 5 hosts", ours.seconds, hand.seconds, 0.8)


def growth(directory):
    """With the miniature and no computing, so that the collection's own cost shows."""
    settings = {
        **scenario.variables(),
        "torchyard_python": "system",
        "torchyard_torch_version": "2.8.0",
        "torchyard_blas_packages": [],
        "torchyard_verify": "build_only",
    }
    with fleet(1, "debian-13-tools") as names:
        timing.play("build.yml", timing.write_inventory(directory, names, settings), "--tags", "build")
    seconds = {}
    for count in (5, 20, 50):
        with fleet(count, "debian-13") as names:
            seconds[count] = timing.play("build.yml", timing.write_inventory(directory, names, settings)).seconds
        print(f"{count} new hosts: {seconds[count]:.0f} s")
    early, late = (seconds[20] - seconds[5]) / 15, (seconds[50] - seconds[20]) / 30
    return timing.judge("An added host from 20 to 50, against one from 5 to 20", late, early, 1.3)


def main():
    lifecycle.up()
    results = []
    for part in (part for part in (real, growth) if part.__name__ in sys.argv[1:] or not sys.argv[1:]):
        with tempfile.TemporaryDirectory() as directory:
            results.append(part(Path(directory)))
    return 0 if results and all(results) else 1


if __name__ == "__main__":
    sys.exit(main())
