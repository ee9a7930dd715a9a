import pytest
from ansible_collections.torchyard.gpu.plugins.filter.drift import drift
from planning.hosts import host, rocm

RELEASE = {"backend": "rocm", "rocm": "7.0.2", "toolkit": "/opt/rocm"}
RECORD = {"gpus": ["gfx90a", "gfx90a"]}


@pytest.mark.parametrize(
    ("cards", "version", "words"),
    [
        (["gfx90a", "gfx90a"], "7.0.2", []),
        (["gfx90a"], "7.0.2", ["had 2 x gfx90a and now has 1 x gfx90a"]),
        (["gfx90a", "gfx942"], "7.1.0", ["now has 1 x gfx90a, 1 x gfx942", "/opt/rocm now holds 7.1.0"]),
        (["gfx90a", "gfx90a"], None, ["/opt/rocm now holds none"]),
    ],
)
def test_other_cards_and_another_toolkit_are_noticed(cards, version, words):
    installed = [rocm(version, "/opt/rocm")] if version else [rocm("7.0.2")]
    changes = drift(RELEASE, host("ubuntu-22.04", *cards, rocm=installed, record=RECORD))
    assert len(changes) == len(words)
    assert all(part in change for part, change in zip(words, changes))
