import pytest


@pytest.fixture
def planned():
    """Make the planner's entry for one host."""

    def make(warnings=(), outlook=None, **overrides):
        plan = {
            "stack": "rocm-7.0",
            "why": "The newest stack for gfx90a on Ubuntu 22.04.",
            "backend": "rocm",
            "archs": ["gfx90a"],
            "hsa_override": None,
            "torch": "2.8.0",
            "vision": "0.23.0",
            "rocm": "7.0.2",
            "cuda": None,
            "python": "3.10",
            "key": "0123456789abcdef",
            "builder": "node001",
            "os": {"release": "ubuntu-22.04"},
            "sources": {"torch": {"repo": "https://ann:hunter2@git.example.org/pytorch", "ref": "v2.8.0"}},
            "build": {"env": {"TOKEN": "hunter2"}},
            "site": {"proxy": "ann:hunter2@proxy.example.org"},
            "outlook": {
                "gpu": "4 x Instinct MI210",
                "install": ["ROCm 7.0.2", "gcc 11"],
                "remove": ["ROCm 5.4"],
                "reboot": True,
                "download_gb": 6.54,
                "disk_gb": 60,
                "hours": 1.5,
                "servers": ["repo.example.org"],
                "prebuilt_hint": "An official wheel covers gfx90a.",
                **(outlook or {}),
            },
            **overrides,
        }
        return {"status": "planned", "reason": None, "plan": plan, "warnings": list(warnings)}

    return make


@pytest.fixture
def verified():
    return {
        "status": "verified",
        "release": {"id": "r1", "python": "/opt/my yard/current/bin/python", "activate": "/opt/my yard/activate"},
        "wheels": ["torch-2.8.0+rocm7.0.gfx90a-cp310-cp310-linux_x86_64.whl"],
        "verification": [{"name": "matmul", "ok": True, "detail": "equal to the CPU's"}, {"name": "nms", "ok": True}],
        "todo": ["Log in again."],
        "builds": [{"project": "torch", "seconds": 4000, "cache_hits": 30, "cache_misses": 10}],
    }


@pytest.fixture
def failed():
    return {
        "status": "failed",
        "stage": "build",
        "reason": "torch did not compile. The disk is full.",
        "diagnosis": {
            "kind": "disk_full",
            "cause": "The disk is full.",
            "fix": "Free some space.",
            "evidence": ["write https://ann:hunter2@git.example.org/x: No space left on device"],
        },
        "log": "/reports/logs/build.log",
    }
