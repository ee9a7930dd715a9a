"""The `scenario` fixture, which every scenario's tests get beside testinfra's `host`."""

from __future__ import annotations

import json
import os
import subprocess
import tempfile
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Mapping, Sequence

import pytest
import testinfra
from lab import engine


@dataclass(frozen=True)
class Run:
    """What a playbook did. `report` is the report.json of this run, or None if it wrote none."""

    status: int
    output: str = field(repr=False)
    report: Any


class Scenario:
    def __init__(self) -> None:
        self.project = Path(os.environ["MOLECULE_PROJECT_DIRECTORY"])
        self.directory = Path(os.environ["MOLECULE_EPHEMERAL_DIRECTORY"])
        self.inventory = self.directory / "inventory"
        self.wheelhouse = self.directory / "wheelhouse"

    @property
    def report(self) -> Any:
        """The report.json of molecule's last converge. `run` leaves it alone."""
        return json.loads((self.directory / "reports/report.json").read_text())

    def host(self, name: str) -> Any:
        """The testinfra host of one platform."""
        return testinfra.get_host(f"ansible://{name}", ansible_inventory=str(self.inventory))

    def run(
        self,
        playbook: str | Path = "playbooks/build.yml",
        variables: Mapping[str, object] | None = None,
        limit: str | None = None,
        options: Sequence[str] = (),
    ) -> Run:
        """Run a playbook (a path from the project's root, or a collection's name for it) on the scenario's hosts."""
        extra = {"torchyard_report_dir": tempfile.mkdtemp(prefix="reports-", dir=self.directory), **(variables or {})}
        command = ["ansible-playbook", str(playbook), "-i", str(self.inventory), "-e", json.dumps(extra, default=str)]
        done = subprocess.run(
            [*command, *(["--limit", limit] if limit else []), *options],
            cwd=self.project,
            env={**os.environ, "ANSIBLE_FORCE_COLOR": "0", "ANSIBLE_NOCOLOR": "1"},
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
            check=False,
        )
        print(done.stdout)  # pytest shows it if the test fails
        report = Path(str(extra["torchyard_report_dir"]), "report.json")
        return Run(done.returncode, done.stdout, json.loads(report.read_text()) if report.exists() else None)


def pytest_configure() -> None:
    # testinfra runs `docker exec` itself.
    os.environ["DOCKER_HOST"] = engine.address()


@pytest.fixture(scope="session")
def scenario() -> Scenario:
    return Scenario()
