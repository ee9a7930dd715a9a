"""From the miniature's repositories, through the runner and the wheelhouse, to its SBOM. A script makes the wheel."""

import base64
import hashlib
import json
import subprocess

from lab import miniature
from planning.exports import Site, valid_sbom

PATCH = b"--- /dev/null\n+++ b/added\n@@ -0,0 +1 @@\n+text\n"


def test_the_documents_name_the_miniatures_submodules_with_their_commits(builder, tmp_path):
    miniature.publish(tmp_path / "served")
    commits = {
        path.stem: subprocess.check_output(["git", "rev-parse", "main"], cwd=path, text=True).strip()
        for path in (tmp_path / "served").iterdir()
    }
    repo, checksum = f"{miniature.UPSTREAM}/pytorch.git", hashlib.sha256(PATCH).hexdigest()
    patch = {"name": "our fix.patch", "content": base64.b64encode(PATCH).decode()}
    builder.source.update(repo=repo.replace("//", "//me:secret@"), commit=commits["pytorch"], patches=[patch])
    builder.options["mirrors"] = {f"{miniature.UPSTREAM}/": f"{tmp_path}/served/"}
    builder.spec["command"] = [str(builder.repo / "build.py")]
    state = builder.run()
    assert state["status"] == "done", state

    site, (wheel,) = Site(tmp_path), builder.workspace().output.iterdir()
    fields = {**state["result"], "source": {"repo": repo, "ref": "main"}}
    site.record("a", torch=site.compiled("torch", wheel, fields, commit=commits["pytorch"], patches=[checksum]))
    site.publish()

    (sbom,) = map(valid_sbom, site.export.glob("*/sbom/*"))
    submodules = {
        "third_party/kernels": "miniature-kernels",
        "third_party/kernels/third_party/constants": "miniature-constants",
    }
    assert {one["bom-ref"]: (one["version"], one["externalReferences"][0]["url"]) for one in sbom["components"]} == {
        path: (commits[name], f"{miniature.UPSTREAM}/{name}.git") for path, name in submodules.items()
    }
    assert sbom["dependencies"] == [{"ref": wheel.name, "dependsOn": list(submodules)}]
    assert sbom["metadata"]["component"]["pedigree"] == {
        "commits": [{"uid": commits["pytorch"]}],
        "patches": [{"type": "unofficial", "diff": {"url": f"our%20fix.patch#sha256={checksum}"}}],
    }
    assert {"python", "compiler"} <= {tool["name"] for tool in sbom["formulation"][0]["components"]}
    assert "compositions" not in sbom

    (statement,) = (json.loads(path.read_text()) for path in site.export.glob("*/provenance/*"))
    digest = {"sha256": hashlib.sha256(wheel.read_bytes()).hexdigest()}
    assert statement["subject"] == [{"name": wheel.name, "digest": digest}]
    assert {
        one["name"]: one["digest"] for one in statement["predicate"]["buildDefinition"]["resolvedDependencies"]
    } == {
        "source": {"gitCommit": commits["pytorch"]},
        **{path: {"gitCommit": commits[name]} for path, name in submodules.items()},
        "our fix.patch": {"sha256": checksum},
    }
