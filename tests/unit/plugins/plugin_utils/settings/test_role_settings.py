"""The settings that carry a role's name."""

import json
import re
import sys

import pytest
import yaml
from ansible_collections.torchyard.gpu.plugins.plugin_utils.settings import reader, roles
from hypothesis import given, settings
from hypothesis import strategies as st
from manual import ROOT
from planning.playbooks import play


def error(**variables):
    return reader.read({name: value for name, value in variables.items() if reader.concerns(name)}, "/site")["error"]


@pytest.mark.parametrize(
    ("name", "typed"),
    [
        ("deploy_env", "A=1 B='x # y'"),
        ("deploy_env", {"A": True, "B": None, "C": "two\nlines"}),
        ("deploy_keep_releases", " 3"),
        ("deploy_verify_minutes", "0.5"),
        ("deploy_waived_checks", "batch_norm, fft_on_cuda:1"),
        ("source_build_desktop", "No"),
        ("source_build_ccache_size", "1.5Gi"),
        ("source_build_shared_cache", "/sw/compiler cache"),
        ("source_build_shared_cache", "http://cache.example.org/torch|read-only"),
        ("source_build_keep_days", 0),
        ("toolchain_set_default", "y"),
        ("rocm_packages_checks", "rocminfo,rocm-smi"),
        ("rocm_packages_checks", []),
        ("rocm_repo_el_version", 9.6),
        ("rocm_repo_url", None),
        ("gpu_container_options", ["--env=A=1,2 3"]),
    ],
)
def test_spellings(name, typed):
    assert error(**{name: typed}) is None


@pytest.mark.parametrize(
    ("name", "typed", "words"),
    [
        ("deploy_keep_releases", "all", "whole number"),
        ("deploy_keep_releases", -1, "from 0 up"),
        ("deploy_keep_releases", "", "leave it out"),
        ("deploy_keep_releases", "2 # enough", "comment"),
        ("deploy_verify_minutes", "30m", "without a unit"),
        ("deploy_verify_minutes", "nan", "Give a number"),
        ("source_build_stall_minutes", 0, "more minutes"),
        ("deploy_env", "A=1,B=2", "comma"),
        ("deploy_env", "A=1 # mine", "comment"),
        ("deploy_env", "production", "mapping"),
        ("deploy_env", {"A-B": 1}, "cannot name"),
        ("deploy_env", "{A: 1}", 'as {"A": "1"}'),
        ("source_build_desktop", "maybe", "true or false"),
        ("source_build_ccache_size", "large", "25G"),
        ("source_build_shared_cache", "cache", "an absolute path"),
        ("source_build_shared_cache", "https://cache.example.org", "http://"),
        ("rocm_packages_state", "Present", "Did you mean present?"),
        ("os_repos_manage", "epel crb", 'as ["epel", "crb"]'),
        ("cuda_toolkit_version", "12.8.2 ", 'as "12.8.2"'),
        ("gpu_container_options", "--ipc=host", "takes a list"),
        ("gpu_container_name", "--rm", "letters, digits"),
        ("gpu_container_data", "/a:b", "without a colon"),
        ("inside_image_dir", "/var/lib/torchyard-image", "deleted after each image"),
        ("gpu_container_jupyter_port", 88888, "to 65535"),
        ("source_build_job", 2, "Did you mean source_build_jobs?"),
        ("source_biuld_jobs", 2, "Did you mean source_build_jobs?"),
        ("DEPLOY_KEEP_RELEASES", 2, "Did you mean deploy_keep_releases?"),
    ],
)
def test_mistakes_are_named_with_a_remedy(name, typed, words):
    assert error(**{name: typed}).startswith(f"{name} ")
    assert words in error(**{name: typed})


def test_the_specs_are_the_roles_defaults_and_each_has_a_reader():
    files = (
        path for path in ROOT.glob("roles/*/defaults/main.yml") if path.parts[-3] not in ("torchyard", "signed_repo")
    )
    defaults = {name: value for path in files for name, value in yaml.safe_load(path.read_text()).items()}
    assert defaults == {name: option["default"] for name, option in roles.OPTIONS.items()}
    assert (
        {name for name, option in roles.OPTIONS.items() if option["type"] == "raw"} <= set(roles.RULES) <= set(defaults)
    )


@pytest.mark.parametrize("name", ["deploy_user", "deploy_venv", "deploy_envs", "toolchain_dir", "conda_env_name"])
def test_a_sites_own_variable_stops_nothing(name):
    assert not reader.concerns(name)


def test_a_name_that_is_only_near_gets_a_remark():
    assert "Did you mean deploy_env?" in roles.doubt("deploy_envs")
    assert roles.doubt("deploy_user") is None


def test_no_name_that_the_collection_sets_is_taken_for_a_typo():
    texts = (path.read_text() for folder in ("roles", "playbooks") for path in (ROOT / folder).rglob("*.yml"))
    names = {name for text in texts for name in re.findall(r"^ +(?:register: )?(\w+)", text, re.MULTILINE)}
    assert {"rocm_packages_todo", "source_build_lock", "source_build_project"} <= names
    assert [name for name in names if roles.mistyped(name) or roles.doubt(name)] == []


scalars = st.none() | st.booleans() | st.integers() | st.floats() | st.text() | st.text("019e.+-[]{}=,;'\" A")


@settings(derandomize=True, max_examples=400, deadline=None)
@given(st.sampled_from(sorted(roles.OPTIONS)), scalars | st.lists(scalars) | st.dictionaries(st.text(), scalars))
def test_garbage_is_named_or_taken(name, typed):
    assert (error(**{name: typed}) or f"{name} ").startswith(f"{name} ")


def test_a_playbook_refuses_only_the_hosts_with_a_mistake(tmp_path):
    (tmp_path / "hosts").write_text(
        "[gpu_hosts]\n"
        "good deploy_env=A=1 deploy_user=ada source_build_jobs='{{ torchyard_plan.device_count }}'\n"
        "word deploy_keep_releases=all\ntypo source_build_job=2\nhex torchyard_torch_ref=0x1f\n"
        "[gpu_hosts:vars]\ntorchyard_os=debian-13\ntorchyard_backend=cpu\nansible_connection=local\n"
    )
    status, output = play("playbooks/plan.yml", "-i", tmp_path / "hosts")
    hosts = json.loads((tmp_path / "reports/report.json").read_text())["hosts"]
    assert status != 0, output
    assert {name: host["status"] == "refused" and host["reason"].split()[0] for name, host in hosts.items()} == {
        "good": False,
        "word": "deploy_keep_releases",
        "typo": "source_build_job",
        "hex": "torchyard_torch_ref",
    }


def test_a_later_role_of_a_play_has_its_own_parameters_checked(tmp_path):
    first = {"role": "torchyard.gpu.cmake_patches", "cmake_patches_keep": "y"}
    later = {"role": "torchyard.gpu.toolchain", "toolchain_set_defualt": True}
    variables = {"torchyard_plan": {"build": {"cmake_patches": False}}, "ansible_python_interpreter": sys.executable}
    book = [{"hosts": "all", "connection": "local", "gather_facts": False, "vars": variables, "roles": [first, later]}]
    (tmp_path / "play.yml").write_text(json.dumps(book))
    status, output = play(tmp_path / "play.yml", "-i", "here,", "--check")
    assert status != 0
    assert "Start with no build variables" in output
    assert "Did you mean toolchain_set_default?" in output
