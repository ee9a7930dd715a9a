"""Borrow the arithmetic of Debian's package of the same name, so that verification on the CPU really computes."""

import sys
import sysconfig
from pathlib import Path

DEBIAN_PACKAGES = Path("/usr/lib/python3/dist-packages")


def forward_to_debian(namespace):
    """Run Debian's __init__.py in a package's namespace, if it is installed and fits this Python.

    The package keeps its own __file__, __version__ and the submodules that it has already imported.
    """
    package = DEBIAN_PACKAGES / namespace["__name__"]
    binding = DEBIAN_PACKAGES / "torch" / ("_C" + sysconfig.get_config_var("EXT_SUFFIX"))
    init = package / "__init__.py"
    if not (binding.exists() and init.exists()):
        return
    if str(DEBIAN_PACKAGES) not in sys.path:
        sys.path.append(str(DEBIAN_PACKAGES))
    own = {name: namespace[name] for name in ("__file__", "__version__")}
    namespace["__path__"].insert(0, str(package))
    namespace["__file__"] = str(init)
    exec(compile(init.read_bytes(), str(init), "exec"), namespace)
    namespace.update(own)
