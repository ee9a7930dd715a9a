import pytest
from ansible_collections.torchyard.gpu.plugins.module_utils import accounts


@pytest.fixture(autouse=True)
def empty_home(tmp_path, monkeypatch):
    """A login must not run the developer's own profile. Killed midway, pyenv's leaves a lock that stalls later ones."""
    real = accounts.login_environment
    monkeypatch.setattr(accounts, "login_environment", lambda user: {**real(user), "HOME": str(tmp_path)})
