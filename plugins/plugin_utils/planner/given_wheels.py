# Copyright (c) the torchyard.gpu contributors
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)
"""The files in torchyard_wheels: the versions that follow from them, and whether they fit the host and each other."""

from __future__ import annotations

import re
from typing import Any, Iterator, Mapping, NamedTuple, Sequence

from .. import pypa
from ..model.settings import WheelFile
from . import official
from .criteria import TOOLKITS, Criteria, toolkit_release
from .findings import DEPLOY_ROLES, Finding, RefusedError, refusal, refusals_in, warning
from .fit import Built, judge_cards, judge_driver, misfit
from .versions import agrees, below, numbers, series, shortened
from .wheel_file import WheelContents, contents_of

_FILE_NAME = re.compile(
    r"(torch|torchvision)-([0-9.]+)[^-+]*(?:\+(\w[\w.]*))?-(?:[0-9][^-]*-)?(?:cp3([0-9]+))?.*", re.IGNORECASE
)
_LABELS = {"cpu": "cpu", "cu": "cuda", "rocm": "rocm"}


class Given(NamedTuple):
    file: WheelFile
    version: str
    label: str  # in its name
    python: str | None
    contents: WheelContents
    backend: str | None
    toolkit: str | None

    @property
    def tag(self) -> str | None:
        """Return the tag of the official index that has what goes with it. A wheel of pip's own index has none."""
        return self.label if self.label == "cpu" or official.toolkit_of(self.label) else None


def read_given(files: Sequence[WheelFile]) -> dict[str, Given]:
    """Return torch's and torchvision's, by the project's name."""
    named = ((file, _FILE_NAME.fullmatch(file["name"])) for file in files)
    return {("torch" if name[1].lower() == "torch" else "vision"): _given(file, name) for file, name in named if name}


def _given(file: WheelFile, name: re.Match[str]) -> Given:
    contents, label = contents_of(file["src"]), name[3] or ""
    own_label = (contents.version or "").partition("+")[2] or label
    backend = contents.backend or next((one for start, one in _LABELS.items() if own_label.startswith(start)), None)
    toolkit = official.toolkit_of(own_label)
    # A label can name ROCm's patch release, which HIP's version does not.
    if (
        backend
        and numbers(contents.toolkit or "")
        and not (toolkit and agrees(contents.toolkit or "", series(toolkit)))
    ):
        toolkit = toolkit_release(backend, series(contents.toolkit or ""))
    python = name[4] and f"3.{name[4]}"
    return Given(file, shortened(name[2].rstrip("."), 3), label, python, contents, backend, toolkit)


def following(criteria: Criteria, given: Mapping[str, Given]) -> Criteria:
    """Take the versions from the files."""
    for project, one in given.items():
        for name, value in ((project, one.version), ("python", one.python)):
            if value and not agrees(value, getattr(criteria, name)):
                raise RefusedError(
                    f"{one.file['name']} is for {name} {value}, but the host is to have {getattr(criteria, name)}. "
                    "Download the wheel that fits, or leave that version, and torchyard_python, unset."
                )
            changed: dict[str, Any] = {name: value or getattr(criteria, name)}
            criteria = criteria._replace(**changed)
    return criteria


def judge_given(criteria: Criteria, given: Mapping[str, Given], torch: str, toolkit: str | None) -> Iterator[Finding]:
    """`torch` and `toolkit` are those of the release's torch, which may come from the index."""
    for project, one in given.items():
        # The wheels of pip's own index are all for CUDA, and run on the CPU too.
        serves_cpu = criteria.backend == "cpu" and not one.label
        if one.backend not in (None, criteria.backend) and not serves_cpu:
            yield _wrong_file(f"{one.file['name']} is not a wheel for {criteria.backend}, but for {one.backend}.")
            continue
        yield from _judge_platform(criteria, one)
        if criteria.backend != "cpu":
            yield from _judge_code(criteria, project, one)
    if "vision" in given:
        yield from _judge_pair(given, torch, toolkit)


def _wrong_file(cause: str) -> Finding:
    return refusal(f"{cause} Name a wheel that fits in torchyard_wheels.", DEPLOY_ROLES)


def _judge_platform(criteria: Criteria, one: Given) -> Iterator[Finding]:
    name, system = one.file["name"], criteria.system
    floors = [f"{major}.{minor}" for major, minor in re.findall(r"manylinux_(\d+)_(\d+)", name)]
    yield from official.judge_glibc(system, name, min(floors, key=numbers, default=None))
    if one.contents.executable_stack and not below(system.glibc, official.NO_EXECUTABLE_STACK):
        yield misfit(f"{one.contents.executable_stack[0]} in {name} {official.needs_executable_stack(system)}")


def _judge_code(criteria: Criteria, project: str, one: Given) -> Iterator[Finding]:
    name, contents = one.file["name"], one.contents
    built = Built(name, one.toolkit, contents.targets, not contents.targets, contents.blas_targets)
    if project != "torch":
        built = built._replace(toolkit=None, is_open=False)  # it uses torch's libraries
    elif one.toolkit is None:
        yield warning(f"{name} does not say which {TOOLKITS[criteria.backend]} it is for, so that is not checked.")
    elif criteria.backend == "cuda" and not agrees(one.toolkit, criteria.toolkit and series(criteria.toolkit)):
        yield misfit(f"{name} is for CUDA {one.toolkit}, but CUDA {criteria.toolkit} is asked for.")
    findings = list(judge_cards(criteria, built))
    if refusals_in(findings) and contents.targets:  # a first look at the library is not enough to refuse on
        findings = list(judge_cards(criteria, built._replace(targets=contents_of(one.file["src"], True).targets)))
    yield from findings
    yield from judge_driver(criteria, built)


def _judge_pair(given: Mapping[str, Given], torch: str, toolkit: str | None) -> Iterator[Finding]:
    vision, file = given["vision"], given.get("torch")
    other = file.file["name"] if file else f"torch {torch}"
    wanted = vision.contents.needs_torch
    if wanted and not _admits(wanted, torch, file.label if file else None):
        yield _wrong_file(f"{vision.file['name']} needs torch {wanted}, so it does not go with {other}.")
    # torchvision itself checks CUDA's major version, and ROCm's names its libraries.
    elif vision.toolkit and toolkit and numbers(vision.toolkit)[0] != numbers(toolkit)[0]:
        name = TOOLKITS.get(vision.backend or "", "toolkit")
        yield _wrong_file(f"{vision.file['name']} is for {name} {vision.toolkit}, and {other} for {toolkit}.")


def _admits(wanted: str, torch: str, label: str | None) -> bool:
    """`label` is None for a torch from the index, which is chosen to match."""
    try:
        versions = pypa.SpecifierSet(wanted if label is not None else wanted.partition("+")[0])
    except pypa.InvalidSpecifier:
        return True  # pip will say what is wrong with it
    return versions.contains(f"{torch}+{label}" if label else torch, prereleases=True)
