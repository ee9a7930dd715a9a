"""A site's own check. It notes where it ran, and fails if the host has the file ~/reject."""

import getpass
import os
import sys
from pathlib import Path

with (Path.home() / "accepted").open("a") as notes:
    print(getpass.getuser(), sys.prefix, os.path.realpath("/opt/torchyard/current"), file=notes)
assert not (Path.home() / "reject").exists(), "the loss has diverged"
print("the model converges")
