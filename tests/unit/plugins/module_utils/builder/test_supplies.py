"""What the controller fetches for a builder without a network, from an index in a directory."""

import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest
from ansible_collections.torchyard.gpu.plugins.module_utils.builder.python_env import BuildEnvironment
from ansible_collections.torchyard.gpu.plugins.plugin_utils.supplies import Supplies


def wheel(directory, name, version, platform="any", requires=()):
    directory.mkdir(exist_ok=True)
    path, info = directory / f"{name}-{version}-py3-none-{platform}.whl", f"{name}-{version}.dist-info"
    lines = ["Metadata-Version: 2.1", f"Name: {name}", f"Version: {version}"]
    with zipfile.ZipFile(path, "w") as archive:
        archive.writestr(f"{info}/METADATA", "\n".join(lines + [f"Requires-Dist: {line}" for line in requires]))
        archive.writestr(f"{info}/WHEEL", f"Wheel-Version: 1.0\nTag: py3-none-{platform}\n")
    return path


def test_a_builder_compiles_from_the_pushed_source_with_its_submodules(builder, tmp_path):
    builder.add_submodule("third_party/lib", {"a.h": "from the submodule"})
    job = builder.job()
    builder.source["path"] = str(Supplies(tmp_path / "supplies", job).source(job["compilation"]["source"]))
    assert builder.run()["status"] == "done"
    assert (builder.tree / "third_party/lib/a.h").read_text() == "from the submodule"


def test_packages_fit_the_builders_glibc_and_bring_no_second_torch(builder, tmp_path):
    index = tmp_path / "index"
    for name, version in (("pip", "99"), ("torch", "9.0")):
        wheel(index, name, version)
    wheel(index, "native", "1", "manylinux_2_17_x86_64")
    wheel(index, "native", "2", "manylinux_2_28_x86_64")
    wheel(index, "addon", "1", requires=["torch"])
    built = wheel(tmp_path / "built", "torch", "1.0+ours", requires=["native"])
    builder.options["download_env"] = {"PIP_NO_INDEX": "1", "PIP_FIND_LINKS": index.as_uri()}
    builder.options["collection"] = {"official": [], "index": None, "files": [], "extra": ["addon"]}
    fetched = Supplies(tmp_path / "supplies", builder.job()).packages(sys.executable, (2, 17), [built], [], again=False)
    assert sorted("-".join(path.name.split("-")[:2]) for path in fetched.iterdir()) == ["addon-1", "native-1", "pip-99"]


def test_a_wheel_that_the_user_named_is_only_read(builder, tmp_path, monkeypatch):
    monkeypatch.setattr(BuildEnvironment, "renew_pip", lambda self: None)  # the index's pip is empty
    index = tmp_path / "index"
    for name, version in (("pip", "99"), ("addon", "1")):
        wheel(index, name, version)
    own = wheel(tmp_path / "downloads", "own", "1", requires=["addon"])
    before = own.read_bytes()
    builder.options["download_env"] = {"PIP_NO_INDEX": "1", "PIP_FIND_LINKS": index.as_uri()}
    builder.options["collection"] = {"official": [], "index": None, "files": [own.name], "extra": ["addon"]}
    Supplies(tmp_path / "supplies", builder.job()).packages(sys.executable, (2, 17), [], [own], again=False)
    assert own.read_bytes() == before


@pytest.mark.parametrize("fetcher", ["builder", "controller", "user"])
def test_submodules_are_reported_where_git_fetched_them(builder, tmp_path, fetcher):
    builder.add_submodule("third party/lib", {"a.h": ""})
    library, job = builder.repo.with_name("lib"), builder.job()
    if fetcher == "controller":
        archive = Supplies(tmp_path / "supplies", job).source(job["compilation"]["source"])
        Path(job["supplies"]).mkdir(parents=True)
        builder.source["path"] = shutil.copy(archive, job["supplies"])
    elif fetcher == "user":
        builder.source["path"] = str(builder.repo)
    commit = subprocess.check_output(["git", "rev-parse", "HEAD"], cwd=library, text=True).strip()
    expected = None if fetcher == "user" else [{"path": "third party/lib", "repo": str(library), "commit": commit}]
    assert builder.run()["result"].get("submodules") == expected
