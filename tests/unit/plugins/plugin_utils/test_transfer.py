"""Files whole and in pieces, through a real shell."""

import hashlib
import shutil
import subprocess
import tempfile
from pathlib import Path
from types import SimpleNamespace

import pytest
from ansible.errors import AnsibleError
from ansible_collections.torchyard.gpu.plugins.plugin_utils import transfer
from ansible_collections.torchyard.gpu.plugins.plugin_utils.transfer import Parcel, Transfer, TransferError
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

PIECE = 16


class LocalAction:
    """What Transfer uses of an action plugin."""

    def __init__(self, directory, transport="unknown", method=None, sftp=True):
        self.moved, self.options, self.sftp = [], {"ssh_transfer_method": method}, sftp
        self._connection = SimpleNamespace(
            _shell=SimpleNamespace(tmpdir=str(directory)),
            transport=transport,
            get_option=self.options.get,
            set_option=self.options.__setitem__,
            fetch_file=self._transfer_file,
        )

    def _transfer_file(self, source, destination):
        if self.options["ssh_transfer_method"] == "sftp" and not self.sftp:
            raise AnsibleError("subsystem request failed")
        self.moved.append(Path(source).stat().st_size)
        shutil.copyfile(source, destination)

    def _low_level_execute_command(self, command):
        done = subprocess.run(["sh", "-c", command], capture_output=True, text=True, check=False)
        return {"rc": done.returncode, "stdout": done.stdout, "stderr": done.stderr}


@pytest.fixture(autouse=True)
def small_pieces(monkeypatch):
    monkeypatch.setattr(transfer, "PIECE", PIECE)


def parcel(path, content):
    path.write_bytes(content)
    return Parcel(path, hashlib.sha256(content).hexdigest())


@settings(derandomize=True, max_examples=20, deadline=None, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(
    st.lists(
        st.sampled_from([0, 1, 15, 16, 17, 32, 50]).flatmap(lambda n: st.binary(min_size=n, max_size=n)),
        min_size=1,
        max_size=4,
    )
)
def test_any_files_arrive_whole_in_either_direction_and_no_piece_is_larger(tmp_path, contents):
    here = Path(tempfile.mkdtemp(dir=tmp_path))
    action, dest = LocalAction(here), here / "it's $(here)"
    parcels = {f"-a b/'$(x)\\{n}": parcel(here / str(n), content) for n, content in enumerate(contents)}
    assert Transfer(action, "node").send(parcels, str(dest), None) == list(parcels)
    assert Transfer(action, "node").send(parcels, str(dest), None) == []
    for name, content in zip(parcels, contents):
        Transfer(action, "node").receive(str(dest / name), len(content), here / "back")
        assert (here / "back").read_bytes() == content
    assert max(action.moved) <= PIECE


@pytest.mark.parametrize(
    ("transport", "method", "sftp", "whole"),
    [
        ("local", None, False, True),
        ("ssh", "smart", True, True),
        ("ssh", "scp", False, True),
        ("ssh", "smart", False, False),
        ("ssh", "piped", True, False),
    ],
)
def test_a_large_file_goes_whole_only_where_it_is_streamed(tmp_path, transport, method, sftp, whole):
    action, large = LocalAction(tmp_path, transport, method, sftp), bytes(range(40))
    parcels = {"-large": parcel(tmp_path / "large", large), "small": parcel(tmp_path / "small", b"abc")}
    assert Transfer(action, "node").send(parcels, str(tmp_path / "dest"), None) == list(parcels)
    Transfer(action, "node").receive(str(tmp_path / "dest/-large"), len(large), tmp_path / "back")
    assert (tmp_path / "back").read_bytes() == large
    assert action.moved == ([40, 3, 40] if whole else [16, 16, 11, 16, 16, 8])
    assert action.options == {"ssh_transfer_method": method}


def test_a_file_with_the_wrong_checksum_leaves_nothing(tmp_path):
    parcels = {"good": parcel(tmp_path / "good", b"a"), "bad": parcel(tmp_path / "bad", b"b")._replace(sha256="0")}
    with pytest.raises(TransferError, match="bad does not have the checksum"):
        Transfer(LocalAction(tmp_path), "node").send(parcels, str(tmp_path / "dest"), None)
    assert list((tmp_path / "dest").iterdir()) == []
