"""The check of MPI, and a site's own checks. As a program, this file is one rank of MPI's all-reduce."""

import base64
import os
import re
import subprocess
import sys
import tempfile
from typing import Dict, List, Optional, Sequence, Tuple

from checking import CheckError, Release, demand, load, passes, unless_waived

NAMES = ["MPI"]
_MPI_SECONDS = 240  # both ranks import torch, perhaps over NFS
_DONE = "this rank holds the sum"
_FOR_OPEN_MPI = ["--allow-run-as-root", "--oversubscribe", "--bind-to", "none"]


def run(release: Release, waived: Sequence[str]) -> None:
    if release.get("mpi"):
        unless_waived(waived, "MPI", check_mpi, release["mpi"]["launcher"])
    for own in release.get("own_checks", []):
        passes(own["name"], check_own, own["name"], base64.b64decode(own["content"]), carry_on=True)


def _outcome(
    argv: List[str], seconds: Optional[int] = None, cwd: Optional[str] = None, env: Optional[Dict[str, str]] = None
) -> Tuple[int, List[str]]:
    # A file, not a pipe, which a process that is left behind would hold open.
    with tempfile.TemporaryFile() as log:
        process = subprocess.Popen(argv, cwd=cwd, env=env, stdin=subprocess.DEVNULL, stdout=log, stderr=log)
        try:
            status = process.wait(seconds)
        except subprocess.TimeoutExpired:
            process.terminate()  # a launcher then ends its ranks
            raise CheckError(f"{argv[0]} hung for {seconds} seconds") from None
        log.seek(0)
        return status, [line.strip() for line in log.read().decode(errors="replace").splitlines() if line.strip("-\t ")]


def check_own(name: str, content: bytes) -> str:
    env = {**os.environ, "PYTHONUNBUFFERED": "1", "PYTHONOPTIMIZE": ""}  # the second would switch assert off
    with tempfile.TemporaryDirectory() as directory:
        path = os.path.join(directory, "own-" + name)  # or `import horovod` in a horovod.py would find that file
        with open(path, "wb") as file:
            file.write(content)
        status, said = _outcome([sys.executable, path], cwd=directory, env=env)
        lines = re.findall(re.escape(path) + r'", line (\d+)', "\n".join(said))
    last = said[-1][:300] if said else "it printed nothing"
    ending = f"was killed by signal {-status}" if status < 0 else f"ended with status {status}"
    demand(not status, f"it {ending}{f' at line {lines[-1]}' if lines else ''}: {last}")
    return last if said else "it ended with status 0"


def check_mpi(launcher: str) -> str:
    distributed = load("torch").distributed
    has_mpi = distributed.is_available() and distributed.is_mpi_available()
    demand(has_mpi, "this torch was built without MPI; use torchyard_method: wheel, or unset torchyard_mpi")
    demand(os.access(launcher, os.X_OK), f"{launcher} is missing; install or mount it")
    version = " ".join(_outcome([launcher, "--version"], _MPI_SECONDS)[1])
    options = _FOR_OPEN_MPI if re.search("Open ?(MPI|RTE)", version) else []
    status, said = _outcome([launcher, *options, "-n", "2", sys.executable, "-B", __file__], _MPI_SECONDS)
    if status or "".join(said).count(_DONE) != 2:
        print("\n".join(said))
        errors = [line for line in said if "Error:" in line]
        raise CheckError(f"{launcher} ended with status {status}: {errors[-1] if errors else ' '.join(said)[:300]}")
    return f"two ranks under {launcher} hold the sum, through torch.distributed"


def take_part() -> None:
    torch = load("torch")
    torch.distributed.init_process_group("mpi")
    if torch.distributed.get_world_size() != 2:
        sys.exit("Error: each rank is alone, so torch has loaded another MPI than this launcher's")
    for length in (16, 1 << 20):  # small and large messages take different ways
        pattern = (torch.arange(length) % 251).float()
        part = pattern * (torch.distributed.get_rank() + 1)
        torch.distributed.all_reduce(part)
        if not torch.equal(part, pattern * 3):
            sys.exit("Error: a rank does not hold the sum")
    torch.distributed.destroy_process_group()
    print(_DONE)


if __name__ == "__main__":
    take_part()
