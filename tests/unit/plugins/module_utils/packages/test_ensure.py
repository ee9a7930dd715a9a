"""The rules, against a package manager held in memory."""

import pytest
from ansible_collections.torchyard.gpu.plugins.module_utils.packages.ensure import Packages
from ansible_collections.torchyard.gpu.plugins.module_utils.packages.model import (
    Package,
    PackageError,
    Transaction,
    UnknownPackagesError,
)


class Host:
    def __init__(self, has=(), served=(), needs=None, holds=(), side_effects=None, trouble=""):
        self.has, self.served, self.needs = dict(has), dict(served), needs or {}
        self.holds, self.side_effects, self.trouble = set(holds), side_effects or {}, trouble
        self.index, self.refreshes = {}, 0

    def installed(self):
        return [Package(name, version) for name, version in self.has.items()]

    def index_is_stale(self):
        return False

    def refresh(self):
        self.index, self.refreshes = self.served, self.refreshes + 1
        return self.trouble

    def available(self, prefix, offline=False):
        return [Package(name, version) for name, version in self.index.items() if name.startswith(prefix)]

    def upgrade_of(self, name, offline):
        return self.index[name] if self.index.get(name, "") > self.has[name] else None

    def preview(self, requests, offline, tolerate_conflicts, may_remove):
        unknown = [item for item in requests if item.name not in self.index]
        if unknown:
            raise UnknownPackagesError(unknown)
        return Transaction(added=[item.name for item in requests], **self.side_effects)

    def install(self, requests, planned):
        assert not self.holds & {item.name for item in requests}
        self.remove(planned.removed, purge=False)
        self.has.update({item.name: self.index[item.name] for item in requests})

    def needed_by_others(self, names):
        return {need: {name} for name, need in self.needs.items() if need in names and name not in names}

    def remove(self, names, purge):
        self.has = {name: version for name, version in self.has.items() if name not in names}

    def held(self):
        return set(self.holds)

    def set_hold(self, names, hold):
        self.holds = self.holds | set(names) if hold else self.holds - set(names)


def present(host, *names, hold=None, allow_downgrade=False, dry_run=False):
    return Packages(host, names, dry_run).present(hold, allow_downgrade)


def test_nothing_is_fetched_when_all_is_there():
    host = Host(has={"git": "2-1"})
    assert present(host, "git").transaction == Transaction()
    assert host.refreshes == 0


def test_an_index_that_lacks_a_name_is_refreshed():
    host = Host(served={"git": "2-1"})
    assert present(host, "git").transaction.added == ["git"]
    assert host.has == {"git": "2-1"}


def test_an_unknown_name_stops_the_others_and_shows_the_dead_repository():
    host = Host(served={"git": "2-1"}, trouble="E: Failed to fetch")
    with pytest.raises(PackageError, match=r"(?s)has gti\..*Failed to fetch"):
        present(host, "git", "gti")
    assert (host.has, host.refreshes) == ({}, 1)


def test_a_dry_run_passes_without_an_index_or_the_file():
    host = Host(served={"git": "2-1"})
    outcome = present(host, "git", "/nowhere/a.deb", hold=True, dry_run=True)
    assert outcome.transaction.added == ["git", "/nowhere/a.deb"]
    assert "git" in outcome.unchecked
    assert (host.has, host.refreshes, host.holds) == ({}, 0, set())


@pytest.mark.parametrize(
    ("effects", "message"),
    [
        ({"removed": ["b"]}, "would remove b"),
        ({"downgraded": ["b"]}, "would downgrade b"),
        ({"changed": ["b"]}, "another version than b=1"),
    ],
)
def test_side_effects_are_refused_and_holds_come_back(effects, message):
    host = Host(has={"a": "1-1", "b": "1-1"}, served={"a": "2-1"}, holds=["a"], side_effects=effects)
    with pytest.raises(PackageError, match=message):
        present(host, "a=2", "b=1", hold=True)
    assert (host.has["a"], host.holds) == ("1-1", {"a"})


def test_a_held_package_moves_only_for_a_caller_that_manages_the_hold():
    host = Host(has={"a": "2-1"}, served={"a": "1-1"}, holds=["a"], side_effects={"downgraded": ["a"]})
    with pytest.raises(PackageError, match="held"):
        present(host, "a=1", allow_downgrade=True)
    assert present(host, "a=1", hold=True, allow_downgrade=True).transaction.changed == ["a"]
    assert (host.has, host.holds) == ({"a": "1-1"}, {"a"})


def test_a_success_that_installed_something_else_is_a_failure():
    with pytest.raises(PackageError, match="did not install a=1"):
        present(Host(served={"a": "2-1"}), "a=1")


def indexed(**details):
    host = Host(**details)
    host.index = host.served
    return host


def test_only_what_may_be_replaced_is_removed_or_downgraded():
    effects = {"removed": ["driver-570"], "downgraded": ["driver-tools"]}
    host = Host(has={"driver-570": "1-1"}, served={"driver-580": "1-1"}, side_effects=effects)
    with pytest.raises(PackageError, match=r"would remove driver-570\."):
        Packages(host, ["driver-580"], False, ["driver", "driver-tools"]).present(None, False)
    with pytest.raises(PackageError, match=r"would downgrade driver-tools\."):
        Packages(host, ["driver-580"], False, ["driver-570"]).present(None, False)
    assert Packages(host, ["driver-580"], False, ["driver-.*"]).present(None, False).transaction.removed == [
        "driver-570"
    ]
    assert host.has == {"driver-580": "1-1"}


def test_installable_refuses_what_an_install_would_and_changes_nothing():
    host = Host(has={"a": "1-1", "b": "1-1"}, served={"a": "2-1"}, holds=["a"], side_effects={"removed": ["b"]})
    with pytest.raises(PackageError, match="would remove b"):
        Packages(host, ["a=2"], False).installable(False)
    assert Packages(host, ["a=2"], False, ["b"]).installable(False).transaction.removed == ["b"]
    assert (host.has, host.holds) == ({"a": "1-1", "b": "1-1"}, {"a"})


@pytest.mark.parametrize(
    ("has", "served", "added"),
    [((), ["b"], ["b"]), ((), ["a", "b"], ["a"]), (["b"], ["a", "b"], []), ((), ["ab", "b"], ["b"])],
)
def test_of_two_names_the_installed_one_counts_or_else_the_first_on_offer(has, served, added):
    host = indexed(has=dict.fromkeys(has, "1-1"), served=dict.fromkeys(served, "1-1"))
    assert present(host, "a|b").transaction.added == added


def test_a_name_with_a_version_stands_for_the_bare_one_too():
    host = indexed(served={"cudnn": "9-1", "gcc": "1-1"})
    assert Packages(host, ["cudnn", "gcc", "cudnn=9"], False).installable(False).transaction.added == ["gcc", "cudnn"]


def test_an_optional_package_is_installed_only_where_it_exists():
    host = indexed(served={"headers": "1-1", "extra-6.8": "1-1"})
    packages = Packages(host, ["headers"], False)
    packages.add_if_available(["extra-6.8", "extra-7.0"])
    packages.present(None, False)
    assert set(host.has) == {"headers", "extra-6.8"}


def test_newest_upgrades_a_held_package_but_not_one_with_a_version():
    host = indexed(has={"a": "1-1", "b": "1-1", "c": "3-1"}, served=dict.fromkeys("abc", "2-1"), holds=["a"])
    packages = Packages(host, ["a", "b=1", "c"], False)
    packages.ask_for_newest()
    packages.present(True, False)
    assert (host.has, host.holds) == ({"a": "2-1", "b": "1-1", "c": "3-1"}, {"a", "b", "c"})


def test_a_missing_package_is_named_with_what_is_on_offer():
    with pytest.raises(PackageError, match=r"In place of cuda-13-0 they have cuda-13-1\. Check the name"):
        present(Host(served={"cuda-13-1": "1-1", "cuda-tools-13-1": "1-1"}), "cuda-13-0")


def chain():
    return Host(has=dict.fromkeys(("app", "lib", "core", "tool"), "1-1"), needs={"app": "lib", "lib": "core"})


@pytest.mark.parametrize(("if_needed", "left"), [("keep", {"app", "lib", "core"}), ("remove", set())])
def test_removing_what_others_need(if_needed, left):
    host = chain()
    Packages(host, ["lib", "core", "tool", "never-there"], False).absent(if_needed, False)
    assert set(host.has) == left


def test_removal_takes_nothing_along_unasked():
    host = chain()
    with pytest.raises(PackageError, match="lib cannot be removed without breaking app"):
        Packages(host, ["lib", "tool"], False).absent("fail", False)
    assert host.has == chain().has
