# Copyright (c) the torchyard.gpu contributors
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)
"""The plan that roles read as `torchyard_plan`, and the planner's answer for a fleet."""

from __future__ import annotations

from typing import Literal, NotRequired, TypedDict

from ...module_utils.gpu.model import Fabric, Flavour
from ...module_utils.mpi import Mpi
from ...module_utils.release.model import CORE
from .settings import Backend, Method, Patch, WheelFile

Status = Literal["planned", "refused", "skipped", "unreachable", "failed"]
# Where a project comes from. One that is editable is compiled too, in its owner's checkout.
Origin = Literal["compile", "editable", "index", "interpreter", "image"]
BUILT: tuple[Origin, ...] = ("compile", "editable")
# By the name of a file in planner/data, how many of its revisions count. One that is not named is at revision 0.
Revisions = dict[str, int]


class Compiler(TypedDict):
    family: str
    major: int


class Toolkit(TypedDict):
    # vendor and distribution: the roles install or complete it; installed: they leave it alone;
    # conda: an environment under the prefix, with its own C++ compiler and git;
    # bundled: the wheel or the image brings it, and there is no path.
    source: str
    path: str
    replaces: list[str]  # unversioned installs that must go first
    role: str  # the one that installs it
    home_variable: str
    host_compiler_variable: str | None
    build_env: dict[str, str]
    # These are relative to `path`.
    compiler: str
    build_path: list[str]
    programs: list[str]  # for a release's users
    libraries: list[str]
    packages: NotRequired[list[str]]  # conda's
    only_to_compile: NotRequired[bool]  # the builder's, where the release brings its own


class PlannedMpi(Mpi):
    packages: list[str]  # for every host
    build_packages: list[str]


class DriverBranches(TypedDict):
    """The branches of NVIDIA's driver that fit the plan's CUDA and the cards."""

    oldest: int
    usual: int
    newest: int | None
    cards: list[str]  # their compute capabilities


class Source(TypedDict):
    repo: str
    ref: str
    path: str | None  # the user's checkout or archive on the builder, in place of those two
    patches: list[Patch]
    # A source distribution on pip's index. `repo` is then empty, and `ref` is a version, or empty for the newest.
    sdist: NotRequired[str]


class Link(TypedDict, total=False):
    header: str
    unless_set: list[str]


class Project(TypedDict):
    """A recipe, as it applies to one plan. Recipe in planner/projects.py explains the fields that are not here."""

    name: str
    distribution: str  # empty if it is left to the wheel
    module: str
    origin: Origin
    source: Source
    version: str  # without the plan's label; empty if it is left to the wheel
    after: list[str]
    requirements: list[str]  # all that its build environment holds
    system_packages: list[str]
    openmp_blas: bool
    pip_libraries: dict[str, list[str]]
    env: dict[str, str]
    cxx_flags: list[str]
    prepare: list[list[str]]
    command: list[str]
    version_variable: str | None
    tests: str | None
    switches: list[str]
    shortcuts: list[str]
    uses_cmake: bool
    uses_hipcc: bool
    memory_per_job_mb: int
    cpu_hours: float
    gpu_libraries: str
    gpu_code_optional: bool  # no recipe has named those files, so they need not hold any
    archs: list[str]  # the targets whose code it must hold, without :xnack- and +PTX
    narrows_gencode: bool
    check: str | None
    cxx_standard: int
    raises_cxx_standard: bool
    links: dict[str, Link]
    downloads: dict[str, list[str]]
    revision: int


class Build(TypedDict):
    """What torch and torchvision share. The fields that a Project has too are there for users' playbooks."""

    env: dict[str, str]
    requirements: list[str]  # for the build environment of torch and torchvision
    packages: list[str]  # the user's own, from the system
    blas_packages: list[str] | str  # or auto
    constraints: list[str]  # these hold at run time too
    frontend: str  # setup_py, build, setup_py_develop or pip_develop
    shortcuts: list[str]  # the speed measures that are tried on torch
    torch_uses_hipcc: bool
    arch_separator: str
    caffe2: bool  # whether it is part of the default build, which then needs more system packages
    gpu_libraries: dict[str, str]  # by project, a pattern for the files that hold GPU code
    memory_per_job_mb: int
    cmake_patches: bool
    label: str  # the wheels' local version label


class Packages(TypedDict):
    """What a release holds besides the compiled wheels and what those require."""

    official: list[str]  # requirements that come from `index` alone
    index: str | None
    files: list[WheelFile]
    extra: list[str]


class OperatingSystem(TypedDict):
    name: str
    version: str
    major: int
    codename: str | None
    family: Literal["apt", "yum"] | None  # the package manager, as inspection found it
    release: str  # hosts that agree in this can share wheels
    base: str  # the row of systems.yml whose rules apply
    labels: list[str]  # general to specific, from the base's family on; roles find their names and paths by these
    upstream_codename: str | None  # for a derivative, that of its base
    vendor_tag: str  # as in ubuntu2204 and rhel9
    vendor_machine: str


class Outlook(TypedDict):
    """What a run would do, for people. The figures are rough."""

    gpu: str
    install: list[str]
    remove: list[str]
    reboot: bool
    download_gb: float
    disk_gb: float
    hours: float
    basis: str | None  # what the hours and the disk of a compile go by
    servers: list[str]
    prebuilt_hint: str | None
    lacks: list[str]  # against the official wheel, each with what a user would notice


class Site(TypedDict):
    user: str
    group: str
    build_user: str
    become: bool
    as_owner: list[str]  # put before a command to run it as `user`
    prefix: str
    shared_prefix: bool
    work_dir: str
    wheelhouse: str
    signing_key: str | None
    trusted_keys: list[str]
    downloads: str
    system_packages: bool
    allow: list[str]
    update: bool
    revisions: Revisions  # those that the site has taken; a plan that was built earlier can be behind them
    force: bool
    fetch: str
    mirrors: dict[str, str]
    proxy: str | None
    ca_bundle: str | None
    pip_index: str | None
    conda_channel: str
    download_env: dict[str, str]
    micromamba_url: str
    micromamba_checksum: str
    micromamba: str | None
    host_micromamba: str | None


class UnkeyedPlan(TypedDict):
    stack: str
    why: str
    backend: Backend
    method: Method
    verify: str
    archs: list[str]
    build_archs: list[str]  # with :xnack- and +PTX
    hsa_override: str | None
    visible_devices: list[int] | None  # set only to hide a GPU that the build leaves out
    device_count: int
    release_env: dict[str, str]  # what the host needs besides the toolkit's variables
    torch: str
    vision: str
    installed_torch: str | None  # with method `installed`: its version, local label included
    triton: str | None  # the version that this torch pins, as pip's == takes it
    rocm: str | None
    cuda: str | None
    cudnn: str | None
    python: str
    python_source: str
    interpreter: str
    compiler: Compiler
    toolkit: Toolkit | None
    mpi: PlannedMpi | None
    driver: bool  # whether it is to be installed
    driver_flavour: Flavour | None  # with CUDA, the kind of kernel modules that it would have
    driver_branches: DriverBranches | None
    nvswitch: Fabric | None  # set if Fabric Manager is to be installed and started
    projects: list[Project]  # in build order, so torch comes first
    revisions: Revisions
    sources: dict[str, Source]
    build: Build
    packages: Packages
    image: str | None
    checks: list[str]  # beyond those that always run
    os: OperatingSystem  # the one that torch is built for, so with `inside` the container's
    inside: str | None  # the system of the container in which the work is done
    why_inside: str | None
    outer_os: OperatingSystem | None  # with `inside`, the host's own
    machine: str
    auto_kind: str | None  # where the wheelhouse records what `auto` chose
    site: Site


class KeyedPlan(UnkeyedPlan):
    key: str
    core_key: str  # the key that it would have without its extensions
    stock: str  # identity.contents_key, by the name that stored files have for it


class AssignedPlan(KeyedPlan):
    builder: str | None
    builds: bool
    collector: str | None  # who gathers the run-time packages, if the wheelhouse lacks them
    collects: bool
    needs_compiler: bool
    needs_headers: bool  # and the toolkit's compiler


class Plan(AssignedPlan):
    outlook: Outlook


def torch_origin(plan: UnkeyedPlan) -> Origin:
    return plan["projects"][0]["origin"]


def has_conda_toolkit(plan: UnkeyedPlan) -> bool:
    return plan["toolkit"] is not None and plan["toolkit"]["source"] == "conda"


def built_projects(plan: UnkeyedPlan) -> list[Project]:
    return [project for project in plan["projects"] if project["origin"] in BUILT]


def extensions(plan: UnkeyedPlan) -> list[Project]:
    return [project for project in plan["projects"] if project["name"] not in CORE]


def builds_on_ready_made(plan: UnkeyedPlan) -> bool:
    return torch_origin(plan) == "index" and bool(extensions(plan))


def stores_wheels(plan: UnkeyedPlan) -> bool:
    """What comes of a developer's checkout, or of an image, is one host's own."""
    return torch_origin(plan) not in ("editable", "image")


def wheel_version(plan: UnkeyedPlan, project: Project) -> str:
    """Return nothing if it is left to the wheel."""
    version = project["version"]
    return f"{version}+{plan['build']['label']}" if version and project["version_variable"] else version


class Verdict(TypedDict):
    status: Status
    reason: str | None
    plan: Plan | None
    warnings: list[str]


class RoleVerdict(Verdict):
    """For roles that run alone: the plan stands unless a refusal concerns every role."""

    refusals: dict[str, str]  # by role


def project_title(project: str) -> str:
    """The name by which users know a project."""
    return "torchvision" if project == "vision" else project
