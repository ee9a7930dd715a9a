from ansible_collections.torchyard.gpu.plugins.filter.mirrored import mirrored

MIRRORS = {"https://a.example.org/": "http://all/", "https://a.example.org/rocm/": "http://rocm/"}


def test_the_longest_prefix_wins():
    assert mirrored("https://a.example.org/rocm/key", MIRRORS) == "http://rocm/key"
    assert mirrored("https://a.example.org/amdgpu", MIRRORS) == "http://all/amdgpu"


def test_only_a_prefix_counts():
    url = "https://b.example.org/https://a.example.org/"
    assert mirrored(url, MIRRORS) == url
