"""One file of the real causal-conv1d for one target, against its own nine: python tests/bench/extension.py

nvcc comes from the conda-forge channel, and the source from pip's index. No GPU is needed.
"""

import sys

from ansible_collections.torchyard.gpu.plugins.module_utils.gpu_code import runnable_on
from lab import engine, sampling, timing
from lab.state import CHECKOUT, MICROMAMBA, WWW

HOST, TARGET = "bench-extension", "9.0"
NARROWING = {
    "script": (CHECKOUT / "roles/source_build/files/narrow_targets.py").read_text(),
    "choices": [runnable_on(TARGET)],
}
REQUEST = {
    "sdist": "1.7.0#sha256=3202758494eaa7b597ce1c282dfa188889506bfcb92cad3c407d26736bfcd32b",
    "file": "csrc/causal_conv1d_update.cu",
    "toolkit": [f"cuda-{part}=13.1" for part in ("nvcc-impl", "cuobjdump", "cudart-dev")],
    "micromamba": "/usr/local/bin/micromamba",
    "pytorch": sampling.PYTORCH,
    "spec": {
        "extension": {"narrowing": NARROWING},
        "expect": {"backend": "cuda"},
        "uses_cmake": False,
        "ccache_size": "1G",
    },
}


def main():
    with sampling.builder(HOST, ["python3-setuptools"]):
        engine.docker("cp", WWW / MICROMAMBA, f"{HOST}:{REQUEST['micromamba']}")
        engine.docker("exec", HOST, "chmod", "+x", REQUEST["micromamba"])
        found = sampling.measure(HOST, "time_extension", REQUEST)
    tuned, own = found["tuned"], found["own"]
    assert (tuned["targets"], len(own["targets"])) == (["sm_90"], 9), found
    return 0 if timing.judge("One target against nine, in CPU time", tuned["seconds"], own["seconds"], 0.35) else 1


if __name__ == "__main__":
    sys.exit(main())
