"""Fill a wheelhouse with small real wheels, export it, and read the export as its users do."""

import html
import json
import re
import shlex
import shutil
import tempfile
import threading
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from ansible_collections.torchyard.gpu.plugins.module_utils.files import digest, sha256_of
from ansible_collections.torchyard.gpu.plugins.plugin_utils.export.directory import Directory
from ansible_collections.torchyard.gpu.plugins.plugin_utils.export.publish import publish
from ansible_collections.torchyard.gpu.plugins.plugin_utils.wheelhouse import Wheelhouse
from cyclonedx.schema import SchemaVersion
from cyclonedx.validation.json import JsonStrictValidator
from manual import ROOT

from .building import NO_RECORDS
from .wheels import wheel

FROZEN = ROOT / "tests/frozen/wheelhouse"
_COMPILED, _COLLECTED = (
    json.loads((FROZEN / key / "manifest.json").read_text()) for key in ("ea6176d12f1b180c", "c5443e7b966eda4e")
)


class Site:
    def __init__(self, home):
        self.home, self.wheelhouse, self.export = home, Wheelhouse(home / "wheelhouse"), home / "export"
        self._added = 0
        self.wheelhouse.path.mkdir(parents=True)
        (self.wheelhouse.path / "records.json").write_text(json.dumps(NO_RECORDS))

    def add(self, manifest, wheels):
        """Each entry is a minute younger than the one before."""
        self._added += 1
        files = [{"name": path.name, "sha256": sha256_of(path), "size": path.stat().st_size} for path in wheels]
        key, built = digest([manifest["inputs"], files]), f"2026-12-01T10:{self._added:02}:00+00:00"
        with self.wheelhouse.adding({**manifest, "key": key, "files": files, "built": built}) as incoming:
            for path in wheels:
                shutil.copy(path, incoming)
        return key

    def wheel(self, name, version, mark="", requires=()):
        directory = Path(tempfile.mkdtemp(dir=self.home))
        return wheel(directory, name, {f"{name}.py": f"MARK = {mark!r}\n"}, version, requires)

    def compiled(self, project, wheel, fields=None, **inputs):
        inputs = {**_COMPILED["inputs"], "project": project, **inputs}
        return self.add({**_COMPILED, **(fields or {}), "inputs": inputs}, [wheel])

    def record(self, contents, packages=(), **entries):
        inputs = {**_COLLECTED["inputs"], "of": entries, "stock": contents}
        entries = {**entries, "dependencies": self.add({**_COLLECTED, "inputs": inputs}, packages)}
        with self.wheelhouse.editing_records() as records:
            records["builds"][contents] = entries
        return entries

    def build(self, contents, mark="", fields=None, **inputs):
        """torch, torchvision and one run-time package. The mark tells wheels of the same name apart."""
        wheels = [self.wheel("torch", "2.6.0+site", mark, ["helper"]), self.wheel("torchvision", "0.21.0+site", mark)]
        torch = self.compiled("torch", wheels[0], fields, **inputs)
        vision = self.compiled("vision", wheels[1], **{**inputs, "torch": torch})
        return self.record(contents, [self.wheel("Helper", "1.0")], torch=torch, vision=vision)

    def publish(self, check_mode=False, address=None):
        return publish(self.wheelhouse, Directory(self.export, check_mode), address or self.export.as_uri())

    def files(self):
        paths = (path for path in self.export.rglob("*") if path.is_file())
        return {str(path.relative_to(self.export)): path.read_bytes() for path in paths}


def commands(export):
    """The page's commands, by index, the newest build first."""
    sections = re.findall(r"<h2>(.*?)</h2>(.*?)</section>", (export / "index.html").read_text(), re.DOTALL)
    return {
        name: [shlex.split(html.unescape(line)) for line in re.findall(r"<pre>(.*?)</pre>", text)]
        for name, text in sections
    }


def valid_sbom(path):
    assert JsonStrictValidator(SchemaVersion.V1_6).validate_str(path.read_text()) is None
    return json.loads(path.read_text())


@contextmanager
def served(directory):
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=directory)) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}"
        finally:
            server.shutdown()
