"""The `scenario` fixture, which every scenario's tests get beside testinfra's `host`."""

from __future__ import annotations

import json
import os
import re
import signal
import subprocess
import tempfile
import time
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Callable, Mapping, Sequence

import pytest
import testinfra
from lab import engine, hosts, ssh
from lab.machine import guests

pytest.register_assert_rewrite("gated_build")


@dataclass(frozen=True)
class Run:
    """What a playbook did. `report` is the report.json of this run, or None if it wrote none."""

    status: int
    output: str = field(repr=False)
    report: Any

    @property
    def statuses(self) -> dict[str, str]:
        return {name: entry["status"] for name, entry in self.report["hosts"].items()}

    @property
    def lines_besides_progress(self) -> list[str]:
        return [line for line in self.output.splitlines() if not re.match(r"\[(?!WARNING|ERROR)[^]]+\] ", line)]

    def changed(self, name: str) -> int:
        """The number of changes in Ansible's recap."""
        (count,) = re.findall(rf"^{re.escape(name)} +: ok=\d+ +changed=(\d+)", self.output, re.MULTILINE)
        return int(count)


@dataclass(frozen=True)
class Started:
    """A playbook that is running."""

    process: subprocess.Popen[bytes]
    directory: Path

    @property
    def output(self) -> str:
        return (self.directory / "output").read_text()

    def wait_until(self, condition: Callable[[], object]) -> None:
        deadline = time.monotonic() + 1800
        while not condition():
            assert self.process.poll() is None, f"the playbook ended first:\n{self.output[-4000:]}"
            assert time.monotonic() < deadline, self.output[-4000:]
            time.sleep(0.5)

    def kill(self) -> None:
        """As a power cut would: with its workers, which have sessions of their own, and with no time to tidy up."""
        self.process.send_signal(signal.SIGSTOP)
        for worker in Path(f"/proc/{self.process.pid}/task/{self.process.pid}/children").read_text().split():
            with suppress(ProcessLookupError):
                os.kill(int(worker), signal.SIGKILL)
        self.process.kill()
        self.process.wait()

    def finish(self) -> Run:
        status, report = self.process.wait(), self.directory / "report.json"
        print(self.output)  # pytest shows it if the test fails
        assert "DEPRECATION WARNING" not in self.output
        return Run(status, self.output, json.loads(report.read_text()) if report.exists() else None)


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

    def container(self, name: str) -> str:
        return str(json.loads((self.inventory / "lab.json").read_text())["all"]["hosts"][name]["lab_container"])

    def host(self, name: str) -> Any:
        """The testinfra host of one platform. It does not go by Ansible's connection, which a test may have cut."""
        if self.container(name) in guests.names():  # as root, whose logins logind leaves alone
            login = {"ssh_identity_file": str(ssh.key()), "ssh_extra_args": ssh.OPTIONS, "timeout": 120}
            return testinfra.get_host(f"ssh://root@127.0.0.1:{guests.port(self.container(name))}", **login)
        return testinfra.get_host(f"docker://{hosts.USER}@{self.container(name)}")

    def start(
        self,
        playbook: str | Path = "playbooks/build.yml",
        variables: Mapping[str, object] | None = None,
        limit: str | None = None,
        options: Sequence[str] = (),
        callback: str = "default",
    ) -> Started:
        """Start a playbook (a path from the project's root, or a collection's name for it) on the scenario's hosts."""
        directory = Path(tempfile.mkdtemp(prefix="reports-", dir=self.directory))
        extra = {"torchyard_report_dir": directory, **(variables or {})}
        command = ["ansible-playbook", str(playbook), "-i", str(self.inventory), "-e", json.dumps(extra, default=str)]
        with (directory / "output").open("w") as output:
            process = subprocess.Popen(
                [*command, *(["--limit", limit] if limit else []), *options],
                cwd=self.project,
                env={
                    **os.environ,
                    "ANSIBLE_FORCE_COLOR": "0",
                    "ANSIBLE_NOCOLOR": "1",
                    "ANSIBLE_STDOUT_CALLBACK": callback,
                },
                stdin=subprocess.DEVNULL,
                stdout=output,
                stderr=subprocess.STDOUT,
            )
        return Started(process, directory)

    def run(self, *arguments: Any, **options: Any) -> Run:
        """The same, and wait for its end."""
        return self.start(*arguments, **options).finish()


def pytest_configure() -> None:
    # testinfra runs `docker exec` itself.
    os.environ["DOCKER_HOST"] = engine.address()


@pytest.fixture(scope="session")
def scenario() -> Scenario:
    return Scenario()


@pytest.fixture
def joining(tmp_path: Path) -> Callable[..., list[str]]:
    """Return the options that add hosts, with variables, to gpu_hosts for one run."""

    def joining(**more: Mapping[str, object]) -> list[str]:
        (tmp_path / "more.json").write_text(json.dumps({"gpu_hosts": {"hosts": more}}, default=str))
        return ["-i", str(tmp_path / "more.json")]

    return joining
