"""The four shipped extensions. The variables and their values are those that each one's setup.py reads."""

from fnmatch import fnmatch

import pytest
from ansible_collections.torchyard.gpu.plugins.plugin_utils.planner.catalogue import DATA, load_yaml
from planning import building
from planning.hosts import entry, host, plan

SHIPPED = ["causal-conv1d", "flash-attn", "torch-scatter", "torchaudio"]
CPU, H100, MI300 = host("ubuntu-22.04"), host("ubuntu-22.04", "9.0"), host("ubuntu-22.04", "gfx942")


def project(name, machine, **settings):
    settings = {"backend": machine["gpu"]["backend"], **settings}
    return plan(machine, extensions=name, **settings)["projects"][-1]


@pytest.mark.parametrize("machine", [H100, MI300])
def test_all_plan_on_the_default_stacks_and_none_takes_a_ready_wheel(machine, tmp_path):
    jobs = building.build(plan(machine, tmp_path, extensions=SHIPPED))
    env = {name: jobs[name]["compilation"]["env"] for name in SHIPPED}
    assert env["flash-attn"]["FLASH_ATTENTION_FORCE_BUILD"] == "TRUE"
    assert env["causal-conv1d"]["CAUSAL_CONV1D_FORCE_BUILD"] == "TRUE"
    assert env["torch-scatter"]["FORCE_ONLY_CUDA"] == "1"
    assert [env["torchaudio"][f"USE_{name}"] for name in ("CUDA", "ROCM")] == list("10" if machine is H100 else "01")


@pytest.mark.parametrize(
    ("torch", "audio", "uses_cmake"),
    [
        ("2.0.0", "2.0.1", True),
        ("2.0.1", "2.0.2", True),
        ("2.7.1", "2.7.1", True),
        ("2.10.0", "2.10.0", True),
        ("2.11.0", "2.11.0", False),
        ("2.16.0", "2.11.1", False),
    ],
)
def test_torchaudio_follows_torch(torch, audio, uses_cmake):
    found = project("torchaudio", CPU, torch_version=torch)
    assert (found["version"], found["source"]["ref"], found["uses_cmake"]) == (audio, f"v{audio}", uses_cmake)


def test_torchaudio_needs_no_gpu_code_for_rocm():
    found = project("torchaudio", MI300)
    assert (found["gpu_code_optional"], found["env"]["FORCE_CUDA"]) == (True, "0")


def test_an_old_torchaudio_downloads_nothing_while_it_compiles():
    env = project("torchaudio", CPU, torch_version="2.8.0")["env"]
    assert (env["BUILD_SOX"], env["USE_FFMPEG"]) == ("0", "0")


@pytest.mark.parametrize(
    ("name", "cards", "variable", "value"),
    [
        ("flash-attn", ["8.6", "8.9"], "FLASH_ATTN_CUDA_ARCHS", "80"),
        ("flash-attn", ["8.0", "9.0"], "FLASH_ATTN_CUDA_ARCHS", "80;90"),
        ("flash-attn", ["10.3"], "FLASH_ATTN_CUDA_ARCHS", "100"),
        ("flash-attn", ["gfx90a", "gfx942"], "GPU_ARCHS", "gfx90a;gfx942"),
        ("causal-conv1d", ["gfx1100", "gfx942"], "HIP_ARCHITECTURES", "gfx1100,gfx942"),
    ],
)
def test_each_gets_its_targets_as_it_spells_them(name, cards, variable, value):
    assert project(name, host("ubuntu-22.04", *cards))["env"][variable] == value


@pytest.mark.parametrize(("cuda", "code"), [("12.9", "12.0"), ("13.0", "12.1")])
def test_causal_conv1d_is_planned_for_a_target_that_it_names_with_that_toolkit(cuda, code):
    found = project("causal-conv1d", host("ubuntu-22.04", "12.1"), cuda_version=cuda, torch_version="2.9.1")
    assert (found["archs"], found["narrows_gencode"]) == ([code], True)


def test_torch_scatter_comes_from_git_only_where_its_release_does_not_compile():
    assert project("torch-scatter", H100)["source"]["sdist"] == "torch-scatter"
    found = project("torch-scatter", MI300)
    assert ("sdist" in found["source"], found["source"]["ref"], found["version"]) == (False, "master", "")


@pytest.mark.parametrize(
    ("name", "library"),
    [
        ("flash-attn", "flash_attn_2_cuda.cpython-312-x86_64-linux-gnu.so"),
        ("causal-conv1d", "causal_conv1d_cuda.cpython-312-x86_64-linux-gnu.so"),
        ("torch-scatter", "torch_scatter/_segment_csr_cuda.so"),
        ("torchaudio", "torchaudio/lib/libtorchaudio.so"),
        ("torchaudio", "torchaudio/lib/libtorchaudio.abi3.so"),
    ],
)
def test_gpu_code_is_demanded_of_the_library_that_holds_it(name, library):
    found = project(name, H100)
    assert fnmatch(library, found["gpu_libraries"]) and not found["gpu_code_optional"]


@pytest.mark.parametrize(
    ("name", "machine", "settings", "cause"),
    [
        ("flash-attn", host("ubuntu-22.04", "7.0"), {}, "cannot be compiled for 7.0"),
        ("flash-attn", host("ubuntu-22.04", "7.5"), {}, "cannot be compiled for 7.5"),
        ("flash-attn", host("ubuntu-22.04", "gfx1100"), {}, "cannot be compiled for gfx1100"),
        ("flash-attn", CPU, {"backend": "cpu"}, "no code for a CPU"),
        ("flash-attn", H100, {"torch_version": "2.1.2"}, "torch 2.2 or later"),
        ("causal-conv1d", host("ubuntu-22.04", "7.0"), {}, "cannot be compiled for 7.0"),
        ("causal-conv1d", CPU, {"backend": "cpu"}, "no code for a CPU"),
        ("causal-conv1d", H100, {"torch_version": "2.3.1"}, "torch 2.4 or later"),
        ("causal-conv1d", H100, {"torch_version": "2.8.0", "python_version": "3.9"}, "Python 3.10 or later"),
        ("torch-scatter", host("centos-7", "gfx803"), {}, "Python 3.8 or later"),
        ("torchaudio", host("centos-7", "gfx803"), {}, "torch 2.0 or later"),
    ],
)
def test_what_cannot_work_is_refused(name, machine, settings, cause):
    found = entry(machine, extensions=name, **settings)
    assert found["status"] == "refused"
    assert name in found["reason"] and cause in found["reason"]


def test_no_two_recipes_have_a_check_of_the_same_name():
    """The report and deploy_waived_checks know a check by its name alone."""
    checks = [load_yaml(path).get("check", "") for path in DATA.glob("projects/*.yml")]
    names = [name for check in checks for name in compile(check, "", "exec").co_names if name.startswith("check_")]
    assert len(names) == len(set(names)) > len(SHIPPED)
