# Copyright (c) the torchyard.gpu contributors
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)
"""Sign manifests and check their signatures, with the controller's `ssh-keygen -Y`."""

from __future__ import annotations

import os
import subprocess
import tempfile
from functools import lru_cache
from pathlib import Path

# It keeps a signature that the same key made for another purpose, such as a git commit, from counting.
NAMESPACE = "torchyard-manifest"
_SIGNER = "torchyard"
_SECONDS = 120  # an agent may wait for its owner's consent


class SignatureError(Exception):
    """ssh-keygen could not do its work. The message gives cause and remedy."""


def sign(content: bytes, key: str) -> bytes:
    # Through pipes: given a file that has a signature already, ssh-keygen keeps that one and reports success.
    done = _ssh_keygen(content, "sign", "-f", key)
    if done.returncode:
        raise SignatureError(
            f"ssh-keygen cannot sign with {key}: {_said(done)}. Check torchyard_signing_key. "
            "The key must be readable by you alone, and one with a passphrase must be in ssh-agent."
        )
    return done.stdout


@lru_cache(maxsize=1024)
def objection(content: bytes, signature: bytes, trusted_keys: tuple[str, ...]) -> str | None:
    """Say what is wrong with the signature, in words that follow the name of what was signed."""
    with tempfile.TemporaryDirectory() as directory:
        signers, stored = Path(directory, "allowed_signers"), Path(directory, "signature")
        signers.write_text("".join(f"{_SIGNER} {key}\n" for key in trusted_keys), encoding="ascii")
        stored.write_bytes(signature)
        if not _ssh_keygen(content, "verify", "-f", str(signers), "-I", _SIGNER, "-s", str(stored)).returncode:
            return None
        by_anyone = _ssh_keygen(content, "check-novalidate", "-s", str(stored))
    if by_anyone.returncode:
        return f"does not match its signature ({_said(by_anyone)})"
    fingerprint = by_anyone.stdout.decode(errors="replace").strip().rpartition(" ")[2]
    return f"is signed by the key {fingerprint}, which is not in torchyard_trusted_keys"


def _ssh_keygen(content: bytes, operation: str, *options: str) -> subprocess.CompletedProcess[bytes]:
    try:
        done = subprocess.run(
            ["ssh-keygen", "-Y", operation, "-n", NAMESPACE, *options],
            input=content,
            capture_output=True,
            check=False,
            timeout=_SECONDS,
            # With no terminal and no dialogue, a key that wants a passphrase fails at once.
            start_new_session=True,
            env={**os.environ, "SSH_ASKPASS_REQUIRE": "never"},
        )
    except subprocess.TimeoutExpired:
        raise SignatureError(f"ssh-keygen gave no answer in {_SECONDS} seconds. Check ssh-agent.") from None
    except OSError as error:
        raise SignatureError(f"Cannot run ssh-keygen: {error.strerror}. Install OpenSSH's client.") from None
    if b"usage: ssh-keygen" in done.stderr:
        raise SignatureError("The controller's ssh-keygen is too old for signatures. Install OpenSSH 8.2 or later.")
    return done


def _said(done: subprocess.CompletedProcess[bytes]) -> str:
    lines = done.stderr.decode(errors="replace").strip().splitlines()
    return lines[-1].strip(" .") if lines else f"status {done.returncode}"
