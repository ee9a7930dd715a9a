"""torchyard_extensions as people type it."""

import dataclasses

import pytest
from ansible_collections.torchyard.gpu.plugins.plugin_utils.planner.projects import Recipe
from ansible_collections.torchyard.gpu.plugins.plugin_utils.settings.extensions import FIELDS
from hypothesis import given, settings
from hypothesis import strategies as st
from manual import ROOT
from planning.hosts import entry, host, plan, reading

MI250 = host("ubuntu-22.04", "gfx90a")
OWN = {"path": "/src/ops", "module": "ops"}


def read(value):
    found = reading(extensions=value)
    return found["error"] or found["settings"]["extensions"]


@pytest.mark.parametrize(
    "typed",
    [
        ["torchaudio", "flash-attn"],
        ["TorchAudio ", "Flash_Attn", "flash.attn", None, ""],
        "torchaudio, flash-attn,",
        "torchaudio;flash-attn\r\n",
        "torchaudio\n\nflash-attn\n",
        "torchaudio\u00a0flash-attn",
        "torchaudio\tflash-attn",
        "['torchaudio', \"flash-attn\"]",
        "{torchaudio: {}, flash-attn: }",
        "{torchaudio, flash-attn}",
        {"torchaudio": None, "flash-attn": {}},
        ["torchaudio", {"flash-attn": {"ref": None}}],
    ],
)
def test_each_spelling_means_the_same(typed):
    assert read(typed) == {"flash-attn": {}, "torchaudio": {}}


@pytest.mark.parametrize("typed", [[], {}, "", "none", "[]", "{}", None])
def test_nothing_means_none(typed):
    assert read(typed) == {}


@pytest.mark.parametrize(
    ("typed", "fields"),
    [
        ("torchaudio == 2.8.0", {"version": "2.8.0"}),
        ("{torchaudio: {version: 2.10}}", {"version": "2.10"}),
        ({"torchaudio": {"version": "v2.8.0+cu128"}}, {"version": "2.8.0"}),
        ({"torchaudio": "ref=main"}, {"ref": "main"}),
        ({"torchaudio": {"env": "A=1 B='x y'"}}, {"env": {"A": "1", "B": "x y"}}),
        ({"torchaudio": {"archs": "sm_80, 9.0+PTX"}}, {"archs": ["8.0", "9.0"]}),
        ({"torchaudio": {"after": "TorchVision"}}, {"after": ["vision"]}),
        ({"torchaudio": {"prepare": "gen.py 'a b'"}}, {"prepare": [["gen.py", "a b"]]}),
    ],
)
def test_fields_are_read(typed, fields):
    assert read(typed) == {"torchaudio": fields}


@pytest.mark.parametrize(
    ("typed", "words"),
    [
        ("flashattn", "names flashattn, which has no recipe. Did you mean flash-attn?"),
        ("flash\u2013attn", "which is not a package name"),
        ("torchaudio>=2.6", "which is not a package name"),
        ("../ops", "which is not a package name"),
        ("torchaudio # for speech", "ends in a comment"),
        ("TorchVision", "every release holds"),
        ({"dependencies": OWN}, "Choose another name"),
        (["torchaudio", "torchaudio==2.8.0"], "twice, with different fields"),
        ({"torchaudio": False}, "no mapping"),
        ({"torchaudio": "2.8.0"}, '{version: "1.0"}'),
        ({"torchaudio": {"version": 2.1}}, "2.10 becomes 2.1"),
        ({"torchaudio": {"version": "2,8"}}, "which is not a version"),
        ({"torchaudio": {"ref": 42798}}, "0123456 becomes 42798"),
        ({"torchaudio": {"env": {"A": 3.1}}}, "2.10 becomes 2.1"),
        ({"torchaudio": {"reff": "main"}}, "unknown field reff. Did you mean ref?"),
        ({"torchaudio": {"repo": "--upload-pack=x"}}, "must not start with '-'"),
        ({"torchaudio": {"when": [{"if": {"bakend": "cpu"}}]}}, "Did you mean backend?"),
        ({"torchaudio": {"when": [{"if": {"backend": "amd"}}]}}, "Use one of: rocm, cuda, cpu"),
        ({"torchaudio": {"check": "def check_a(device): return ("}}, "is not valid Python"),
        ({"torchaudio": {"check": "assert True"}}, "would check nothing"),
        ({"torchaudio": {"gpu_libraries": "/ops/_C.so"}}, "not a pattern for files in a wheel"),
        ({"torchaudio": {"gpu_libraries": "ops/**.so"}}, "not a pattern for files in a wheel"),
        ({"torchaudio": {"memory_per_job_mb": 4}}, "Give megabytes"),
        ({"ops": {"module": "ops"}}, "give its repo, path or sdist"),
        ({"ops": {"path": "/src"}}, "gives ops no module"),
        ({"ops": {**OWN, "module": "our-ops"}}, "which Python cannot import"),
        ({"ops": {**OWN, "repo": "/ops.git"}}, "more than one source: path, repo"),
        ({"ops": {**OWN, "ref": "main"}}, "which only a repo has"),
    ],
)
def test_a_mistake_is_named(typed, words):
    assert words in read(typed)


def test_a_stack_holds_them_until_the_setting_names_others():
    stack = {"stack": "speech", "stacks": {"speech": {"extensions": ["torchaudio"]}}}
    for own, names in (({}, ["torchaudio"]), ({"extensions": "flash-attn"}, ["flash-attn"])):
        assert [project["name"] for project in plan(MI250, **stack, **own)["projects"][2:]] == names


def test_each_field_is_a_recipes_and_is_in_the_manual():
    page = (ROOT / "docs/extensions.md").read_text()
    assert set(FIELDS) <= {field.name for field in dataclasses.fields(Recipe)}
    assert [name for name in FIELDS if f"`{name}`" not in page] == []


NAMES = st.sampled_from([*FIELDS, "when", "if", "torch", "backend"])
VALUES = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=8) | st.sampled_from(["8.0", "{torch}"]),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(NAMES, inner, max_size=2),
    max_leaves=5,
)


@settings(derandomize=True, max_examples=200, deadline=None)
@given(st.dictionaries(NAMES, VALUES, max_size=2) | VALUES)
def test_anything_is_planned_or_refused(fields):
    assert entry(MI250, extensions={"torchaudio": fields})["status"] in ("planned", "refused")
