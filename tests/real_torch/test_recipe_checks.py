"""The checks of the two recipes for GPUs only, on Debian's torch. Each package is a stand-in that can be spoilt."""

import subprocess

import pytest
from ansible_collections.torchyard.gpu.plugins.plugin_utils.planner.catalogue import DATA, load_yaml
from lab import images

PROGRAM = """
import sys, types, torch
from torch.nn.functional import pad, scaled_dot_product_attention

spoilt, check = sys.argv[1:]

def spoil(part, output):
    if spoilt == "gradient" and output.requires_grad:
        output.register_hook(lambda gradient: gradient * 1.1)
    return output * {part: 1.1, "nan": float("nan")}.get(spoilt, 1)

def flash_attn_func(*inputs, causal):
    heads_first = [one.transpose(1, 2) for one in inputs]
    output = scaled_dot_product_attention(*heads_first, is_causal=causal and spoilt != "mask").transpose(1, 2)
    return spoil(str(output.dtype), output)

def causal_conv1d_fn(signal, weight, bias):
    output = (pad(signal, (3, 0)).unfold(-1, 4, 1) * weight[:, None]).sum(-1) + bias[:, None]
    return spoil("channels first" if signal.is_contiguous() else "channels last", output)

def causal_conv1d_update(step, state, weight, bias):
    return spoil("step", (torch.cat([state, step[..., None]], -1) * weight).sum(-1) + bias)

def demand(condition, otherwise):
    if not condition:
        print(otherwise)
        sys.exit(3)

sys.modules["flash_attn"] = sys.modules["causal_conv1d"] = types.SimpleNamespace(**globals())
defined = {"demand": demand}
exec(check, defined)
print(*[function("cpu") for name, function in defined.items() if name.startswith("check_")])
"""


@pytest.mark.parametrize(
    ("recipe", "spoilt", "said"),
    [
        ("flash-attn", "", "agree with plain attention"),
        ("flash-attn", "mask", "in torch.float16, the output differs"),
        ("flash-attn", "torch.bfloat16", "in torch.bfloat16, the output differs"),
        ("flash-attn", "gradient", "the query's gradient differs"),
        ("flash-attn", "nan", "by nan"),
        ("causal-conv1d", "", "agree with conv1d"),
        ("causal-conv1d", "channels last", "the output differs"),
        ("causal-conv1d", "gradient", "the signal's gradient differs"),
        ("causal-conv1d", "step", "the single step differs"),
        ("causal-conv1d", "nan", "by nan"),
    ],
)
def test_a_check_passes_only_what_computes_right(recipe, spoilt, said):
    check = load_yaml(DATA / f"projects/{recipe}.yml")["check"]
    host = ["docker", "run", "--rm", "--network=none", "-e", "OMP_NUM_THREADS=1", images.ensure("debian-13-vision")]
    done = subprocess.run([*host, "python3", "-c", PROGRAM, spoilt, check], capture_output=True, text=True, check=False)
    assert (done.returncode, said in done.stdout) == (3 if spoilt else 0, True), done.stdout + done.stderr
