# Copyright (c) the torchyard.gpu contributors
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)
"""The ROCm and CUDA installations on a host, and who put them there."""

from __future__ import annotations

import os
import re
import shutil
from pathlib import Path
from typing import Iterable, Mapping

from ..gpu.gather import ROCM_PREFIXES, rocblas_archs
from ..system import ask, find, is_program, read_text, resolved
from .model import Cuda, Origin, Rocm
from .packages import owning_packages, package_version

_ROCM_VERSION_FILES = (".info/version", ".info/version-dev", ".info/version-libs", ".info/version-utils")
_HIP_COMPILERS = ("bin/hipcc", "hip/bin/hipcc")
_HIP_HEADER = "include/hip/hip_version.h"
_CUDART = ("lib64/libcudart.so.*", "targets/*/lib/libcudart.so.*", "lib/libcudart.so.*")


def find_rocm(
    manager: str | None, root: Path = Path("/"), environ: Mapping[str, str] | None = None, named: Path | None = None
) -> list[Rocm]:
    usual = find(root, *ROCM_PREFIXES) + ([named, *find(named, "core-*")] if named else [])
    prefixes = _prefixes(usual, environ, ("ROCM_PATH",), "hipcc")
    found = [_rocm(prefix, manager) for prefix in prefixes if prefix != resolved(root / "usr")]
    return [rocm for rocm in (*found, _distribution_rocm(root / "usr", manager)) if rocm]


def find_cuda(
    manager: str | None, root: Path = Path("/"), environ: Mapping[str, str] | None = None, named: Path | None = None
) -> list[Cuda]:
    usual = find(root, "usr/local/cuda", "usr/local/cuda-*", "opt/cuda") + ([named] if named else [])
    system = resolved(root / "usr")
    prefixes = _prefixes(usual, environ, ("CUDA_HOME", "CUDA_PATH"), "nvcc")
    if system not in prefixes and is_program(system / "bin/nvcc") and not os.path.islink(system / "bin/nvcc"):
        prefixes.append(system)
    return [cuda for cuda in (_cuda(prefix, system, manager) for prefix in prefixes) if cuda]


def with_conda_toolkits(found: list[Cuda], prefix: Path) -> list[Cuda]:
    """Add those that the collection made under the prefix. An activated release has put its own among `found`."""
    made = [marker.parent for marker in find(prefix, "toolkits/cuda-*/.torchyard-complete")]
    own = [
        Cuda(version=version, path=str(path), origin="conda", has_compiler=True, cudnn=_cudnn(path))
        for path in made
        if (version := _cuda_version(path, []))
    ]
    return [cuda for cuda in found if resolved(prefix / "toolkits") != Path(cuda["path"]).parent] + own


def _prefixes(
    usual: list[Path], environ: Mapping[str, str] | None, variables: Iterable[str], compiler: str
) -> list[Path]:
    """Each real directory once. Clusters put toolkits anywhere and name them in the environment."""
    environ = os.environ if environ is None else environ
    named = [Path(environ[name]) for name in variables if os.path.isabs(environ.get(name, ""))]
    on_path = shutil.which(compiler, path=environ.get("PATH", os.defpath))
    if on_path and resolved(on_path).parent.name == "bin":
        named.append(resolved(on_path).parent.parent)
    return list(dict.fromkeys(map(resolved, usual + named)))


def _rocm(prefix: Path, manager: str | None) -> Rocm | None:
    if find(prefix, "core-*") and (os.path.islink(prefix / "bin") or not os.path.isdir(prefix / "bin")):
        return None  # only the parent of the real prefixes, with links into one of them
    version_files = find(prefix, *_ROCM_VERSION_FILES)
    compilers = [path for path in find(prefix, *_HIP_COMPILERS) if is_program(path)]
    runtime = find(prefix, "lib/libamdhip64.so*", "lib/libhsa-runtime64.so*")
    in_name = re.fullmatch(r"(?:rocm|core)-([0-9].*)", prefix.name)
    texts = [read_text(path) for path in version_files]
    # The name alone proves nothing: removing the packages often leaves the directory behind.
    version = _full_version([*texts, in_name[1] if in_name and (compilers or runtime) else ""])
    if version is None:
        return None
    packages = owning_packages(manager, version_files + compilers + runtime[:1])
    has_versioned_packages = any(re.search(r"[0-9]\.[0-9]", name) for name in packages)
    return Rocm(
        version=version,
        path=str(prefix),
        origin="vendor" if packages else "unmanaged",
        versioned=has_versioned_packages if packages else bool(in_name),
        has_compiler=bool(compilers),
        archs=sorted(rocblas_archs(prefix)),
    )


def _distribution_rocm(usr: Path, manager: str | None) -> Rocm | None:
    compiler = usr / "bin/hipcc"
    # AMD's packages link their compiler into /usr/bin as well.
    if not is_program(compiler) or resolved(usr) not in resolved(compiler).parents:
        return None
    packages = owning_packages(manager, [usr / _HIP_HEADER])
    numbers = _defines(read_text(usr / _HIP_HEADER), "HIP_VERSION_MAJOR", "HIP_VERSION_MINOR")
    # HIP's own third number is a build number; the package has the release's.
    version = _full_version([*(package_version(manager, name) for name in packages[:1]), numbers or ""])
    if version is None:
        return None
    return Rocm(
        version=version,
        path=str(usr),
        origin="distribution" if packages else "unmanaged",
        versioned=False,
        has_compiler=True,
        archs=sorted(rocblas_archs(usr)),
    )


def _cuda(prefix: Path, system: Path, manager: str | None) -> Cuda | None:
    compiler = prefix / "bin/nvcc"
    runtime = find(prefix, *_CUDART)
    # A lone nvcc elsewhere, as in /usr/local/bin, is a wrapper around the real one.
    is_toolkit = "cuda" in prefix.name or os.path.exists(prefix / "include/cuda.h")
    if not runtime and not (is_toolkit and is_program(compiler)):
        return None
    version = _cuda_version(prefix, runtime)
    if version is None:
        return None
    origin: Origin = "unmanaged"
    if owning_packages(manager, map(resolved, [compiler, *runtime[:1]])):
        origin = "distribution" if prefix == system else "vendor"
    cudnn = _cudnn(prefix) or _cudnn(system)
    return Cuda(version=version, path=str(prefix), origin=origin, has_compiler=is_program(compiler), cudnn=cudnn)


def _cuda_version(prefix: Path, runtime: list[Path]) -> str | None:
    number = _defines(read_text(prefix / "include/cuda.h"), "CUDA_VERSION")
    if number:
        return f"{int(number) // 1000}.{int(number) % 1000 // 10}"
    found = (
        re.fullmatch(r"cuda-([0-9]+\.[0-9]+)(\.[0-9]+)?", prefix.name)
        or re.search(r"release ([0-9]+\.[0-9]+)", ask([str(prefix / "bin/nvcc"), "--version"]).stdout)
        or re.search(r"libcudart\.so\.([0-9]+\.[0-9]+)", " ".join(path.name for path in runtime))
    )
    return found[1] if found else None


def _cudnn(prefix: Path) -> str | None:
    for header in find(prefix, "include/cudnn_version.h", "include/*-linux-gnu/cudnn_version*.h", "include/cudnn.h"):
        version = _defines(read_text(header), "CUDNN_MAJOR", "CUDNN_MINOR", "CUDNN_PATCHLEVEL")
        if version:
            return version
    # A host that does not build has the library without its headers.
    libraries = find(prefix, *(f"{place}/libcudnn.so.*.*.*" for place in ("lib64", "lib/*-linux-gnu", "lib")))
    return _full_version(path.name[len("libcudnn.so.") :] for path in libraries)


def _defines(header: str, *names: str) -> str | None:
    """The values of these macros joined by dots, if all are there."""
    values = dict(re.findall(r"^#[ \t]*define[ \t]+(\w+)[ \t]+([0-9]{1,9})\b", header, re.MULTILINE))
    return ".".join(values[name] for name in names) if all(name in values for name in names) else None


def _full_version(texts: Iterable[str]) -> str | None:
    """Three numbers from the first text that starts with a version."""
    for text in texts:
        version = re.match(r"\s*(?:[0-9]+:)?([0-9]+\.[0-9]+)(\.[0-9]+)?", text)
        if version:
            return version[1] + (version[2] or ".0")
    return None
