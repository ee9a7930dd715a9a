# Copyright (c) the torchyard.gpu contributors
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)
"""Turn recipes into a plan's projects."""

from __future__ import annotations

import re
from dataclasses import dataclass, field, fields
from typing import Any, Mapping, Sequence

from ...module_utils.release.model import CORE, Member
from ..model.plan import BUILT, Build, Link, Origin, Project, Source
from ..model.settings import Method, Patch
from ..spelling import suggestion
from .findings import RefusedError
from .methods import ORIGINS
from .revisions import Edition, revisable_files, with_names
from .targets import bare

FOLDER = "projects/"
_ABI_OPTION = re.compile(r"-fclang-abi-compat=\S+")  # what links with torch needs torch's
_ANY_LIBRARY = "*.so"
# Python's arguments, in the source's top directory. The last two install in place; the others leave a wheel in dist/.
FRONTENDS = {
    "setup_py": ["setup.py", "bdist_wheel"],
    # The dependency check knows only what pip installed, and would refuse an inherited or system tool.
    "build": ["-m", "build", "--wheel", "--no-isolation", "--skip-dependency-check"],
    "setup_py_develop": ["setup.py", "develop"],
    "pip_develop": ["-m", "pip", "install", "--verbose", "--no-build-isolation", "--editable", "."],
}


@dataclass(frozen=True)
class Recipe:
    """data/extension.yml has other defaults for extensions.

    `version` can hold {torch}, and `ref` {version}. `env` can hold both, {torch_version} with its label, {label}, and
    the targets: {archs} (8.0;9.0), {archs_with_commas} (8.0,9.0) or {archs_without_dots} (80;90).
    """

    module: str  # as Python imports it
    distribution: str = ""  # as pip knows it; without it, the wheel says
    version: str = ""  # likewise. The planner chooses those of torch and torchvision
    # The source is the first of these three that is given.
    path: str = ""  # a checkout or an archive on the builder
    sdist: str = ""  # the name of a source distribution on pip's index
    repo: str = ""
    ref: str = "v{version}"
    patches: list[Patch] = field(default_factory=list)  # a user's files on the controller
    refusal: str = ""  # in a row: one sentence that says why it cannot work there
    # The targets that it can be compiled for; without them, any. An NVIDIA card also takes an older one of its major.
    archs: list[str] = field(default_factory=list)
    narrows_gencode: bool = False  # nvcc does not get the package's own -gencode options that no planned card needs
    raises_cxx_standard: bool = False  # where the package pins one that is older than `cxx_standard`
    release_env: dict[str, str] = field(default_factory=dict)  # variables that it needs at run time
    after: list[str] = field(default_factory=list)  # the projects that are installed before it compiles
    tools: list[str] = field(default_factory=list)  # pip requirements of its build system
    requirements: list[str] = field(default_factory=list)  # the other pip requirements of its build
    system_packages: list[str] = field(default_factory=list)  # for the builder
    openmp_blas: bool = False  # the builder gets, and CMake takes, the OpenBLAS whose threads are OpenMP's
    # The requirements behind `mkl` and `cusparselt`. The build goes without those that the index lacks.
    pip_libraries: dict[str, list[str]] = field(default_factory=dict)
    prepare: list[list[str]] = field(default_factory=list)  # Python's arguments, run once on a fresh checkout
    frontend: str = "setup_py"
    env: dict[str, str] = field(default_factory=dict)
    cxx_flags: list[str] = field(default_factory=list)  # added to CXXFLAGS, also to the user's
    version_variable: str | None = None  # gives the wheel its version; without one it gets no label
    switches: list[str] = field(default_factory=list)  # those that configure must leave on
    shortcuts: list[str] = field(default_factory=list)  # see module_utils/builder/shortcuts.py
    uses_cmake: bool = False
    uses_hipcc: bool = False
    memory_per_job_mb: int | None = None  # without it, what the plan reckons with
    cpu_hours: float = 0  # an extension's, roughly and for each target; the plan's estimate uses it
    gpu_libraries: str = ""  # a pattern for the wheel's files that must hold GPU code
    tests: str | None = None  # a directory of the source to keep beside the wheel
    # Python that verification runs in the release: `loaded()` after the import, and each `check_NAME(device)` on
    # every device. They call `demand(condition, otherwise)`, and a check returns what it saw.
    check: str | None = None
    # The rest is for the trial before the compile. It leaves out a library or a download if the name of a variable in
    # torchyard_build_env holds one of its words, as USE_CUDNN and CUDNN_ROOT hold CUDNN.
    cxx_standard: int = 14
    links: dict[str, Link] = field(default_factory=dict)  # the toolkit's libraries, by the name that -l takes
    downloads: dict[str, list[str]] = field(default_factory=dict)  # one URL on each other server, with those words


@dataclass(frozen=True)
class Picked:
    """A recipe with its rows applied."""

    recipe: Recipe
    origin: Origin
    version: str
    revision: int
    added: Sequence[str] = ()  # the tools and requirements that its revisions bring

    def source(self) -> Source:
        recipe = self.recipe
        if recipe.path:
            return {"repo": "", "ref": "", "path": recipe.path, "patches": recipe.patches}
        if recipe.sdist:
            return {"repo": "", "ref": self.version, "path": None, "patches": recipe.patches, "sdist": recipe.sdist}
        is_open = "{version}" in recipe.ref and not self.version
        ref = "HEAD" if is_open else with_names(recipe.ref, {"version": self.version})
        return {"repo": recipe.repo, "ref": ref, "path": None, "patches": recipe.patches}


def pick_core(
    method: Method, versions: Mapping[str, str], edition: Edition, facts: Mapping[str, object]
) -> dict[str, Picked]:
    picked = {}
    for name in CORE:
        origin, file = ORIGINS[method][name != "torch"], FOLDER + name
        # The fixes to a recipe do not concern a site that does not build it.
        reader = edition if origin in BUILT else Edition({})
        known = {**facts, "origin": origin, "version": versions[name]}
        recipe, first = checked(name, reader.read(file, known)), Edition({}).read(file, known)
        had = [*first.get("tools", ()), *first.get("requirements", ())]
        added = [one for one in (*recipe.tools, *recipe.requirements) if one not in had]
        picked[name] = Picked(recipe, origin, versions[name], reader.used.get(file, 0), added)
    return picked


def project_of(
    name: str, picked: Picked, source: Source, archs: Sequence[str], build: Build, names: Mapping[str, str]
) -> Project:
    recipe, core = picked.recipe, name in CORE
    names = {
        **names,
        "version": picked.version,
        "archs": ";".join(archs),
        "archs_with_commas": ",".join(archs),
        "archs_without_dots": ";".join(bare(arch).replace(".", "") for arch in archs),
    }
    env = {variable: with_names(text, names) for variable, text in recipe.env.items()}
    shared = [*build["requirements"], *(one for one in picked.added if one not in build["requirements"])]
    unsaid = bool(archs) and not (core or recipe.gpu_libraries)
    return {
        "name": name,
        "distribution": recipe.distribution,
        "module": recipe.module,
        "origin": picked.origin,
        "source": source,
        "version": picked.version,
        "after": recipe.after,
        "requirements": shared if core else [*recipe.tools, *recipe.requirements, *build["constraints"]],
        "system_packages": recipe.system_packages,
        "openmp_blas": recipe.openmp_blas,
        "pip_libraries": recipe.pip_libraries,
        "env": env,
        "cxx_flags": [*recipe.cxx_flags, *(() if core else _ABI_OPTION.findall(build["env"].get("CXXFLAGS", "")))],
        "prepare": recipe.prepare,
        "command": FRONTENDS[recipe.frontend],
        "version_variable": recipe.version_variable if picked.version else None,
        "tests": recipe.tests,
        "switches": [switch for switch in recipe.switches if not (core and switch in build["env"])],
        "shortcuts": recipe.shortcuts,
        "uses_cmake": recipe.uses_cmake,
        "uses_hipcc": recipe.uses_hipcc,
        "memory_per_job_mb": recipe.memory_per_job_mb or build["memory_per_job_mb"],
        "cpu_hours": recipe.cpu_hours,
        "gpu_libraries": recipe.gpu_libraries or (_ANY_LIBRARY if unsaid else ""),
        "gpu_code_optional": unsaid,
        "archs": sorted(set(map(bare, archs))),
        "narrows_gencode": recipe.narrows_gencode,
        "check": recipe.check,
        "cxx_standard": recipe.cxx_standard,
        "raises_cxx_standard": recipe.raises_cxx_standard,
        "links": recipe.links,
        "downloads": recipe.downloads,
        "revision": picked.revision,
    }


def core_members() -> dict[str, Member]:
    """A release does not describe these two, so that each is verified by the newest checks."""
    recipes = {name: Recipe(**revisable_files()[FOLDER + name].values) for name in CORE}
    return {
        name: {"distribution": recipe.distribution, "module": recipe.module, "check": recipe.check}
        for name, recipe in recipes.items()
    }


def checked(name: str, values: dict[str, Any]) -> Recipe:
    """Refuse a mistake in a shipped recipe. A user's fields were read with the settings."""
    known = [one.name for one in fields(Recipe)]
    faults = [
        f"has the unknown field {one}.{suggestion(one, [*known, 'when', 'revisions'])}"
        for one in values
        if one not in known
    ]
    faults += [] if values.get("module") else ["lacks the field module."]
    if isinstance(values.get("version"), float):
        faults.append(f"has the number {values['version']} for a version, which may have lost a zero. It needs quotes.")
    if values.get("frontend", "setup_py") not in FRONTENDS:
        faults.append(f"has a frontend that is not one of {', '.join(FRONTENDS)}.")
    if name in CORE and values.get("check") != revisable_files()[FOLDER + name].values.get("check"):
        faults.append("changes its check in a row, but only the one at its top is run, for every release.")
    if faults:
        raise RefusedError(f"The recipe {name} {faults[0]} Correct planner/data/{FOLDER}{name}.yml.")
    return Recipe(**values)
