"""Networks that join some hosts, and lead nowhere else."""

from __future__ import annotations

from .engine import LABEL, docker


def ensure(name: str) -> str:
    if name not in names():
        docker("network", "create", "--internal", f"--label={LABEL}", name)
    return name


def remove(name: str) -> None:
    docker("network", "rm", name)


def names() -> list[str]:
    return docker("network", "ls", "--filter", f"label={LABEL}", "--format", "{{.Name}}").split()
