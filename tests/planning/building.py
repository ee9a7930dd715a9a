"""Take a plan through claims, jobs and records as the role source_build does, with empty files for wheels."""

import hashlib

from ansible_collections.torchyard.gpu.plugins.plugin_utils import identity
from ansible_collections.torchyard.gpu.plugins.plugin_utils.claims import Claims
from ansible_collections.torchyard.gpu.plugins.plugin_utils.contents import contents_of
from ansible_collections.torchyard.gpu.plugins.plugin_utils.jobs import job_for, tuning_of
from ansible_collections.torchyard.gpu.plugins.plugin_utils.model.plan import (
    builds_on_ready_made,
    built_projects,
    stores_wheels,
)
from ansible_collections.torchyard.gpu.plugins.plugin_utils.releases import release_for
from ansible_collections.torchyard.gpu.plugins.plugin_utils.wheelhouse import Wheelhouse

TOOLS = {"cc": "/usr/bin/cc", "cxx": "/usr/bin/c++", "path": [], "toolkit_env": {}, "torch_env": {}}
TUNING = {"jobs": 0, "niceness": 10, "desktop": "auto", "stall_minutes": 90, "ccache_size": "25G", "keep_days": 30}
NO_RECORDS = {"format": 1, "stacks": {}, "commits": {}, "builds": {}}


def made_up_result(job):
    expect = job["compilation"] and job["compilation"]["expect"]
    if expect:
        stems = [f"{job['compilation']['source']['tree'].split('/')[1].replace('-', '_')}-{expect['version'] or '0.1'}"]
    else:
        stems = [pin.replace("==", "-") for pin in job["collection"]["official"] if pin.startswith("torch")]
    empty = {"sha256": hashlib.sha256(b"").hexdigest(), "size": 0}
    files = [{"name": f"{stem}-py3-none-any.whl", **empty} for stem in stems or ["numpy-2.0"]]
    figures = dict.fromkeys(["seconds", "cache_hits", "cache_misses"], 0)
    return {"files": files, **(expect or {}), "system_packages": [], **figures}


def record_commit(plan, project, commit="1" * 40):
    with Wheelhouse(plan["site"]["wheelhouse"]).editing_records(plan) as records:
        records["commits"].setdefault(identity.source_name(plan, project), commit)


def build(plan, tools=TOOLS, tuning=TUNING, results=None):
    """Return the jobs that had to run, by project."""
    wheelhouse, jobs, settled = Wheelhouse.of(plan["site"]), {}, {}
    if not (plan["builds"] or plan["collects"]):
        return jobs
    first = {"ready_made": None} if builds_on_ready_made(plan) else {}
    built = {**first, **{project["name"]: project for project in built_projects(plan)}} if plan["builds"] else {}
    for name, project in {**built, "dependencies": None}.items():
        if project:
            record_commit(plan, project)
        claim = Claims(wheelhouse, plan, settled).claim(name)
        settled.update(claim["entries"], **{name: claim["key"]})
        if not claim["present"]:
            jobs[name] = job_for(plan, project, claim, tools, tuning_of(tuning))
            if stores_wheels(plan):
                settled[name] = _add(wheelhouse, claim, results[name] if results else made_up_result(jobs[name]))
    if stores_wheels(plan):
        wheelhouse.record_build(plan, settled)
    return jobs


def release(plan, env=None):
    return release_for(plan, contents_of(Wheelhouse.of(plan["site"]), plan), env or {})


def _add(wheelhouse, claim, result):
    names = [file["name"] for file in result["files"]]
    key = identity.entry_key(claim["inputs"], names)
    with wheelhouse.adding({**result, "key": key, "inputs": claim["inputs"]}) as incoming:
        for name in names:
            (incoming / name).touch()
    return key
