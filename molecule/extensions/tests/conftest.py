"""The sources, and the first build, which every test starts from. The host `cpu` gets a run of its own."""

import pytest
from lab import engine
from lab.miniature.history import Commit, write_repository
from lab.state import WWW


@pytest.fixture(scope="session", autouse=True)
def first_build(scenario):
    source = scenario.project / "molecule/extensions/site-ops"
    files = {str(path.relative_to(source)): path.read_bytes() for path in source.rglob("*") if path.is_file()}
    renamed = {name.replace("site_", "lab_"): text.replace(b"site_", b"lab_") for name, text in files.items()}
    write_repository(WWW / "git/site/lab-ops.git", [Commit("Version 1", renamed, {}, ["refs/tags/v1"])])
    for name in ("cuda", "hip", "cpu"):
        engine.docker("cp", f"{source}/.", f"{scenario.container(name)}:/home/tester/site-ops")
    run = scenario.run(variables={"torchyard_report_dir": scenario.directory / "reports"}, limit="cuda,hip")
    alone = scenario.run(limit="cpu", callback="torchyard.gpu.stages")
    assert (run.status, alone.status) == (0, 0)
    return alone
