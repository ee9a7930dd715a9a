# Copyright (c) the torchyard.gpu contributors
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)
"""Read from a shared library which GPU targets it holds code for, with no vendor tool."""

from __future__ import annotations

import ctypes
import mmap
import re
import struct
import zlib
from collections import Counter
from contextlib import suppress
from itertools import islice
from pathlib import Path
from typing import IO, Iterable, Iterator

_AMD_SECTIONS = (b".hip_fatbin", b".kernel")  # hcc, the compiler of ROCm 3.3, writes the second
_AMD_MAGIC = b"__CLANG_OFFLOAD_BUNDLE__"
_AMD_BUNDLE = re.compile(_AMD_MAGIC + b"|CCOB")
_AMD_TARGET = re.compile(rb"amdgcn-amd-amdhsa-+(gfx[0-9a-f]+(?:(?:-[0-9]+)?-generic)?)")
_COMPRESSED_HEADER_SIZE = {1: 20, 2: 24, 3: 32}  # by format version
_ZLIB, _ZSTD = 0, 1
_BUNDLE_HEAD = 1 << 14  # the table of contents fits in this
_ZSTD_BLOCKS = 1 << 18  # enough input for zstd to finish its first block

_NVIDIA_SECTION = b".nv_fatbin"
_NVIDIA_MAGIC = struct.pack("<I", 0xBA55ED50)
_NVIDIA_PTX, _NVIDIA_MACHINE_CODE = 1, 2
_NVIDIA_CONTAINER = _NVIDIA_MAGIC + struct.pack("<HH", 1, 16)  # with the format's version and the header's size
_LARGEST_CONTAINER = 1 << 27
_TEGRA = ("3.2", "5.3", "6.2", "7.2", "8.7", "10.1")  # these share machine code with no other GPU

_MARKS = (_NVIDIA_CONTAINER, _AMD_MAGIC, b"CCOB")
_DAMAGE = (ValueError, OverflowError, struct.error, zlib.error)


class UnreadableCodeError(Exception):
    """The library is damaged, or its GPU code is in a form that this host cannot open."""


def targets_in(libraries: Iterable[Path]) -> list[str]:
    """Return the targets in the libraries, spelled as in a plan: gfx90a, 7.0."""
    found: set[str] = set()
    for library in libraries:
        try:
            with library.open("rb") as stream, mmap.mmap(stream.fileno(), 0, access=mmap.ACCESS_READ) as data:
                for name, start, end in _sections(data):
                    if name in _AMD_SECTIONS:
                        found.update(_amd_targets(data, start, end))
                    elif name == _NVIDIA_SECTION:
                        found.update(_nvidia_targets(data, start, end))
        except (OSError, *_DAMAGE) as error:
            raise UnreadableCodeError(f"cannot read the GPU code in {library.name}: {error}") from error
    return sorted(found)


def common_targets(library: IO[bytes], source_files: int | None = None) -> list[str]:
    """Return the targets that most of a library's source files were compiled for, with PTX as 9.0+PTX.

    A target that only a few special kernels have, and on which torch therefore does not run, is left out. The stream
    is read once, and only as far as that many source files, so a library inside a wheel need not be unpacked.
    """
    samples = list(islice(filter(None, _targets_by_source_file(library)), source_files))
    counted = Counter(target for sample in samples for target in sample)
    return sorted(target for target, count in counted.items() if 2 * count > len(samples))


def missing_targets(wanted: Iterable[str], found: Iterable[str], exact: bool = True) -> list[str]:
    """Unless `exact`, any code that the GPU runs will do."""
    present = set(found)
    return [target for target in wanted if present.isdisjoint(runnable_on(target)[: 1 if exact else None])]


def runnable_on(target: str) -> list[str]:
    """Return the targets whose machine code a GPU runs, its own first. NVIDIA's run older ones of their major."""
    own = re.sub(r"(?<=\.\d)[af]$", "", target)  # a fat binary's header does not tell 9.0a from 9.0
    major, dot, minor = own.partition(".")
    older = [f"{major}.{number}" for number in reversed(range(int(minor)))] if dot and own not in _TEGRA else []
    return [own, *(one for one in older if one not in _TEGRA)]


def _targets_by_source_file(library: IO[bytes]) -> Iterator[set[str]]:
    """Go by the marks in the code itself: the table of sections lies at the file's end."""
    data = b""
    while True:
        starts = [start for start in map(data.find, _MARKS) if start >= 0]
        if not starts:
            if not (more := library.read(_ZSTD_BLOCKS)):
                return
            data = data[-len(_AMD_MAGIC) :] + more
            continue
        data, end = data[min(starts) :], 4
        data += library.read(max(0, _ZSTD_BLOCKS - len(data)))
        with suppress(*_DAMAGE):  # the mark occurred by chance
            if not data.startswith(_NVIDIA_CONTAINER):
                yield set(_amd_bundle(data))
            elif (size := 16 + struct.unpack_from("<8xQ", data)[0]) < _LARGEST_CONTAINER:
                data += library.read(max(0, size - len(data)))
                yield set(_nvidia_targets(data, 0, min(size, len(data)), with_ptx=True))
                end = size
        data = data[end:]


def _sections(data: mmap.mmap) -> Iterator[tuple[bytes, int, int]]:
    if data[:6] != b"\x7fELF\x02\x01":
        raise ValueError("not a 64-bit little-endian ELF file")
    (table,) = struct.unpack_from("<Q", data, 0x28)
    entry_size, count, names_index = struct.unpack_from("<HHH", data, 0x3A)
    (names,) = struct.unpack_from("<24xQ", data, table + names_index * entry_size)
    for index in range(count):
        name, start, size = struct.unpack_from("<I20xQQ", data, table + index * entry_size)
        yield data[names + name : names + name + 32].partition(b"\0")[0], start, min(start + size, len(data))


def _amd_targets(data: mmap.mmap, start: int, end: int) -> Iterator[str]:
    for position in [bundle.start() for bundle in _AMD_BUNDLE.finditer(data, start, end)]:
        yield from _amd_bundle(data[position : position + _ZSTD_BLOCKS])


def _amd_bundle(head: bytes) -> Iterator[str]:
    if head.startswith(b"CCOB"):
        version, method = struct.unpack_from("<HH", head, 4)
        if version not in _COMPRESSED_HEADER_SIZE or method not in (_ZLIB, _ZSTD):
            return  # the four letters occurred by chance
        packed = head[_COMPRESSED_HEADER_SIZE[version] :]
        head = zlib.decompressobj().decompress(packed, _BUNDLE_HEAD) if method == _ZLIB else _unzstd(packed)
    yield from _bundle_contents(head)


def _bundle_contents(bundle: bytes) -> Iterator[str]:
    (count,) = struct.unpack_from("<Q", bundle, 24)
    position = 32
    while count:
        size, name_length = struct.unpack_from("<8xQQ", bundle, position)
        target = _AMD_TARGET.search(bundle[position + 24 : position + 24 + name_length])
        if target and size:
            yield target.group(1).decode()
        position += 24 + name_length
        count -= 1


class _ZstdBuffer(ctypes.Structure):
    _fields_ = (("data", ctypes.c_void_p), ("size", ctypes.c_size_t), ("position", ctypes.c_size_t))


def _unzstd(packed: bytes) -> bytes:
    """Return the beginning of a zstd stream. Python has no zstd before 3.14; every ROCm host has the library."""
    zstd = ctypes.CDLL("libzstd.so.1")
    zstd.ZSTD_createDStream.restype = ctypes.c_void_p
    source, target = ctypes.create_string_buffer(packed), ctypes.create_string_buffer(_BUNDLE_HEAD)
    reading = _ZstdBuffer(ctypes.addressof(source), len(packed), 0)
    writing = _ZstdBuffer(ctypes.addressof(target), _BUNDLE_HEAD, 0)
    stream = ctypes.c_void_p(zstd.ZSTD_createDStream())
    zstd.ZSTD_initDStream(stream)
    zstd.ZSTD_decompressStream(stream, ctypes.byref(writing), ctypes.byref(reading))
    zstd.ZSTD_freeDStream(stream)
    return target.raw[: writing.position]


def _nvidia_targets(data: mmap.mmap | bytes, start: int, end: int, with_ptx: bool = False) -> Iterator[str]:
    container = data.find(_NVIDIA_MAGIC, start, end)
    while container >= 0:
        header_size, size = struct.unpack_from("<6xHQ", data, container)
        entry = container + max(header_size, 16)
        container_end = min(entry + size, end)
        while entry < container_end:
            kind, entry_header_size, code_size, capability = struct.unpack_from("<H2xIQ12xI", data, entry)
            if kind == _NVIDIA_MACHINE_CODE or (kind == _NVIDIA_PTX and with_ptx):
                yield f"{capability // 10}.{capability % 10}{'+PTX' * (kind == _NVIDIA_PTX)}"
            entry += max(entry_header_size, 32) + code_size
        container = data.find(_NVIDIA_MAGIC, max(container_end, container + 4), end)
