# Copyright (c) the torchyard.gpu contributors
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)
"""Which system packages the collection has added, and what for, so that it can take away those and no others."""

from __future__ import annotations

from pathlib import Path
from typing import Collection

from ..files import FORMAT, read_json, write_json
from .model import PackageError, Transaction

LEDGER = Path("/var/lib/misc/torchyard-packages.json")


def read(ledger: Path = LEDGER) -> dict[str, str]:
    """Return each package's purpose."""
    try:
        stored = read_json(ledger) or {"format": FORMAT, "packages": {}}
    except ValueError as error:
        raise PackageError(f"{ledger} is damaged ({error}). Restore it, or move it away.") from error
    if stored["format"] > FORMAT:
        raise PackageError(f"{ledger} is from a newer torchyard.gpu. Upgrade the collection.")
    return dict(stored["packages"])


def added_for(purposes: Collection[str], ledger: Path = LEDGER) -> list[str]:
    return sorted(name for name, purpose in read(ledger).items() if purpose in purposes)


def enter(done: Transaction, purpose: str, ledger: Path = LEDGER) -> None:
    before = read(ledger)
    after = {
        name: why for name, why in {**before, **dict.fromkeys(done.added, purpose)}.items() if name not in done.removed
    }
    if not after:
        ledger.unlink(missing_ok=True)
    elif after != before:
        ledger.parent.mkdir(exist_ok=True)
        write_json(ledger, {"format": FORMAT, "packages": after})
        ledger.chmod(0o644)
