import ctypes
from pathlib import Path


def _has_ops():
    """As in the real package, a library that does not load is no error until an operator is used."""
    try:
        ctypes.CDLL(str(Path(__file__).with_name("_C.so")))
    except OSError:
        return False
    return True
