import configparser

from ansible_collections.torchyard.gpu.plugins.module_utils.packages.repo_files import Vault, edit, enabled_ids, undo
from hypothesis import given, settings
from hypothesis import strategies as st

VAULT = Vault("https://example.org/7.9.2009")
STOCK = """# CentOS-Base.repo
[base]
mirrorlist=http://mirrorlist.centos.org/?release=$releasever&repo=os
#baseurl=http://mirror.centos.org/centos/$releasever/os/$basearch/
gpgcheck=1

[centos-sclo-rh]
baseurl = http://mirror.centos.org/centos/7/sclo/$basearch/rh/
    http://mirror.centos.org/centos/7/second/

[crb]
enabled=0
"""
LEFT_ALONE = """[updates]
#mirrorlist=http://mirrorlist.centos.org/?repo=updates
#baseurl=http://mirror.centos.org/centos/7/updates/$basearch/
baseurl=https://site.example.org/updates

[centosplus]
mirrorlist=http://mirrorlist.centos.org/?repo=centosplus
#baseurl=http://mirror.centos.org/centos/7/centosplus/$basearch/
enabled=0

[crb-source]
enabled=0
"""


def parsed(text):
    parser = configparser.RawConfigParser()
    parser.read_string(text)
    return {name: dict(parser[name]) for name in parser.sections()}


def test_dead_mirrors_go_to_the_vault():
    assert parsed(edit(STOCK, VAULT, None)) == {
        "base": {"baseurl": "https://example.org/7.9.2009/os/$basearch/", "gpgcheck": "1"},
        "centos-sclo-rh": {"baseurl": "https://example.org/7.9.2009/sclo/$basearch/rh/"},
        "crb": {"enabled": "0"},
    }


def test_working_and_disabled_repositories_are_left_alone():
    assert edit(LEFT_ALONE, VAULT, "crb") == LEFT_ALONE


def test_enable():
    assert enabled_ids(edit(STOCK, None, "crb")) == ["base", "centos-sclo-rh", "crb"]


def test_a_new_mirror_replaces_the_old_one_and_its_login():
    first = edit(STOCK, Vault("https://old.example.org", "me", "secret"), None)
    assert parsed(first)["base"]["password"] == "secret"
    assert edit(first, VAULT, None) == edit(STOCK, VAULT, None)


def test_undo_keeps_what_others_added_since():
    assert undo(edit(STOCK, VAULT, "crb") + "priority=9\n") == STOCK + "priority=9\n"


@settings(derandomize=True, max_examples=300)
@given(st.lists(st.sampled_from((STOCK + LEFT_ALONE).splitlines()), max_size=12), st.sampled_from(["\n", "\r\n"]))
def test_an_edit_happens_once_and_is_undone_exactly(lines, newline):
    text = newline.join(lines)
    edited = edit(text, VAULT, "crb")
    assert edit(edited, VAULT, "crb") == edited
    assert undo(edited) == text
