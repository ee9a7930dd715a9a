"""Run nvcc or hipcc without the targets that a package lists and no planned GPU needs. Runs on Python 3.6 and later.

The first argument holds, for each planned GPU, the targets whose code it runs, the best first: `8.6,8.0;9.0`. The
others are the compiler's command.
"""

import os
import re
import sys
from typing import List, Sequence, Set, Tuple

_NVIDIA = re.compile(r"(?:-gencode|--generate-code)[= ]arch=compute_(\d+)(\d)[af]?,code=(.+)")
_AMD = re.compile(r"--(?:offload-arch|amdgpu-target)=(.+)")


def options_of(words: Sequence[str]) -> List[List[str]]:
    options: List[List[str]] = []
    for word in words:
        if options and options[-1] in (["-gencode"], ["--generate-code"]):
            options[-1].append(word)
        else:
            options.append([word])
    return options


def targets_of(option: Sequence[str]) -> Tuple[Set[str], Set[str]]:
    """Return the targets that it gives machine code for, and those that it gives only PTX for."""
    nvidia, amd = _NVIDIA.fullmatch(" ".join(option)), _AMD.fullmatch(option[0])
    if nvidia:
        machine = {".".join(number) for number in re.findall(r"(?:sm|lto)_(\d+)(\d)", nvidia.group(3))}
        return machine, set() if machine else {".".join(nvidia.group(1, 2))}
    return {target.partition(":")[0] for target in amd.group(1).split(",")} if amd else set(), set()


def narrowed(words: Sequence[str], choices: Sequence[Sequence[str]]) -> List[str]:
    """A command that serves no planned GPU stays as it is: its file may be written for those targets alone."""
    options = [(option, *targets_of(option)) for option in options_of(words)]
    offered = {target for option, machine, ptx in options for target in machine}
    usable = ([target for target in choice if target in offered] for choice in choices)
    needed = {targets[0] for targets in usable if targets}
    kept = (option for option, machine, ptx in options if not (needed and machine | ptx) or needed & (machine | ptx))
    return [word for option in kept for word in option]


if __name__ == "__main__":
    command = narrowed(sys.argv[2:], [choice.split(",") for choice in sys.argv[1].split(";")])
    os.execvp(command[0], command)
