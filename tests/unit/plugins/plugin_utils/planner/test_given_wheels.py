"""A file in torchyard_wheels is judged by what it holds."""

import json
import zipfile
from pathlib import Path

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from planning.binaries import READ_WRITE_EXECUTE, cuda_torch, rocm_torch, vision
from planning.building import NO_RECORDS
from planning.hosts import entry, host, plan

V100, MI50 = host("ubuntu-24.04", "7.0"), host("debian-13", "gfx906")
FOR_VOLTA, FROM_TURING = [(2, 60), (2, 70), (2, 80)], [(2, 75), (2, 80)]


def judged(machine, *files, **settings):
    return entry(machine, method="prebuilt", wheels=list(files), **settings)


def test_the_toolkit_is_read_from_a_file_whose_name_has_no_label(tmp_path):
    found = judged(V100, cuda_torch(tmp_path, "2.7.1", "12.6", FOR_VOLTA))
    assert (found["plan"]["cuda"], found["plan"]["packages"]["index"], found["warnings"]) == ("12.6", None, [])
    assert judged(MI50, rocm_torch(tmp_path, "2.7.1", "6.3.42131-fa1d09cbd", ["gfx906"]))["plan"]["rocm"] == "6.3.0"


def test_python_is_read_from_a_name_with_a_build_number(tmp_path):
    """The official torch 2.10.0 has one."""
    file = Path(cuda_torch(tmp_path, "2.10.0", "12.8", FOR_VOLTA))
    numbered = file.rename(file.with_name(file.name.replace("-cp311", "-3-cp311", 1)))
    assert judged(V100, str(numbered))["plan"]["python"] == "3.11"


def test_a_label_gives_rocms_patch_release(tmp_path):
    file = rocm_torch(tmp_path, "2.6.0+rocm6.2.4", "6.2.41134-65d174c3e", ["gfx906"])
    assert judged(MI50, file)["plan"]["rocm"] == "6.2.4"


def test_a_wheel_with_no_code_for_the_card_is_refused_with_one_that_has(tmp_path):
    reason = judged(V100, cuda_torch(tmp_path, "2.14.1", "13.0", FROM_TURING))["reason"]
    assert "no code for 7.0, only for 7.5, 8.0." in reason
    assert "Without torchyard_wheels, torch 2.14.1 for CUDA 12.6 fits." in reason


def test_special_kernels_at_the_start_neither_refuse_a_wheel_nor_pass_it(tmp_path):
    special = [[(2, 90)]] * 30
    assert judged(V100, cuda_torch(tmp_path, "2.7.1", "12.6", *special, *[FOR_VOLTA] * 40))["plan"]
    assert not judged(V100, cuda_torch(tmp_path, "2.8.0", "12.6", [(2, 70)], *[FROM_TURING] * 9))["plan"]


def test_ptx_serves_a_newer_card_with_a_warning(tmp_path):
    file = cuda_torch(tmp_path, "2.7.1", "12.6", [(2, 60), (1, 60)])
    assert "only PTX for 7.0" in judged(V100, file)["warnings"][0]


def test_a_file_is_held_to_the_driver_the_glibc_the_backend_and_the_settings(tmp_path):
    file = cuda_torch(tmp_path, "2.14.1", "13.0", FROM_TURING)
    assert "needs NVIDIA driver 580" in judged(host("rocky-9", "8.0", driver="535.54.03"), file)["reason"]
    assert "needs glibc 2.28" in judged(host("centos-7", "8.0"), file)["reason"]
    assert "not a wheel for rocm, but for cuda" in judged(MI50, file)["reason"]
    assert "CUDA 12.6 is asked for" in judged(host("rocky-9", "8.0"), file, cuda_version="12.6")["reason"]
    assert judged(host("rocky-9"), file)["plan"]["backend"] == "cpu"


def test_a_wheel_that_was_built_on_an_old_system_serves_it(tmp_path):
    file = cuda_torch(tmp_path, "2.7.1", "12.6", FOR_VOLTA, platform="linux_x86_64")
    assert judged(host("centos-7", "7.0"), file)["plan"]


def test_the_kernels_of_the_rocblas_inside_count(tmp_path):
    targets = ["gfx906", "gfx90a"]
    assert "rocBLAS" in judged(MI50, rocm_torch(tmp_path, "2.11.0", "7.2.1", targets, rocblas=["gfx90a"]))["reason"]
    rebuilt = judged(MI50, rocm_torch(tmp_path, "2.10.0", "7.2.1", targets, rocblas=targets))
    assert "kernels of its own for gfx906" in rebuilt["warnings"][0]
    assert "no working kernels" in judged(MI50, rocm_torch(tmp_path, "2.9.1", "7.2.1", targets))["reason"]


def test_a_library_that_wants_an_executable_stack_is_refused_from_glibc_2_41(tmp_path):
    file = rocm_torch(tmp_path, "2.4.1", "6.1.40091", ["gfx906"], stack=READ_WRITE_EXECUTE)
    assert "libamdhip64.so in torch-2.4.1" in judged(MI50, file)["reason"]
    assert judged(host("debian-12", "gfx906"), file)["plan"]


@pytest.mark.parametrize(
    ("version", "label", "needs", "words"),
    [
        ("0.29.2", "cu126", ">=2.14.0", None),
        ("0.29.0", "cu126", "==2.14.0", "needs torch ==2.14.0"),
        ("0.29.1", "cu130", ">=2.14.0", "is for CUDA 13.0"),
        ("0.29.1", "cpu", ">=2.14.0", "not a wheel for cuda"),
    ],
)
def test_two_files_must_fit_each_other(tmp_path, version, label, needs, words):
    found = judged(V100, cuda_torch(tmp_path, "2.14.1", "12.6", FOR_VOLTA), vision(tmp_path, version, label, needs))
    assert words in found["reason"] if words else found["plan"]["vision"] == version
    assert "torchyard_vision_version" not in (found["reason"] or "")


def test_a_torchvision_alone_gets_the_torch_of_its_cuda(tmp_path):
    file = vision(tmp_path, "0.24.1", "cu128", "==2.9.1")
    assert judged(host("ubuntu-24.04", "8.0"), file)["plan"]["packages"]["index"].endswith("/cu128")


def test_a_file_that_was_replaced_is_read_again(tmp_path):
    assert judged(V100, cuda_torch(tmp_path, "2.9.1", "12.8", FOR_VOLTA))["plan"]
    assert not judged(V100, cuda_torch(tmp_path, "2.9.1", "13.0", FROM_TURING))["plan"]


def test_a_release_of_a_file_whose_toolkit_was_guessed_keeps_its_key(tmp_path):
    """The first release took every such file for CUDA 13.2."""
    machine = host("ubuntu-24.04", "8.0")
    guessed = plan(machine, method="prebuilt", wheels=cuda_torch(tmp_path, "2.7.1", "13.2", FOR_VOLTA))
    file = cuda_torch(tmp_path, "2.7.1", "12.6", FOR_VOLTA)
    (tmp_path / "wheelhouse").mkdir()
    (tmp_path / "wheelhouse/records.json").write_text(json.dumps({**NO_RECORDS, "builds": {guessed["stock"]: {}}}))
    assert plan(machine, tmp_path, method="prebuilt", wheels=file)["stock"] == guessed["stock"]
    assert plan(machine, tmp_path, method="prebuilt", wheels=file, update=True)["cuda"] == "12.6"


def test_a_download_that_broke_off_is_named(tmp_path):
    file = cuda_torch(tmp_path, "2.7.1", "12.6", FOR_VOLTA)
    with open(file, "r+b") as stream:
        stream.truncate(200)
    assert "Download it again" in judged(V100, file)["reason"]


@settings(derandomize=True, max_examples=100, deadline=None, suppress_health_check=list(HealthCheck))
@given(st.integers(0, 500), st.binary(min_size=1, max_size=8), st.text("cudahiprom_=' \n.0123+None", max_size=30))
def test_a_damaged_or_odd_file_gets_a_plan_or_a_reason(tmp_path_factory, position, junk, about):
    file = cuda_torch(tmp_path_factory.mktemp("wheel"), "2.7.1", "12.6", FOR_VOLTA)
    if position % 2:
        with open(file, "r+b") as stream:
            stream.seek(position)
            stream.write(junk)
    else:
        with zipfile.ZipFile(file, "w") as archive:
            archive.writestr("torch/version.py", f"cuda = '{about}'\n{about}")
            archive.writestr("torch/lib/libtorch_cuda.so", b"\x7fELF\x02\x01" + junk * position)
    found = judged(V100, file)
    assert bool(found["plan"]) != bool(found["reason"])
