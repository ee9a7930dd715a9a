import json

import pytest

from ansible_collections.torchyard.gpu.plugins.module_utils.verification import read_checks


def said(**record):
    return f"torchyard-check {json.dumps(record)}\n"


PASSED = said(name="nms", ok=True, detail="fine")
FINISHED = said(finished=True)


def failures(status, output):
    return [check["detail"] for check in read_checks(status, output)[0] if not check["ok"]]


def test_a_login_banner_does_no_harm():
    assert read_checks(0, "Welcome\n" + PASSED + FINISHED) == ([{"name": "nms", "ok": True, "detail": "fine"}], "Welcome")


@pytest.mark.parametrize(
    ("status", "output", "words"),
    [
        (-11, PASSED + "Memory access fault\n", "killed by signal 11 before the last check: Memory access fault"),
        (0, PASSED, "before the last check"),
        (0, "", "it printed nothing"),
        (0, FINISHED, "before the last check"),
        (139, PASSED + FINISHED, "status 139"),
        (0, said(name="nms", ok="yes", detail="odd") + FINISHED, "odd"),
    ],
)
def test_anything_but_a_whole_good_run_fails(status, output, words):
    (detail,) = failures(status, output)
    assert words in detail
