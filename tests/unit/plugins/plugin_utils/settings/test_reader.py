"""Settings as people type them."""

import json
import typing

import pytest
from ansible_collections.torchyard.gpu.plugins.plugin_utils.model.settings import Settings
from ansible_collections.torchyard.gpu.plugins.plugin_utils.planner import catalogue
from ansible_collections.torchyard.gpu.plugins.plugin_utils.settings import reader
from ansible_collections.torchyard.gpu.plugins.plugin_utils.wheelhouse import Wheelhouse
from hypothesis import given, settings
from hypothesis import strategies as st
from manual.tables import options
from planning.hosts import reading

seeded = settings(derandomize=True, max_examples=200, deadline=None)


@pytest.mark.parametrize(
    ("name", "typed", "expected"),
    [
        ("torch_version", " v2.8.0\r", "2.8.0"),
        ("torch_version", 2.8, "2.8"),
        ("torch_version", "2.10", "2.10"),
        ("torch_version", "2.8.0+cu128", "2.8.0"),
        ("vision_version", 0.2, "0.20"),
        ("python_version", 3.1, "3.10"),
        ("python_version", "python3.12.4", "3.12"),
        ("rocm_version", 7.0, "7.0"),
        ("rocm_version", 7.1, "7.1"),
        ("cuda_version", "12.8.2", "12.8"),
        ("cudnn_version", "9.10.2.21-1", "9.10.2"),
        ("archs", "GFX942; gfx90a,gfx90a\r\n", ["gfx90a", "gfx942"]),
        ("archs", "['gfx90a:xnack-', gfx942]", ["gfx90a:xnack-", "gfx942"]),
        ("archs", [70, "sm_80", 8.6, "9.0a", "8.9+ptx"], ["7.0", "8.0", "8.6", "8.9+PTX", "9.0a"]),
        ("archs", "sm_120 100", ["10.0", "12.0"]),
        ("archs", "gfx1300", ["gfx1300"]),
        ("archs", "auto", []),
        ("backend", "ROCm ", "rocm"),
        ("update", "Yes\r", True),
        ("system_packages", "no", False),
        ("system_packages", "", True),
        ("allow", "Reboot, replace-toolkit", ["reboot", "replace_toolkit"]),
        ("compiler", "Clang 15", {"family": "clang", "major": 15}),
        ("compiler", "g++-11", {"family": "gcc", "major": 11}),
        ("build_env", {"A": True, "B": 0, "C": "-O0 $x", "D": None}, {"A": "1", "B": "0", "C": "-O0 $x", "D": ""}),
        ("build_env", '{"A": 3.10, B: "x y"}', {"A": "3.10", "B": "x y"}),
        ("build_env", "MAX_JOBS=4 CFLAGS='-g -DA=1'", {"MAX_JOBS": "4", "CFLAGS": "-g -DA=1"}),
        ("batch", " 25 % ", "25%"),
        ("batch", "ALL", "100%"),
        ("failure_budget", 0, "0"),
        ("blas_packages", "None", []),
        ("test_files", "test/test_nn, nn/test_pooling.py::TestA", ["test_nn.py", "nn/test_pooling.py::TestA"]),
        ("image", "registry.example.org:5000/ml/torch:2.8", "registry.example.org:5000/ml/torch:2.8"),
        ("build_requirements", "cmake>=3,<4, mkl", ["cmake>=3,<4", "mkl"]),
        ("build_label", "Demo_Only-01", "demo.only.1"),
        ("torch_repo", "git@example.org:a/b.git", "git@example.org:a/b.git"),
        ("prefix", "~/my torch//", "~/my torch"),
        ("os", "Ubuntu 22.04", "ubuntu-22.04"),
        ("os", "Ubuntu 22.04.3 LTS", "ubuntu-22.04"),
        ("os", "ubuntu2204", "ubuntu-22.04"),
        ("os", "jammy", "ubuntu-22.04"),
        ("os", "Rocky Linux 9.4", "rocky-9.4"),
        ("os", "almalinux10", "almalinux-10"),
        ("os", "centos-stream-9", "centos-9"),
        ("proxy", "example.org:3128", "http://example.org:3128"),
        ("mirrors", {"https://a.example/": "https://b.example/a"}, {"https://a.example/": "https://b.example/a/"}),
    ],
)
def test_spellings(name, typed, expected):
    found = reading(**{name: typed})
    assert (found["error"], found["settings"][name]) == (None, expected)


@pytest.mark.parametrize(
    ("name", "typed", "words"),
    [
        ("torch_version", 2.1, 'Quote it: "2.1" or "2.10"'),
        ("cudnn_version", 9.1, "Quote it"),
        ("torch_version", "latest", "not a version"),
        ("rocm_version", 6, '"6.4.4"'),
        ("torch_verison", "2.8", "Did you mean torchyard_torch_version?"),
        ("cuda", "12.8", "Did you mean torchyard_cuda_version?"),
        ("stack", "rocm7-torch2.8", "Did you mean rocm7.0.2-torch2.8.0?"),
        ("stacks", {"mine": {"torch_verison": "2.8"}}, "Did you mean torch_version?"),
        ("stacks", {"mine": {"torch": 2.1}}, "Quote it"),
        ("stacks", {"cpu-torch2.8.0": {}}, "Choose another"),
        ("archs", "gfx90", "not a GPU target"),
        ("archs", "gfx9999", "not a GPU target"),
        ("archs", "gfx90a 7.0", "mixes"),
        ("archs", "[gfx90a", "brackets"),
        ("backend", "rcom", "Did you mean rocm?"),
        ("force", "maybe", "true or false"),
        ("build_label", "a..b", "single dots"),
        ("build_label", "a" * 41, "single dots"),
        ("allow", "all", "replace_toolkit"),
        ("python", 3.1, "_version setting"),
        ("build_env", {"PYTORCH_ROCM_ARCH": "gfx90a"}, "Use torchyard_archs"),
        ("build_env", {"CXX": "c++"}, "Use torchyard_compiler"),
        ("build_env", {"A B": 1}, "cannot name"),
        ("build_env", {"A": [1]}, "value for A"),
        ("build_env", {"MAX_JOBS": "all"}, "whole number"),
        ("prefix", '/opt/a"b', "double quote"),
        ("batch", 0, "from 1 up"),
        ("before", "/nonexistent/drain.yml", "not a file on the controller"),
        ("torch_patches", __file__.replace("test_reader.py", "missing.patch"), "cannot read"),
        ("torch_patches", __file__, "holds no diff"),
        ("build_packages", "--force-yes", "not a package name"),
        ("test_files", "../setup.py", "PyTorch's test directory"),
        ("image", "me:secret@registry.example.org/torch", "log the engine in"),
        ("image", "--privileged x", "not the name of an image"),
        ("build_requirements", "--pre", "not a pip requirement"),
        ("torch_ref", "--force", "does not accept"),
        ("torch_ref", 2.1, "Quote it"),
        ("torch_ref", 0o123456, "the number 42798"),
        ("vision_ref", 0x1F, "Quote it"),
        ("vision_ref", 1e5, "Quote it"),
        ("vision_version", "None", "every release holds torchvision"),
        ("stacks", {"mine": {"vision": "none"}}, "every release holds torchvision"),
        ("keep_releases", 3, "Did you mean deploy_keep_releases?"),
        ("torch_repo", "https://ada:se/cret@example.org/a.git", "%2F"),
        ("mirrors", {"https://a.example/": "https://ada:se/cret@example.org/"}, "%2F"),
        ("proxy", "ada:se/cret@example.org:3128", "%2F"),
        ("vision_repo", "-u", "must not start"),
        ("prefix", "/srv/torch  # shared", "comment"),
        ("prefix", "torch", "absolute"),
        ("prefix", "/a:b", "cannot hold"),
        ("prefix", "/a\nb", "line break"),
        ("prefix", "/usr/", "/usr/torchyard"),
        ("prefix", reader.DEFAULTS["work_dir"], "same directory"),
        ("report_dir", "out", "absolute"),
        ("user", "-x", "not a user name"),
        ("micromamba_checksum", "md5:0", "SHA-256"),
    ],
)
def test_mistakes_are_named_with_a_remedy(name, typed, words):
    error = reading(**{name: typed})["error"]
    assert error.startswith(f"torchyard_{name} ")
    assert words in error


@pytest.mark.parametrize(
    ("name", "taken_as"),
    [
        ("torch-2.6.0%2Bcpu-cp313-cp313-linux_x86_64.whl", "torch-2.6.0+cpu-cp313-cp313-linux_x86_64.whl"),
        ("Torch-1.6.0a0-1-py3-none-any.whl", "Torch-1.6.0a0-1-py3-none-any.whl"),
        ("torch-2.6.0-py3-none-any (1).whl", None),
        ("torch-2.6.0.whl", None),
    ],
)
def test_a_wheel_needs_its_original_name(tmp_path, name, taken_as):
    (tmp_path / name).touch()
    found = reading(method="prebuilt", wheels=[str(tmp_path / name)])
    assert found["settings"]["wheels"][0]["name"] == taken_as if taken_as else "original name" in found["error"]


def test_a_number_is_a_ref_only_where_the_site_has_built_from_it(tmp_path):
    with Wheelhouse(tmp_path / "wheelhouse").editing_records() as records:
        records["commits"]["https://example.org/a.git 20240115"] = "1" * 40
    assert reading(tmp_path, torch_ref=20240115) == reading(tmp_path, torch_ref="20240115")
    assert "Quote it" in reading(tmp_path, stack="mine", stacks={"mine": {"torch_ref": 115}})["error"]


def test_a_fraction_that_stands_for_text_is_used_as_before_and_remarked_on():
    typed = {"torchyard_build_env": {"A": 3.10, "B": 1}, "rocm_repo_el_version": 9.10, "deploy_verify_minutes": 0.5}
    assert reader.read(typed, "/site")["settings"]["build_env"] == {"A": "3.1", "B": "1"}
    assert [remark.partition(" reached")[0] for remark in reader.doubts(typed)] == [
        "A in torchyard_build_env",
        "rocm_repo_el_version",
    ]


def test_a_name_in_capitals_is_not_passed_over():
    assert "Did you mean torchyard_os?" in reader.read({"TORCHYARD_OS": "rocky-9"}, "/site")["error"]


def test_every_mistake_is_reported_and_the_report_still_has_a_place():
    found = reading("/site", backend="x", verify="y", report_dir="/out")
    assert "torchyard_backend" in found["error"] and "torchyard_verify" in found["error"]
    assert (found["settings"]["report_dir"], found["settings"]["wheelhouse"]) == ("/out", "/site/wheelhouse")


@pytest.mark.parametrize("name", reader.READERS)
def test_errors_hide_passwords(name):
    for typed in ("http://ada:secret@example.org:port/ x", {"github": "http://ada:secret@example.org/"}):
        assert "secret" not in (reading(**{name: typed})["error"] or "")


def test_download_variables():
    mirrors = {"pypi": "http://ada:pw@pip.example.org:81/simple/", "conda-forge": "https://example.org/cf/"}
    found = reading(mirrors=mirrors, proxy="http://p.example.org", no_proxy=".lan", ca_bundle="/ca.pem")["settings"]
    assert found["conda_channel"] == "https://example.org/cf"
    assert found["download_env"].items() >= {
        ("https_proxy", "http://p.example.org"),
        ("no_proxy", "localhost,127.0.0.1,.lan"),
        ("GIT_SSL_CAINFO", "/ca.pem"),
        ("PIP_INDEX_URL", "http://ada:pw@pip.example.org:81/simple"),
        ("PIP_TRUSTED_HOST", "pip.example.org:81"),
    }
    assert reading()["settings"]["download_env"] == {}


def test_the_home_is_beside_the_inventory(tmp_path, monkeypatch):
    (tmp_path / "site").mkdir()
    (tmp_path / "site/hosts").touch()
    monkeypatch.chdir(tmp_path)
    assert reader.beside_inventory(["site/hosts", "other"]) == str(tmp_path / "site")
    assert reader.beside_inventory(["site"]) == reader.beside_inventory(["node,"]) == str(tmp_path)


def test_defaults_spec_readers_and_model_agree():
    assert {
        name[len(reader.PREFIX) :]: option.get("default") for name, option in options("torchyard").items()
    } == reader.DEFAULTS
    assert set(reader.READERS) == set(reader.DEFAULTS)
    assert set(reading()["settings"]) == set(typing.get_type_hints(Settings))
    assert reading(**reader.DEFAULTS) == reading()


scalars = st.none() | st.booleans() | st.integers() | st.floats() | st.text() | st.text("gfx0129a.+:/[]{}=,;'\" @-")
anything = st.recursive(scalars, lambda inner: st.lists(inner) | st.dictionaries(st.text(), inner), max_leaves=5)


@settings(seeded, max_examples=25)
@pytest.mark.parametrize("name", reader.READERS)
@given(typed=anything)
def test_garbage_is_named_or_read_to_a_settled_value(name, typed):
    found = json.loads(json.dumps(reading(**{name: typed})))
    if found["error"]:
        assert found["error"].startswith(f"torchyard_{name} ")
    elif name != "compiler":
        assert reading(**{name: found["settings"][name]}) == found


@seeded
@given(
    st.lists(st.sampled_from(catalogue.GFX), min_size=1, max_size=4),
    st.sampled_from([";", ",", " ", " , ", "\r\n", "\t"]),
    st.sampled_from([str.upper, str.lower]),
)
def test_separators_order_and_case_do_not_matter(archs, separator, case):
    assert reading(archs=case(separator.join(archs)) + separator)["settings"]["archs"] == sorted(set(archs))


@pytest.mark.parametrize("component", catalogue.RELEASES)
def test_an_unquoted_version_is_never_misread(component):
    for release in catalogue.RELEASES[component]:
        meant = ".".join(release.split(".")[:2])
        found = reading(**{f"{component}_version": float(meant)})
        assert found["settings"][f"{component}_version"] == meant or "Quote it" in found["error"]
