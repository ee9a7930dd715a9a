"""Links lead somewhere, and names in the manual exist."""

import re

import pytest
from manual import PAGES, ROOT, examples, tables

ROLES = [role.name for role in ROOT.glob("roles/*")]
TASKS = "".join(path.read_text() for path in [*ROOT.glob("roles/**/*.yml"), *ROOT.glob("playbooks/**/*.yml")])
HOOKS = "".join(path.read_text() for path in ROOT.glob("inventories/slurm/hooks/*.yml"))
pytestmark = pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))


def anchors(page):
    headings = re.findall(r"^#+ (.*)", examples.prose(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def test_links(page):
    for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", examples.prose(page)):
        target = page.parent / path if path else page
        assert target.exists(), path
        assert not anchor or anchor in anchors(target), f"{path}#{anchor}"


def test_the_readme_leads_to_every_page(page):
    assert page.name == "README.md" or f"]({page.relative_to(ROOT)})" in (ROOT / "README.md").read_text()


def test_every_variable_is_a_setting_or_a_fact_that_is_set(page):
    named = set(re.findall(rf"`((?:{'|'.join(ROLES)})_\w+)[`:]", page.read_text()))
    options = {name for role in ROLES for name in tables.options(role)}
    assert [
        name for name in named - options if not re.search(rf"(?<!\w){name}(:|$)", TASKS + HOOKS, re.MULTILINE)
    ] == []
