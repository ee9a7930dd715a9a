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
