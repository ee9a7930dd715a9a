"""Exit with the cause and the remedy unless this Python can serve as the base. Runs on Python 3.6."""

import importlib.util
import os
import sys
import sysconfig

planned, builds = sys.argv[1], sys.argv[2] == "builds"
found = ".".join(map(str, sys.version_info[:2]))
if found != ".".join(planned.split(".")[:2]):
    sys.exit(f"It is Python {found}, not {planned}. Set torchyard_python to conda, or to another interpreter.")
if not all(importlib.util.find_spec(name) for name in ("venv", "ensurepip")):
    sys.exit("It cannot make virtual environments. Install python3-venv, or set torchyard_python to conda.")
if builds and not os.path.exists(os.path.join(sysconfig.get_paths()["include"], "Python.h")):
    sys.exit("Python.h is missing. Install python3-dev (apt) or python3-devel (yum), or set torchyard_python to conda.")
