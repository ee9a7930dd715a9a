# Copyright (c) the torchyard.gpu contributors
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)
"""Choose the kind of NVIDIA's kernel modules and the branches that fit a host's cards, system and CUDA."""

from __future__ import annotations

from typing import Any, NamedTuple, Sequence

from ...module_utils.gpu.model import Flavour
from ...module_utils.host.model import Host
from ..model.plan import DriverBranches
from . import catalogue
from .findings import CUDA_ROLES, Finding, firm_refusal, refusal, warning
from .system_rows import merged
from .systems import System, described
from .versions import numbers

DRIVERS = catalogue.load_yaml(catalogue.DATA / "drivers.yml")
_NO_LIMIT = 9999
_WAY_ROUND = "Install it yourself, such as from the system's own packages, and run again."


class Fit(NamedTuple):
    """The drivers that drive all of some cards."""

    flavours: list[Flavour]
    oldest: int
    newest: int

    @property
    def exists(self) -> bool:
        return bool(self.flavours) and self.oldest <= self.newest


class NvidiaDriver(NamedTuple):
    flavour: Flavour
    branches: DriverBranches
    findings: list[Finding]  # these count only if it is to be installed

    @property
    def title(self) -> str:
        newest = self.branches["newest"]
        return f"the {self.flavour} modules" + (f" of branch {newest}" if newest else "")


def fit_of(cards: Sequence[str]) -> Fit:
    rows = [merged(DRIVERS["nvidia_cards"], (), card) for card in cards]
    flavours: list[Flavour] = ["open", "proprietary"]
    return Fit(
        [flavour for flavour in flavours if all(flavour in row["flavours"] for row in rows)],
        max((row["oldest"] for row in rows), default=0),
        min((row["newest"] or _NO_LIMIT for row in rows), default=_NO_LIMIT),
    )


def cards_in_use(host: Host) -> list[str]:
    """A card that a working driver leaves out stays out. The build's targets may be other hosts'."""
    cards = [card for card in host["gpu"]["devices"] if card["vendor"] == "nvidia"]
    used = [card for card in cards if card["used"]] or cards
    return sorted({card["arch"] for card in used if card["arch"]}, key=numbers)


def _offer(system: System, host: Host) -> dict[str, Any]:
    return merged(DRIVERS["nvidia_systems"], described(system, host)["labels"])


def why_not_installed(system: System, host: Host) -> Finding | None:
    """Say why no driver from NVIDIA's repository can be put on this host."""
    if host["gpu"].get("wsl"):
        return firm_refusal("Under WSL a Linux driver would break the GPU. Update the driver in Windows.", CUDA_ROLES)
    if host["gpu"].get("vgpu"):
        return firm_refusal(
            "The GPU is a vGPU, which NVIDIA's ordinary driver cannot drive. Install the GRID guest driver that your "
            "cloud or hypervisor provides, and run again.",
            CUDA_ROLES,
        )
    if not _offer(system, host)["installs"]:
        text = f"This collection does not install NVIDIA's driver on {system.title}. {_WAY_ROUND}"
        return firm_refusal(text, CUDA_ROLES)
    return None


def choose_nvidia_driver(cuda: str, archs: Sequence[str], system: System, host: Host) -> NvidiaDriver:
    cards, findings = _cards_to_drive(archs, host)
    fit, offer = fit_of(cards), _offer(system, host)
    oldest = max(fit.oldest, numbers(catalogue.cuda_row(cuda).driver)[0])
    names = f"compute capability {', '.join(cards)}"
    if not fit.exists:
        text = (
            f"No single driver supports this host's cards of {names}: the old ones need the proprietary modules of "
            f"branch {fit.newest}, and the new ones {'a later branch' if fit.flavours else 'the open modules'}. Take "
            "the old cards out, or install the driver for the new ones yourself, and run again."
        )
        findings.append(firm_refusal(text, CUDA_ROLES))
    elif fit.newest < oldest:
        text = f"CUDA {cuda} needs driver branch {oldest}, and the last branch for cards of {names} is {fit.newest}."
        findings.append(firm_refusal(f"{text} Choose an older torchyard_cuda_version.", CUDA_ROLES))
    elif fit.newest < offer["oldest"]:
        text = (
            f"Cards of {names} need the proprietary driver of branch {fit.newest}, and NVIDIA's repository for "
            f"{system.title} starts with {offer['oldest']}. {_WAY_ROUND}"
        )
        findings.append(refusal(text, CUDA_ROLES))
    branches = DriverBranches(
        oldest=oldest,
        usual=min(max(offer["usual"], oldest), fit.newest),
        newest=None if fit.newest == _NO_LIMIT else fit.newest,
        cards=cards,
    )
    return NvidiaDriver(fit.flavours[0] if fit.flavours else "open", branches, findings)


def _cards_to_drive(archs: Sequence[str], host: Host) -> tuple[list[str], list[Finding]]:
    """If no driver serves all, old cards that the build is not for give way. A new card never does."""
    cards = cards_in_use(host) or sorted(archs, key=numbers)
    present = [card["arch"] for card in host["gpu"]["devices"] if card["vendor"] == "nvidia" and card["arch"]]
    open_only = [card for card in present if fit_of([card]).flavours == ["open"]]
    cards = sorted({*cards, *open_only}, key=numbers)
    targets = {numbers(arch) for arch in archs}
    kept = [card for card in cards if numbers(card) in targets or fit_of([card]).newest == _NO_LIMIT]
    if fit_of(cards).exists or not fit_of(kept).exists:
        return cards, []
    dropped = ", ".join(card for card in cards if card not in kept)
    return kept, [warning(f"The new driver will not drive this host's cards of compute capability {dropped}.")]
