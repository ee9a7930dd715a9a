"""NVIDIA's repositories for Ubuntu 22.04 and Rocky 9. This nvcc tells its version and compiles nothing."""

from __future__ import annotations

from pathlib import Path
from typing import Sequence

from ..packaging import Content, Package, Script, apt_repository, write_key, yum_repository
from .tools import empty

_BASE = "developer.download.nvidia.com/compute/cuda/repos"
_TOOLKITS = ("12.6.3", "12.8.1", "12.8.2")
_CUDNN = ("9.10.2.21-1", "9.11.0.98-1")  # the newer one no longer serves Volta


def _toolkit(version: str, needs: Sequence[str] = ()) -> list[Package]:
    release = version.rsplit(".", 1)[0]
    suffix, prefix, packaged = release.replace(".", "-"), f"/usr/local/cuda-{release}", f"{version}-1"
    nvcc = f"""[ "$*" = --version ] || {{ echo "This nvcc is a stand-in and compiles nothing." >&2; exit 1; }}
echo "Cuda compilation tools, release {release}, V{version}\""""
    libraries: dict[str, Content] = {
        f"{prefix}/lib64/libcudart.so.12": b"",
        f"{prefix}/version.json": f'{{"cuda": {{"name": "CUDA SDK", "version": "{version}"}}}}\n',
    }
    register = f"update-alternatives --install /usr/local/cuda cuda {prefix} {release.replace('.', '')}"
    parts = [f"cuda-{part}-{suffix}" for part in ("libraries", "cupti", "nvtx", "nvcc")]
    return [
        Package(f"cuda-toolkit-{suffix}", packaged, depends=[f"{part} >= {version}" for part in parts]),
        Package(parts[0], packaged, libraries, needs, after_install=register),
        *empty(f"{parts[1]} {parts[2]}", packaged),
        Package(parts[3], packaged, {f"{prefix}/bin/nvcc": Script(nvcc)}),
    ]


def _cudnn(version: str, dev: str, directory: str) -> list[Package]:
    library, headers = "libcudnn9-cuda-12", "libcudnn9-headers-cuda-12"
    numbers = zip(("MAJOR", "MINOR", "PATCHLEVEL"), version.split("."))
    header = "".join(f"#define CUDNN_{name} {number}\n" for name, number in numbers)
    return [
        Package(library, version, {f"{directory}/libcudnn.so.{version.rsplit('.', 1)[0]}": b""}),
        Package(headers, version, {"/usr/include/cudnn_version.h": header}),
        Package(f"libcudnn9-{dev}-cuda-12", version, depends=[f"{library} = {version}", f"{headers} = {version}"]),
    ]


def _drivers() -> list[Package]:
    version = "580.105.08"
    status = {"/usr/sbin/dkms": Script(f'[ "$1" = status ] && echo "nvidia/{version}, $3, x86_64: installed"')}
    return [
        Package("nvidia-driver-pinning-580"),
        Package("cuda-drivers-580", f"{version}-1", status, conflicts=["nvidia-open"]),
        Package("nvidia-open", f"{version}-1", status),
    ]


def publish(www: Path) -> None:
    toolkits = [package for version in _TOOLKITS for package in _toolkit(version)]
    ubuntu, rocky = www / _BASE / "ubuntu2204/x86_64", www / _BASE / "rhel9/x86_64"
    debs = [package for version in _CUDNN for package in _cudnn(version, "dev", "/usr/lib/x86_64-linux-gnu")]
    apt_repository(ubuntu, [*toolkits, *debs, *_drivers()], suites=(), origin="NVIDIA")
    write_key(ubuntu / "3bf863cc.pub")
    rpms = [package for version in _CUDNN for package in _cudnn(version, "devel", "/usr/lib64")]
    yum_repository(rocky, [*_toolkit(_TOOLKITS[-1], ["alternatives"]), *rpms])
    write_key(rocky / "D42D0685.pub")
