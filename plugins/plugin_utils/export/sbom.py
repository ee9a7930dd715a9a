# Copyright (c) the torchyard.gpu contributors
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)
"""An entry's software bill of materials, in CycloneDX 1.6. The same entry always gives the same document."""

from __future__ import annotations

import uuid
from pathlib import PurePosixPath
from typing import Any
from urllib.parse import quote

from ...module_utils.builder.model import Submodule
from ..model.stored import Manifest
from .builds import Entry, Wheel, compiled_inputs
from .origin import Origin, origin_of

Json = dict[str, Any]
_URL_MARKS = ":/@~+=?&%*"


def sbom(entry: Entry, manifest: Manifest) -> Json:
    inputs, packages = compiled_inputs(manifest), list(map(_package, entry["wheels"]))
    serial = uuid.uuid5(uuid.NAMESPACE_URL, " ".join([entry["key"], *(it["sha256"] for it in entry["wheels"])]))
    document: Json = {
        "bomFormat": "CycloneDX",
        "specVersion": "1.6",
        "serialNumber": serial.urn,
        "version": 1,
        "metadata": {
            "timestamp": manifest["built"],
            "tools": {"components": [{"type": "application", "name": "torchyard.gpu"}]},
            "properties": _properties(entry=entry["key"]),
        },
    }
    if not inputs:
        collection = {"type": "library", "bom-ref": entry["key"], "name": entry["project"], "version": entry["key"]}
        return _with_parts(document, collection, packages)

    origin = origin_of(manifest, inputs)
    tools = [{"type": "application", "name": name, "version": version} for name, version in origin.tools.items()]
    document["formulation"] = [{"components": tools}]
    package = {**packages[0], **_source(origin)}
    if origin.submodules is None:
        document["compositions"] = [{"aggregate": "unknown", "dependencies": [package["bom-ref"]]}]
    return _with_parts(document, package, list(map(_submodule, origin.submodules or [])))


def _with_parts(document: Json, whole: Json, parts: list[Json]) -> Json:
    return {
        **document,
        "metadata": {**document["metadata"], "component": whole},
        "components": parts,
        "dependencies": [{"ref": whole["bom-ref"], "dependsOn": [part["bom-ref"] for part in parts]}],
    }


def _package(wheel: Wheel) -> Json:
    return {
        "type": "library",
        "bom-ref": wheel["name"],
        "name": wheel["project"],
        "version": wheel["version"],
        "purl": f"pkg:pypi/{wheel['project']}@{quote(wheel['version'])}",
        "hashes": [{"alg": "SHA-256", "content": wheel["sha256"]}],
    }


def _source(origin: Origin) -> Json:
    patches = [
        {"type": "unofficial", "diff": {"url": f"{quote(patch.name)}#sha256={patch.sha256}"}}
        for patch in origin.patches
    ]
    return {
        "pedigree": {"commits": [{"uid": origin.revision}] if origin.repo else [], "patches": patches},
        "externalReferences": [_repository(origin.repo)] if origin.repo else [],
        "properties": _properties(revision=origin.revision, ref=origin.ref),
    }


def _submodule(submodule: Submodule) -> Json:
    name, commit = PurePosixPath(submodule["path"]).name, submodule["commit"]
    return {
        "type": "library",
        "bom-ref": submodule["path"],
        "name": name,
        "version": commit,
        "purl": f"pkg:generic/{quote(name)}@{commit}?vcs_url={quote('git+' + submodule['repo'], safe='')}",
        "pedigree": {"commits": [{"uid": commit}]},
        "externalReferences": [_repository(submodule["repo"])],
        "properties": _properties(path=submodule["path"]),
    }


def _repository(repo: str) -> Json:
    """git also takes a path, or user@host:path. Those are no URLs until they are escaped."""
    return {"type": "vcs", "url": quote(repo, safe=_URL_MARKS if "://" in repo else "/")}


def _properties(**values: str | None) -> list[Json]:
    return [{"name": f"torchyard:{name}", "value": value} for name, value in values.items() if value]
