"""The docs keep up with the spec and the data."""

import pytest
import yaml
from manual import PAGES, ROOT, tables


@pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))
def test_the_tables_are_current(page):
    assert page.read_text() == tables.refreshed(page), tables.__doc__


@pytest.mark.parametrize("name", tables.TABLES)
def test_every_table_is_on_a_page(name):
    assert any(tables.table(name) in page.read_text() for page in PAGES)


@pytest.mark.parametrize("defaults", sorted(ROOT.glob("roles/*/defaults/main.yml")), ids=lambda path: path.parts[-3])
def test_a_roles_spec_gives_its_real_defaults(defaults):
    given = {name: value for name, value in yaml.safe_load(defaults.read_text()).items() if value is not None}
    options = tables.options(defaults.parts[-3])
    assert {name: option["default"] for name, option in options.items() if "default" in option} == given


def test_the_public_modules_are_those_that_are_promised():
    public = [name for name, texts in tables.documentation() if tables.is_public(texts)]
    assert public == ["build_diagnosis", "cmake_patch", "gpu_facts"]
