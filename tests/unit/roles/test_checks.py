"""The scripts that verify a release, without a torch."""

import importlib
import json
import random
import subprocess
import sys
from contextlib import nullcontext
from pathlib import Path
from types import SimpleNamespace

import pytest
from ansible_collections.torchyard.gpu.plugins.module_utils.release.verification import projects_of, read_checks
from ansible_collections.torchyard.gpu.plugins.plugin_utils.planner.projects import core_members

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


@pytest.mark.parametrize(
    ("answer", "ok"),
    [(None, True), ("fine", True), (True, True), (0.0, True), (False, False), (SimpleNamespace(item=bool), False)],
)
def test_a_check_that_answers_no_fails(monkeypatch, capsys, answer, ok):
    monkeypatch.syspath_prepend(SCRIPTS)
    assert importlib.import_module("checking").passes("own", lambda: answer) == ok
    assert read_checks(0, capsys.readouterr().out)[0][0]["ok"] == ok


@pytest.fixture
def packages(monkeypatch):
    monkeypatch.syspath_prepend(SCRIPTS)
    return importlib.import_module("package_checks")


@pytest.mark.parametrize(
    ("files", "modules"),
    [
        ("timm/__init__.py timm/models.py", []),
        ("PIL/__init__.py PIL/_imaging.cpython-312-x86_64-linux-gnu.so pillow.libs/libjpeg-1.so.62.4", ["PIL"]),
        ("flash_attn/__init__.py flash_attn_2_cuda.cpython-312-x86_64-linux-gnu.so", ["flash_attn_2_cuda"]),
        ("space/own/__init__.py space/own/inner/__init__.py space/own/inner/_C.so", ["space.own"]),
        ("libplain.so nvidia/cublas/lib/libcublas.so.12 81d2__mypyc.abi3.so ../../../lib/x.abi3.so", []),
    ],
)
def test_the_modules_around_compiled_code_are_found(packages, files, modules):
    assert packages.compiled_modules(files.split()) == modules


def test_any_list_of_files_gives_only_names_that_can_be_imported(packages):
    numbers, parts = random.Random(0), ["a", "b", "..", "", "x.libs", "__init__.py", "_C.so", "m.abi3.so", "1.abi3.so"]
    lists = [["/".join(numbers.choices(parts, k=numbers.randint(1, 3))) for _ in range(30)] for _ in range(200)]
    found = {module for files in lists for module in packages.compiled_modules(files)}
    assert {"a", "m", "a.m"} <= found
    assert all(part.isidentifier() for module in found for part in module.split("."))


@pytest.mark.parametrize(
    ("waived", "ok", "outcome"), [([], False, None), (["import_my-ops"], True, "waived"), (["import"], False, None)]
)
def test_a_package_that_does_not_load_fails_unless_waived(packages, tmp_path, monkeypatch, capsys, waived, ok, outcome):
    (tmp_path / "my_ops-1.0.dist-info").mkdir()
    (tmp_path / "my_ops-1.0.dist-info/RECORD").write_text("my_kernels.abi3.so,sha256=x,1\n")
    (tmp_path / "my_kernels.abi3.so").write_text("no library")
    monkeypatch.syspath_prepend(tmp_path)
    packages.run(["My-Ops[all]>=1 ; python_version > '3'"], waived)
    check = read_checks(0, capsys.readouterr().out)[0][0]
    assert (check["name"], check["ok"], check.get("outcome")) == ("import My-Ops", ok, outcome)


PACKAGES = {
    "torch": "__version__ = '2.6.0'\nclass version: pass",
    "torchvision": "__version__ = '0.21.0'\nclass extension: _HAS_OPS = True",
    "ops": "ANSWER = 42",
}
CHECK = "import ops\ndef loaded(): demand(ops.ANSWER == 42, 'the answer is wrong')"


@pytest.mark.parametrize(
    ("package", "change", "failure"),
    [
        ("ops", "", None),
        ("ops", "__version__ = '1.0'", None),
        ("ops", "__version__ = '0.9'", None),  # few packages keep it in step with their wheel
        ("ops", "ANSWER = 41", "the answer is wrong"),
        ("ops", "raise ImportError('no such symbol')", "no such symbol"),
        ("torchvision", "extension._HAS_OPS = False", "could not load its compiled operators"),
        ("torchvision", "del __version__", "was imported"),
    ],
)
def test_each_project_is_imported_and_asked_as_its_recipe_says(tmp_path, package, change, failure):
    for name, text in PACKAGES.items():
        (tmp_path / name).mkdir()
        (tmp_path / name / "__init__.py").write_text(f"{text}\n{change if name == package else ''}")
    release = {
        "path": str(tmp_path),
        "method": "wheel",
        "backend": "cpu",
        "mode": "build_only",
        "masks": {},
        "versions": {"torch": "2.6.0", "vision": "0.21.0", "ops": "1.0+cpu"},
        "extensions": {"ops": {"module": "ops", "check": CHECK}},
    }
    wanted = json.dumps({**release, "projects": projects_of(release, core_members())})
    command, env = [sys.executable, "-B", SCRIPTS / "verify.py", wanted], {"PYTHONPATH": str(tmp_path)}
    done = subprocess.run(command, env=env, capture_output=True, text=True, check=False)
    checks = read_checks(done.returncode, done.stdout)[0]
    if failure:
        assert (checks[-1]["name"], checks[-1]["ok"], failure in checks[-1]["detail"]) == (package, False, True)
    else:
        assert {check["name"]: check["ok"] for check in checks} == dict.fromkeys([*PACKAGES, "backend"], True)
