# Copyright (c) the torchyard.gpu contributors
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)
"""Bring packages into a state, doing nothing that was not asked for."""

from __future__ import annotations

import os
import re
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Iterator, Sequence

from .manager import Manager, explain_failure
from .model import (
    Package,
    PackageError,
    Request,
    Transaction,
    UnknownPackagesError,
    UnresolvableError,
    difference,
    is_package_file,
    parse_request,
)
from .offers import explain_missing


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

    def __init__(self, manager: Manager, names: Sequence[str], dry_run: bool, may_replace: Sequence[str] = ()) -> None:
        self._manager = manager
        self._dry_run = dry_run
        self._refreshed = False
        self._outcome = Outcome()
        self._may_replace = may_replace
        self._before = manager.installed()
        requests = [self._request(name) for name in dict.fromkeys(names)]
        # Given a name both bare and with a version, dnf would want the newest as well as that one.
        versioned = {request.name for request in requests if request.version}
        self._requests = [request for request in requests if request.version or request.name not in versioned]

    def _request(self, text: str) -> Request:
        if not is_package_file(text):
            choices = [parse_request(choice) for choice in text.split("|")]
            return choices[0] if len(choices) == 1 else self._first_to_be_had(choices) or choices[0]
        if os.path.isfile(text):
            return self._manager.read_file(text)
        if self._dry_run:  # an earlier task would have put it there
            return Request(text, file=text)
        raise PackageError(f"The package file {text} is not on this host. Copy it there first.")

    def _first_to_be_had(self, choices: Sequence[Request]) -> Request | None:
        for choice in choices:
            if not _unmet([choice], self._before):
                return choice
        self._refresh_if_stale()
        offered = (one for one in choices if not _unmet([one], self._manager.available(one.name, self._dry_run)))
        return next(offered, None)

    def add_if_available(self, names: Sequence[str]) -> None:
        self._requests += filter(None, (self._first_to_be_had([parse_request(name)]) for name in names))

    def ask_for_newest(self) -> None:
        installed = {package.name for package in self._before}
        for place, request in enumerate(self._requests):
            if request.name in installed and not request.version:
                self._refresh_if_stale()
                self._requests[place] = Request(request.name, self._manager.upgrade_of(request.name, self._dry_run))

    def _refresh_if_stale(self) -> None:
        if self._manager.index_is_stale():
            self.refresh()

    def refresh(self) -> None:
        if self._dry_run or self._refreshed:
            return
        self._refreshed = True
        trouble = self._manager.refresh()
        if trouble:
            self._outcome.warnings.append(explain_failure("Not every repository could be read.", "", trouble))

    def _resolve(self, requests: Sequence[Request], tolerate_conflicts: bool = False) -> Transaction:
        self._refresh_if_stale()
        try:
            return self._manager.preview(requests, self._dry_run, tolerate_conflicts, bool(self._may_replace))
        except UnresolvableError as error:
            if self._dry_run:  # the index may be missing, and earlier tasks only pretended to add repositories
                self._outcome.unchecked = str(error)
                return Transaction(added=[request.name for request in requests])
            if self._refreshed:
                unknown = error.missing if isinstance(error, UnknownPackagesError) else ()
                reason = explain_missing(self._manager, unknown) if unknown else str(error)
                raise PackageError("\n".join([reason, *self._outcome.warnings])) from error
        self.refresh()
        return self._resolve(requests, tolerate_conflicts)

    def resolvable(self) -> Outcome:
        missing = _unmet(self._requests, self._before)
        if missing:
            self._outcome.transaction = self._resolve(missing, tolerate_conflicts=True)
        return self._outcome

    def installable(self, allow_downgrade: bool) -> Outcome:
        missing = _unmet(self._requests, self._before)
        if missing:
            self._outcome.transaction = self._resolve(missing)
            self._refuse_unasked(missing, self._outcome.transaction, allow_downgrade)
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
            self._manager.install(missing, planned)
            after = self._manager.installed()
            unmet = _unmet(self._requests, after)
            if unmet:
                raise PackageError(f"The package manager did not install {_listed(unmet)}. Use its exact name.")
        self._outcome.transaction = difference(self._before, after)
        return after

    def _protected(self, names: Sequence[str]) -> list[str]:
        return [name for name in names if not any(re.fullmatch(pattern, name) for pattern in self._may_replace)]

    def _refuse_unasked(self, missing: list[Request], planned: Transaction, allow_downgrade: bool) -> None:
        removed, downgraded = self._protected(planned.removed), self._protected(planned.downgraded)
        if removed:
            raise PackageError(
                f"Installing {_listed(missing)} would remove {_listed(removed)}. Nothing was changed. If you do not "
                "need them, remove them first."
            )
        if downgraded and not allow_downgrade:
            raise PackageError(
                f"Installing {_listed(missing)} would downgrade {_listed(downgraded)}. "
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
                    f"{_listed(sorted(needed))} cannot be removed without breaking {_listed(sorted(dependents))}. "
                    "Nothing was changed. If you do not need those, remove them first."
                )
            leaving = leaving - set(needed) if if_needed == "keep" else leaving | dependents
        return sorted(leaving)
