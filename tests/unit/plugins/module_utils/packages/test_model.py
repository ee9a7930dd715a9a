import pytest
from ansible_collections.torchyard.gpu.plugins.module_utils.packages.model import Package, PackageError, parse_request
from hypothesis import given, settings
from hypothesis import strategies as st

CUDNN = Package("cudnn", "1:9.10.2.21-1", provides=("dnn",))


@pytest.mark.parametrize("text", ["cudnn", "dnn", "cudnn=1:9.10.2.21-1", "cudnn=9.10.2.21", "cudnn=9.10.2.*"])
def test_met(text):
    assert parse_request(text).is_met_by(CUDNN)


@pytest.mark.parametrize("text", ["cudnn9", "cudnn=9.10", "cudnn=9.1.*", "cudnn=9.10.2.21-2", "dnn=9.10.2.21"])
def test_not_met(text):
    assert not parse_request(text).is_met_by(CUDNN)


@pytest.mark.parametrize("text", ["", "-y", "git-", "git make", "git\n", "roc*", "a.deb", "git=", "@group", "a/sid"])
def test_what_a_tool_would_read_as_something_else_is_refused(text):
    with pytest.raises(PackageError, match="is not a package"):
        parse_request(text)


@settings(derandomize=True, max_examples=200)
@given(st.text(alphabet="ab1=+-.* :/\n", max_size=8))
def test_an_accepted_request_is_one_word_and_no_option(text):
    try:
        request = parse_request(text)
    except PackageError:
        return
    assert str(request).split() == [text]
    assert text[0].isalnum()
