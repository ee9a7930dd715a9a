# Copyright (c) the torchyard.gpu contributors
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)
"""Judge a container's image by what its name says."""

from __future__ import annotations

import re
from typing import Iterator

from . import catalogue, official
from .cards import code_for, is_left_behind, toolkit_lacks
from .criteria import TOOLKITS, Criteria, toolkit_release
from .findings import Finding, warning
from .fit import Built, judge_cards, judge_driver
from .versions import shortened

OLDER_IMAGES: list[str] = official.DATA["older_images"]
# Their toolkits are as the vendor made them. Anybody else may have rebuilt the libraries for an old card.
_VENDORS = re.compile(r"(?:.*/)?(?:rocm/(?:pytorch|tensorflow|dev-)[\w.-]*|pytorch/pytorch|nvidia/cuda)")
_TOOLKIT_IN_TAG = {"rocm": r"rocm-?(\d+(?:\.\d+){1,2})", "cuda": r"cuda-?(\d+\.\d+)"}


def judge_image(criteria: Criteria, image: str) -> Iterator[Finding]:
    if criteria.backend == "cpu":
        return
    repository, tag = _parts(image)
    built = _built(criteria.backend, image, repository, tag)
    if built.toolkit is None:
        yield from _demands(criteria, image)
        return
    # An image can bring a newer driver's libraries with it.
    yield from (warning(finding.text) for finding in judge_driver(criteria, built))
    for arch in criteria.archs:
        # A toolkit that is older than the card runs some programs, so a site may have a container that works.
        has_no_code = not (built.is_open or code_for(arch, built.targets or [arch]))
        is_sure = _VENDORS.fullmatch(repository) and (
            has_no_code or is_left_behind(criteria.backend, built.toolkit, arch)
        )
        for finding in judge_cards(criteria._replace(archs=(arch,)), built):
            yield finding if is_sure or not finding.roles else warning(f"Going by its name: {finding.text}")


def serves(image: str, archs: list[str]) -> bool:
    """Tell whether the ROCm that an image names has kernels for all of these targets."""
    rocm = _built("rocm", image, *_parts(image)).toolkit
    return bool(archs) and all(rocm and arch in catalogue.rocm_row(rocm).archs for arch in archs)


def _parts(image: str) -> tuple[str, str]:
    """A digest fixes the image, so without a tag it is not the latest."""
    name, pinned, _digest = image.partition("@")
    found = re.fullmatch(r"(.*):([^:/]+)", name)
    return (found[1], found[2]) if found else (name, "" if pinned else "latest")


def _built(backend: str, image: str, repository: str, tag: str) -> Built:
    title, named = f"The image {image}", re.search(_TOOLKIT_IN_TAG[backend], tag)
    if not named and re.search(r"(?:^|/)(?:nvidia/cuda|rocm/dev-[\w.-]+)$", repository):
        named = re.match(r"(\d+(?:\.\d+){1,2})", tag)
    toolkit = toolkit_release(backend, named[1]) if named else None
    if backend == "rocm" and tag == "latest" and "@" not in image and _VENDORS.fullmatch(repository):
        toolkit = catalogue.RELEASES["rocm"][-1]
    torch = re.match(r"\d+\.\d+\.\d+", tag)
    if backend == "cuda" and toolkit and torch and repository.endswith("pytorch/pytorch"):
        release = shortened(torch[0], 3)
        if f"cu{toolkit.replace('.', '')}" in official.tags_for(backend, release):
            return official.wheel(backend, release, toolkit)._replace(title=title)
    if backend == "rocm" and toolkit and repository.endswith("rocm/pytorch"):  # AMD builds for about upstream's targets
        return official.wheel(backend, catalogue.RELEASES["torch"][-1], toolkit)._replace(title=title, is_open=True)
    return Built(title, toolkit)


def _demands(criteria: Criteria, image: str) -> Iterator[Finding]:
    newest = catalogue.RELEASES[criteria.backend][-1]
    for lack in filter(None, (toolkit_lacks(criteria.backend, newest, arch) for arch in criteria.archs)):
        yield warning(
            f"The name {image} does not say which {TOOLKITS[criteria.backend]} the image has. Check that it supports "
            f"this GPU: {lack}."
        )
