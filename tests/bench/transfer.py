"""The controller's memory while 2 GB move over SSH, either way: python tests/bench/transfer.py"""

import json
import os
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path

from lab import engine, hosts, lifecycle, timing

HOST = "bench-transfer"
SIZE = 2 << 30
LIMIT_MB = 200


def resident_mb(pid):
    """Of a process and all below it."""
    with suppress(OSError):
        own = int(Path(f"/proc/{pid}/statm").read_text().split()[1]) * os.sysconf("SC_PAGE_SIZE") / 1e6
        children = (
            child for task in Path(f"/proc/{pid}/task").iterdir() for child in (task / "children").read_text().split()
        )
        return own + sum(map(resident_mb, children))
    return 0


def peak_mb(inventory, task):
    playbook = inventory.with_name("move.yml")
    playbook.write_text(json.dumps([{"hosts": "gpu_hosts", "gather_facts": False, "tasks": [task]}]))
    process, peak = timing.start(playbook, inventory), 0
    while process.poll() is None:
        peak = max(peak, resident_mb(process.pid))
        time.sleep(0.02)
    assert process.returncode == 0, inventory.with_name("output").read_text()
    return peak


def both_ways(directory, size):
    wheel = directory / f"big-{size}-py3-none-any.whl"
    with wheel.open("wb") as file:
        file.truncate(size)
    plan = {"site": {"wheelhouse": directory / "wheelhouse", "signing_key": None, "trusted_keys": []}}
    # The transport that holds all that it moves in memory.
    inventory = timing.write_inventory(
        directory, [HOST], {"ansible_ssh_transfer_method": "piped", "torchyard_plan": plan}
    )
    send = {"files": [{"src": str(wheel)}], "dest": "/var/tmp/wheels"}
    up = peak_mb(inventory, {"torchyard.gpu.send_files": send, "become": True})
    checksum = engine.docker("exec", HOST, "sha256sum", f"/var/tmp/wheels/{wheel.name}").split()[0]
    result = {"files": [{"name": wheel.name, "size": size, "sha256": checksum}]}
    fetch = {"src": "/var/tmp/wheels", "inputs": {"project": "dependencies", "size": size}, "result": result}
    return up, peak_mb(inventory, {"torchyard.gpu.wheelhouse_add": fetch})


def main():
    lifecycle.up(["engine"])
    hosts.start(HOST, "debian-13-vision", sshd=True)
    try:
        with tempfile.TemporaryDirectory(dir="/var/tmp") as directory:
            small, large = (both_ways(Path(directory), size) for size in (1024, SIZE))
    finally:
        hosts.remove(HOST)
    for way, base, peak in zip(("To the host", "From the host"), small, large):
        print(f"{way}: {peak:.0f} MB for 2 GB, {base:.0f} MB for 1 kB, {peak - base:.0f} MB more; limit {LIMIT_MB}")
    return 0 if all(peak - base < LIMIT_MB for base, peak in zip(small, large)) else 1


if __name__ == "__main__":
    sys.exit(main())
