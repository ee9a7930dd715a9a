import getpass

import pytest
from ansible_collections.torchyard.gpu.plugins.module_utils.release.login import run_in_login

# To a shell, the request is a command that leaves a trace.
REQUEST = 'touch ~/obeyed # "$(touch ~/obeyed)" é'


@pytest.fixture
def login():
    return lambda command, *arguments: run_in_login(getpass.getuser(), command, arguments, 60, REQUEST)


@pytest.mark.parametrize(
    "ending",
    [
        "",
        "exec sh",
        "[ -x /bin/sh ] && exec -l /bin/sh; SET=too-late",
        "sh; exit 3",
        "sh; logout",
        "sh",
        "read answer",
        "set -eu -- other arguments; trap true EXIT",
        "exec 3>/dev/null; SET=$(exec echo yes); (exit 1) && SET=no",
        "echo 'exec sh' > ~/.bashrc; . ~/.bashrc",
    ],
)
def test_the_command_gets_the_profiles_variables_and_nothing_else_gets_its_input(login, tmp_path, ending):
    (tmp_path / ".bash_profile").write_text(f"export SET=yes\n{ending}\n")
    status, output = login('echo "$SET|$1|$(cat)"; exit 7', "it's one")
    assert (status, output.splitlines()[-1], output.count("|it's one|")) == (7, f"yes|it's one|{REQUEST}", 1)
    assert not (tmp_path / "obeyed").exists()


def test_only_the_first_profile_is_read_as_in_a_login(login, tmp_path):
    (tmp_path / ".bash_login").write_text("shopt -q login_shell && SET=first")
    (tmp_path / ".profile").write_text("SET=second")
    assert login('echo "$SET"')[1].splitlines()[-1] == "first"
