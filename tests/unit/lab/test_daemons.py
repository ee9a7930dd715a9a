import os
import sys

import pytest
from lab import daemons


@pytest.fixture
def sleeper(tmp_path):
    process = daemons.detach([sys.executable, "-c", "import time; time.sleep(60)", "ours"], tmp_path / "log", tmp_path)
    (tmp_path / "pid").write_text(str(process.pid))
    daemons.wait_until(lambda: daemons.running(tmp_path / "pid", "ours"), 10, "it did not start")
    yield process
    process.kill()
    process.wait()


def terminate(pid):
    os.kill(pid, 15)


def test_stops_its_own_process(sleeper, tmp_path):
    daemons.stop(tmp_path / "pid", "ours", terminate)
    assert sleeper.wait(5) == -15


def test_spares_a_process_that_inherited_the_id(sleeper, tmp_path):
    killed = []
    daemons.stop(tmp_path / "pid", "another", killed.append)
    assert killed == []


@pytest.mark.parametrize("text", ["", "not a number"])
def test_a_damaged_pid_file_names_no_process(tmp_path, text):
    (tmp_path / "pid").write_text(text)
    assert daemons.running(tmp_path / "pid", "ours") is None
