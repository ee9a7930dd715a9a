# Copyright (c) the torchyard.gpu contributors
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)
"""Put the libraries of the official wheel where torch's CMake looks first. It does without any that it cannot find."""

from __future__ import annotations

import re
import shlex
from pathlib import Path
from typing import Sequence

from ..files import delete_tree, digest
from .commands import Commands
from .model import BuildError, CompileSpec
from .python_env import BuildEnvironment

_SYSTEM = Path("/usr")
_CUSPARSELT = "nvidia/cusparselt"
_NO_ANSWER = re.compile(r"Could not fetch URL \S+: (?!40[34] )")


def supply(commands: Commands, environment: BuildEnvironment, spec: CompileSpec) -> list[str]:
    """Add to the build's variables, and return the requirements that the index could meet."""
    env, wanted = commands.env, spec.get("pip_libraries", {})
    # Beside the environment's packages, where a build that does not ask for them cannot find them.
    home = environment.path / "libraries"
    aliases = home / "aliases"
    prefixes = _openmp_blas(aliases) if spec.get("openmp_blas") else []
    found = {name: path for name, wheels in wanted.items() if (path := _install(commands, environment, wheels, home))}
    if "mkl" in found:
        prefixes += [*_mkl_as_groups(found["mkl"] / "lib", aliases), found["mkl"], *_openmp_for_mkl(commands, aliases)]
        env.setdefault("USE_STATIC_MKL", "1")
    if "cusparselt" in found:
        top = next(found["cusparselt"].glob(f"**/{_CUSPARSELT}"))
        # Its wheel has only the name with a version. CMake tries this suffix after the name that torch gives.
        prefixes += [top, _alias(aliases, "liblibcusparseLt.so.a", top / "lib/libcusparseLt.so.0")]
        _depend_on_cusparselt(env, top, wanted["cusparselt"], in_place=spec["source"]["in_place"])
    env["CMAKE_PREFIX_PATH"] = ":".join([env["CMAKE_PREFIX_PATH"], *map(str, prefixes)])
    return [requirement for name in found for requirement in wanted[name]]


def if_offered(commands: Commands, environment: BuildEnvironment, command: str, *arguments: str) -> bool:
    """Run pip, and return False if the index lacks a package. One that does not answer is still an error."""
    # pip ends with the same words in both cases. Only its own log has the server's answer.
    log = Path(commands.env["TMPDIR"], "pip.log")
    log.write_bytes(b"")
    try:
        environment.pip(command, "--no-deps", f"--log={log}", *arguments)
    except BuildError:
        said = log.read_text(encoding="utf-8", errors="replace")
        if "No matching distribution found" not in said or _NO_ANSWER.search(said):
            raise
        commands.note("pip's index does not have that package, so the build goes without it")
        return False
    return True


def _install(commands: Commands, environment: BuildEnvironment, wheels: Sequence[str], home: Path) -> Path | None:
    prefix, partial = home / digest(wheels), home / "partial"
    if not prefix.is_dir():
        commands.phase(f"fetching {', '.join(wheels)}")
        delete_tree(partial)
        if not if_offered(commands, environment, "install", "--ignore-installed", f"--prefix={partial}", *wheels):
            return None
        partial.rename(prefix)
    return prefix


def _openmp_blas(aliases: Path) -> list[Path]:
    """torch asks for `openblas`, which is the serial one on Enterprise Linux, and on Debian any that is installed."""
    of_enterprise_linux = [_alias(aliases, "libopenblas.a", path) for path in _SYSTEM.glob("lib64/libopenblaso.so")]
    return [*_SYSTEM.glob("lib/*/openblas-openmp"), *of_enterprise_linux]


def _mkl_as_groups(archives: Path, aliases: Path) -> list[Path]:
    """MKL's archives need each other in a circle. In torch's order, GNU ld can leave symbols undefined until import."""
    interface, core = archives / "libmkl_intel_lp64.a", archives / "libmkl_core.a"
    layers = sorted([*archives.glob("libmkl_*_thread.a"), *archives.glob("libmkl_sequential.a")])
    return [_alias(aliases, layer.name, interface, layer, core) for layer in layers]


def _openmp_for_mkl(commands: Commands, aliases: Path) -> list[Path]:
    """With clang, torch takes a serial MKL unless it finds Intel's OpenMP. clang's own has the same interface."""
    compiler = commands.env["CXX"]
    if "clang" not in commands.read([compiler, "--version"]):
        return []
    programs = Path(commands.read([compiler, "-print-resource-dir"]).strip())
    places = [Path(commands.read([compiler, "-print-file-name=libomp.so"]).strip()), programs / "../../libomp.so"]
    return [_alias(aliases, "libiomp5.a", path.resolve()) for path in places if path.is_file()][:1]


def _alias(aliases: Path, name: str, *libraries: Path) -> Path:
    """A linker script in an archive's name keeps CMake from writing its directory into the wheel's search path."""
    # It stays as it is, since a configured tree depends on it.
    directory = aliases / digest([name, *map(str, libraries)])
    if not (directory / name).is_file() or not (directory / name).stat().st_size:
        directory.mkdir(parents=True, exist_ok=True)
        quoted = " ".join(f'"{library}"' for library in libraries)
        (directory / name).write_text(f"GROUP({quoted})\n", encoding="utf-8")
    return directory


def _depend_on_cusparselt(env: dict[str, str], top: Path, requirements: Sequence[str], in_place: bool) -> None:
    """Like the official wheel, ours requires NVIDIA's, and looks for its library beside itself."""
    at_run_time = f"{top}/lib" if in_place else f"$ORIGIN/../../{_CUSPARSELT}/lib"
    # In a file, since neither ninja nor the shell would leave the $ alone.
    options = top / "linker-options"
    options.write_text(f'-rpath "{at_run_time}"\n-rpath-link "{top}/lib"\n', encoding="utf-8")
    env["LDFLAGS"] = f"{env.get('LDFLAGS', '')} {shlex.quote(f'-Wl,@{options}')}".strip()
    if not in_place:
        extra = "PYTORCH_EXTRA_INSTALL_REQUIREMENTS"
        env[extra] = "|".join(filter(None, [env.get(extra), *requirements]))
