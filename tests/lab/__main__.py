"""The command line: `PYTHONPATH=tests python -m lab --help`."""

from __future__ import annotations

import argparse
import os
import shlex
import sys
from pathlib import Path

from . import engine, gpus, hosts, images, lifecycle, mirrors, scenario
from .state import ROOT, URL, LabError, say


def _environment() -> dict[str, str]:
    return {"DOCKER_HOST": engine.address(), "TORCHYARD_LAB": str(ROOT), "TORCHYARD_LAB_URL": URL}


def _print_environment() -> None:
    for name, value in _environment().items():
        print(f"export {name}={shlex.quote(value)}")


def _execute(argv: list[str]) -> None:
    try:
        os.execvpe(argv[0], argv, {**os.environ, **_environment()})
    except OSError as error:
        raise LabError(f"{argv[0]} cannot be run: {error.strerror}.") from error


def _show_gpu(gpu: str, root: Path | None) -> None:
    if root is None:
        print(shlex.join(gpus.docker_options(gpu)))
    elif (root / "sys").exists():
        raise LabError(f"{root / 'sys'} exists. Name a directory without one.")
    else:
        gpus.write_tree(root, gpu)


def parser() -> argparse.ArgumentParser:
    top = argparse.ArgumentParser(prog="python -m lab", description="Test hosts and mirrors. See docs/lab.md.")
    commands = top.add_subparsers(required=True, metavar="COMMAND")

    def command(name: str, function: object, summary: str) -> argparse.ArgumentParser:
        subparser = commands.add_parser(name, help=summary, description=summary)
        subparser.set_defaults(function=function)
        return subparser

    cards = f"{', '.join(gpus.CARDS)}; several with commas between"
    up = command("up", lifecycle.up, "install, publish and start what is missing")
    up.add_argument("parts", nargs="*", metavar="PART", help=f"only these: {', '.join(lifecycle.PARTS)}")
    command("env", _print_environment, "print DOCKER_HOST and the lab's settings for a shell")
    run = command("run", _execute, "run a command with those settings: run -- COMMAND...")
    run.add_argument("argv", nargs="+", metavar="COMMAND")
    command("down", lifecycle.down, "stop the lab's hosts, server and engine")
    command("clean", lifecycle.clean, "remove the lab's hosts, images and files")
    host = command("host", hosts.start, "start a host, or restart it")
    host.add_argument("name")
    host.add_argument("image", help=", ".join(images.NAMES))
    host.add_argument("--gpu", help=cards)
    host.add_argument("--volume", dest="volumes", action="append", default=[], metavar="SOURCE:TARGET")
    command("rm", hosts.remove, "remove a host").add_argument("name")
    load = command("load", hosts.load, "give the Podman of a host one of the lab's images")
    load.add_argument("name")
    load.add_argument("image")
    gpu = command("gpu", _show_gpu, "print the `docker run` options for made-up GPUs")
    gpu.add_argument("gpu", help=cards)
    gpu.add_argument("--root", type=Path, help="write their sys/ tree under this directory instead")
    real = command("real-sources", mirrors.real_sources, "serve Debian's sources of the real projects with git")
    real.add_argument("projects", nargs="*", default=mirrors.REAL_PROJECTS, help=", ".join(mirrors.REAL_PROJECTS))
    for step, function in (("create", scenario.create), ("destroy", scenario.destroy)):
        command(f"scenario-{step}", function, f"molecule's {step} step").add_argument("directory", type=Path)
    return top


def main() -> int:
    arguments = vars(parser().parse_args())
    try:
        arguments.pop("function")(**arguments)
    except LabError as error:
        say(str(error))
        return 1
    return 0


if __name__ == "__main__":
    sys.exit(main())
