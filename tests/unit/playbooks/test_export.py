"""The real playbook on a wheelhouse of small wheels, and real pip and uv on what it wrote."""

import os
import subprocess
import sys
from pathlib import Path

import pytest
from planning.exports import Site, commands, served
from planning.keys import make_key
from planning.playbooks import play

ROCM = "torch2.6.0-rocm6.4.2-gfx90a-py3.13-debian13-x86_64"
CUDA = "torch2.6.0-cuda12.6-sm80-sm90-py3.13-debian13-x86_64"


def export(site, *arguments):
    return play("torchyard.gpu.export", "-i", site.home / "hosts", *arguments, SSH_EXECUTABLE="/bin/false")


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    site = Site(tmp_path_factory.mktemp("the site's home"))
    (site.home / "hosts").write_text("[gpu_hosts]\ngpu[1:2].example.org\n")
    site.build("a", "for rocm", backend="rocm", archs=["gfx90a:xnack-"], toolkit={"rocm": "6.4.2"})
    site.build("b", "for cuda", backend="cuda", archs=["8.0", "9.0+PTX"], toolkit={"cuda": "12.6"})
    status, output = export(site)
    assert status == 0, output
    assert "changed=1" in output
    assert f"these indexes: {CUDA} {ROCM}" in output
    return site


def install(installer, command, environment):
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", environment], check=True)
    python = environment / "bin/python"
    programs = {
        "pip": [sys.executable, "-m", "pip", "--python", python, *command[1:], "--disable-pip-version-check"],
        "uv": [Path(sys.executable).with_name("uv"), "--no-config", *command, "--python", python],
    }
    env = {"PATH": os.environ["PATH"], "HOME": str(environment), "PIP_CONFIG_FILE": os.devnull}
    return subprocess.run(programs[installer], env=env, capture_output=True, text=True, check=False)


def marks(environment):
    script = "import Helper, torch, torchvision; print(torch.MARK, torchvision.MARK, sep=', ', end='')"
    return subprocess.check_output([environment / "bin/python", "-c", script], text=True)


@pytest.mark.parametrize("installer", ["pip", "uv"])
def test_the_pages_command_installs_the_kinds_own_wheels_from_a_directory(site, installer, tmp_path):
    done = install(installer, commands(site.export)[ROCM][0], tmp_path)
    assert done.returncode == 0, done.stderr
    assert marks(tmp_path) == "for rocm, for rocm"


@pytest.fixture(scope="module")
def web(site):
    directory = site.home / "www/pytorch"
    with served(directory.parent) as address:
        settings = f'{{"torchyard_export_dir": "{directory}", "torchyard_export_url": "{address}/pytorch/"}}'
        status, output = export(site, "--limit", "gpu2.example.org", "-e", settings)
        assert status == 0, output
        yield directory


@pytest.mark.parametrize("installer", ["pip", "uv"])
def test_and_from_a_web_server(web, installer, tmp_path):
    (command,) = commands(web)[CUDA]
    assert command[-1].startswith("http://")
    done = install(installer, command, tmp_path)
    assert done.returncode == 0, done.stderr
    assert marks(tmp_path) == "for cuda, for cuda"


def test_pip_finds_the_run_time_packages_without_the_requirements_file(site, tmp_path):
    index = (site.export / CUDA / "simple").as_uri()
    done = install("pip", ["pip", "install", "--index-url", index, "torch", "torchvision"], tmp_path)
    assert done.returncode == 0, done.stderr
    assert marks(tmp_path) == "for cuda, for cuda"


@pytest.mark.parametrize("installer", ["pip", "uv"])
def test_a_swapped_wheel_is_not_installed(installer, tmp_path):
    site = Site(tmp_path)
    site.build("a")
    (name,) = site.publish().indexes
    (published,) = site.export.glob("*/simple/torch/*.whl")
    site.wheel("torch", "2.6.0+site", "swapped").replace(published)
    done = install(installer, commands(site.export)[name][0], tmp_path / "environment")
    assert done.returncode != 0
    assert "hash" in done.stderr.lower()


def test_a_second_run_changes_nothing(site):
    before = site.files()
    status, output = export(site)
    assert (status, "changed=1" in output, site.files()) == (0, False, before)


@pytest.mark.parametrize(
    ("setting", "words"),
    [
        ("torchyard_wheelhouse={}/none", "holds no finished build"),
        ("torchyard_trusted_keys={}/key.pub", "is not signed"),
        ("torchyard_export_url=https://me:secret@example.org/", "no login"),
    ],
)
def test_a_mistake_fails_the_run_and_writes_nothing(site, tmp_path, setting, words):
    make_key(tmp_path / "key")
    status, output = export(site, "-e", setting.format(tmp_path), "-e", f"torchyard_export_dir={tmp_path}/out")
    assert status != 0
    assert words in output
    assert "secret" not in output
    assert not (tmp_path / "out").exists()
