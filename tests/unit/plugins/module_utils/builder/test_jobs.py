"""How much of a host a build takes."""

import os

import pytest
from ansible_collections.torchyard.gpu.plugins.module_utils.builder.jobs import has_desktop, jobs_that_fit
from ansible_collections.torchyard.gpu.plugins.module_utils.resources import free_memory_mb

GB = 1 << 30


@pytest.mark.parametrize(
    ("cpus", "free_mb", "desktop", "jobs"),
    [(64, 32_000, False, 6), (64, 32_000, True, 5), (2, 256_000, False, 2), (8, 2_000, True, 1)],
)
def test_jobs_fit_cores_and_memory(cpus, free_mb, desktop, jobs):
    assert jobs_that_fit(cpus, free_mb, 5_000, desktop) == jobs


@pytest.mark.parametrize(
    ("session", "found"),
    [("TYPE=wayland\nCLASS=user", True), ("TYPE=x11\nCLASS=greeter", False), ("TYPE=tty\nCLASS=user", False)],
)
def test_only_somebody_at_a_screen_makes_a_desktop(tmp_path, session, found):
    sessions = tmp_path / "run/systemd/sessions"
    sessions.mkdir(parents=True)
    (sessions / "2").write_text(f"UID=1000\n{session}\n")
    os.mkfifo(sessions / "2.ref")
    assert has_desktop(tmp_path) == found


@pytest.mark.parametrize(
    ("group", "files", "free_gb"),
    [
        ("0::/job", {}, 40),
        ("0::/job", {"job/memory.max": 16 * GB, "job/memory.stat": f"anon {4 * GB}\nfile {9 * GB}"}, 12),
        (
            "4:memory:/job",
            {"memory/job/memory.limit_in_bytes": 8 * GB, "memory/job/memory.stat": f"rss 1\ntotal_rss {GB}"},
            7,
        ),
    ],
)
def test_memory_that_programs_hold_is_not_free_and_file_caches_are(tmp_path, group, files, free_gb):
    meminfo = f"MemTotal: {64 * GB // 1024} kB\nMemAvailable: {40 * GB // 1024} kB\n"
    tree = {"proc/meminfo": meminfo, "proc/self/cgroup": group, **{f"sys/fs/cgroup/{k}": v for k, v in files.items()}}
    for name, content in tree.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(str(content))
    assert free_memory_mb(tmp_path, {}) == free_gb * 1024
