"""The docs keep up with the spec and the data."""

import pytest
from planning import tables


@pytest.mark.parametrize("page", tables.PAGES, ids=lambda page: page.name)
def test_the_tables_are_current(page):
    assert page.read_text() == tables.refreshed(page), tables.__doc__


@pytest.mark.parametrize("name", tables.TABLES)
def test_every_table_is_on_a_page(name):
    assert any(tables.table(name) in page.read_text() for page in tables.PAGES)
