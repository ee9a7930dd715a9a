"""What can happen to a signed entry, and what the refusal must then say. Each takes the entry and a stranger's key."""

import hashlib
import json
import shutil

from .keys import sign_again

OTHER_KEY = "0123456789abcdef"


def edit(path, change):
    content = json.loads(path.read_text())
    change(content)
    path.write_text(json.dumps(content))


def alter_wheel(entry, stranger):
    wheel = entry / json.loads((entry / "manifest.json").read_text())["files"][0]["name"]
    wheel.write_bytes(wheel.read_bytes() + b"more")
    return wheel.read_bytes()


def alter_both(entry, stranger):
    content = alter_wheel(entry, stranger)
    described = {"sha256": hashlib.sha256(content).hexdigest(), "size": len(content)}
    edit(entry / "manifest.json", lambda manifest: manifest["files"][0].update(described))


def alter_and_sign(entry, stranger):
    alter_both(entry, stranger)
    sign_again(entry, stranger)


def move(entry, stranger):
    shutil.move(entry, entry.with_name(OTHER_KEY))
    records = entry.with_name("records.json")
    records.write_text(records.read_text().replace(entry.name, OTHER_KEY))


def move_and_rename(entry, stranger):
    move(entry, stranger)
    edit(entry.with_name(OTHER_KEY) / "manifest.json", lambda manifest: manifest.update(key=OTHER_KEY))


TAMPERINGS = {
    "unsigned": (lambda entry, _: (entry / "manifest.json.sig").unlink(), "is not signed"),
    "emptied": (lambda entry, _: (entry / "manifest.json.sig").write_text(""), "does not match its signature"),
    "wheel": (alter_wheel, "does not have the checksum in its manifest"),
    "both": (alter_both, "does not match its signature"),
    "stranger": (alter_and_sign, "which is not in torchyard_trusted_keys"),
    "moved": (move, "describes another entry"),
    "renamed": (move_and_rename, "does not match its signature"),
}
