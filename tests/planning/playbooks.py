"""Start a playbook as from a clone, with none of the tests' settings."""

import os
import subprocess
import sys

from manual import ROOT

_OF_THE_SCREEN = ("COLUMNS", "NO_COLOR", "PYTHONUNBUFFERED")


def start(*arguments, output=subprocess.PIPE, variables=None, **settings):
    """`settings` stand for lines of ansible.cfg, by the names of their variables less ANSIBLE_."""
    env = {name: value for name, value in os.environ.items() if not name.startswith(("ANSIBLE_", *_OF_THE_SCREEN))}
    return subprocess.Popen(
        [sys.executable, "-m", "ansible", "playbook", *map(str, arguments)],
        cwd=ROOT,
        env={**env, **(variables or {}), **{f"ANSIBLE_{name}": str(value) for name, value in settings.items()}},
        stdin=subprocess.DEVNULL,
        stdout=output,
        stderr=subprocess.STDOUT,
        text=True,
    )


def printed(*arguments, **settings):
    process = start(*arguments, **settings)
    output = process.communicate()[0]
    return process.returncode, output


def play(*arguments, **settings):
    """Return the status, and the output as one line."""
    status, output = printed(*arguments, **settings)
    return status, " ".join(output.split())
