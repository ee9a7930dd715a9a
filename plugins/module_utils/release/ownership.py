# Copyright (c) the torchyard.gpu contributors
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)
"""Tell what the collection made in a prefix from what is somebody else's.

Each path answers for itself, by where it leads or what it holds. A mark on the whole prefix would say nothing of a file
that came later, and the first release of the collection wrote none.
"""

from __future__ import annotations

import os
import re
from pathlib import Path
from typing import Any, Callable, Iterable, Mapping

from ..stored import StoredError, read_stored
from ..system import find, read_text, resolved
from .chooser import CHOOSER, CHOOSER_NAME, CHOOSER_SIGNATURE, TO_CHOOSER
from .model import CLAIM_SHAPE, RECORD_SHAPE, RELEASE_SHAPE
from .prefix import DEFAULT_MODULE, OWN_LINKS, PER_HOST, PRUNED, RELEASE_ID, Prefix, ReleaseError, module_target

_SIGNATURE = "# Written by torchyard.gpu (role deploy)"
# What `python -m venv` makes before its pyvenv.cfg.
_START_OF_A_VENV = {".gitignore", "bin", "include", "lib", "lib64"}
_CONDA = r"(python/conda-[0-9.]+|toolkits/cuda-[0-9.]+-[0-9a-f]{8})"
_HOST_NAME = re.compile(r"\w[\w.-]*")


def is_own(prefix: Prefix, path: Path) -> bool:
    """Tell whether the collection made this path of the prefix, or of the host's own links."""
    if path.parent.name != OWN_LINKS and prefix.path not in path.parents:  # what the lines share
        prefix = prefix.plain
    name = path.name if path.parent.name == OWN_LINKS else path.relative_to(prefix.path).as_posix()
    return any(shows(prefix, path) for pattern, shows in _PROOFS.items() if re.fullmatch(pattern, name))


def leads_to_chooser(link: Path) -> bool:
    return link.is_symlink() and os.readlink(link) == TO_CHOOSER


def is_copy(path: Path) -> bool:
    """Tell whether `cp -L` or the like has put a release or its module in the place of the link to it."""
    if path.is_symlink():
        return False
    if path.parent.name == "pytorch" and path.is_file():
        return read_text(path).startswith(f"#%Module\n{_SIGNATURE}")
    return path.name in ("current", "previous") and _is_environment(path)


def was_used(prefix: Prefix) -> bool:
    paths = [prefix.path / "current", *prefix.releases.glob(".*.lock"), *prefix.releases.glob("[0-9]*")]
    return any(is_own(prefix, path) for path in paths)


def own_releases(prefix: Prefix) -> list[Path]:
    """Whole or not."""
    return [path for path in map(prefix.releases.joinpath, prefix.release_ids()) if is_own(prefix, path)]


def names_to_deploy(switch: bool, shared: bool) -> list[str]:
    """Return the paths in a prefix that every deploy may write, whatever its release."""
    switched = [*PER_HOST, "modulefiles/pytorch/current", "modulefiles/pytorch/.modulerc"] if switch else []
    return [".", "releases", "modulefiles", "modulefiles/pytorch", *switched, *(["hosts"] if shared else [])]


def shared_by_lines(prefix: Prefix) -> list[Path]:
    """Return the paths that a deploy may write outside what `names_to_deploy` lists."""
    modulefiles = prefix.plain.modulefiles
    for_a_name = [prefix.root, prefix.named, modulefiles.parent, modulefiles, prefix.module()]
    return [prefix.chooser, *(for_a_name if prefix.name else [])]


def obstacle(prefix: Prefix, path: Path) -> str | None:
    """Say why the collection may not write to a path."""
    if not os.path.lexists(path):
        return None
    modules = (prefix.modulefiles, prefix.plain.modulefiles)
    if path in (*prefix.directories, prefix.releases, prefix.holders, *modules, *(one.parent for one in modules)):
        free = path.is_dir()
    elif path == prefix.modulerc:  # a site may choose its own default, and its file is never written
        free = is_own(prefix, path) or not is_torn(path, DEFAULT_MODULE)
    else:
        free = is_own(prefix, path) or is_copy(path)
    if free:
        return None
    return (
        f"{path} is in the way: the collection did not make it, or it has been changed since. "
        "Move it away, or set torchyard_prefix to another directory."
    )


def refuse_obstacles(prefix: Prefix, paths: Iterable[Path]) -> None:
    found = [text for path in paths if (text := obstacle(prefix, path))]
    if found:
        raise ReleaseError(" ".join(found))


def lacks_default_module(prefix: Prefix) -> bool:
    """Tell whether `.modulerc` is missing or cut short. A site's own counts as whole."""
    modulerc = prefix.modulerc
    return not os.path.lexists(modulerc) or (is_own(prefix, modulerc) and read_text(modulerc) != DEFAULT_MODULE)


def is_torn(file: Path, text: str) -> bool:
    """Tell whether a file holds a beginning of the text and no more, so that writing it loses nothing."""
    found = read_text(file).rstrip("\0")
    return _is_plain(file) and found != text and text.startswith(found)


def _is_plain(path: Path) -> bool:
    """What this user may not read would pass for empty."""
    return path.is_file() and not path.is_symlink() and os.access(path, os.R_OK)


def _is_tree(path: Path) -> bool:
    return path.is_dir() and not path.is_symlink()


def _is_lock(path: Path, text: str = "") -> bool:
    return _is_plain(path) and read_text(path) == text


def _content(file: Path, shape: object) -> Any:
    try:
        return read_stored(file, shape, "") if _is_plain(file) else None
    except StoredError:
        return None


def _is_environment(path: Path) -> bool:
    return read_text(path / "bin/activate").startswith(_SIGNATURE) or bool(
        _content(path / "release.json", RELEASE_SHAPE)
    )


def _is_release(prefix: Prefix, path: Path) -> bool:
    """The lock is made before the directory, and so answers for one that is half made or half deleted."""
    if not _is_tree(path):
        return False
    names = {part.name for part in find(path, "*")}
    begun = "pyvenv.cfg" in names or (names <= _START_OF_A_VENV and os.access(path, os.R_OK))
    return _is_environment(path) or (begun and _is_lock(prefix.lock(path.name)))


def _is_develop(prefix: Prefix, path: Path) -> bool:
    """Before it is described, it is known by the constraints that the build writes into it."""
    if not _is_tree(path):
        return False
    names = set(os.listdir(path))
    return not names or {"pyvenv.cfg", "constraints.txt"} <= names or _is_environment(path)


def _is_conda(prefix: Prefix, path: Path) -> bool:
    """See make_python.sh of the role conda_python."""
    marks = (path / ".torchyard-complete", path.with_name(f"{path.name}.torchyard-unfinished"))
    return not path.is_symlink() and any(map(_is_plain, marks))


def _leads_to_own_links(prefix: Prefix, link: Path) -> bool:
    return link.is_symlink() and Path(os.readlink(link)).parts[-2:] == (OWN_LINKS, link.name)


def _leads_to_a_release(prefix: Prefix, link: Path) -> bool:
    target = Path(os.readlink(link)) if link.is_symlink() else Path()
    if target.parent.name != "releases" or not RELEASE_ID.fullmatch(target.name):
        return False
    if link.parent.name == OWN_LINKS or not link.exists():
        return True
    release = prefix.releases / target.name
    return resolved(link) == resolved(release) and _is_release(prefix, release)


def _is_module(prefix: Prefix, link: Path) -> bool:
    return link.is_symlink() and os.readlink(link) == module_target(link.name) and was_used(prefix)


def _is_chooser(prefix: Prefix, file: Path) -> bool:
    """Another version of the collection may have written it."""
    return _is_plain(file) and (read_text(file).startswith(CHOOSER_SIGNATURE) or is_torn(file, CHOOSER))


def _is_modulerc(prefix: Prefix, file: Path) -> bool:
    """A file that ends after a whole line is a site's choice to have no default."""
    found = read_text(file)
    torn = is_torn(file, DEFAULT_MODULE) and not found.endswith("\n")
    return _is_plain(file) and (found == DEFAULT_MODULE or torn) and was_used(prefix)


def _is_record(prefix: Prefix, file: Path, shape: Mapping[str, object]) -> bool:
    """Whole, or cut short. Its shape has `format` and one list of names."""
    whole = _content(file, shape)
    if whole:
        return bool(whole.keys() == shape.keys())
    start = f'{{"format":1,"{list(shape)[-1]}":['
    found = "".join(read_text(file).rstrip("\0").split())
    torn = start.startswith(found) or (found.startswith(start) and not found.endswith("}"))
    return _is_plain(file) and torn and was_used(prefix)


_PROOFS: dict[str, Callable[[Prefix, Path], bool]] = {
    r"current|previous|host\.json": _leads_to_own_links,
    r"current|previous": _leads_to_a_release,
    r"host\.json": lambda prefix, file: _is_record(prefix, file, RECORD_SHAPE),
    rf"hosts/{_HOST_NAME.pattern}": lambda prefix, file: _is_record(prefix, file, CLAIM_SHAPE),
    rf"releases/{RELEASE_ID.pattern}": _is_release,
    rf"releases/\.{RELEASE_ID.pattern}\.lock": lambda prefix, file: _is_lock(file) or _is_lock(file, PRUNED),
    rf"modulefiles/pytorch/(current|{RELEASE_ID.pattern})": _is_module,
    r"modulefiles/pytorch/\.modulerc": _is_modulerc,
    r"modulefiles/pytorch/[^/]+": lambda prefix, link: not prefix.name and leads_to_chooser(link),
    re.escape(CHOOSER_NAME): _is_chooser,
    r"develop": _is_develop,
    _CONDA: _is_conda,
    rf"{_CONDA}\.lock": lambda prefix, file: _is_lock(file) and _is_conda(prefix, file.with_suffix("")),
    rf"{_CONDA}\.torchyard-unfinished": lambda prefix, file: _is_lock(file),
}
