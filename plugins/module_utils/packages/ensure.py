# Copyright (c) the torchyard.gpu contributors
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)
"""Bring packages into a state, doing nothing that was not asked for."""

from __future__ import annotations

import os
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Iterator, Sequence

from .manager import Manager
from .model import (
    Package,
    PackageError,
    Request,
    Transaction,
    UnresolvableError,
    difference,
    is_package_file,
    parse_request,
)


@dataclass
class Outcome:
    transaction: Transaction = field(default_factory=Transaction)
    holds: list[str] = field(default_factory=list)  # whose hold changed
    kept: list[str] = field(default_factory=list)
    unchecked: str | None = None  # why a dry run could not resolve the request
    warnings: list[str] = field(default_factory=list)


def _unmet(requests: Sequence[Request], installed: Sequence[Package]) -> list[Request]:
    return [request for request in requests if not any(request.is_met_by(package) for package in installed)]


def _listed(items: Sequence[object]) -> str:
    return ", ".join(str(item) for item in items[:12]) + (f" and {len(items) - 12} more" if len(items) > 12 else "")


class Packages:
    """One request to one package manager."""

    def __init__(self, manager: Manager, names: Sequence[str], dry_run: bool) -> None:
        self._manager = manager
        self._dry_run = dry_run
        self._refreshed = False
        self._outcome = Outcome()
        self._requests = [self._request(name) for name in dict.fromkeys(names)]
        self._before = manager.installed()

    def _request(self, text: str) -> Request:
        if not is_package_file(text):
            return parse_request(text)
        if os.path.isfile(text):
            return self._manager.read_file(text)
        if self._dry_run:  # an earlier task would have put it there
            return Request(text, file=text)
        raise PackageError(f"The package file {text} is not on this host. Copy it there first.")

    def refresh(self) -> None:
        if self._dry_run or self._refreshed:
            return
        self._refreshed = True
        trouble = self._manager.refresh()
        if trouble:
            self._outcome.warnings.append(f"Not every repository could be read; check its address and key:\n{trouble}")

    def _resolve(self, requests: Sequence[Request], tolerate_conflicts: bool = False) -> Transaction:
        if self._manager.index_is_stale():
            self.refresh()
        try:
            return self._manager.preview(requests, self._dry_run, tolerate_conflicts)
        except UnresolvableError as error:
            if self._dry_run:  # the index may be missing, and earlier tasks only pretended to add repositories
                self._outcome.unchecked = str(error)
                return Transaction(added=[request.name for request in requests])
            if self._refreshed:
                raise PackageError("\n".join([str(error), *self._outcome.warnings])) from error
        self.refresh()
        return self._resolve(requests, tolerate_conflicts)

    def resolvable(self) -> Outcome:
        missing = _unmet(self._requests, self._before)
        if missing:
            self._outcome.transaction = self._resolve(missing, tolerate_conflicts=True)
        return self._outcome

    def present(self, hold: bool | None, allow_downgrade: bool) -> Outcome:
        missing = _unmet(self._requests, self._before)
        installed = self._install(missing, hold, allow_downgrade) if missing else self._before
        if hold is not None:
            names = {item.name for item in installed if any(request.is_met_by(item) for request in self._requests)}
            held = self._manager.held()
            self._outcome.holds = sorted(names - held if hold else names & held)
            self._set_hold(self._outcome.holds, hold)
        return self._outcome

    def _set_hold(self, names: Sequence[str], hold: bool) -> None:
        if names and not self._dry_run:
            self._manager.set_hold(names, hold)

    @contextmanager
    def _released(self, held: Sequence[str]) -> Iterator[None]:
        """Release holds for a change, and put them back if it fails."""
        self._set_hold(held, False)
        try:
            yield
        except PackageError:
            self._set_hold(held, True)
            raise

    def _install(self, missing: list[Request], hold: bool | None, allow_downgrade: bool) -> list[Package]:
        held = sorted(self._manager.held() & {request.name for request in missing})
        if held and hold is None:
            raise PackageError(f"{_listed(held)}: held at another version. Release the hold, or set the option hold.")
        with self._released(held):
            planned = self._resolve(missing)
            self._refuse_unasked(missing, planned, allow_downgrade)
            if self._dry_run:
                self._outcome.transaction = planned
                return self._before
            self._manager.install(missing, planned.downgraded)
            after = self._manager.installed()
            unmet = _unmet(self._requests, after)
            if unmet:
                raise PackageError(f"The package manager did not install {_listed(unmet)}. Use its exact name.")
        self._outcome.transaction = difference(self._before, after)
        return after

    def _refuse_unasked(self, missing: list[Request], planned: Transaction, allow_downgrade: bool) -> None:
        if planned.removed:
            raise PackageError(
                f"Installing {_listed(missing)} would remove {_listed(planned.removed)}. "
                "Nothing was changed. Remove them first if they may go."
            )
        if planned.downgraded and not allow_downgrade:
            raise PackageError(
                f"Installing {_listed(missing)} would downgrade {_listed(planned.downgraded)}. "
                "Nothing was changed. Ask for the installed version, or allow the downgrade."
            )
        moved = [
            item for item in self._requests if item.version and item not in missing and item.name in planned.changed
        ]
        if moved:
            raise PackageError(
                f"Installing {_listed(missing)} needs another version than {_listed(moved)}. "
                "Nothing was changed. Ask for versions that fit together."
            )

    def absent(self, if_needed: str, purge: bool) -> Outcome:
        # By real name only: a provided name would take away a package that nobody named.
        asked = {
            package.name
            for package in self._before
            if any(request.name == package.name and request.is_met_by(package) for request in self._requests)
        }
        leaving = self._settle_dependents(asked, if_needed)
        self._outcome.kept = sorted(asked - set(leaving))
        self._outcome.transaction = Transaction(removed=leaving)
        if leaving and not self._dry_run:
            with self._released(sorted(self._manager.held() & set(leaving))):
                self._manager.remove(leaving, purge)
            self._outcome.transaction = difference(self._before, self._manager.installed())
        return self._outcome

    def _settle_dependents(self, asked: set[str], if_needed: str) -> list[str]:
        leaving = set(asked)
        while leaving:
            needed = self._manager.needed_by_others(sorted(leaving))
            dependents = {name for others in needed.values() for name in others} - leaving
            if not dependents:
                break
            if if_needed == "fail":
                raise PackageError(
                    f"{_listed(sorted(needed))} cannot go, being needed by {_listed(sorted(dependents))}. "
                    "Nothing was changed. Remove those first if they may go."
                )
            leaving = leaving - set(needed) if if_needed == "keep" else leaving | dependents
        return sorted(leaving)
