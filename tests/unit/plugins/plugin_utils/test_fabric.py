"""Who is paired with whom, and who gets the blame."""

import random

import pytest
from ansible_collections.torchyard.gpu.plugins.plugin_utils.fabric import ROUNDS, Pair, judge, next_round


def checked(hosts, works, speed=lambda caller, listener: 10.0):
    tried = []
    for _round in range(ROUNDS):
        calls = next_round(hosts, tried)
        assert len({*calls, *calls.values()}) == 2 * len(calls), "a host is in two pairs at once"
        tried += [
            Pair(*pair, speed(*pair)) if works(*pair) else Pair(*pair, error="no route") for pair in calls.items()
        ]
    assert {pair.caller for pair in tried} == {pair.listener for pair in tried} == set(hosts if hosts[1:] else ())
    return dict(judge(hosts, tried, "gloo"))


def failed(checks):
    return {name for name, check in checks.items() if not check["ok"]}


@pytest.mark.parametrize("seed", range(60))
def test_just_the_hosts_that_are_cut_off_fail(seed):
    numbers = random.Random(seed)
    hosts = [f"node{index}" for index in range(numbers.randint(3, 40))]
    cut_off = set(numbers.sample(hosts, numbers.randint(0, max(1, len(hosts) // 4))))
    checks = checked(hosts, lambda *pair: not cut_off & set(pair))
    assert failed(checks) == cut_off
    assert all(checks[name]["detail"].startswith(f"{name} is at fault") for name in cut_off)
    assert not any("outcome" in check for check in checks.values())


def test_a_host_between_two_faulty_ones_is_cleared():
    assert failed(checked(list("abcdefgh"), lambda *pair: not {"b", "d"} & set(pair))) == {"b", "d"}


def test_a_network_that_has_fallen_in_two_fails_at_its_seams():
    checks = checked(list("abcdef"), lambda caller, listener: (caller < "d") == (listener < "d"))
    assert failed(checks) == set("acdf")
    assert checks["c"]["detail"].startswith("c cannot work with d, though each works in another pair")


def test_a_host_that_can_only_call_does_not_pass():
    assert "b" in failed(checked(list("abcd"), lambda caller, listener: listener != "b"))


def test_of_two_hosts_neither_is_singled_out():
    checks = checked(["a", "b"], lambda *pair: False)
    assert failed(checks) == {"a", "b"}
    assert "any of them may be at fault" in checks["a"]["detail"]


def test_a_slow_host_and_a_lone_host_get_a_warning():
    checks = checked(list("abcde"), lambda *pair: True, lambda *pair: 1.0 if "c" in pair else 90.0)
    assert [name for name, check in checks.items() if check.get("outcome") == "warning"] == ["c"]
    assert checks["a"]["detail"] == "90.0 Gbit/s with b, 90.0 Gbit/s with e, over gloo"
    assert checked(["a"], lambda *pair: True)["a"]["outcome"] == "warning"
