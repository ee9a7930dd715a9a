from ansible_collections.torchyard.gpu.plugins.filter.failure import failure


def test_the_failed_item_of_a_loop_speaks():
    result = {"msg": "One or more items failed", "results": [{"msg": "fine"}, {"failed": True, "msg": "No space"}]}
    assert failure(result, "install | Send the wheels") == {"reason": "Send the wheels: No space"}


def test_a_command_gives_its_last_lines_without_passwords():
    result = {"msg": "non-zero return code", "stderr": "noise\n" * 50 + "cannot reach https://me:secret@example.org/x"}
    reason = failure(result, "Fetch")["reason"]
    assert reason.endswith("cannot reach https://***@example.org/x")
    assert reason.count("noise") == 5


def test_a_diagnosis_is_passed_on():
    result = {"msg": "The torch build failed.", "diagnosis": {"kind": "disk_full"}, "log": "/log", "pid": 7}
    assert failure(result, "Wait") == {"reason": result["msg"], "diagnosis": {"kind": "disk_full"}, "log": "/log"}


def test_a_diagnosis_that_found_nothing_is_dropped():
    result = {"msg": "It failed verification.", "diagnosis": {"kind": "none"}, "verification": [{"ok": False}]}
    assert failure(result, "Verify") == {"reason": result["msg"], "verification": [{"ok": False}]}
