import ctypes
import random
import struct
import zlib

import pytest
from ansible_collections.torchyard.gpu.plugins.module_utils.gpu_code import (
    UnreadableCodeError,
    missing_targets,
    targets_in,
)
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st


def elf(sections):
    names = b"\0".join([b"", *sections, b""])
    body, headers = names, [struct.pack("<I20xQQ24x", 0, 64, len(names))]
    for name, content in sections.items():
        headers.append(struct.pack("<I20xQQ24x", names.index(name), 64 + len(body), len(content)))
        body += content
    header = struct.pack("<6s34xQ10xHHH", b"\x7fELF\x02\x01", 64 + len(body), 64, len(headers), 0)
    return header + body + b"".join(headers)


def bundle(*targets, size=9):
    names = [b"host-x86_64-unknown-linux--", *targets]
    table = b"".join(struct.pack("<QQQ", 4096, size, len(name)) + name for name in names)
    # Long enough, and random enough, to span several blocks when compressed.
    return b"__CLANG_OFFLOAD_BUNDLE__" + struct.pack("<Q", len(names)) + table + random.Random(0).randbytes(400_000)


def zstd(data):
    library, packed = ctypes.CDLL("libzstd.so.1"), ctypes.create_string_buffer(2 * len(data))
    size = library.ZSTD_compress(packed, ctypes.c_size_t(len(packed)), data, ctypes.c_size_t(len(data)), 3)
    return packed.raw[:size]


def fatbin(*entries):
    body = b"".join(struct.pack("<HHIQ12xI32x", kind, 257, 64, 8, sm) + b"codecode" for kind, sm in entries)
    return struct.pack("<IHHQ", 0xBA55ED50, 1, 16, len(body)) + body


@pytest.fixture
def read(tmp_path):
    def read(content):
        (tmp_path / "library.so").write_bytes(content)
        return targets_in([tmp_path / "library.so"])

    return read


@pytest.mark.parametrize(
    ("section", "name", "target"),
    [
        (b".hip_fatbin", b"hipv4-amdgcn-amd-amdhsa--gfx90a:xnack-", "gfx90a"),
        (b".hip_fatbin", b"hip-amdgcn-amd-amdhsa-gfx1030", "gfx1030"),
        (b".hip_fatbin", b"hipv4-amdgcn-amd-amdhsa--gfx10-3-generic", "gfx10-3-generic"),
        (b".kernel", b"hcc-amdgcn-amd-amdhsa--gfx803", "gfx803"),
    ],
)
def test_amd_targets_of_every_era_are_read(read, section, name, target):
    assert read(elf({section: bundle(name)})) == [target]


@pytest.mark.parametrize(("version", "padding"), [(1, 12), (2, 16), (3, 24)])
@pytest.mark.parametrize(("method", "compress"), [(0, zlib.compress), (1, zstd)])
def test_compressed_bundles_are_opened(read, version, padding, method, compress):
    packed = b"CCOB" + struct.pack("<HH", version, method) + bytes(padding)
    section = b"".join(packed + compress(bundle(b"hipv4-amdgcn-amd-amdhsa--" + gfx)) for gfx in (b"gfx942", b"gfx90a"))
    assert read(elf({b".hip_fatbin": section})) == ["gfx90a", "gfx942"]


def test_a_target_that_is_only_named_does_not_count(read):
    name = b"hipv4-amdgcn-amd-amdhsa--gfx942"
    assert read(elf({b".rodata": bundle(name), b".hip_fatbin": bundle(name, size=0)})) == []


def test_nvidia_machine_code_counts_and_ptx_does_not(read):
    assert read(elf({b".nv_fatbin": fatbin((2, 70), (1, 80)) + bytes(8) + fatbin((2, 120))})) == ["12.0", "7.0"]


def test_missing_targets_are_named():
    assert missing_targets(["gfx90a", "gfx900", "9.0a", "7.0"], ["gfx90", "gfx900", "9.0"]) == ["gfx90a", "7.0"]


@settings(derandomize=True, max_examples=150, deadline=None, suppress_health_check=list(HealthCheck))
@given(st.integers(0, 500), st.binary(max_size=12), st.integers(0, 900))
def test_damage_gives_an_answer_or_a_named_error(read, position, junk, length):
    whole = elf({b".nv_fatbin": fatbin((2, 70)), b".hip_fatbin": bundle(b"hip-amdgcn-amd-amdhsa-gfx906")[:200]})
    try:
        found = read((whole[:position] + junk + whole[position + len(junk) :])[:length])
    except UnreadableCodeError as error:
        assert "library.so" in str(error)
    else:
        assert len(found) <= 2
