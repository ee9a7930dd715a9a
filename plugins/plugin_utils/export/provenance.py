# Copyright (c) the torchyard.gpu contributors
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)
"""How an entry was made, as an in-toto statement with SLSA's provenance. docs/export.md defines the build types."""

from __future__ import annotations

from typing import Any, Iterator, Sequence
from urllib.parse import quote

from ...module_utils.redact import redact
from ..model.stored import CompiledInputs, Manifest
from .builds import Entry, Wheel, compiled_inputs
from .origin import Origin, origin_of

Json = dict[str, Any]
# Named one by one, so that an input which is added later is not published unseen.
_PARAMETERS = (
    "project",
    "version",
    "torch",
    "backend",
    "archs",
    "toolkit",
    "python",
    "os",
    "machine",
    "compiler",
    "packages",
    "mpi",
)


def provenance(entry: Entry, manifest: Manifest, build: Sequence[Entry]) -> Json:
    """`build` holds the entries that it was exported with."""
    inputs = compiled_inputs(manifest)
    return {
        "_type": "https://in-toto.io/Statement/v1",
        "subject": list(map(_resource, entry["wheels"])),
        "predicateType": "https://slsa.dev/provenance/v1",
        "predicate": {
            "buildDefinition": _compilation(manifest, inputs, build) if inputs else _collection(manifest),
            "runDetails": {
                "builder": {"id": f"urn:torchyard:builder:{quote(manifest['builder'], safe='')}"},
                "metadata": {"invocationId": entry["key"], "finishedOn": manifest["built"].replace("+00:00", "Z")},
            },
        },
    }


def _resource(wheel: Wheel) -> Json:
    return {"name": wheel["name"], "digest": {"sha256": wheel["sha256"]}}


def _collection(manifest: Manifest) -> Json:
    inputs: Json = dict(manifest["inputs"])
    parameters = {"of": inputs["of"], "constraints": list(map(redact, inputs["constraints"]))}
    return {"buildType": "urn:torchyard:collect:1", "externalParameters": parameters}


def _compilation(manifest: Manifest, inputs: CompiledInputs, build: Sequence[Entry]) -> Json:
    origin, against = origin_of(manifest, inputs), {inputs["torch"], *inputs.get("after", {}).values()}
    wheels = (wheel for entry in build for wheel in entry["wheels"] if {entry["key"], wheel["sha256"]} & against)
    return {
        "buildType": "urn:torchyard:compile:1",
        "externalParameters": {
            **{name: value for name, value in inputs.items() if name in _PARAMETERS},
            "source": {"repo": origin.repo, "ref": origin.ref, "revision": origin.revision},
            "variables": origin.variables,
            "requirements": origin.requirements,
        },
        "internalParameters": {"tools": origin.tools},
        "resolvedDependencies": [*_sources(origin), *map(_resource, wheels)],
    }


def _sources(origin: Origin) -> Iterator[Json]:
    if origin.repo:
        yield {"name": "source", "uri": f"git+{origin.repo}@{origin.ref}", "digest": {"gitCommit": origin.revision}}
    for one in origin.submodules or ():
        yield {"name": one["path"], "uri": f"git+{one['repo']}", "digest": {"gitCommit": one["commit"]}}
    for patch in origin.patches:
        yield {"name": patch.name, "digest": {"sha256": patch.sha256}}
