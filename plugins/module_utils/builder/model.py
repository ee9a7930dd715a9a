# Copyright (c) the torchyard.gpu contributors
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)
"""What a build job is asked to do, and what it reports."""

from __future__ import annotations

from typing import TypedDict

from ..diagnosis import Diagnosis
from ..mpi import Mpi


class PythonSpec(TypedDict):
    interpreter: str
    version: str
    inherit: bool  # the interpreter already holds torch
    path: str  # of the build environment
    keep: bool  # never empty it
    requirements: list[str]
    constraints: list[str]


class PatchFile(TypedDict):
    name: str
    content: str  # in base64, since a patch need not be UTF-8


class _OnIndex(TypedDict, total=False):
    sdist: str  # the name of a source distribution, to take instead of `repo`. See sdists.py for its `commit`


class SourceSpec(_OnIndex):
    repo: str
    commit: str
    path: str | None  # a checkout or an archive on the builder, to take instead
    in_place: bool  # compile in that checkout
    patches: list[PatchFile]
    tree: str  # relative to the work directory's trees/


class Expectation(TypedDict):
    version: str  # empty if it is left to the wheel
    backend: str
    archs: list[str]
    gpu_libraries: str  # patterns for the wheel's files that hold GPU code, with spaces between them
    switches: list[str]  # those that configure must leave on


class Libraries(TypedDict, total=False):
    """See libraries.py and mpi.py. A job leaves out those that it does not want."""

    mpi: Mpi
    openmp_blas: bool
    pip_libraries: dict[str, list[str]]  # requirements, by the feature that they give


class Narrowing(TypedDict):
    script: str  # the text of the launcher that drops a package's other targets
    choices: list[list[str]]  # for each planned GPU, the targets whose code it runs, the best first


class ExtensionSpec(TypedDict):
    name: str
    cxx_standard: int | None  # what an older pin in its source is raised to
    narrowing: Narrowing | None
    gpu_code_optional: bool
    triton: str | None  # the version that torch pins


class _OfExtension(TypedDict, total=False):
    extension: ExtensionSpec  # left out for torch and torchvision


class _Shared(TypedDict, total=False):
    shared_cache: str  # a directory, or an address of ccache's remote storage. Left out if there is none


class CompileSpec(Libraries, _OfExtension, _Shared):
    source: SourceSpec
    expect: Expectation
    prepare: list[list[str]]  # Python arguments, run once on a fresh checkout
    command: list[str]  # Python arguments that leave one wheel in dist/, or that install in place
    install: bool  # the wheel, into the build environment
    tests: str | None  # a directory of the source to keep beside the wheel
    env: dict[str, str]
    path: list[str]
    uses_cmake: bool
    uses_hipcc: bool  # which calls clang by its path, past any launcher
    shortcuts: list[str]  # see shortcuts.py
    jobs: int  # 0 for as many as fit
    memory_per_job_mb: int
    ccache_size: str
    toolkit_path: str | None


class _WithExtensions(TypedDict, total=False):
    triton: str | None  # the version that torch pins, if known. Left out where a package may bring any Triton


class CollectionSpec(_WithExtensions):
    official: list[str]  # requirements that come from `index` alone
    index: str | None
    files: list[str]  # wheels among the supplies
    extra: list[str]


class WheelFile(TypedDict):
    name: str
    sha256: str
    size: int


class InputWheel(TypedDict):
    entry: str
    name: str
    sha256: str


class Job(TypedDict):
    """Either a compilation, or the collection of what `wheels` depend on."""

    key: str
    work_dir: str
    user: str
    python: PythonSpec
    wheels: list[InputWheel]
    compilation: CompileSpec | None
    collection: CollectionSpec | None
    supplies: str  # the directory that holds what the controller has sent
    offline: bool  # nothing else may be fetched
    mirrors: dict[str, str]
    download_env: dict[str, str]
    stall_minutes: float
    keep_days: float
    niceness: int
    desktop: bool | None  # None to look for a graphical session


class Submodule(TypedDict):
    path: str
    repo: str  # without a login
    commit: str


class Result(TypedDict, total=False):
    files: list[WheelFile]
    archs: list[str]
    gpu_libraries: str
    system_packages: list[str]
    toolkit_packages: list[str]  # for hosts whose toolkit the collection installs
    # What the wheel was built with and without, among lapack, mkl, magma, cusparselt, cudnn, nccl, distributed,
    # flash_attention, openmp, jpeg and png. One that does not apply, or that the wheel does not show, is left out.
    features: dict[str, bool]
    submodules: list[Submodule]  # nested ones too; left out unless the source was fetched with git
    patch_names: list[str]  # in the order in which they were applied
    tools: dict[str, str]
    shortcuts: list[str]
    seconds: int
    cpu_seconds: int
    largest_process_mb: int
    continued: bool  # in a tree that an earlier run had begun, so the figures are of this run's part alone
    disk_mb: int  # of the tree and the build environment
    cache_hits: int
    cache_misses: int


class State(TypedDict, total=False):
    format: int
    status: str  # absent, running, interrupted, failed or done
    pid: int
    phase: str
    step: int
    steps: int
    jobs: int
    seconds_left: int | None
    error: str
    diagnosis: Diagnosis | None
    result: Result


class BuildError(Exception):
    """The job cannot go on; the message gives cause and remedy."""

    def __init__(self, message: str, diagnosis: Diagnosis | None = None) -> None:
        super().__init__(message)
        self.diagnosis = diagnosis
