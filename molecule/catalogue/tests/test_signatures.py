"""A signed wheelhouse, on the host `box` with a prefix and a work directory of its own."""

import shutil
import subprocess

import evidence
import pytest
from planning.keys import NAMESPACE, make_key, trusting
from planning.tampering import TAMPERINGS


@pytest.fixture(scope="module")
def home(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        directory = tmp_path_factory.mktemp("signed")
        patch.delenv("SSH_AUTH_SOCK", raising=False)
        patch.setenv("XDG_CACHE_HOME", str(directory / "cache"))
        yield directory


@pytest.fixture(scope="module")
def signed(scenario, home):
    """The variables of a run that has signed its wheels and deployed them."""
    settings = {"wheelhouse": home / "wheelhouse", "prefix": "/opt/signed", "work_dir": "/var/lib/signed"}
    settings.update(trusting(make_key(home / "key")))
    variables = {f"torchyard_{name}": value for name, value in settings.items()}
    assert scenario.run(variables=variables, limit="box").statuses == {"box": "built"}
    return variables


def test_the_controller_signs_and_keeps_its_key(scenario, home, signed):
    (home / "signers").write_text(f"site {(home / 'key.pub').read_text()}")
    (manifest,) = home.glob("wheelhouse/*/manifest.json")
    verify = ["ssh-keygen", "-Y", "verify", "-f", "signers", "-I", "site", "-n", NAMESPACE, "-s", f"{manifest}.sig"]
    subprocess.run(verify, input=manifest.read_bytes(), cwd=home, check=True)

    box, secret = scenario.host("box"), (home / "key").read_text().splitlines()[4]
    assert box.file("/opt/signed/current/bin/python").exists
    places = "/opt/signed /var/lib/signed /home /root /tmp /var/tmp /etc"
    assert box.run(f"sudo grep -rlF -D skip -e %s {places}", secret).stdout == ""
    assert box.run(f"sudo grep -rlF -D skip -e %s {places}", "/opt/signed").stdout, "the search finds nothing at all"


@pytest.mark.parametrize("way", ["both", "moved", "stranger"])
def test_a_bad_entry_changes_no_host(scenario, home, signed, tmp_path, way):
    tamper, words = TAMPERINGS[way]
    wheelhouse = shutil.copytree(home / "wheelhouse", tmp_path / "wheelhouse")
    (entry,) = evidence.entries(wheelhouse)
    tamper(wheelhouse / entry, make_key(tmp_path / "stranger"))
    before = evidence.changed_files(scenario.host("box"))

    # A new prefix, so that the host would have to get the wheels.
    variables = {**signed, "torchyard_wheelhouse": wheelhouse, "torchyard_prefix": "/opt/refused"}
    run = scenario.run(variables=variables, limit="box")
    assert (run.statuses, run.changed("box")) == ({"box": "refused"}, 0)
    assert words in run.report["hosts"]["box"]["reason"]
    assert evidence.changed_files(scenario.host("box")) == before
