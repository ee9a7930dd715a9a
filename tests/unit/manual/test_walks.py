"""Each walk is followed from top to bottom, with a made-up GPU in place of the hosts. No host is contacted."""

import json
import re
import shlex
import shutil
from itertools import pairwise

import pytest
import yaml
from ansible.inventory.manager import InventoryManager
from ansible.parsing.dataloader import DataLoader
from manual import ROOT, examples
from planning.hosts import entry, host

FILE = re.compile(r"# ([\w./]+)(, at the end)?\n")


def settings_of(command, clone):
    """What Ansible gives the first host of this command."""
    words = shlex.split(command)
    inventory = clone / words[words.index("-i") + 1]
    group = InventoryManager(DataLoader(), str(inventory)).groups["gpu_hosts"]
    settings = {**group.vars, **group.hosts[0].vars}
    for extra in (word for option, word in pairwise(words) if option == "-e"):
        settings.update(yaml.safe_load((clone / extra[1:]).read_text()) if extra[0] == "@" else [extra.split("=")])
    text = json.dumps(settings).replace("{{ inventory_dir }}", str(inventory.parent))
    return {name.removeprefix("torchyard_"): value for name, value in json.loads(text).items() if "torchyard_" in name}


@pytest.mark.parametrize("card", ["gfx90a", "8.0"])
@pytest.mark.parametrize("walk", examples.WALKS, ids=lambda page: page.name)
def test_each_step_is_planned_and_users_enter_what_it_builds(walk, card, tmp_path):
    shutil.copytree(ROOT / "inventories/slurm", tmp_path / "inventories/slurm")
    entrances, entered = set(), []
    for block in examples.blocks(walk):
        if block.language != "sh":
            name, appends = FILE.match(block.text).groups()
            with (tmp_path / name).open("a" if appends else "w") as file:
                file.write(block.text)
            continue
        for command in block.commands:
            program, *arguments = shlex.split(command)
            if program == "ansible-playbook":
                assert (ROOT / arguments[0]).is_file()
                settings = settings_of(command, tmp_path)
                found = entry(host("ubuntu-22.04", card), **settings)
                assert (found["status"], found["reason"]) == ("planned", None), command
                entrances |= entrances_to(settings) if arguments[0] == "build.yml" else set()
            elif program == "cp":
                shutil.copytree(*(tmp_path / path for path in arguments[1:]))
            elif program in ("source", "module"):
                assert command in entrances
                entered.append(command)
            elif program == "python":
                assert entered and compile(arguments[1], walk.name, "exec")
            else:
                assert command in examples.COMMANDS, "no test runs this command"
    assert entered


def entrances_to(settings):
    prefix, link = settings["prefix"], "develop" if settings.get("method") == "develop" else "current"
    if "release_name" in settings:
        return {f"module use {prefix}/modulefiles", f"module load pytorch/{settings['release_name']}"}
    return {f"source {prefix}/{link}/bin/activate"}


def test_the_cluster_walk_shows_the_example_that_it_copies():
    shown = next(block for block in examples.blocks(ROOT / "docs/walk-cluster.md") if block.language == "yaml")
    assert shown.data == yaml.safe_load((ROOT / "inventories/slurm/hosts.yml").read_text())
