"""Stand-ins for the repositories of CentOS 7, Rocky 9, EPEL, Ubuntu and NVIDIA.

Paths and package names are the real ones, and the signatures are real but made with the lab's key. The contents are
not: compilers and git run Debian's, and header packages are empty.
"""

from __future__ import annotations

from pathlib import Path

from ..packaging import fingerprint
from . import enterprise, nvidia, ubuntu


def publish(www: Path) -> dict[str, str]:
    ubuntu.publish(www)
    enterprise.publish(www)
    nvidia.publish(www)
    return {"fingerprint": fingerprint()}
