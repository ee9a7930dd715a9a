"""An ordinary user with no sudo, and a checkout with work in it."""

import gzip
import random
import struct

from evidence import changed_files
from lab import engine

PYTHON = "/home/tester/torchyard/develop/bin/python"
SNAPSHOT = "cd ~/pytorch && find . -printf '%p %s %T@\\n' | sort | md5sum"


def test_torch_is_imported_from_the_checkout_with_its_changes(scenario):
    host = scenario.host("developer")
    assert host.run("sudo -n true").rc != 0
    assert scenario.report["hosts"]["developer"]["status"] == "verified"
    host.check_output("echo 'MINE += 1' >> ~/pytorch/torch/__init__.py")
    said = host.check_output("cd / && %s -c %s", PYTHON, "import torch, torchvision; print(torch.MINE, torch.__file__)")
    assert said == "2 /home/tester/pytorch/torch/__init__.py"


def test_an_editable_torch_2_14_passes_with_its_libraries_outside_the_checkout(scenario):
    host, entry = scenario.host("editable"), scenario.report["hosts"]["editable"]
    checks = {check["name"]: check["detail"] for check in entry["verification"]}
    assert (entry["status"], checks["torch targets"]) == ("built", "code for gfx90a")
    assert not host.file("/home/tester/pytorch/torch/lib").exists
    assert host.check_output('. /opt/torchyard/develop/bin/activate; ls "$Torch_DIR"') == "TorchConfig.cmake"


def test_nothing_outside_the_home_was_touched(scenario):
    changed = changed_files(scenario.host("developer"))
    assert [path for path in changed if not path.startswith("/home/tester/")] == ["/etc/sudoers.d/tester"]


def test_an_extension_is_added_beside_the_checkout(scenario):
    extensions = {"ops": {"repo": "https://github.com/pytorch/miniature-ops.git", "module": "miniature_ops"}}
    run = scenario.run(variables={"torchyard_extensions": extensions}, limit="developer")
    assert run.statuses == {"developer": "verified"}
    script = "import miniature_ops as ops, torch; print(ops.twice(21), torch.__file__)"
    said = scenario.host("developer").check_output("cd / && %s -c %s", PYTHON, script)
    assert said == "42.0 /home/tester/pytorch/torch/__init__.py"


def test_other_settings_do_not_clean_the_checkout(scenario):
    host = scenario.host("developer")
    before = host.check_output(SNAPSHOT)
    run = scenario.run(variables={"torchyard_build_env": {"USE_NUMA": 0}}, limit="developer")
    assert "Move it away" in run.report["hosts"]["developer"]["reason"]
    assert host.check_output(SNAPSHOT) == before


def write_mnist(directory):
    """MNIST's format, with a bar at a place of its own for each digit."""
    numbers = random.Random(0)
    for part, count in (("train", 3200), ("t10k", 200)):
        labels = bytes(numbers.randrange(10) for index in range(count))
        images = b"".join(
            bytes(28 * (2 * label + 4)).ljust(28 * (2 * label + 6), b"\xff").ljust(784, b"\0") for label in labels
        )
        (directory / f"{part}-labels-idx1-ubyte").write_bytes(struct.pack(">II", 0x801, count) + labels)
        (directory / f"{part}-images-idx3-ubyte.gz").write_bytes(
            gzip.compress(struct.pack(">IIII", 0x803, count, 28, 28) + images)
        )


def test_a_wheel_from_the_checkout_leaves_it_untouched_and_passes_the_deeper_checks(scenario, tmp_path):
    host = scenario.host("developer")
    before = host.check_output(SNAPSHOT)
    write_mnist(tmp_path)
    tmp_path.chmod(0o755)
    engine.docker("cp", tmp_path, f"{scenario.container('developer')}:/tmp/mnist")
    variables = {
        "torchyard_method": "wheel",
        "torchyard_checks": "load",
        "torchyard_mnist": "/tmp/mnist",
        "torchyard_test_files": "test_miniature",
    }
    failed = scenario.run(variables=variables, limit="developer").report["hosts"]["developer"]
    assert "test_miniature.py: 1 passed, 1 failed, 1 skipped (failed: test_that_fails)" in failed["reason"]
    assert not host.file("/home/tester/torchyard/current").exists

    run = scenario.run(variables={**variables, "deploy_test_failures_allowed": 1}, limit="developer")
    checks = {check["name"]: check["detail"] for check in run.report["hosts"]["developer"]["verification"]}
    assert run.statuses == {"developer": "verified"}
    assert "of 200 test images" in checks["MNIST on cpu"]
    assert "TFLOP/s" in checks["load on cpu"]
    assert host.check_output("~/torchyard/current/bin/python -c 'import torch; print(torch.MINE)'") == "2"
    assert host.check_output(SNAPSHOT) == before
