import os

import pytest
from ansible_collections.torchyard.gpu.plugins.module_utils.resources import usable_cpus, usable_memory_mb

GIB = 2**30
V1 = "4:memory:/docker/abc\n3:cpu,cpuacct:/docker/abc\n"
V2 = "0::/job/step\n"


@pytest.mark.parametrize(
    ("cgroup", "files", "environ", "expected"),
    [
        ("", {}, {}, (16, 65536)),
        (V2, {"job/step/cpu.max": "max 100000", "job/step/memory.max": "max"}, {}, (16, 65536)),
        (
            V2,
            {"job/cpu.max": "250000 100000", "job/memory.max": 4 * GIB, "job/step/memory.max": 8 * GIB},
            {},
            (3, 4096),
        ),
        (V2, {"job/step/memory.high": GIB, "job/cpu.max": "x y z"}, {}, (16, 1024)),
        (V1, {"cpu/cpu.cfs_quota_us": 50000, "cpu/cpu.cfs_period_us": 100000}, {}, (1, 65536)),
        (
            V1,
            {"cpu/cpu.cfs_quota_us": -1, "cpu/cpu.cfs_period_us": 1, "memory/memory.limit_in_bytes": GIB},
            {},
            (16, 1024),
        ),
        ("", {}, {"SLURM_CPUS_ON_NODE": "4", "SLURM_MEM_PER_CPU": "2000"}, (4, 8000)),
        ("", {}, {"SLURM_MEM_PER_NODE": "0"}, (16, 65536)),
    ],
)
def test_the_tightest_limit_counts(tmp_path, monkeypatch, cgroup, files, environ, expected):
    monkeypatch.setattr(os, "sched_getaffinity", lambda pid: set(range(16)))
    tree = {"proc/meminfo": "MemTotal: 67108864 kB\n", "proc/self/cgroup": cgroup}
    for name, text in {**tree, **{f"sys/fs/cgroup/{name}": text for name, text in files.items()}}.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(f"{text}\n")
    assert (usable_cpus(tmp_path, environ), usable_memory_mb(tmp_path, environ)) == expected
