# Copyright (c) the torchyard.gpu contributors
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)
"""Bring a tree to one commit, with its submodules and nothing else in it."""

from __future__ import annotations

import os
import re
import tempfile
from pathlib import Path
from typing import Mapping, Sequence

from ..files import delete_tree, write_json
from ..redact import redact, without_credentials
from ..stored import read_replaceable
from ..system import Answer, ask
from .commands import Commands
from .host_config import for_git, isolated
from .model import BuildError, SourceSpec, Submodule

# The user named this repository, so it is trusted even if another account owns it.
_UPLOAD_PACK_FOR_LOCAL = "--upload-pack=git -c safe.directory='*' upload-pack"
_SECONDS_TO_LIST = 300
# In the tree, so that it travels in the controller's archive, which has no .git.
_SUBMODULES = ".torchyard-submodules.json"
_DESCRIBE_SUBMODULE = r'''printf '%s\0' "$(pwd -P)" "$(git config remote.origin.url)" "$(git rev-parse HEAD)"'''
BROKEN_SUBMODULE = ("submodule_missing", "submodule_stale")


def git_environment(repo: str, mirrors: Mapping[str, str]) -> dict[str, str]:
    """Return variables that send every git, nested ones too, to the mirrors, and keep passwords off the disk."""
    rewrites = dict(mirrors)
    if without_credentials(repo) != repo:
        server = "/".join(repo.split("/")[:3]) + "/"  # with its login, which urlsplit can misread
        rewrites.setdefault(without_credentials(server), server)
    settings = ["http.lowSpeedLimit=1000", "http.lowSpeedTime=120", "advice.detachedHead=false"]
    settings += [f"url.{mirror.replace('=', '%3D')}.insteadOf={prefix}" for prefix, mirror in rewrites.items()]
    if any(is_local(url) for url in (repo, *mirrors.values())):
        settings.append("protocol.file.allow=always")
    quoted = ("'" + setting.replace("'", "'\\''") + "'" for setting in settings)
    return {"GIT_CONFIG_PARAMETERS": " ".join(quoted), "GIT_TERMINAL_PROMPT": "0"}


def list_refs(repo: str, names: Sequence[str], mirrors: Mapping[str, str], env: Mapping[str, str]) -> Answer:
    """Ask the server that a build would fetch from, by the same way."""
    with tempfile.TemporaryDirectory() as scratch:
        env = isolated(os.environ, {**env, **git_environment(repo, mirrors)}, mirrors, Path(scratch))
        return ask(["git", "ls-remote", "--", without_credentials(repo), *names], _SECONDS_TO_LIST, for_git(env))


def check_out(commands: Commands, source: SourceSpec, tree: Path) -> None:
    def git(*arguments: str) -> None:
        commands.run(["git", *arguments], cwd=tree)

    def first_that_works(*alternatives: Sequence[str]) -> None:
        for arguments in alternatives[:-1]:
            try:
                return git(*arguments)
            except BuildError as error:
                # A bad network is no reason to ask for the whole history.
                if not error.diagnosis or error.diagnosis["transient"]:
                    raise
        return git(*alternatives[-1])

    repo, commit = without_credentials(source["repo"]), source["commit"]
    tree.mkdir(parents=True, exist_ok=True)
    # The caller holds the builder's lock, so these are from a git that was killed.
    for stale in (tree / ".git").rglob("*.lock"):
        stale.unlink()
    git("init", "--quiet")
    git("config", "remote.origin.url", repo)
    if commands.read(["git", f"--git-dir={tree}/.git", "cat-file", "-t", commit]).strip() != "commit":
        fetch = ["fetch", "--progress", *([_UPLOAD_PACK_FOR_LOCAL] if is_local(repo) else [])]
        # Old servers give out branches and tags only, and plain file servers no shallow history.
        first_that_works(
            [*fetch, "--depth=1", "origin", commit],
            [*fetch, "--tags", "origin", "+refs/heads/*:refs/remotes/origin/*"],
        )
    git("checkout", "--quiet", "--force", commit)
    git("clean", "-ffdxq")
    git("submodule", "sync", "--recursive")
    update = ["submodule", "update", "--init", "--recursive", "--force"]
    first_that_works([*update, "--depth=1", "--jobs=4", "--progress"], update)
    git("submodule", "foreach", "--recursive", "git clean -ffdxq")
    write_json(tree / _SUBMODULES, _list_submodules(commands, tree))


def _list_submodules(commands: Commands, tree: Path) -> list[Submodule]:
    listing = commands.read(
        ["git", "-C", str(tree), "submodule", "--quiet", "foreach", "--recursive", _DESCRIBE_SUBMODULE]
    )
    return [
        Submodule(path=os.path.relpath(place, tree.resolve()), repo=redact(without_credentials(repo)), commit=commit)
        for place, repo, commit in re.findall("(.*?)\0" * 3, listing, re.DOTALL)
    ]


def submodules_of(tree: Path) -> list[Submodule] | None:
    """Return what `check_out` noted, or None if it did not make this tree."""
    noted: list[Submodule] | None = read_replaceable(tree / _SUBMODULES, [{"path": str, "repo": str, "commit": str}])
    return noted


def is_local(url: str) -> bool:
    return url.startswith(("/", "file://"))


def set_aside(commands: Commands, tree: Path, evidence: Sequence[str], aside: Path) -> None:
    """Move the submodules named in `evidence` to `aside`, with what git has stored of them. All, if it names none."""
    listing = commands.read(["git", "config", f"--file={tree}/.gitmodules", "--get-regexp", r"^submodule\..*\.path$"])
    paths = {path: name for name, path in re.findall(r"^submodule\.(.+?)\.path (.+)$", listing, re.MULTILINE)}
    named = [path for path in paths if re.search(rf"{re.escape(path)}(?![\w-])", "\n".join(evidence))]
    delete_tree(aside)
    for path in named or paths:
        commands.note(f"setting {path} aside, in {aside}")
        for place in (path, f".git/modules/{paths[path]}"):
            if ".." not in Path(place).parts and not Path(place).is_absolute() and (tree / place).exists():
                (aside / place).parent.mkdir(parents=True, exist_ok=True)
                (tree / place).rename(aside / place)
