"""Made-up inspection results, and a short way to plan them."""

from ansible_collections.torchyard.gpu.plugins.plugin_utils.planner.fleet import Inspected, plan_fleet
from ansible_collections.torchyard.gpu.plugins.plugin_utils.planner.systems import imagined_host
from ansible_collections.torchyard.gpu.plugins.plugin_utils.settings.reader import read

NO_WHEELHOUSE = "/nonexistent"


def reading(home=NO_WHEELHOUSE, **settings):
    return read({f"torchyard_{name}": value for name, value in settings.items()}, str(home))


def card(arch, build_arch=None, integrated=False, used=True):
    return {
        "vendor": "amd" if arch is None or arch.startswith("gfx") else "nvidia",
        "name": "Card",
        "address": None,
        "arch": arch,
        "build_arch": build_arch or arch,
        "integrated": integrated,
        "used": used,
        "sources": {},
    }


def host(system="ubuntu-22.04", *cards, problem=None, driver="580.65.06", **changes):
    """A bare host with 2 cores, 24 GB and 50 GB free, reached as a user with sudo. Mappings are merged in."""
    made = imagined_host(system, reading()["settings"])
    devices = [{**(card(one) if isinstance(one, str) else one), "index": index} for index, one in enumerate(cards)]
    backend = {"amd": "rocm", "nvidia": "cuda"}[devices[0]["vendor"]] if devices else "cpu"
    made.update(complete=True, cpus=2, memory_mb=24576, secure_boot=False)
    made["login"] = {"name": "ada", "uid": 1000, "home": "/home/ada", "sudo": True}
    made["owner"].update(name="ada", group="staff")
    made["gpu"].update(backend=backend, devices=devices, problem=problem)
    made["gpu"]["driver_version"] = driver if backend == "cuda" and not problem else None
    for directory in ("prefix", "work_dir"):
        made[directory].update(free_mb=51200)
    for name, value in changes.items():
        made[name] = {**made[name], **value} if isinstance(made[name], dict) and value else value
    return made


def rocm(version, path=None, origin="vendor", versioned=True, archs=(), has_compiler=True):
    found = {"version": version, "path": path or f"/opt/rocm-{version}", "origin": origin}
    return {**found, "versioned": versioned, "has_compiler": has_compiler, "archs": list(archs)}


def cuda(version, cudnn=None, path=None, origin="vendor", has_compiler=True):
    found = {"version": version, "path": path or f"/usr/local/cuda-{version}", "origin": origin}
    return {**found, "has_compiler": has_compiler, "cudnn": cudnn}


def python(version, torch=None, cuda=None, hip=None):
    return {
        "path": "/usr/bin/python3",
        "version": version,
        "torch": torch and {"version": torch, "cuda": cuda, "hip": hip},
    }


def gcc(*majors):
    return {"default": {"family": "gcc", "major": majors[0]}, "gcc": list(majors)}


def fleet(hosts, home=NO_WHEELHOUSE, **settings):
    return plan_fleet({name: Inspected(reading(home, **settings), one) for name, one in hosts.items()}, hosts)


def entry(one, home=NO_WHEELHOUSE, **settings):
    return fleet({"node": one}, home, **settings)["node"]


def plan(one, home=NO_WHEELHOUSE, **settings):
    found = entry(one, home, **settings)
    assert found["status"] == "planned", found["reason"]
    return found["plan"]
