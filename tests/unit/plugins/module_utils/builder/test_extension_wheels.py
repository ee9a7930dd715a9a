"""Which files of an extension's wheel are read for GPU code, on the builder and later on each host."""

import zipfile

import pytest
from ansible_collections.torchyard.gpu.plugins.module_utils.builder import wheel_check
from ansible_collections.torchyard.gpu.plugins.module_utils.release.verification import check_binaries
from planning import binaries, wheels

FOR_8_0 = binaries.elf({b".nv_fatbin": binaries.fatbin((2, 80))})


def expected(tmp_path, library, pattern, optional):
    path = wheels.wheel(tmp_path, "ops", {"ops/__init__.py": ""})
    with zipfile.ZipFile(path, "a") as archive:
        archive.writestr("ops/_C.so", library)
    unpacked = tmp_path / "release/lib/python3/site-packages"
    wheel_check.unpack_libraries(path, unpacked)
    expect = {"version": "", "backend": "cuda", "archs": ["8.0"], "gpu_libraries": pattern}
    return wheel_check.expected_of_extension(path, unpacked, expect, {"name": "ops", "gpu_code_optional": optional})


@pytest.mark.parametrize(("pattern", "optional"), [("*.so", True), ("*.so", False), ("_C*", False), ("ops/*", False)])
def test_a_pattern_that_finds_the_code_on_the_builder_finds_it_on_the_hosts(tmp_path, pattern, optional):
    libraries = {"ops": expected(tmp_path, FOR_8_0, pattern, optional)["gpu_libraries"]}
    release = {"backend": "cuda", "archs": ["8.0"], "gpu_libraries": libraries}
    assert check_binaries(tmp_path / "release", release) == [
        {"name": "ops targets", "ok": True, "detail": "code for 8.0"}
    ]
