"""docs/support.md tells people that they can attach a report as it is."""

import json

import pytest
from ansible_collections.torchyard.gpu.plugins.plugin_utils.report.document import assemble
from manual import tables
from planning.hosts import entry, host

SECRET = "hunter2"
URLS = (f"https://ann:{SECRET}@git.example.org/a", f"https://git.example.org/a?private_token={SECRET}")


def report(**settings):
    planned = entry(host("ubuntu-22.04", "gfx90a"), **settings)
    return json.dumps(assemble("plan", False, {"node": planned}, {"node": None}))


def test_a_password_in_a_url_is_masked_whichever_setting_holds_it():
    names = [name.removeprefix("torchyard_") for name in tables.options("torchyard")]
    assert [(name, url) for name in names for url in URLS if SECRET in report(**{name: url})] == []
    assert "https://***@git.example.org/a" in report(torch_repo=URLS[0])


@pytest.mark.parametrize(
    "settings",
    [
        {"proxy": f"ann:{SECRET}@proxy.example.org:3128"},
        {"mirrors": dict.fromkeys(("pypi", "conda-forge", "https://github.com/"), URLS[0])},
        {"build_env": {"TOKEN": SECRET}},
        {"build_env": f"TOKEN={SECRET} unreadable"},
        {"extensions": {"ops": {"repo": URLS[0], "module": "ops", "env": {"TOKEN": SECRET}}}},
    ],
    ids=lambda settings: next(iter(settings)),
)
def test_proxies_mirrors_and_build_variables_stay_out(settings):
    assert SECRET not in report(**settings)
