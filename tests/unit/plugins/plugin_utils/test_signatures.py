"""Signed wheelhouses, with the real ssh-keygen and the real planner. The wheels are empty files."""

import json
import re
import shutil
import subprocess
import time

import pytest
from ansible_collections.torchyard.gpu.plugins.plugin_utils.claims import Claims
from ansible_collections.torchyard.gpu.plugins.plugin_utils.planner.fleet import Inspected, plan_fleet
from ansible_collections.torchyard.gpu.plugins.plugin_utils.wheelhouse import Wheelhouse, WheelhouseError
from frozen import HERE
from hypothesis import given, settings
from hypothesis import strategies as st
from manual import ROOT, examples
from planning import building
from planning.hosts import entry, host, plan, reading
from planning.keys import NAMESPACE, make_key, sign_again, trusting
from planning.tampering import TAMPERINGS, edit

NODE, OTHER_NODE = host("ubuntu-22.04", "gfx90a"), host("ubuntu-22.04", "gfx942")


@pytest.fixture(autouse=True)
def own_home(tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))
    for name in ("SSH_AUTH_SOCK", "XDG_CACHE_HOME"):
        monkeypatch.delenv(name, raising=False)


@pytest.fixture
def key(tmp_path):
    return make_key(tmp_path / "key of ours")


@pytest.fixture
def built(tmp_path, key):
    planned = plan(NODE, tmp_path, **trusting(key))
    building.build(planned)
    return planned


def directory_of(planned, project):
    wheelhouse = Wheelhouse(planned["site"]["wheelhouse"])
    return wheelhouse.path / wheelhouse.records()["builds"][planned["stock"]][project]


def refusal(home, node=NODE, **more):
    found = entry(node, home, **more)
    assert found["status"] == "refused", found["reason"]
    return found["reason"]


def test_ssh_keygen_accepts_every_new_entry(built, key, tmp_path):
    (tmp_path / "signers").write_text(f"site {key.with_suffix('.pub').read_text()}")
    manifests = list(tmp_path.glob("wheelhouse/*/manifest.json"))
    assert len(manifests) == 3
    for manifest in manifests:
        verify = ["ssh-keygen", "-Y", "verify", "-f", "signers", "-I", "site", "-n", NAMESPACE, "-s", f"{manifest}.sig"]
        subprocess.run(verify, input=manifest.read_bytes(), cwd=tmp_path, check=True)


def test_signatures_move_no_key_and_no_release(built, tmp_path):
    plain = plan(NODE, tmp_path / "plain")
    building.build(plain)
    assert building.release(plain) == building.release(built)
    assert not list(tmp_path.glob("plain/**/*.sig"))


def test_deploying_needs_no_private_key(built, key, tmp_path):
    key.unlink()
    assert building.release(plan(NODE, tmp_path, **trusting(key))) == building.release(built)


@pytest.mark.parametrize("project", ["torch", "vision", "dependencies"])
@pytest.mark.parametrize("way", TAMPERINGS)
def test_the_plan_refuses_a_bad_entry_even_by_force(built, key, tmp_path, project, way):
    tamper, words = TAMPERINGS[way]
    tamper(directory_of(built, project), make_key(tmp_path / "stranger"))
    assert words in refusal(tmp_path, **trusting(key), force=True)


@pytest.mark.parametrize("way", ["unsigned", "both", "stranger"])
def test_an_entry_that_goes_bad_after_the_plan_reaches_no_builder_and_no_release(built, tmp_path, way):
    tamper, words = TAMPERINGS[way]
    tamper(directory_of(built, "torch"), make_key(tmp_path / "stranger"))
    with pytest.raises(WheelhouseError, match=words):
        Claims(Wheelhouse.of(built["site"]), built, {}).claim("vision")
    with pytest.raises(WheelhouseError, match=words):
        building.release(built)


def test_what_a_new_extension_would_build_on_is_checked_in_the_plan(built, key, tmp_path):
    (directory_of(built, "torch") / "manifest.json.sig").unlink()
    assert "is not signed" in refusal(tmp_path, **trusting(key), extensions=["torchaudio"])


def test_a_stranger_is_named_by_fingerprint_and_can_be_trusted(built, key, tmp_path):
    stranger = make_key(tmp_path / "stranger", "-t", "ecdsa", "-N", "")
    sign_again(directory_of(built, "torch"), stranger)
    fingerprint = subprocess.check_output(["ssh-keygen", "-lf", stranger], text=True).split()[1]
    assert f"the key {fingerprint}, " in refusal(tmp_path, **trusting(key))
    assert plan(NODE, tmp_path, trusted_keys=[f"{key}.pub", stranger.with_suffix(".pub").read_text()])


def test_a_signature_for_another_purpose_does_not_count(built, key, tmp_path):
    sign_again(directory_of(built, "torch"), key, namespace="git")
    assert "does not match its signature" in refusal(tmp_path, **trusting(key))


@pytest.mark.parametrize("taken", [["torch"], ["dependencies"], ["torch", "vision", "dependencies"]], ids=str)
def test_records_cannot_pass_another_kinds_entries_off(built, key, tmp_path, taken):
    other = plan(OTHER_NODE, tmp_path, **trusting(key))
    building.build(other)
    theirs = {project: directory_of(other, project).name for project in taken}
    edit(tmp_path / "wheelhouse/records.json", lambda records: records["builds"][built["stock"]].update(theirs))
    assert "were not signed for it" in refusal(tmp_path, **trusting(key))
    assert "were not signed for it" in refusal(tmp_path, **trusting(key), packages=["scipy"])
    assert plan(OTHER_NODE, tmp_path, **trusting(key))


def test_deleted_packages_are_collected_again_with_no_compile(built, key, tmp_path):
    shutil.rmtree(directory_of(built, "dependencies"))
    assert list(building.build(plan(NODE, tmp_path, **trusting(key)))) == ["dependencies"]


def test_a_build_that_could_not_be_signed_does_not_start(key, tmp_path):
    stranger, locked = make_key(tmp_path / "stranger"), make_key(tmp_path / "locked", "-t", "ed25519", "-N", "phrase")
    assert "Set torchyard_signing_key" in refusal(tmp_path, trusted_keys=f"{key}.pub")
    assert "Add its public key" in refusal(tmp_path, signing_key=str(stranger), trusted_keys=f"{key}.pub")
    assert "must be in ssh-agent" in refusal(tmp_path, signing_key=str(locked))
    assert "No such file" in refusal(tmp_path, signing_key=str(tmp_path / "gone"))
    assert not (tmp_path / "wheelhouse").exists()


def test_a_key_with_a_passphrase_signs_through_the_agent(key, tmp_path, tmp_path_factory, monkeypatch):
    socket = tmp_path_factory.mktemp("agent") / "socket"
    monkeypatch.setenv("SSH_AUTH_SOCK", str(socket))
    with subprocess.Popen(["ssh-agent", "-D", "-a", socket], stdout=subprocess.PIPE) as agent:
        try:
            while agent.poll() is None and subprocess.run(["ssh-add", key], check=False).returncode == 2:
                time.sleep(0.05)
            subprocess.run(["ssh-keygen", "-p", "-P", "", "-N", "phrase", "-f", key], check=True)
            building.build(plan(NODE, tmp_path, **trusting(key)))
        finally:
            agent.terminate()
    assert plan(NODE, tmp_path, **trusting(key))["builder"] is None


def test_without_ssh_keygen_nothing_is_trusted(key, tmp_path, monkeypatch):
    building.build(plan(NODE, tmp_path, signing_key=str(key)))
    monkeypatch.setenv("PATH", str(tmp_path))
    assert "Install OpenSSH" in refusal(tmp_path, **trusting(key))


def test_hosts_of_one_build_must_agree(built, key, tmp_path):
    hosts = {"lax": Inspected(reading(tmp_path), NODE), "strict": Inspected(reading(tmp_path, **trusting(key)), NODE)}
    assert "Set both once" in plan_fleet(hosts, hosts)["strict"]["reason"]


def test_the_manual_signs_what_the_first_release_stored(tmp_path):
    shutil.copytree(HERE / "wheelhouse", tmp_path / "wheelhouse")
    (tmp_path / ".ssh").mkdir()
    subprocess.run(f"{examples.command('ssh-keygen')} -N ''", shell=True, check=True)
    (shown,) = (one.data for one in examples.ALL if (one.page, one.language) == ("docs/signatures.md", "yaml"))
    found = reading(tmp_path, **{name.removeprefix("torchyard_"): value for name, value in shown.items()})
    wheelhouse = Wheelhouse.of(found["settings"])
    (contents,) = wheelhouse.records()["builds"]
    with pytest.raises(WheelhouseError, match="is not signed"):
        wheelhouse.build(contents)
    for _ in range(2):
        subprocess.run(examples.command("for manifest"), shell=True, cwd=tmp_path, input=b"", check=True)
        assert wheelhouse.build(contents).keys() == {"torch", "vision", "dependencies"}


@pytest.mark.parametrize("setting", ["signing_key", "trusted_keys"])
def test_downloads_leave_a_signed_wheelhouse(key, tmp_path, setting):
    assert reading(tmp_path)["settings"]["downloads"] == f"{tmp_path}/wheelhouse"
    found = reading(tmp_path, **{setting: trusting(key)[setting]})
    assert found["settings"]["downloads"] == f"{tmp_path}/.cache/torchyard"


@pytest.mark.parametrize(
    ("text", "words"), [("", "holds no key"), ("# none\n", "holds no key"), ("\nssh-ed25519\n", "line 2")]
)
def test_a_file_without_keys_does_not_turn_the_check_off(tmp_path, text, words):
    (tmp_path / "keys").write_text(text)
    assert words in reading(trusted_keys=str(tmp_path / "keys"))["error"]


def test_a_private_key_in_the_wrong_place_is_not_repeated(key):
    secret = key.read_text()
    for wrong in ({"trusted_keys": str(key)}, {"trusted_keys": [secret]}, {"signing_key": " ".join(secret.split())}):
        found = reading(**wrong)
        assert "private key" in found["error"]
        assert secret.splitlines()[1] not in json.dumps(found)


@settings(derandomize=True, max_examples=100, deadline=None)
@given(st.text(max_size=20), st.text(max_size=20))
def test_no_text_adds_an_option_or_a_line_to_the_signers(before, after):
    found = reading(trusted_keys=[f"{before}ssh-ed25519 AAAAC3Nz {after}"])
    assert found["error"] or [key.split(" ")[1:] for key in found["settings"]["trusted_keys"]] == [["AAAAC3Nz"]]


def test_no_code_looks_for_downloads_anywhere_else():
    files = [*ROOT.glob("roles/**/*.yml"), *ROOT.glob("playbooks/**/*.yml"), *ROOT.glob("plugins/action/*.py")]
    lines = [line for path in files for line in path.read_text().splitlines()]
    places = [line for line in lines if re.search(r'[/"]\.(tools|supplies)\b', line)]
    assert places
    assert [line for line in places if "downloads" not in line] == []
