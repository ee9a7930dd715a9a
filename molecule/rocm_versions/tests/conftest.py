"""What the tests ask of an apt and a yum host alike."""

import re
from pathlib import Path

import pytest
from lab import scenario as lab_scenario
from lab.state import URL
from manual import examples

ROLES = Path(__file__).parents[1] / "roles.yml"
ROCM_NAMES = re.compile(r"roc(?!ky)|hip|hsa|miopen|rccl|amd-smi|amdgpu-install")


class Machine:
    def __init__(self, name, host):
        self.name, self.host, self.apt = name, host, name == "apt"

    def sudo(self, command, *arguments):
        return self.host.run("sudo sh -ec %s sh" + " %s" * len(arguments), command, *arguments)

    def output(self, command, *arguments):
        done = self.sudo(command, *arguments)
        assert done.rc == 0, done
        return done.stdout.strip()

    def packages(self):
        """With apt, also those of which only configuration is left."""
        listing = "dpkg-query -W -f '${Package}\\n'" if self.apt else "rpm -qa --qf '%{NAME}\\n'"
        return {name for name in self.output(listing).split() if ROCM_NAMES.match(name)}

    def held(self):
        if self.apt:
            return set(self.output("apt-mark showhold").split())
        locks = self.output("grep -v '^#' /etc/dnf/plugins/versionlock.list || true")
        return {lock.rsplit("-", 2)[0] for lock in locks.split()}

    def files(self):
        """The collection's files under /etc."""
        return set(self.output("find /etc -name '*torchyard-*' ! -name '*torchyard-lab*'").split())

    def default(self):
        return self.output("readlink -m /opt/rocm")

    def assert_works(self, version):
        assert self.output("cat /opt/rocm/.info/version").startswith(version)
        assert self.sudo("/opt/rocm/bin/hipcc --version").rc == 0
        refresh = self.sudo("apt-get update -q -o APT::Update::Error-Mode=any" if self.apt else "yum -y makecache")
        assert refresh.rc == 0 and "Ignoring repositories" not in refresh.stdout + refresh.stderr, refresh


@pytest.fixture(scope="session")
def machines(scenario):
    return [Machine(name, scenario.host(name)) for name in ("apt", "yum")]


@pytest.fixture(scope="session")
def roles(scenario):
    """Run both roles. `mirror` takes the place of repo.radeon.com for the ROCm repository, but not for its key."""

    def run(version, mirror=None, limit=None, options=(), **variables):
        mirrors = dict(lab_scenario.variables()["torchyard_mirrors"])
        for kind in ("apt", "el9") if mirror else ():
            base = mirror if "://" in mirror else f"{URL}/{mirror}"
            mirrors[f"https://repo.radeon.com/rocm/{kind}/"] = f"{base}/rocm/{kind}/"
        variables = {"torchyard_rocm_version": version, "torchyard_mirrors": mirrors, **variables}
        return scenario.run(ROLES, variables, limit, options)

    return run


@pytest.fixture(scope="session")
def documented(scenario):
    """Run the playbook that a page of the documentation shows."""

    def run(page, **variables):
        playbook = scenario.directory / "documented.yml"
        playbook.write_text(examples.playbook(page))
        return scenario.run(playbook, variables)

    return run
