# Copyright (c) the torchyard.gpu contributors
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)
"""Ask each server that a build will download from, some of them only hours later, whether it answers."""

from __future__ import annotations

import os
from http import HTTPStatus
from http.client import HTTPException
from pathlib import Path
from typing import Mapping, Sequence
from urllib.error import HTTPError

from ansible.module_utils.urls import open_url

from .. import venvs
from ..builder.host_config import for_git
from ..builder.sources import git_environment, is_local
from ..diagnosis.explanation import decisive_line
from ..mirrors import mirrored
from ..redact import without_credentials
from .model import Run, Servers, TrialError

_SECONDS = 20
_REMEDY = "Run again when it is back, or correct torchyard_mirrors, torchyard_proxy or torchyard_ca_bundle."
_PUSH = "For a builder without a network, set torchyard_fetch: controller."
_NOT_PUSHED = "torchyard_fetch: controller does not cover this download; docs/sites.md says how to do without it."


def try_servers(servers: Servers, run: Run, scratch: Path) -> int:
    """Return how many were asked."""
    asked = try_repositories(servers, run)
    for url in servers["pages"]:
        _try_page(url, servers)
    if servers["pip_of"]:
        _try_pip(servers["pip_of"], servers, run, scratch)
    return asked + len(servers["pages"]) + bool(servers["pip_of"])


def try_repositories(servers: Servers, run: Run) -> int:
    remote = [repo for repo in servers["repositories"] if not is_local(mirrored(repo, servers["mirrors"]))]
    for repo in remote:
        env = {**servers["env"], **git_environment(repo, servers["mirrors"])}
        status, output = run(["git", "ls-remote", "--", without_credentials(repo), "HEAD"], for_git(env), _SECONDS)
        if status:
            raise _no_answer(mirrored(repo, servers["mirrors"]), output)
    return len(remote)


def _try_page(url: str, servers: Servers) -> None:
    """The file's name is known only to the source, so a refusal or "not found" is an answer too."""
    os.environ.update(_proxies(servers["env"]))  # urllib takes them from there
    try:
        open_url(without_credentials(url), timeout=_SECONDS, ca_path=servers["env"].get("SSL_CERT_FILE")).close()
    except HTTPError as error:
        if error.code >= HTTPStatus.INTERNAL_SERVER_ERROR or error.code == HTTPStatus.PROXY_AUTHENTICATION_REQUIRED:
            raise _no_answer(url, str(error), _NOT_PUSHED) from error
    except (OSError, HTTPException) as error:
        raise _no_answer(url, str(error), _NOT_PUSHED) from error


def _proxies(env: Mapping[str, str]) -> dict[str, str]:
    return {name: value for name, value in env.items() if name.lower().endswith("_proxy")}


def _try_pip(interpreter: str, servers: Servers, run: Run, scratch: Path) -> None:
    env, place = {**servers["env"], "TMPDIR": str(scratch), "PIP_NO_INPUT": "1"}, scratch / "python"

    def must_run(argv: Sequence[str]) -> None:
        status, output = run(argv, env, 10 * _SECONDS)
        if status:
            raise TrialError(
                f"{decisive_line(output)}\n{interpreter} cannot make an environment with pip. "
                "Install its venv package, or set torchyard_python to conda."
            )

    venvs.create(interpreter, place, False, must_run)
    options = [
        "--no-deps",
        "--no-cache-dir",
        "--disable-pip-version-check",
        "--retries=1",
        f"--timeout={_SECONDS // 2}",
    ]
    download = [str(place / "bin/python"), "-m", "pip", "download", *options, f"--dest={scratch}", "six"]
    status, output = run(download, env, 3 * _SECONDS)
    if status:
        raise _no_answer(env.get("PIP_INDEX_URL", "pip's index"), output)


def _no_answer(address: str, output: str, otherwise: str = _PUSH) -> TrialError:
    return TrialError(
        f"{decisive_line(output)}\n"
        f"The build downloads from {without_credentials(address)}, which does not answer. {_REMEDY} {otherwise}"
    )
