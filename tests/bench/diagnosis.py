"""Time and peak memory of the diagnosis on large logs: python tests/bench/diagnosis.py [--megabytes 1000]."""

import argparse
import json
import random
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).parents[2]
MEMORY_LIMIT_MB = 100
GROWTH_LIMIT = 1.5  # time per megabyte at full size, against that at a quarter
FAILURE = b"\nc++: fatal error: Killed signal terminated program cc1plus\n"
MEASURE = """
import json, resource, sys, time
from ansible_collections.torchyard.gpu.plugins.module_utils.diagnosis import diagnose
start = time.process_time()
kind = diagnose(sys.argv[1])["kind"]
print(json.dumps([kind, time.process_time() - start, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024]))
"""


def measure(filler, megabytes):
    """Diagnose, in a process of its own, a log whose only failure is at its end."""
    with tempfile.NamedTemporaryFile(suffix=".log") as log:
        while log.tell() < megabytes * 1e6:
            log.write(filler)
        log.write(FAILURE)
        log.flush()
        return json.loads(subprocess.check_output([sys.executable, "-c", MEASURE, log.name], cwd=ROOT / "collections"))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--megabytes", type=int, default=1000)
    size = parser.parse_args().megabytes
    fillers = {
        "noisy build": (ROOT / "tests/unit/plugins/module_utils/diagnosis/good_build.txt").read_bytes(),
        "one line": b"x" * 65536,
        "binary": random.Random(0).randbytes(65536),
    }
    passed = True
    for name, filler in fillers.items():
        quarter = measure(filler, size / 4)[1]
        kind, seconds, peak = measure(filler, size)
        growth = seconds / (4 * quarter)
        print(f"{name:12} {size} MB: {seconds:.2f} CPU s, {growth:.2f} x linear, peak {peak:.0f} MB, {kind}")
        passed &= kind == "compiler_oom_killed" and peak < MEMORY_LIMIT_MB and growth < GROWTH_LIMIT
    return 0 if passed else 1


if __name__ == "__main__":
    sys.exit(main())
