"""What a job does for an extension, with the real pip and an index in a directory."""

import hashlib
import io
import sys
import tarfile
import zipfile

import pytest
from ansible_collections.torchyard.gpu.plugins.module_utils.builder import extensions, sdists
from ansible_collections.torchyard.gpu.plugins.module_utils.builder.model import BuildError
from ansible_collections.torchyard.gpu.plugins.plugin_utils.supplies import Supplies

SETUP = """
import os, zipfile
open(os.path.expanduser("~/ran"), "a").close()
flags = ["-O3", "-std=c++17"]
exec(os.environ["STEP"])
name = os.environ.get("NAME", "ops")
os.mkdir("dist")
with zipfile.ZipFile(f"dist/{name}-3.1+own-py3-none-any.whl", "w") as wheel:
    wheel.writestr(f"{name}-3.1+own.dist-info/METADATA", f"Name: {name}\\nVersion: 3.1+own\\n")
"""
EXTENSION = {"name": "ops", "cxx_standard": None, "narrowing": None, "gpu_code_optional": True, "triton": None}


def wheel(directory, name, version, requires=()):
    directory.mkdir(parents=True, exist_ok=True)
    path, info = directory / f"{name}-{version}-py3-none-any.whl", f"{name}-{version}.dist-info"
    lines = ["Metadata-Version: 2.1", f"Name: {name}", f"Version: {version}"]
    with zipfile.ZipFile(path, "w") as archive:
        archive.writestr(f"{info}/METADATA", "\n".join(lines + [f"Requires-Dist: {line}" for line in requires]))
        archive.writestr(f"{info}/WHEEL", "Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n")
        archive.writestr(f"{info}/RECORD", f"{info}/METADATA,,\n{info}/WHEEL,,\n{info}/RECORD,,\n")
    return path


def sdist(index, version, setup=SETUP):
    path = index / f"ops-{version}.tar.gz"
    with tarfile.open(path, "w:gz") as archive:
        entry = tarfile.TarInfo(f"ops-{version}/setup.py")
        entry.size = len(setup)
        archive.addfile(entry, io.BytesIO(setup.encode()))
    return f"{version}#sha256={hashlib.sha256(path.read_bytes()).hexdigest()}"


@pytest.fixture
def index(builder, tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(builder.home))
    wheel(tmp_path / "index", "torch", "9.0")
    builder.options["download_env"] = {"PIP_NO_INDEX": "1", "PIP_FIND_LINKS": (tmp_path / "index").as_uri()}
    builder.commit({"setup.py": SETUP})
    builder.spec.update(command=["setup.py"], uses_cmake=False, extension=dict(EXTENSION))
    return tmp_path / "index"


def identify(builder, version):
    return sdists.identify(sys.executable, "ops", version, True, builder.options["download_env"])


def against_torch(builder, requirements):
    built = wheel(builder.work_dir / "wheels/entry", "torch", "1.0+ours")
    builder.options["python"] = {**builder.job()["python"], "requirements": requirements}
    checksum = hashlib.sha256(built.read_bytes()).hexdigest()
    builder.options["wheels"] = [{"entry": "entry", "name": built.name, "sha256": checksum}]


def test_the_newest_source_distribution_is_found_and_not_run(builder, index):
    older, newer = sdist(index, "3.9"), sdist(index, "3.10")
    wheel(index, "ops", "4.0")
    assert (identify(builder, ""), identify(builder, "3.9")) == (newer, older)
    with pytest.raises(BuildError, match=r"no source distribution of ops==4\.0"):
        identify(builder, "4.0")
    assert not (builder.home / "ran").exists()


def test_only_the_recorded_archive_is_compiled_and_it_is_no_clone(builder, index):
    builder.source.update(sdist="ops", repo="", commit=sdist(index, "3.1"))
    sdist(index, "3.2", "raise SystemExit('too new')")
    assert builder.run("assert not os.path.exists('.git')", version="")["status"] == "done"
    (builder.home / "ran").unlink()
    sdist(index, "3.1", SETUP + "# changed")
    assert "is not the file that was recorded" in builder.run(key="other", version="")["error"]
    assert not (builder.home / "ran").exists()


@pytest.mark.parametrize(
    ("text", "standard", "raised"),
    [
        ('["-std=c++17", "--std=gnu++14", "/std:c++17"]', 20, '["-std=c++20", "--std=gnu++20", "/std:c++17"]'),
        ("set(CMAKE_CUDA_STANDARD 17) -DCMAKE_CXX_STANDARD=14", 17, None),
        ("-std=c++23 -std=c++20 -std=c11 -std=c++170", 17, "-std=c++23 -std=c++20 -std=c11 -std=c++170"),
    ],
)
def test_only_an_older_standard_is_raised(text, standard, raised):
    assert extensions.with_standard(text.encode(), standard).decode() == (raised or text.replace("14", "17"))


def test_a_pin_is_raised_in_the_tree_and_not_behind_a_link(builder, index, tmp_path):
    (tmp_path / "checkout").mkdir()
    (tmp_path / "checkout/setup.py").symlink_to(builder.repo / "setup.py")
    builder.source["path"], builder.spec["extension"]["cxx_standard"] = str(tmp_path / "checkout"), 20
    assert builder.run("assert flags[1].endswith('20')", version="3.1")["status"] == "done"
    assert (builder.repo / "setup.py").read_text() == SETUP


@pytest.mark.parametrize(
    ("step", "version", "said"),
    [
        ("os.environ['NAME'] = 'torch'", "", "would replace the release's own"),
        ("", "3.2", "has version 3.1+own, not 3.2"),
        ("import einops_of_nobody", "", "`requirements` of ops in torchyard_extensions"),
    ],
)
def test_a_failure_names_the_extensions_own_setting(builder, index, step, version, said):
    assert said in builder.run(step, version=version)["error"]


def test_a_requirement_of_the_build_brings_no_other_torch_and_a_retry_keeps_the_headers(builder, index):
    wheel(index, "helper", "1", requires=["torch"])
    wheel(index, "helper", "2", requires=["torch>=9"])
    against_torch(builder, ["helper"])
    assert builder.run("raise SystemExit(1)")["status"] == "failed"
    (packages,) = builder.work_dir.glob("envs/env/lib/*/site-packages")
    assert sorted(path.stem for path in packages.glob("*.dist-info")) == ["helper-1", "torch-1.0+ours"]
    installed = (packages / "torch-1.0+ours.dist-info/METADATA").stat().st_mtime_ns
    assert builder.run(version="")["status"] == "done"
    assert (packages / "torch-1.0+ours.dist-info/METADATA").stat().st_mtime_ns == installed


@pytest.mark.parametrize(
    ("official", "collected"),
    [([], ["addon-1", "triton-3.4"]), (["triton-rocm==3.4"], ["addon-1", "triton_rocm-3.4"])],
)
def test_run_time_requirements_replace_neither_torch_nor_triton(builder, index, tmp_path, official, collected):
    for name, version in (("pip", "24"), ("triton", "3.4"), ("triton", "3.8"), ("triton_rocm", "3.4")):
        wheel(index, name, version)
    wheel(index, "addon", "1", requires=["torch", "triton"])
    ops = wheel(builder.work_dir / "wheels/entry", "ops", "1", requires=["torch>=9", "addon"])
    against_torch(builder, [])
    builder.options["wheels"] += [
        {"entry": "entry", "name": ops.name, "sha256": hashlib.sha256(ops.read_bytes()).hexdigest()}
    ]
    collection = {"official": official, "index": None, "files": [], "extra": [], "triton": "3.4"}
    builder.options.update(compilation=None, collection=collection)
    state = builder.run()
    assert [file["name"].partition("-py3")[0] for file in state["result"]["files"]] == collected


def test_a_developers_torch_stays_when_the_extension_is_installed_beside_it(builder, index):
    wheel(index, "addon", "1", requires=["torch"])
    builder.options["python"] = {**builder.job()["python"], "keep": True, "inherit": False}
    builder.options["python"]["requirements"] = [str(wheel(builder.home, "torch", "1.0+own"))]
    made = wheel(builder.home, "ops", "1", requires=["torch>=9", "addon"])
    builder.spec["install"] = True
    step = f"import shutil; os.mkdir('dist'); shutil.copy({str(made)!r}, 'dist'); raise SystemExit"
    assert builder.run(step, version="")["status"] == "done"
    installed = builder.work_dir.glob("envs/env/lib/*/site-packages/*.dist-info")
    names = sorted(path.stem for path in installed if not path.stem.startswith(("pip", "setuptools")))
    assert names == ["addon-1", "ops-1", "torch-1.0+own"]


def test_the_controller_fetches_the_archive_and_no_torch_for_the_builds_requirements(builder, index, tmp_path):
    wheel(index, "helper", "1", requires=["torch"])
    builder.source.update(sdist="ops", repo="", commit=sdist(index, "3.1"))
    against_torch(builder, ["helper"])
    wheel(index, "pip", "99")
    job = builder.job()
    supplies = Supplies(tmp_path / "supplies", job)
    with tarfile.open(supplies.source(job["compilation"]["source"])) as archive:
        assert archive.getnames() == ["source", "source/setup.py"]
    built = list(builder.work_dir.glob("wheels/entry/*"))
    fetched = supplies.packages(sys.executable, (2, 17), built, [], again=False)
    assert sorted(path.name.partition("-")[0] for path in fetched.iterdir()) == ["helper", "pip"]
    assert not (builder.home / "ran").exists()


@pytest.mark.parametrize(
    ("files", "forced", "status"),
    [
        ({"setup.py": SETUP + "# CUDAExtension", "kernel.cu": ""}, "1", "failed"),
        ({"setup.py": SETUP + "# CUDAExtension", "kernel.cu": ""}, "0", "done"),
        ({"setup.py": SETUP + "# CUDAExtension"}, "1", "done"),
        ({"compiled_at_run_time.cu": ""}, "1", "done"),
    ],
)
def test_a_wheel_whose_build_left_its_kernels_out_is_refused(builder, index, files, forced, status):
    builder.commit(files)
    builder.spec["env"] = {"STEP": "", "FORCE_CUDA": forced}
    state = builder.run(version="", backend="cuda", archs=["8.0"], gpu_libraries="*.so")
    assert (state["status"], "holds no GPU code" in state.get("error", "")) == (status, status == "failed")
