"""The code blocks of the manual, for the tests that run them."""

import re
from typing import NamedTuple

import yaml

from . import PAGES, ROOT

_BLOCK = re.compile(r"^```(\w*)\n(.*?)^```$", re.MULTILINE | re.DOTALL)


class Example(NamedTuple):
    page: str
    language: str
    text: str

    def __str__(self):
        return f"{self.page}: {self.text.splitlines()[0][:40]}"

    @property
    def data(self):
        return yaml.safe_load(self.text)

    @property
    def commands(self):
        return [part.strip() for line in self.text.splitlines() for part in re.sub(r" +# .*", "", line).split("&&")]


def blocks(page):
    return [Example(str(page.relative_to(ROOT)), *block) for block in _BLOCK.findall(page.read_text())]


# A walk's blocks build on each other, so they are tested in their order and apart from the rest.
WALKS = [page for page in PAGES if page.name.startswith("walk-")]
ALL = [example for page in PAGES if page not in WALKS for example in blocks(page)]
COMMANDS = sorted({command for example in ALL if example.language == "sh" for command in example.commands})


def command(start):
    """The manual's one command that starts so, for a test that runs it."""
    (found,) = (one for one in COMMANDS if one.startswith(start))
    return found


def prose(page):
    return _BLOCK.sub("", page.read_text())


def playbook(page):
    """The one playbook that a page shows."""
    (example,) = (one for one in ALL if (one.page, one.language) == (page, "yaml") and isinstance(one.data, list))
    return example.text


def of_role(role):
    return playbook(f"roles/{role}/README.md")
