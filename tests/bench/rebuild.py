"""On the demo's hosts: a run with nothing to do, and a rebuild from a warm cache. python tests/bench/rebuild.py"""

import json
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from ansible_collections.torchyard.gpu.plugins.module_utils.release.verification import projects_of
from ansible_collections.torchyard.gpu.plugins.plugin_utils.planner.projects import core_members
from lab import engine, hosts, timing

HOSTS = ["demo-builder", "demo-node"]
FILES = timing.CHECKOUT / "roles/deploy/files"


def verification_alone():
    """The script that verifies, on both hosts at once, with no Ansible around it."""
    release = json.loads(engine.docker("exec", HOSTS[0], "cat", "/opt/torchyard/current/release.json"))
    request = {"mode": "device", "masks": {}, "checks": [], "test_files": [], "path": "/opt/torchyard/current"}
    request["projects"] = projects_of(release, core_members())
    for name in HOSTS:
        engine.docker("cp", f"{FILES}/.", f"{name}:/tmp/checks")
    command = ("/opt/torchyard/current/bin/python", "-B", "/tmp/checks/verify.py", json.dumps({**release, **request}))
    started = time.monotonic()
    with ThreadPoolExecutor() as pool:
        outputs = list(pool.map(lambda name: engine.docker("exec", "-u", hosts.USER, name, *command), HOSTS))
    assert all('"CNN on cpu", "ok": true' in output for output in outputs), outputs
    return time.monotonic() - started


def nothing_to_do(directory):
    inventory = timing.write_inventory(directory, HOSTS, timing.demo_settings())
    (directory / "gather.yml").write_text("[{hosts: gpu_hosts, gather_facts: true}]")
    rounds = [
        (
            timing.play("build.yml", inventory).seconds,
            verification_alone(),
            timing.play(directory / "gather.yml", inventory).seconds,
        )
        for attempt in range(3)
    ]
    run, verification, gathering = map(min, zip(*rounds))
    return timing.judge(f"Nothing to do, less {verification:.1f} s of verification", run - verification, gathering, 1.5)


def torch_manifest(wheelhouse):
    (wheel,) = wheelhouse.glob("*/torch-*.whl")
    return json.loads(wheel.with_name("manifest.json").read_text())


def warm_cache(directory):
    settings = timing.demo_settings()
    cold = torch_manifest(settings["torchyard_wheelhouse"])
    assert cold["cache_hits"] < cold["cache_misses"] / 20, "the demo's build was not cold: run make demo-clean demo"
    engine.docker(
        "exec", HOSTS[0], "sh", "-c", "cd /var/lib/torchyard && rm -rf trees/*/*/build trees/*/*.json jobs/* wheels/*"
    )
    inventory = timing.write_inventory(
        directory, HOSTS[:1], {**settings, "torchyard_wheelhouse": directory / "wheelhouse"}
    )
    timing.play("build.yml", inventory, "--tags", "build")
    warm = torch_manifest(directory / "wheelhouse")
    print(f"Warm cache: {warm['cache_hits']} hits, {warm['cache_misses']} misses")
    # Other work may have slowed the cold build, so it counts as if it had had every core all the time.
    least_cold = cold["cpu_seconds"] / int(engine.docker("exec", HOSTS[0], "nproc"))
    return all(
        [
            timing.judge("Warm cache, on the clock", warm["seconds"], least_cold, 0.025),
            timing.judge("Warm cache, in CPU time", warm["cpu_seconds"], cold["cpu_seconds"], 0.05),
        ]
    )


def main():
    with tempfile.TemporaryDirectory() as directory:
        return 0 if all([nothing_to_do(Path(directory)), warm_cache(Path(directory))]) else 1


if __name__ == "__main__":
    sys.exit(main())
