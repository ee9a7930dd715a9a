"""What an export adds, keeps and refuses."""

import json
import re
import shutil
from concurrent.futures import ThreadPoolExecutor
from urllib.parse import unquote

import pytest
from ansible_collections.torchyard.gpu.plugins.module_utils.files import sha256_of
from ansible_collections.torchyard.gpu.plugins.module_utils.stored import StoredError
from ansible_collections.torchyard.gpu.plugins.plugin_utils.export.directory import ExportError
from ansible_collections.torchyard.gpu.plugins.plugin_utils.wheelhouse import Wheelhouse, WheelhouseError
from planning.exports import FROZEN, Site, commands, valid_sbom
from planning.keys import make_key
from planning.tampering import TAMPERINGS

CPU = "torch2.6.0-cpu-py3.13-debian13-x86_64"


@pytest.fixture
def site(tmp_path):
    return Site(tmp_path)


def assert_links_hold(site):
    links = [
        (page, link) for page in site.export.rglob("*.html") for link in re.findall('href="(.*?)"', page.read_text())
    ]
    assert links
    for page, link in links:
        path, _, checksum = link.partition("#sha256=")
        assert "+" not in path
        assert (page.parent / unquote(path)).exists(), link
        assert not path.endswith(".whl") or sha256_of(page.parent / unquote(path)) == checksum


def pinned(site, name):
    return [line.split()[0] for line in (site.export / name).read_text().splitlines()]


def test_an_extension_joins_its_torchs_index_and_the_earlier_pins_stay(site):
    entries = site.build("a")
    site.publish()
    before = site.files()
    ops = site.compiled("our-ops", site.wheel("our_ops", "0.1"), torch=entries["torch"])
    site.record(
        "b", [site.wheel("Helper", "2.0")], torch=entries["torch"], vision=entries["vision"], **{"our-ops": ops}
    )
    assert site.publish().indexes == [CPU]
    core = ["torch==2.6.0+site", "torchvision==0.21.0+site"]
    assert pinned(site, f"{CPU}/requirements.txt") == ["helper==2.0", "our-ops==0.1", *core]
    assert pinned(site, f"{CPU}/requirements-1.txt") == ["helper==1.0", *core]
    changed = {name.rpartition("/")[2] for name, content in before.items() if site.files()[name] != content}
    assert changed == {"catalogue.json", "index.html", "requirements.txt"}
    assert (site.export / CPU / "simple/helper/index.html").read_text().count("<a ") == 2
    assert_links_hold(site)


def test_a_rebuild_gets_a_new_index_and_the_old_one_outlives_its_wheelhouse(site):
    site.build("a", "first")
    site.publish()
    before = {name: content for name, content in site.files().items() if "/" in name}
    shutil.rmtree(site.wheelhouse.path)
    site.build("a", "second")
    assert site.publish().indexes == list(commands(site.export)) == [CPU, f"{CPU}-2"]
    assert {name: content for name, content in site.files().items() if name.startswith(f"{CPU}/")} == before
    assert_links_hold(site)


def test_an_index_never_holds_two_torches(site):
    site.record("a", torch=site.compiled("torch", site.wheel("torch", "2.6.0+one")))
    site.record("b", torch=site.compiled("torch", site.wheel("torch", "2.6.0+two")))
    assert site.publish().indexes == [CPU, f"{CPU}-2"]


def test_a_withdrawn_index_leaves_the_page_and_keeps_its_name(site):
    site.build("a", "first")
    site.publish()
    for directory in (site.wheelhouse.path, site.export / CPU):
        shutil.rmtree(directory)
    site.build("a", "second")
    assert site.publish().indexes == [f"{CPU}-2"]
    assert not (site.export / CPU).exists()
    assert_links_hold(site)


def test_a_deleted_wheel_comes_back_and_an_altered_one_is_named(site):
    site.build("a")
    site.publish()
    before, (wheel,) = site.files(), site.export.glob("*/simple/torch/*.whl")
    wheel.write_bytes(b"altered")
    with pytest.raises(ExportError, match=re.escape(f"{wheel} is not the wheel")):
        site.publish()
    assert wheel.read_bytes() == b"altered"
    wheel.unlink()
    site.publish()
    assert site.files() == before


def test_a_wheel_that_is_damaged_after_its_check_is_not_published_and_the_next_export_goes_on(site, monkeypatch):
    (wheel,) = (site.wheelhouse.path / site.build("a")["vision"]).glob("*.whl")
    whole = wheel.read_bytes()
    monkeypatch.setattr(site.wheelhouse, "check_files", lambda manifest: None)
    wheel.write_bytes(whole[::-1])
    with pytest.raises(ExportError, match="does not have the checksum"):
        site.publish()
    assert [name for name in site.files() if re.search(r"html|vision|incoming", name)] == []
    wheel.write_bytes(whole)
    assert site.publish().indexes == [CPU]
    assert_links_hold(site)


@pytest.mark.parametrize(
    ("damage", "words"),
    [
        (lambda manifest: manifest["inputs"].pop("os"), "inputs.os is missing"),
        (lambda manifest: manifest.pop("built"), "built is missing"),
        (lambda manifest: manifest["files"][0].update(name="torch.whl"), "not a valid name for a wheel"),
    ],
)
def test_a_damaged_manifest_is_named_before_any_write(site, damage, words):
    file = site.wheelhouse.path / site.build("a")["torch"] / "manifest.json"
    manifest = json.loads(file.read_text())
    shutil.copy(file.with_name(manifest["files"][0]["name"]), file.with_name("torch.whl"))
    damage(manifest)
    file.write_text(json.dumps(manifest))
    with pytest.raises((StoredError, WheelhouseError), match=words):
        site.publish()
    assert not site.export.exists()


@pytest.mark.parametrize("tampering", TAMPERINGS)
def test_with_trusted_keys_nothing_leaves_a_wheelhouse_that_was_tampered_with(site, tampering):
    key, stranger = (make_key(site.home / name) for name in ("key", "stranger"))
    site.wheelhouse = Wheelhouse(site.wheelhouse.path, str(key), [key.with_suffix(".pub").read_text().strip()])
    entries, (tamper, words) = site.build("a"), TAMPERINGS[tampering]
    assert site.publish(check_mode=True).indexes == [CPU]
    tamper(site.wheelhouse.path / entries["vision"], stranger)
    with pytest.raises(WheelhouseError, match=words):
        site.publish()
    assert not site.export.exists()


def test_a_build_that_lacks_an_entry_is_left_out_with_a_warning(site):
    site.build("whole")
    shutil.rmtree(site.wheelhouse.path / site.build("broken", os="debian-12")["vision"])
    indexes, (warning,) = site.publish()
    assert indexes == [CPU]
    assert "The build broken was left out" in warning


def test_somebody_elses_directory_is_left_as_it_is(site):
    site.build("a")
    site.export.mkdir()
    (site.export / "index.html").write_text("mine")
    with pytest.raises(ExportError, match="is not an export"):
        site.publish()
    assert site.files() == {"index.html": b"mine"}


def test_check_mode_names_the_indexes_and_writes_nothing(site):
    site.build("a")
    assert site.publish(check_mode=True).indexes == [CPU]
    assert not site.export.exists()


def test_exports_of_several_wheelhouses_at_once_lose_nothing(tmp_path):
    sites = [Site(tmp_path / str(number)) for number in range(4)]
    for site in sites:
        site.build("a", site.home.name)
        site.export = tmp_path / "export"
    with ThreadPoolExecutor(len(sites)) as pool:
        list(pool.map(Site.publish, sites))
    assert len(commands(sites[0].export)) == len(sites)
    assert_links_hold(sites[0])


def test_the_page_says_what_hosts_need_and_keeps_text_as_text(site):
    fields = {"system_packages": ["libgomp1"], "toolkit_packages": ["rocblas"], "features": {"magma": False}}
    site.build(
        "a", fields=fields, backend="rocm", archs=["gfx90a"], toolkit={"rocm": "6.4.2"}, mpi="/opt/<b>", os="../x"
    )
    assert site.publish().indexes == ["torch2.6.0-rocm6.4.2-gfx90a-py3.13-.._x-x86_64"]
    page = (site.export / "index.html").read_text()
    for words in ("ROCm gfx90a", "ROCm 6.4.2", "libgomp1, rocblas", "MAGMA", "helper 1.0", "MPI: /opt/&lt;b&gt;"):
        assert words in page


def test_an_installed_torch_is_a_need(site):
    site.record("a", vision=site.compiled("vision", site.wheel("torchvision", "0.21.0"), torch="2.6.0+debian"))
    assert site.publish().indexes == [CPU]
    assert "torch 2.6.0+debian and the other packages" in (site.export / "index.html").read_text()


def test_ready_made_wheels_are_known_by_their_names(site):
    torch = site.wheel("torch", "2.8.0+cu126")
    site.record("a", [torch.rename(torch.with_name("torch-2.8.0+cu126-cp312-cp312-manylinux_2_28_x86_64.whl"))])
    assert site.publish().indexes == ["torch2.8.0-cu126-py3.12-x86_64"]
    assert "glibc 2.28 or newer" in (site.export / "index.html").read_text()


def test_the_first_releases_wheelhouse_gets_what_its_manifests_know(site):
    shutil.copytree(FROZEN, site.wheelhouse.path, dirs_exist_ok=True)
    assert site.publish().indexes == [CPU]
    assert_links_hold(site)
    sbom = valid_sbom(site.export / CPU / "sbom/torch-ea6176d12f1b180c.cdx.json")
    torch = sbom["metadata"]["component"]
    assert torch["properties"] == [{"name": "torchyard:revision", "value": "c14a1d7c9c0c957795d682f9e1956243ef5ba259"}]
    assert "#sha256=a32eb1c8be98" in torch["pedigree"]["patches"][0]["diff"]["url"]
    assert {"type": "application", "name": "cmake", "version": "3.31.10"} in sbom["formulation"][0]["components"]
    assert sbom["compositions"][0]["aggregate"] == "unknown"
    vision = json.loads((site.export / CPU / "provenance/vision-6dc03b0403c9c86f.intoto.json").read_text())
    (wheel,) = site.export.glob("*/simple/torch/*.whl")
    against = {"name": wheel.name, "digest": {"sha256": sha256_of(wheel)}}
    assert vision["predicate"]["buildDefinition"]["resolvedDependencies"] == [against]


@pytest.mark.parametrize(
    "repo",
    [
        "https://me:SECRET@git.example.org/a.git",
        "https://git.example.org/a.git?private_token=SECRET",
        "ssh://me:SECRET@git.example.org/a.git",
        "git@git.example.org:a.git",
        "/srv/it's a [repo]",
    ],
)
def test_any_repository_gives_valid_sboms_and_no_credential(site, repo):
    fields = {"source": {"repo": repo, "ref": "v1"}, "submodules": [{"path": "a b", "repo": repo, "commit": "1" * 40}]}
    env = {"HF_TOKEN": "SECRET", "CFLAGS": "-DKEY=SECRET", "USE_NCCL": "0"}
    site.build("a", fields=fields, env=env, requirements=["x @ https://example.org/x.whl?token=SECRET"])
    site.publish()
    assert [name for name, content in site.files().items() if b"SECRET" in content] == []
    assert len(list(map(valid_sbom, site.export.glob("*/sbom/*")))) == 3
    (file,) = site.export.glob("*/provenance/torch-*")
    variables = json.loads(file.read_text())["predicate"]["buildDefinition"]["externalParameters"]["variables"]
    assert variables == {"HF_TOKEN": "***", "CFLAGS": "***", "USE_NCCL": "0"}
