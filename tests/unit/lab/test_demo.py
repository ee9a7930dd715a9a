import pytest
from lab import demo, gpus
from lab.state import LabError


def test_a_real_amd_gpu_is_passed_through_unmasked(tmp_path):
    gpus.write_tree(tmp_path, "gfx1030")
    assert not gpus.machine_has_amd_gpu(tmp_path)
    (tmp_path / "dev").mkdir()
    (tmp_path / "dev/kfd").touch()
    assert gpus.machine_has_amd_gpu(tmp_path)
    (tmp_path / "sys/class/kfd/kfd/topology/nodes/1/gpu_id").unlink()
    assert not gpus.machine_has_amd_gpu(tmp_path)
    assert gpus.docker_options(gpus.REAL) == ["--device=/dev/kfd", "--device=/dev/dri"]


def test_each_choice_has_an_inventory_or_a_reason():
    chosen = {demo.choose(*choice) for choice in [("source", "cpu"), ("installed", "cpu"), ("source", "rocm")]}
    assert chosen == set(demo.DEMOS) == {path.parent.name for path in demo.INVENTORIES.glob("*/hosts.yml")}
    with pytest.raises(LabError, match="no torch for ROCm"):
        demo.choose("installed", "rocm")
