import pytest
from ansible_collections.torchyard.gpu.plugins.module_utils.host import toolkits

NO_PATH = {"PATH": ""}
CUDNN_HEADER = "#define CUDNN_MAJOR 8\n#define CUDNN_MINOR 9\n#define CUDNN_PATCHLEVEL 7\n"


def lay_out(root, files):
    for name, text in files.items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        if text.startswith("->"):
            (root / name).symlink_to(root / text[2:])
        else:
            (root / name).write_text(text)
            (root / name).chmod(0o755)


def test_each_rocm_counts_once_and_leftovers_not_at_all(tmp_path):
    files = {
        "opt/rocm-7.0.2/.info/version": "7.0.2-56\n",
        "opt/rocm-7.0.2/bin/hipcc": "",
        "opt/rocm-7.0.2/lib/rocblas/library/TensileLibrary_lazy_gfx90a.dat": "",
        "opt/rocm-7.0.2/lib/rocblas/library/TensileLibrary_Type_SS_fallback_gfx906.hsaco": "",
        "opt/rocm-3.3.0/.info/version-dev": "3.3.0-19\n",
        "opt/rocm-5.7.1/share/leftover": "",
        "opt/rocm": "->opt/rocm-7.0.2",
        "usr/bin/hipcc": "->opt/rocm-7.0.2/bin/hipcc",
    }
    lay_out(tmp_path, files)
    found = toolkits.find_rocm(None, tmp_path, NO_PATH)
    assert [(rocm["version"], rocm["has_compiler"], rocm["archs"], rocm["origin"]) for rocm in found] == [
        ("7.0.2", True, ["gfx90a"], "unmanaged"),
        ("3.3.0", False, [], "unmanaged"),
    ]


def test_the_parent_of_core_prefixes_is_no_installation(tmp_path):
    files = {"opt/rocm/core-10.0/.info/version": "10.0.0", "opt/rocm/core-10.0/bin/hipcc": ""}
    lay_out(
        tmp_path, {**files, "opt/rocm/bin": "->opt/rocm/core-10.0/bin", "opt/rocm/.info": "->opt/rocm/core-10.0/.info"}
    )
    assert [rocm["path"] for rocm in toolkits.find_rocm(None, tmp_path, NO_PATH)] == [f"{tmp_path}/opt/rocm/core-10.0"]


@pytest.mark.parametrize(
    ("manager", "tool", "says", "versioned"),
    [
        ("apt", "dpkg-query", "rocm-core6.4.1: /opt/x", True),
        ("apt", "dpkg-query", "rocm-core:amd64, hipcc: /opt/x", False),
        ("yum", "rpm", "package rocm-core6.4.1", True),
    ],
)
def test_packages_tell_origin_and_whether_versioned(tmp_path, monkeypatch, manager, tool, says, versioned):
    lay_out(tmp_path, {"opt/rocm-6.4.1/.info/version": "6.4.1-83", f"tools/{tool}": f"#!/bin/sh\necho '{says}'"})
    monkeypatch.setenv("PATH", str(tmp_path / "tools"))
    (rocm,) = toolkits.find_rocm(manager, tmp_path, NO_PATH)
    assert (rocm["origin"], rocm["versioned"]) == ("vendor", versioned)


def test_cuda_with_and_without_headers(tmp_path):
    files = {
        "usr/local/cuda-12.8/targets/x86_64-linux/lib/libcudart.so.12.8.90": "",
        "usr/local/cuda": "->usr/local/cuda-12.8",
        "usr/local/bin/nvcc": "#!/bin/sh\necho release 12.8",
        "usr/lib/x86_64-linux-gnu/libcudnn.so.9.10.2": "",
        "apps/toolkit/bin/nvcc": "",
        "apps/toolkit/include/cuda.h": "#define CUDA_VERSION 11080\n",
        "apps/toolkit/include/cudnn_version.h": CUDNN_HEADER,
    }
    lay_out(tmp_path, files)
    environ = {"PATH": f"{tmp_path}/usr/local/bin", "CUDA_HOME": f"{tmp_path}/apps/toolkit"}
    found = toolkits.find_cuda(None, tmp_path, environ)
    assert [(cuda["version"], cuda["has_compiler"], cuda["cudnn"]) for cuda in found] == [
        ("12.8", False, "9.10.2"),
        ("11.8", True, "8.9.7"),
    ]


def test_a_conda_toolkit_counts_once_and_only_when_it_is_complete(tmp_path):
    whole, unfinished = "sw/toolkits/cuda-12.6-0123abcd", "sw/toolkits/cuda-13.2-0123abcd"
    files = {"bin/nvcc": "", "include/cuda.h": "#define CUDA_VERSION 12060\n"}
    lay_out(tmp_path, {f"{top}/{name}": text for top in (whole, unfinished) for name, text in files.items()})
    (tmp_path / whole / ".torchyard-complete").touch()
    activated = toolkits.find_cuda(None, tmp_path, {**NO_PATH, "CUDA_HOME": str(tmp_path / whole)})
    assert len(activated) == 1
    (found,) = toolkits.with_conda_toolkits(activated, tmp_path / "sw")
    assert (found["version"], found["path"], found["origin"]) == ("12.6", str(tmp_path / whole), "conda")
