"""torch.compile and libtorch, on Debian's real torch."""


def checks(entry):
    return {check["name"]: check["ok"] for check in entry["verification"]}


def test_both_checks_pass_and_both_notice_a_compiler_that_has_gone(scenario):
    passed = checks(scenario.report["hosts"]["installed"])
    assert (passed["torch.compile on cpu"], passed["libtorch on cpu"]) == (True, True)
    scenario.host("installed").check_output("sudo sh -c 'rm /usr/libexec/gcc/*/*/cc1plus'")
    for name, without in (("torch.compile", {"torchyard_checks": []}), ("libtorch", {"torchyard_compile": False})):
        run = scenario.run("playbooks/verify.yml", without, limit="installed")
        assert checks(run.report["hosts"]["installed"])[f"{name} on cpu"] is False
