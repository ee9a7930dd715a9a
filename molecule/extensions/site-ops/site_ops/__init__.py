import ctypes
import importlib.util

twice = ctypes.CDLL(importlib.util.find_spec("site_ops._C").origin).twice
twice.argtypes, twice.restype = [ctypes.c_double], ctypes.c_double
