import pytest
from ansible_collections.torchyard.gpu.plugins.filter.failure import failure
from ansible_collections.torchyard.gpu.plugins.filter.success import success

HOOK_FAILED = "torchyard_after failed, so the host may still be out of service. Resume: No such node"


def test_the_failed_item_of_a_loop_speaks():
    result = {"msg": "One or more items failed", "results": [{"msg": "fine"}, {"failed": True, "msg": "No space"}]}
    assert failure(result, "install | Send the wheels") == {"reason": "Send the wheels: No space"}


def test_a_command_gives_its_last_lines_without_passwords():
    result = {"msg": "non-zero return code", "stderr": "noise\n" * 50 + "cannot reach https://me:secret@example.org/x"}
    reason = failure(result, "Fetch")["reason"]
    assert reason.endswith("cannot reach https://***@example.org/x")
    assert reason.count("noise") == 5


def test_a_failed_command_is_diagnosed_and_its_decisive_line_leads():
    line = "E: Failed to fetch https://me:secret@example.org/a.deb 404 Not Found"
    result = {"msg": "non-zero return code", "rc": 100, "stdout": "Reading...", "stderr": line + "\nnoise" * 50}
    outcome = failure(result, "amdgpu_install | Run the installer")
    assert outcome["reason"].startswith(
        line.replace("me:secret", "***") + "\nRun the installer: ended with status 100."
    )
    assert (outcome["diagnosis"]["kind"], outcome["diagnosis"]["transient"]) == ("network_download", False)
    assert "secret" not in str(outcome)


def test_a_script_that_names_no_error_leads_with_its_last_line_and_not_with_sshs():
    result = {"rc": 1, "stdout": "one\r\nthe node is busy\r\n", "stderr": "Shared connection to a closed.\r\n"}
    outcome = failure(result, "Drain")
    assert (outcome["reason"].splitlines()[0], outcome["diagnosis"]["kind"]) == ("the node is busy", "unknown")


def test_a_diagnosis_outlives_a_role_that_adds_to_the_message():
    first = failure({"rc": 1, "stderr": "critical libmamba Could not solve for environment specs"}, "Install")
    message = f"{first['reason']}\nPython could not be installed."
    assert failure({"msg": message}, "Explain") == {"reason": message, "diagnosis": first["diagnosis"]}
    assert first["diagnosis"]["kind"] == "conda_unsolvable"


def test_the_collections_own_words_are_not_taken_for_a_tools():
    message = "rocminfo fails: /dev/kfd does not exist."
    assert failure({"msg": message}, "Check") == {"reason": f"Check: {message}"}


def test_a_diagnosis_is_passed_on():
    result = {"msg": "The torch build failed.", "diagnosis": {"kind": "disk_full"}, "log": "/log", "pid": 7}
    assert failure(result, "Wait") == {"reason": result["msg"], "diagnosis": {"kind": "disk_full"}, "log": "/log"}


def test_a_diagnosis_that_found_nothing_is_dropped():
    result = {"msg": "It failed verification.", "diagnosis": {"kind": "none"}, "verification": [{"ok": False}]}
    assert failure(result, "Verify") == {"reason": result["msg"], "verification": [{"ok": False}]}


def test_a_host_that_still_answers_has_failed():
    outcome = failure({"msg": "Broken.", "log": "/log"}, "Wait", stage="build", answer={"rc": 0}, todo=["Reboot."])
    assert outcome == {"status": "failed", "stage": "build", "reason": "Broken.", "log": "/log", "todo": ["Reboot."]}


def test_a_lost_host_is_not_blamed_for_the_task_that_noticed():
    answer = {"unreachable": True, "msg": "No route.\n"}
    assert failure({"msg": "undefined", "log": "/log"}, "Wait", stage="deploy", answer=answer, todo=["Reboot."]) == {
        "status": "unreachable",
        "stage": "deploy",
        "reason": "The host was lost during deploy: No route. Run again when it is back; finished work is kept.",
        "todo": ["Reboot."],
    }


@pytest.mark.parametrize(
    ("earlier", "status", "stage", "reason"),
    [
        ({}, "failed", "after", HOOK_FAILED),
        ({"status": "verified", "reason": None, "wheels": ["a.whl"]}, "failed", "after", HOOK_FAILED),
        ({"status": "failed", "stage": "build", "reason": "Broken."}, "failed", "build", f"Broken. {HOOK_FAILED}"),
        (
            {"status": "unreachable", "stage": "deploy", "reason": "Lost."},
            "unreachable",
            "deploy",
            f"Lost. {HOOK_FAILED}",
        ),
    ],
)
def test_a_failed_hook_keeps_what_went_before(earlier, status, stage, reason):
    outcome = failure({"msg": "No such node"}, "Resume", stage="after", earlier=earlier)
    assert outcome == {**earlier, "status": status, "stage": stage, "reason": reason}


def test_a_host_that_came_through_keeps_its_verdict_or_is_planned():
    assert success({"status": "built"}, ["Reboot."]) == {"status": "built", "todo": ["Reboot."]}
    assert success(None, []) == {"status": "planned", "todo": []}


@pytest.mark.parametrize(
    ("stdout", "stderr", "words"),
    [
        ("", "sudo: sorry, you must have a tty to run sudo\n", "must have a tty to run sudo. Take requiretty out"),
        ("Segmentation fault\r\n", "Shared connection to node closed.\r\n", "no result: Segmentation fault. Fix"),
        ("", "", "It printed nothing"),
    ],
)
def test_a_module_without_a_result_is_explained_by_what_it_printed(stdout, stderr, words):
    message = "Module result deserialization failed: No start of json char found"
    result = {"msg": message, "rc": 1, "module_stdout": stdout, "module_stderr": stderr}
    assert words in failure(result, "Install")["reason"]
