"""Whatever lies under the names that the collection uses, it changes only what it made."""

import os
import subprocess
import tempfile
from pathlib import Path

import pytest
from ansible_collections.torchyard.gpu.plugins.module_utils.release.prefix import ReleaseError
from ansible_collections.torchyard.gpu.plugins.module_utils.release.state import survey
from hypothesis import Phase, given, settings
from hypothesis import strategies as st
from manual import ROOT
from planning.hosts import entry, host, plan
from planning.prefixes import IDS, Site, contents

NAMES = [
    *(f"prefix/{name}" for name in ("current", "previous", "host.json", "develop", "releases", "modulefiles", "hosts")),
    *(f"prefix/releases/{name}" for name in (IDS[0], IDS[1], IDS[5], f".{IDS[1]}.lock", ".deploy.lock", "v1")),
    *(f"prefix/modulefiles/pytorch/{name}" for name in ("current", ".modulerc", IDS[0], IDS[5], "2.6.0")),
    "prefix/torchyard-module.tcl",
    *(f"prefix/hosts/{name}" for name in (os.uname().nodename, "README")),
    *(f"prefix/python/{name}" for name in ("conda-3.10", "conda-3.10.lock")),
    *(f"prefix/toolkits/{name}" for name in ("cuda-12.6-0123abcd", "cuda-12.6-0123abcd.lock")),
    *(f"work/torchyard-links/{name}" for name in ("current", "previous", "host.json")),
    *(f"work/{name}" for name in ("torchyard-incoming/mine", "torchyard-conda/cache", "torchyard-rocm", "toolchain")),
    *(f"work/python/{name}" for name in ("env", "env.lock", "bin/python")),
]
ROCM_HEADER = "roles/rocm_packages/templates/rocm_version.h.j2"
TEXTS = ["mine\n", "{}", '{"format": 1}', '{"format": 1, "gpus": [], "rack": 7}', "#%Module\nsetenv A 1\n"]
TREES = [["thesis"], ["release.json", "complete.json", "bin/activate"], ["pyvenv.cfg", "bin/python", "modulefile"]]
LINKS = ["releases/v1", "/usr", "nowhere", "../../mine/modulefile"]
FILES = st.one_of(
    st.tuples(st.just(kind), st.sampled_from(all)) for kind, all in (("text", TEXTS), ("tree", TREES), ("link", LINKS))
)


def place(root, files):
    """Return what each holds. A name that is taken, or lies under a file or a link, is left out."""
    made = {}
    for name, (kind, value) in files.items():
        path = root / name
        if os.path.lexists(path) or any(up in made or up.is_file() or up.is_symlink() for up in path.parents):
            continue
        path.parent.mkdir(parents=True, exist_ok=True)
        if kind == "link":
            path.symlink_to(root / "usr" if value == "/usr" else value)
        for file in {"text": [path], "tree": [path / part for part in value], "link": []}[kind]:
            file.parent.mkdir(parents=True, exist_ok=True)
            file.write_text(value if kind == "text" else "{}")
        # The collection may add to a directory of its layout, so there the files answer for themselves.
        is_layout = kind == "tree" and path.name in ("releases", "modulefiles", "hosts")
        made.update({part: contents(part) for part in ([path / file for file in value] if is_layout else [path])})
    return made


def remove(site):
    site.remove()
    subprocess.run(["sh", ROOT / "roles/deploy/files/remove_python.sh", site.work_dir], check=True, capture_output=True)


def refused_for(step, foreign, root):
    """Return the foreign paths that a step's refusal names. A step that refuses has changed nothing."""
    before = contents(root)
    try:
        step()
    except ReleaseError as refusal:
        named = [path for path in foreign if f"{path} is in the way" in str(refusal)]
        message = str(refusal)
    else:
        return []
    assert named, message
    assert contents(root) == before
    return named


@settings(max_examples=20, derandomize=True, deadline=None, database=None, phases=[Phase.generate])
@given(st.dictionaries(st.sampled_from(NAMES), FILES, min_size=12), st.integers(0, 4), st.booleans())
def test_foreign_files_outlast_every_step_and_a_refusal_names_one(files, comes_before, shared):
    with tempfile.TemporaryDirectory() as root:
        site, foreign = Site(Path(root), shared), {}
        steps = [
            lambda: site.deploy(IDS[0], keep=0),
            lambda: site.deploy(IDS[1], keep=0),
            lambda: site.deploy(IDS[2], keep=0),
            lambda: site.switch(site.prefix.linked("previous") or IDS[0], keep=0),
            lambda: remove(site),
        ]
        for number, step in enumerate(steps):
            foreign = place(Path(root), files) if number == comes_before else foreign
            while named := refused_for(step, foreign, Path(root)):
                for path in named:  # as the refusal asks
                    assert contents(path) == foreign.pop(path)
                    path.rename(Path(tempfile.mkdtemp(dir=root), "moved"))
            assert {path: contents(path) for path in foreign} == foreign


@pytest.mark.parametrize("text", ["", *TEXTS, "#%Module\nmodule-version pytorch/current default\n"])
def test_remove_changes_nothing_in_a_prefix_that_the_collection_never_used(tmp_path, text):
    site = Site(tmp_path)
    files = ["host.json", "modulefiles/pytorch/.modulerc", "releases/.deploy.lock", "python/conda-3.9.lock"]
    place(site.prefix.path, dict.fromkeys([*files, f"hosts/{os.uname().nodename}"], ("text", text)))
    place(site.prefix.path, dict.fromkeys(("releases/v1", "python/conda-3.9", "develop"), ("tree", TREES[2])))
    links = {"current": "releases/v1", "modulefiles/pytorch/current": "../../current/modulefile"}
    place(site.prefix.path, {name: ("link", target) for name, target in links.items()})
    before = contents(tmp_path)
    assert (site.remove()["changed"], contents(tmp_path)) == (False, before)


def test_remove_takes_the_pythons_and_toolkits_that_are_marked_whole_or_unfinished(tmp_path):
    site = Site(tmp_path)
    marks = ["conda-3.9/.torchyard-complete", "conda-3.9.lock", "conda-3.10/remains", "conda-3.10.torchyard-unfinished"]
    place(site.prefix.path / "python", dict.fromkeys(marks, ("text", "")))
    marks = ["cuda-12.6-0123abcd/.torchyard-complete", "cuda-12.6-0123abcd.lock", "cuda-13.2-89ab0000/remains"]
    place(
        site.prefix.path / "toolkits", dict.fromkeys([*marks, "cuda-13.2-89ab0000.torchyard-unfinished"], ("text", ""))
    )
    place(site.work_dir / "python", dict.fromkeys(["env/.torchyard-complete", "env.lock"], ("text", "")))
    place(site.work_dir / "python", {"bin/python": ("link", "../env/bin/python")})
    remove(site)
    assert (site.prefix.path.exists(), site.work_dir.exists()) == (False, False)


def test_remove_takes_what_preparing_left_in_the_work_directory(tmp_path):
    site = Site(tmp_path)
    left = {
        "torchyard-conda/cache/pkgs/urls.txt": "",
        "torchyard-incoming/42/torch.whl": "",
        "torchyard-rocm/include/rocm-core/rocm_version.h": (ROOT / ROCM_HEADER).read_text(),
        "toolchain/bin/git": (ROOT / "roles/toolchain/templates/git.j2").read_text(),
        "toolchain/added.json": '{"format": 1, "packages": ["make"]}',
    }
    place(site.work_dir, {name: ("text", text) for name, text in left.items()})
    site.remove()
    assert contents(site.work_dir) == {}


def test_a_sites_own_default_module_stays_and_stops_nothing(tmp_path):
    site = Site(tmp_path)
    own = place(site.prefix.modulefiles, {".modulerc": ("text", "#%Module\nmodule-version pytorch/2.6 default\n")})
    site.deploy(IDS[0])
    assert (survey(site.prefix)["flaws"], {path: contents(path) for path in own}) == ([], own)


@pytest.mark.parametrize(
    ("name", "stops", "passes"),
    [
        ("current", {"force": True}, {"switch": False}),
        ("hosts", {"shared_prefix": True}, {}),
        ("python/conda-3.12", {"python": "conda", "python_version": "3.12"}, {"python_version": "3.11"}),
        ("develop", {"method": "develop", "torch_source": "/src/pytorch"}, {}),
    ],
)
def test_the_plan_is_refused_for_a_file_that_it_would_replace(tmp_path, name, stops, passes):
    site = Site(tmp_path)
    place(site.prefix.path, {name: ("text", "mine")})
    machine = {**host(), "prefix_state": survey(site.prefix)}
    refused = entry(machine, **stops)
    assert refused["status"] == "refused"
    assert f"{site.prefix.path / name} is in the way" in refused["reason"]
    assert plan(machine, **passes)["key"]
