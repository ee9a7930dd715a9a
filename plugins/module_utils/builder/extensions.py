# Copyright (c) the torchyard.gpu contributors
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)
"""What the build of an extension needs beyond that of torch and torchvision. Nobody has fitted it to this torch."""

from __future__ import annotations

import re
import shlex
from pathlib import Path
from typing import Mapping

from ..files import delete_tree, digest, write_json
from ..stored import read_replaceable
from ..system import read_text
from .commands import Commands
from .dependencies import TRITONS
from .model import BuildError, CompileSpec, ExtensionSpec, Job, State
from .python_env import BuildEnvironment

_PIN = re.compile(rb"(-std[= ](?:c|gnu)\+\+|CMAKE_(?:CXX|CUDA|HIP)_STANDARD[= ]+)(11|14|17|20)\b")
# The settings that shape the build of torch, and the fields of a recipe that do the same for an extension.
_FIELDS = {
    "torchyard_build_env": "env",
    "torchyard_build_requirements": "requirements",
    "torchyard_build_packages": "system_packages",
    "torchyard_torch_patches": "patches",
}


def furnish(commands: Commands, environment: BuildEnvironment, job: Job, wheels: list[Path]) -> None:
    """Install what it is compiled against, and only then its requirements, one of which may ask for a torch."""
    python, stamp = job["python"], environment.path / "held.json"
    if python["inherit"]:
        _pin(commands, environment)
    # Headers that are installed again look changed, and a build that was interrupted would start over.
    held = digest([wheel["sha256"] for wheel in job["wheels"]])
    if not python["keep"] and read_replaceable(stamp, str) != held:
        stamp.unlink(missing_ok=True)
        environment.hold_only(wheels)
        write_json(stamp, held)
    _pin(commands, environment)
    if python["requirements"]:
        environment.pip("install", "--no-compile", *python["requirements"])


def _pin(commands: Commands, environment: BuildEnvironment) -> None:
    """By a variable, so that it also binds a pip that setup.py starts."""
    installed, file = environment.installed(), Path(commands.env["TMPDIR"], "pins.txt")
    names = ["torch", *TRITONS, *(["torchvision"] if environment.spec["keep"] else [])]
    file.write_text("".join(f"{name}=={installed[name]}\n" for name in names if name in installed), encoding="utf-8")
    commands.env["PIP_CONSTRAINT"] = file.as_uri()


def launcher(spec: CompileSpec, env: Mapping[str, str], python: str, script: Path) -> dict[str, str]:
    """Return the variable that puts the launcher before the GPU's compiler, and before its ccache."""
    narrowing, backend = spec["extension"]["narrowing"], spec["expect"]["backend"]
    if not narrowing:
        return {}
    script.write_text(narrowing["script"], encoding="utf-8")
    program = "hipcc" if backend == "rocm" else "nvcc"
    compiler = env.get("PYTORCH_NVCC") or shlex.quote(f"{spec['toolkit_path']}/bin/{program}")
    choices = ";".join(",".join(one) for one in narrowing["choices"])
    return {"PYTORCH_NVCC": f"{shlex.join([python, '-IS', str(script), choices])} {compiler}"}


def adapt(commands: Commands, spec: CompileSpec, tree: Path) -> None:
    """Make a fresh tree fit, after the user's patches."""
    if spec["source"]["path"] or "sdist" in spec["source"]:
        delete_tree(tree / ".git")  # flash-attn would take it for a clone, and ask it for submodules
    if spec["command"][0] == "setup.py" and not (tree / "setup.py").is_file():
        raise BuildError(
            f"The source of {spec['extension']['name']} has no setup.py at its top. If it has a pyproject.toml there, "
            "give it `frontend: build` in torchyard_extensions, with `build` and its build system in `requirements`."
        )
    standard = spec["extension"]["cxx_standard"]
    for file in (tree / "setup.py", tree / "CMakeLists.txt"):
        # A link may lead out of the tree, into the user's own files.
        if standard and file.is_file() and (raised := with_standard(file.read_bytes(), standard)) != file.read_bytes():
            commands.note(f"raising the C++ standard in {file.name} to {standard}, which this torch needs")
            file.unlink()
            file.write_bytes(raised)


def refuse_lost_kernels(spec: CompileSpec, tree: Path) -> None:
    """For a wheel without GPU code. Many a setup.py leaves its kernels out, in silence, where it sees no GPU."""
    kernel = next((path for pattern in ("*.cu", "*.hip") for path in tree.rglob(pattern)), None)
    if kernel and spec["env"].get("FORCE_CUDA") == "1" and "CUDAExtension" in read_text(tree / "setup.py"):
        raise BuildError(
            f"The wheel of {spec['extension']['name']} holds no GPU code, though its source has {kernel.name}. Its "
            "setup.py may compile that only where it sees a GPU: make it respect FORCE_CUDA, or choose a builder "
            "with a GPU. If you want no GPU code, give it `env: {FORCE_CUDA: 0}` in torchyard_extensions."
        )


def with_standard(text: bytes, standard: int) -> bytes:
    return _PIN.sub(lambda pin: b"%s%d" % (pin[1], max(int(pin[2]), standard)), text)


def reworded(state: State, extension: ExtensionSpec) -> State:
    """Have a failure's remedy name the settings that reach an extension."""

    def fitted(text: str) -> str:
        for setting, field in _FIELDS.items():
            text = text.replace(setting, f"`{field}` of {extension['name']} in torchyard_extensions")
        return text

    failed: State = {**state, "error": fitted(state["error"])}
    if diagnosis := state.get("diagnosis"):
        failed["diagnosis"] = {**diagnosis, "fix": fitted(diagnosis["fix"])}
    return failed
