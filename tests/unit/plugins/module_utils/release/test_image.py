import tarfile

from ansible_collections.torchyard.gpu.plugins.module_utils.release import image


def test_the_archive_names_the_prefix_once_and_holds_no_package_cache(tmp_path):
    system, prefix = tmp_path / "system", tmp_path / "prefix"
    for directory in (prefix / "releases", system / prefix.relative_to("/"), system / "var/cache/apt/archives"):
        directory.mkdir(parents=True)
    image.pack(system, str(prefix), tmp_path / "image.tar")
    with tarfile.open(tmp_path / "image.tar") as archive:
        names = archive.getnames()
    assert len(names) == len(set(names))
    assert {f".{prefix}/releases", "./var/cache/apt"} <= set(names)
    assert "./var/cache/apt/archives" not in names


def test_the_archive_holds_no_login_of_a_repository(tmp_path):
    files = {
        "etc/apt/auth.conf.d/torchyard-rocm.conf": "machine example.org login ada password s3cret\n",
        "etc/yum.repos.d/torchyard-rocm.repo": "[rocm]\nusername=ada\npassword=s3cret\ngpgcheck=1\n",
    }
    for name, text in files.items():
        (tmp_path / "system" / name).parent.mkdir(parents=True)
        (tmp_path / "system" / name).write_text(text)
    (tmp_path / "prefix").mkdir()
    image.pack(tmp_path / "system", str(tmp_path / "prefix"), tmp_path / "image.tar")
    packed = (tmp_path / "image.tar").read_bytes()
    assert (b"s3cret" in packed, b"[rocm]\ngpgcheck=1\n" in packed) == (False, True)
