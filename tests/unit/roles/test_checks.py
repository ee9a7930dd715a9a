"""The scripts that verify a release, without a torch."""

import importlib
from contextlib import nullcontext
from pathlib import Path
from types import SimpleNamespace

import pytest

SCRIPTS = Path(__file__).parents[3] / "roles/deploy/files"


@pytest.mark.parametrize(
    ("mask", "seen", "fails"),
    [("", 3, None), ("", 2, "2 of the host's 3"), ("1", 1, None), ("0,2", 1, "1 of the host's 2")],
)
def test_every_gpu_but_those_that_the_build_leaves_out_must_be_seen(monkeypatch, mask, seen, fails):
    monkeypatch.syspath_prepend(SCRIPTS)
    monkeypatch.setenv("ROCR_VISIBLE_DEVICES", mask)
    verify = importlib.import_module("verify")
    cuda = SimpleNamespace(is_available=lambda: True, device_count=lambda: seen, get_device_name=str)
    monkeypatch.setattr(verify, "load", lambda name: SimpleNamespace(cuda=cuda))
    with pytest.raises(Exception, match=fails) if fails else nullcontext():
        assert len(verify.check_gpus({"device_count": 3}).split(", ")) == seen


def test_an_error_is_reported_up_to_its_cause(monkeypatch, capsys):
    def check():
        raise RuntimeError("inductor raised:\nno compiler\nand pages more")

    monkeypatch.syspath_prepend(SCRIPTS)
    with pytest.raises(SystemExit):
        importlib.import_module("checking").passes("compile", check)
    assert '"RuntimeError: inductor raised: no compiler"' in capsys.readouterr().out
