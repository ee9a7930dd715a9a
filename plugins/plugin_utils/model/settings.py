# Copyright (c) the torchyard.gpu contributors
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)
"""Settings after they have been read: one spelling per value."""

from __future__ import annotations

from typing import Any, Literal, TypedDict

Backend = Literal["rocm", "cuda", "cpu"]
Method = Literal["wheel", "installed", "develop", "prebuilt", "container"]


class Compiler(TypedDict):
    family: str
    major: int | None


class Patch(TypedDict):
    name: str
    path: str  # on the controller
    sha256: str


class WheelFile(TypedDict):
    name: str
    src: str  # on the controller
    size: int


class Settings(TypedDict):
    """Each `torchyard_*` setting without its prefix, with a named stack's values filled in."""

    stack: str
    stacks: dict[str, dict[str, Any]]
    backend: Backend | Literal["auto"]
    archs: list[str]  # as the build variable wants them
    torch_version: str | None  # versions have the two or three parts that were given
    vision_version: str | None
    rocm_version: str | None
    cuda_version: str | None
    cudnn_version: str | None
    python_version: str | None
    torch_repo: str | None
    torch_ref: str | None
    vision_repo: str | None
    vision_ref: str | None
    torch_patches: list[Patch]
    vision_patches: list[Patch]
    torch_source: str | None
    vision_source: str | None
    wheels: list[WheelFile]
    image: str | None
    method: Method
    python: str | None
    compiler: Compiler | None
    toolkit: str
    inside: str | None  # a system, or auto
    mpi: str | None  # a packaged one's name, or a path
    build_env: dict[str, str]
    build_requirements: list[str]
    build_packages: list[str]
    blas_packages: list[str] | str  # or auto
    build_label: str | None
    builders: list[str]
    extensions: dict[str, dict[str, Any]]  # by the name as pip normalises it, the user's fields of its recipe
    packages: list[str]
    compile: bool
    verify: str
    checks: list[str]  # names, and the paths of the site's own
    test_files: list[str]
    mnist: str | None
    batch: str  # a number of hosts, or a percentage
    failure_budget: str
    before: str | None
    after: str | None
    switch: bool
    release_name: str | None
    system_packages: bool
    allow: list[str]
    amdgpu_dkms: bool
    update: bool
    force: bool
    user: str | None
    prefix: str
    shared_prefix: bool | None  # None to go by the file system
    work_dir: str
    wheelhouse: str
    report_dir: str
    export_dir: str
    export_url: str | None
    keep_reports: int
    signing_key: str | None  # a path on the controller
    trusted_keys: list[str]  # each as its type and its base64
    fetch: str
    mirrors: dict[str, str]
    proxy: str | None
    no_proxy: list[str]
    ca_bundle: str | None
    micromamba_url: str
    micromamba_checksum: str
    micromamba: str | None
    host_micromamba: str | None
    os: str | None

    # Derived from the above.
    from_stack: list[str]  # the settings that the named stack supplied
    all_checks: list[str]  # `checks`, and those that other settings imply
    downloads: str  # the directory on the controller that holds .tools and .supplies
    pip_index: str | None
    conda_channel: str
    download_env: dict[str, str]


class Reading(TypedDict):
    settings: Settings  # a setting that cannot be used keeps its default
    error: str | None
