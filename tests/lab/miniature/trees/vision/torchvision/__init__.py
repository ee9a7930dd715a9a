"""A miniature torchvision: a version and one compiled library."""

import importlib as _importlib

from . import version
from ._forward import forward_to_debian as _forward_to_debian

__version__ = version.__version__

_importlib.import_module("torch")
_forward_to_debian(globals())
# Debian's if that was found, otherwise the one beside this file.
extension = _importlib.import_module("torchvision.extension")
