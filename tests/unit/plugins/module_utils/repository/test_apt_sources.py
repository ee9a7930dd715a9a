import pytest
from ansible_collections.torchyard.gpu.plugins.module_utils.repository.apt_sources import file_listing

URL = "https://example.org/apt"
STANZA = f"Types: deb\n# a note\nURIs: https://example.org/other\n {URL}/\nSuites: focal jammy\n"


@pytest.mark.parametrize(
    ("name", "text", "listed"),
    [
        ("a.list", f"deb [arch=amd64 signed-by=/k.gpg] {URL}/ jammy main", True),
        ("a.list", "deb http://me:pw@example.org/apt jammy main # mine", True),
        ("a.list", f"# deb {URL} jammy main\n", False),
        ("a.list", f"deb {URL} noble main", False),
        ("a.list", f"deb {URL}/7.0 jammy main", False),
        ("a.list.disabled", f"deb {URL} jammy main", False),
        ("own.list", f"deb {URL} jammy main", False),
        ("a.sources", STANZA, True),
        ("a.sources", STANZA + "Enabled: no\n", False),
    ],
)
def test_another_entry_for_the_same_source_is_found(tmp_path, name, text, listed):
    path = tmp_path / "sources.list.d" / name
    path.parent.mkdir()
    path.write_text(text)
    assert file_listing(URL, "jammy", [str(path.with_name("own.list"))], tmp_path) == (str(path) if listed else None)
