"""A V100 with no driver, and a stand-in for NVIDIA's repository that also has what a V100 must not get."""

from evidence import changed_files


def test_a_v100_gets_cuda_12_a_held_cudnn_and_the_proprietary_driver(scenario):
    host = scenario.host("volta")

    def run(*options):
        return scenario.run("molecule/default/cuda.yml", {"torchyard_allow": ["driver"]}, options=options)

    assert (run("--check").status, changed_files(host)) == (0, [])
    assert run().status == 0
    assert "release 12." in host.check_output("/usr/local/cuda/bin/nvcc --version")
    assert host.package("libcudnn9-cuda-12").version == "9.10.2.21-1"
    assert "libcudnn9-cuda-12" in host.check_output("apt-mark showhold").split()
    assert (host.package("cuda-drivers-580").is_installed, host.package("nvidia-open").is_installed) == (True, False)
    assert run().changed("volta") == 0


def test_the_driver_is_chosen_for_the_card_and_not_for_the_targets(scenario):
    for_others = {"torchyard_archs": "8.0", "torchyard_verify": "build_only", "torchyard_cuda_version": "12.8"}
    variables = {**for_others, "torchyard_allow": ["driver", "replace_toolkit"], "cuda_toolkit_driver_branch": 590}
    assert "590 does not drive 7.0" in scenario.run("molecule/default/cuda.yml", variables, options=["--check"]).output
