"""A build backend that does not go through setup.py."""

import shutil
import sys
import tempfile
from pathlib import Path

from .build_torch import run_setup


def build_wheel(wheel_directory, config_settings=None, metadata_directory=None):
    with tempfile.TemporaryDirectory() as directory:
        sys.argv[1:] = ["bdist_wheel", "--dist-dir", directory]
        run_setup()
        (wheel,) = Path(directory).glob("*.whl")
        shutil.copy(wheel, wheel_directory)
    return wheel.name
