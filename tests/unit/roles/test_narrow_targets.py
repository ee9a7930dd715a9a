"""The launcher that keeps a package's own list of targets from being compiled whole."""

import importlib
import random
import subprocess
import sys
from pathlib import Path

import pytest
from ansible_collections.torchyard.gpu.plugins.module_utils.gpu_code import missing_targets, runnable_on

SCRIPT = Path(__file__).parents[3] / "roles/source_build/files/narrow_targets.py"
NINE = ["7.5", "8.0", "8.7", "9.0", "10.0", "12.0", "10.3", "11.0", "12.1"]


@pytest.fixture
def narrowed(monkeypatch):
    monkeypatch.syspath_prepend(SCRIPT.parent)
    launcher = importlib.import_module(SCRIPT.stem)
    return lambda words, planned: launcher.narrowed(words, list(map(runnable_on, planned)))


def gencode(targets):
    numbers = (target.replace(".", "") for target in targets)
    return [word for number in numbers for word in ("-gencode", f"arch=compute_{number},code=sm_{number}")]


@pytest.mark.parametrize(
    ("planned", "kept"),
    [
        (["9.0"], ["9.0"]),
        (["9.0a"], ["9.0"]),
        (["8.6"], ["8.0"]),
        (["8.9", "12.1"], ["8.0", "12.1"]),  # 8.7 is nearer, but is Orin's alone
        (["8.7"], ["8.7"]),
        (["7.0"], NINE),
    ],
)
def test_each_card_keeps_the_nearest_code_that_it_runs(narrowed, planned, kept):
    assert narrowed(["nvcc", *gencode(NINE), "-O3"], planned) == ["nvcc", *gencode(kept), "-O3"]


@pytest.mark.parametrize(
    ("planned", "kept", "dropped"),
    [
        ("8.6", "-gencode=arch=compute_80,code=[sm_80,compute_80]", "--generate-code=arch=compute_90,code=sm_90"),
        ("8.6", "-gencode=arch=compute_86,code=sm_86 -gencode=arch=compute_86,code=compute_86", ""),
        ("9.0", "--generate-code arch=compute_90a,code=sm_90a", "-gencode arch=compute_80,code=compute_80"),
        ("gfx90a", "--offload-arch=gfx90a:xnack-", "--offload-arch=gfx942 --amdgpu-target=gfx908"),
    ],
)
def test_every_spelling_is_read(narrowed, planned, kept, dropped):
    assert narrowed([*dropped.split(), *kept.split()], [planned]) == kept.split()


def test_no_card_loses_its_code_and_no_other_word_is_touched(narrowed):
    numbers = random.Random(0)
    for _ in range(300):
        listed, planned = numbers.sample(NINE, numbers.randint(1, 9)), numbers.sample([*NINE, "8.6", "8.9", "7.0"], 2)
        others = numbers.sample(["", "-c", "a b.cu", "-DX=arch=compute_80,code=sm_80", "--threads", "4"], 4)
        words = narrowed([*others[:2], *gencode(listed), *others[2:]], planned)
        left = [target for target in listed if gencode([target])[1] in words]
        assert words == [*others[:2], *gencode(left), *others[2:]]
        assert missing_targets(planned, left, exact=False) == missing_targets(planned, listed, exact=False)
        assert len(left) <= len(planned) or missing_targets(planned, listed, exact=False) == planned


def test_the_compiler_gets_its_words_whole_and_gives_the_status():
    compiler = ["sh", "-c", 'printf "%s|" "$@"; exit 3', "sh", "it's $A", *gencode(["8.0", "9.0"])]
    done = subprocess.run([sys.executable, SCRIPT, "8.6,8.0", *compiler], capture_output=True, text=True, check=False)
    assert (done.returncode, done.stdout) == (3, "it's $A|-gencode|arch=compute_80,code=sm_80|")


def test_torch_itself_must_still_hold_the_very_target():
    assert missing_targets(["8.6", "gfx90a"], ["8.0", "gfx90a"]) == ["8.6"]
