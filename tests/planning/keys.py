"""SSH keys for the tests of signatures, made by the real ssh-keygen."""

import subprocess

NAMESPACE = "torchyard-manifest"


def make_key(path, *options):
    path.parent.mkdir(exist_ok=True)
    subprocess.run(["ssh-keygen", "-q", "-f", path, *(options or ("-t", "ed25519", "-N", ""))], check=True)
    return path


def trusting(key):
    return {"signing_key": str(key), "trusted_keys": [f"{key}.pub"]}


def sign_again(entry, key, namespace=NAMESPACE):
    (entry / "manifest.json.sig").unlink(missing_ok=True)
    subprocess.run(["ssh-keygen", "-q", "-Y", "sign", "-f", key, "-n", namespace, entry / "manifest.json"], check=True)
