# Copyright (c) the torchyard.gpu contributors
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)
"""The wheelhouse: entries that appear whole and never change, and the records that say which belong together."""

from __future__ import annotations

import fcntl
import json
import tempfile
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, Iterator, Sequence

from ansible.utils.display import Display

from ..module_utils.files import FORMAT, delete_abandoned, delete_tree, json_text, sha256_of, write_bytes, write_json
from ..module_utils.redact import mask_tokens
from ..module_utils.stored import StoredError, read_stored
from . import signatures
from .model.plan import KeyedPlan, Site
from .model.settings import Settings
from .model.stored import (
    COMPILED_SHAPE,
    DEPENDENCIES,
    MANIFEST_SHAPE,
    MEASURED_SHAPE,
    RECORDS_SHAPE,
    Manifest,
    Measurement,
    Records,
    StoredFile,
)

SIGNATURE = "manifest.json.sig"
_KEY = "[0-9a-f]" * 16
_WITHOUT_RECORDS = "branches, `auto` and run-time packages are chosen again, so hosts may get other versions"


class WheelhouseError(Exception):
    """The message gives cause and remedy."""


def _compiled_of(entries: dict[str, str]) -> dict[str, str]:
    return {project: key for project, key in entries.items() if project != DEPENDENCIES}


def _builds_of(records: Records, plan_key: str) -> dict[str, dict[str, str]]:
    """Return the builds that differ only in their run-time packages, by their contents key."""
    return {
        contents: entries for contents, entries in records["builds"].items() if contents.partition("-")[0] == plan_key
    }


class Wheelhouse:
    """With trusted keys, it gives out no manifest that none of them has signed. So open it with `of` to move wheels."""

    def __init__(self, path: str | Path, signing_key: str | None = None, trusted_keys: Sequence[str] = ()) -> None:
        self.path, self.signing_key, self.trusted_keys = Path(path), signing_key, tuple(trusted_keys)
        self._records_file = self.path / "records.json"

    @classmethod
    def of(cls, site: Settings | Site) -> Wheelhouse:
        return cls(site["wheelhouse"], site["signing_key"], site["trusted_keys"])

    def records(self) -> Records:
        remedy = f"Restore it from a backup. If you move it away instead, {_WITHOUT_RECORDS}."
        stored = _read(self._records_file, RECORDS_SHAPE, remedy) or {}
        if not stored and any(self.path.glob(f"{_KEY}/manifest.json")):
            Display().warning(f"{self._records_file} is missing. Unless you restore it, {_WITHOUT_RECORDS}.")
        # A lease only sends a run back to the builder of an earlier one, so a damaged one is dropped.
        leases = stored["leases"] if isinstance(stored.get("leases"), dict) else {}
        return {
            "format": FORMAT,
            "stacks": stored.get("stacks", {}),
            "commits": {mask_tokens(source): commit for source, commit in stored.get("commits", {}).items()},
            "builds": stored.get("builds", {}),
            "leases": {key: host for key, host in leases.items() if isinstance(host, str)},
            "revisions": stored.get("revisions", {}),
            "built_with": stored.get("built_with", {}),
        }

    @contextmanager
    def editing_records(self, plan: KeyedPlan | None = None) -> Iterator[Records]:
        """Yield the records, and store them if they were changed. Forks and other runs wait their turn."""
        self.path.mkdir(parents=True, exist_ok=True)
        with (self.path / ".lock").open("a") as lock:
            fcntl.flock(lock, fcntl.LOCK_EX)
            records = self.records()
            # Records without revisions are at 0, so every edit for a plan enters its site's.
            for name, number in plan["site"]["revisions"].items() if plan else ():
                records["revisions"][name] = max(number, records["revisions"].get(name, 0))
            yield records
            if records != self.records():
                write_json(self._records_file, records)

    def record_build(self, plan: KeyedPlan, entries: dict[str, str]) -> bool:
        """Record which entries serve a plan, and give its lease back. Return whether that is news."""
        for project, entry in entries.items():
            if not self.manifest(entry):
                raise WheelhouseError(f"The {project} entry {entry} is not in the wheelhouse. Run again to add it.")
        with self.editing_records(plan) as records:
            changed = records["builds"].get(plan["stock"]) != entries
            # After an update, hosts with other run-time packages must not stay on the older wheels.
            for contents, others in _builds_of(records, plan["key"]).items():
                if _compiled_of(others) != _compiled_of(entries):
                    del records["builds"][contents]
            records["builds"][plan["stock"]] = entries
            records["leases"].pop(plan["key"], None)
            if plan["revisions"]:
                records["built_with"][plan["key"]] = plan["revisions"]
            if plan["auto_kind"]:
                records["stacks"][plan["auto_kind"]] = plan["stack"]
        return changed

    def manifest(self, key: str) -> Manifest | None:
        file, remedy = self.path / key / "manifest.json", self._remedy(key)
        # In this order, since another run may publish the entry at any moment.
        if not any(file.parent.glob("*")):
            return None
        manifest: Manifest | None = _read(file, MANIFEST_SHAPE, remedy)
        if manifest is None:
            raise WheelhouseError(f"{file} is missing. {remedy}")
        if manifest["key"] != key:
            raise WheelhouseError(f"{file} describes another entry. {remedy}")
        if manifest["inputs"]["project"] != DEPENDENCIES:
            _read(file, COMPILED_SHAPE, remedy)
        if self.trusted_keys:
            self._demand_signature(file, manifest)
        return manifest

    def _demand_signature(self, file: Path, manifest: Manifest) -> None:
        """A manifest holds its key and its files' checksums, so the signature covers those too."""
        signature, content, anew = file.with_name(SIGNATURE), file.read_bytes(), self._remedy(manifest["key"])
        if not signature.is_file():
            raise WheelhouseError(
                f"{file} is not signed, and torchyard_trusted_keys is set. If you know that the entry is your own, "
                f"sign it as docs/signatures.md shows. Otherwise delete {file.parent} to build it again."
            )
        with _signatures_explained():
            objection = signatures.objection(content, signature.read_bytes(), self.trusted_keys)
        if objection:
            raise WheelhouseError(f"{file} {objection}. Find out who wrote it. {anew}")
        if json.loads(content) != manifest:
            raise WheelhouseError(f"{file} changed while it was read. Find out who wrote it. {anew}")

    def check_signing(self) -> None:
        """Find out before a compile whether its entry could be signed, and would be trusted."""
        self._signature_of(b"trial")

    def _signature_of(self, content: bytes) -> bytes | None:
        if not self.signing_key:
            if self.trusted_keys:
                raise WheelhouseError(
                    "This run has to add to the wheelhouse, and torchyard_trusted_keys would refuse an entry that is "
                    "not signed. Set torchyard_signing_key, or run the build where that key is."
                )
            return None
        with _signatures_explained():
            signature = signatures.sign(content, self.signing_key)
            if self.trusted_keys and signatures.objection(content, signature, self.trusted_keys):
                raise WheelhouseError(
                    f"What {self.signing_key} signs would be refused. Add its public key to torchyard_trusted_keys."
                )
        return signature

    def _remedy(self, key: str) -> str:
        return f"Restore it, or delete {self.path / key} to build it again."

    def build(self, contents: str) -> dict[str, Manifest] | None:
        """Return the manifests of a plan's entries by project, or None if any is missing."""
        entries = self.records()["builds"].get(contents, {})
        manifests = {project: manifest for project, key in entries.items() if (manifest := self.manifest(key))}
        if not entries or len(manifests) != len(entries):
            return None
        if self.trusted_keys:
            self._demand_together(contents, entries, manifests.get(DEPENDENCIES))
        return manifests

    def _demand_together(self, contents: str, entries: dict[str, str], dependencies: Manifest | None) -> None:
        """The records are not signed. The entry of the run-time packages is, and names its plan and the others."""
        inputs: dict[str, object] = dict(dependencies["inputs"]) if dependencies else {}
        if (inputs.get("stock"), inputs.get("of")) != (contents, _compiled_of(entries)):
            raise WheelhouseError(
                f"{self._records_file} names entries for the build {contents} that were not signed for it. "
                f"Find out who wrote it. Restore it, or delete {contents} under `builds` there to make the build again."
            )

    def has_build(self, contents: str) -> bool:
        return self.build(contents) is not None

    def compiled(self, plan_key: str) -> dict[str, str] | None:
        """Return the keys of a plan's compiled entries, with whatever run-time packages; None if any is missing."""
        recorded = _builds_of(self.records(), plan_key).items()
        builds = (_compiled_of(entries) for name, entries in recorded if not self.trusted_keys or self.has_build(name))
        return next((entries for entries in builds if all(map(self.manifest, entries.values()))), None)

    def has_compiled(self, plan_key: str) -> bool:
        return self.compiled(plan_key) is not None

    def measurements(self) -> list[Measurement]:
        """These serve only estimates, so no signature is asked for, and a manifest that cannot be read is left out."""
        found: list[Measurement] = []
        for file in self.path.glob(f"{_KEY}/manifest.json"):
            with suppress(StoredError, OSError):
                one = read_stored(file, MEASURED_SHAPE, "")
                if one and one["cache_hits"] <= one["cache_misses"] / 10 and not one.get("continued"):
                    found.append(
                        Measurement(
                            project=one["inputs"]["project"],
                            backend=one["inputs"]["backend"],
                            targets=len(one["inputs"]["archs"]),
                            builder=one["builder"],
                            built=one["built"],
                            seconds=one["seconds"],
                            cpu_seconds=one["cpu_seconds"],
                            disk_mb=one.get("disk_mb", 0),
                        )
                    )
        return found

    def files(self, manifest: Manifest) -> list[StoredFile]:
        key = manifest["key"]
        files: list[StoredFile] = [
            {**file, "entry": key, "src": str(self.path / key / file["name"])} for file in manifest["files"]
        ]
        for file in files:
            if not Path(file["src"]).is_file():
                raise WheelhouseError(f"{file['src']} is missing. {self._remedy(key)}")
            if Path(file["src"]).stat().st_size < file["size"]:
                raise WheelhouseError(f"{file['src']} is cut short. {self._remedy(key)}")
        return files

    def check_files(self, manifest: Manifest) -> None:
        """Hash an entry's files where they lie. Whatever moves them checks them again when they have arrived."""
        for file in self.files(manifest):
            if sha256_of(Path(file["src"])) != file["sha256"]:
                raise WheelhouseError(
                    f"{file['src']} does not have the checksum in its manifest. {self._remedy(manifest['key'])}"
                )

    @contextmanager
    def adding(self, manifest: Manifest) -> Iterator[Path]:
        """Yield a directory to put the manifest's wheels in; they become an entry only if all are whole."""
        (self.path / ".incoming").mkdir(parents=True, exist_ok=True)
        delete_abandoned(self.path / ".incoming", f"{_KEY}.*")
        incoming = Path(tempfile.mkdtemp(prefix=manifest["key"] + ".", dir=self.path / ".incoming"))
        try:
            yield incoming
            for file in manifest["files"]:
                if sha256_of(incoming / file["name"]) != file["sha256"]:
                    raise WheelhouseError(f"{file['name']} was damaged on its way to the wheelhouse. Run again.")
            stored = {**manifest, "format": FORMAT}
            write_json(incoming / "manifest.json", stored)
            # Not the file, which lies where others may write.
            if signature := self._signature_of(json_text(stored).encode()):
                write_bytes(incoming / SIGNATURE, signature)
            incoming.chmod(0o755)
            self._publish(incoming, manifest["key"])
        finally:
            delete_tree(incoming)

    def _publish(self, incoming: Path, key: str) -> None:
        try:
            incoming.rename(self.path / key)
        except OSError as error:
            # If another run was first, its entry stands.
            if not self.manifest(key):
                raise WheelhouseError(f"Cannot create {self.path / key}: {error.strerror}. Move it away.") from error


@contextmanager
def _signatures_explained() -> Iterator[None]:
    try:
        yield
    except signatures.SignatureError as error:
        raise WheelhouseError(str(error)) from None


def _read(path: Path, shape: object, remedy: str) -> Any:
    try:
        return read_stored(path, shape, remedy)
    except StoredError as error:
        raise WheelhouseError(str(error)) from None
    except OSError as error:
        raise WheelhouseError(f"Cannot read {path}: {error.strerror}. Fix that, or set torchyard_wheelhouse.") from None
