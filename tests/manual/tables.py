"""Write the manual's generated tables: make docs"""

import ast
import json
import re
from functools import partial

import yaml
from ansible_collections.torchyard.gpu.plugins.module_utils.diagnosis.kinds import KINDS
from ansible_collections.torchyard.gpu.plugins.module_utils.gpu.chips import SUBSTITUTES, override_for
from ansible_collections.torchyard.gpu.plugins.module_utils.gpu.names import MODELS
from ansible_collections.torchyard.gpu.plugins.plugin_utils.planner import catalogue, sizes
from ansible_collections.torchyard.gpu.plugins.plugin_utils.settings import software
from planning.hosts import entry

from . import PAGES, ROOT

INTERNAL_FRAGMENT = "torchyard.gpu.internal"
# The first has several tables. The next two have no settings but what their callers pass, and the others have none.
ROLES_WITHOUT_A_TABLE = ("torchyard", "signed_repo", "conda_python", "pytorch_build", "torchvision_build")
FIRST_SETTINGS = (
    *("torch_version", "stack", "archs", "method", "extensions"),
    *("packages", "prefix", "allow", "system_packages", "update"),
)
# The other shared settings stay in the order of their spec. Each of these begins a topic there.
TOPICS = {
    "stack": "versions",
    "torch_repo": "sources",
    "method": "build",
    "packages": "verification",
    "batch": "rollout",
    "system_packages": "host",
    "wheelhouse": "controller",
    "fetch": "downloads",
    "os": "versions",
}


def options(role):
    spec = yaml.safe_load((ROOT / "roles" / role / "meta/argument_specs.yml").read_text())
    return spec["argument_specs"]["main"].get("options") or {}


def documentation():
    """Each module's documentation strings, parsed, by its name."""
    for path in sorted(ROOT.glob("plugins/modules/*.py")):
        assigned = (node for node in ast.parse(path.read_text()).body if isinstance(node, ast.Assign))
        texts = {node.targets[0].id: node.value.value for node in assigned if isinstance(node.value, ast.Constant)}
        if "DOCUMENTATION" in texts:
            yield path.stem, {name: yaml.safe_load(texts.get(name, "{}")) for name in ("DOCUMENTATION", "RETURN")}


def is_public(texts):
    return INTERNAL_FRAGMENT not in texts["DOCUMENTATION"].get("extends_documentation_fragment", ())


def markdown(description):
    text = description if isinstance(description, str) else " ".join(description)
    return re.sub(r"\b(?:[CEMOV]|RV)\((.*?)\)", r"`\1`", text).replace("|", "\\|")


def shown_default(option):
    default = json.dumps(option["default"]).replace('"', "") if "default" in option else ""
    return "see the role's defaults" if len(default) > 40 else default and f"`{default}`"


def span(limits):
    return f"{limits['min']} to {limits['max']}" if "max" in limits else f"from {limits['min']}"


def confirmed_and_not(confirmed, unconfirmed):
    return " ".join([", ".join(confirmed), f"({', '.join(unconfirmed)})" if unconfirmed else ""]).strip()


def shared_settings():
    """The shared settings by the name of their table, each in exactly one."""
    shared = options("torchyard")
    found = {"first": {f"torchyard_{name}": shared[f"torchyard_{name}"] for name in FIRST_SETTINGS}}
    topic = None
    for name, option in shared.items():
        topic = TOPICS.get(name.removeprefix("torchyard_"), topic)
        if name not in found["first"]:
            found.setdefault(topic, {})[name] = option
    return found


def settings_rows(settings):
    yield "Setting", "Default", "Meaning"
    for name, option in settings.items():
        if not option.get("required") and "The calling role sets it" not in option["description"]:
            yield f"`{name}`", shown_default(option), markdown(option["description"])


def module_rows():
    yield "Module", "Does"
    for name, texts in documentation():
        if is_public(texts):
            yield f"[`{name}`](#{name})", texts["DOCUMENTATION"]["short_description"]


def interface_rows(texts):
    yield "Name", "Is", "Meaning"
    for name, option in texts["DOCUMENTATION"]["options"].items():
        what = "required option" if option.get("required") else f"option, default {shown_default(option) or 'none'}"
        yield f"`{name}`", what, markdown(option["description"])
    yield from returned_rows(texts["RETURN"])


def returned_rows(values, parent=""):
    for name, value in values.items():
        if "contains" in value:
            yield from returned_rows(value["contains"], f"{parent}{name}.")
        else:
            yield f"`{parent}{name}`", f"returned {value['type']}", markdown(value["description"])


def kind_rows():
    yield "Kind", "Cause", "Fix", "Transient"
    for name, kind in sorted(KINDS.items()):
        yield (
            f"`{name}`",
            kind.cause,
            kind.fix,
            "unless refused" if kind.lasting_if else "yes" if kind.transient else "no",
        )


def stack_rows():
    yield "Stack", "For", "torchvision", "Python", "cuDNN", "Systems"
    for name, stack in catalogue.STACKS.items():
        vision = catalogue.VISION_OF[catalogue.pair_named(name).torch]
        yield f"`{name}`", stack.about, vision, stack.python, stack.cudnn or "", stack.systems


def torch_rows():
    yield "torch", "torchvision", "Python", "gcc", "ROCm, upstream", "ROCm, AMD's fork", "CUDA", "Triton"
    for row in catalogue.TORCH:
        gcc = {**row.gcc, "min": row.gcc.get("advised", row.gcc["min"])}
        versions = list(row.releases), list(row.releases.values()), span(row.python), span(gcc)
        triton = f"`{row.triton}`" if row.triton else ""
        yield *versions, row.rocm["upstream"], row.rocm.get("fork", []), list(row.cuda["upstream"]), triton


def rocm_rows():
    yield "ROCm", "Systems", "Targets"
    for row in catalogue.ROCM:
        releases = " to ".join(dict.fromkeys([row.releases[0], row.releases[-1]]))
        systems = confirmed_and_not(row.systems, row.unconfirmed_systems)
        yield releases, systems, confirmed_and_not(row.archs, row.unconfirmed_archs)


def cuda_rows():
    yield "CUDA", "Oldest driver", "Newest gcc"
    yield from ((row.releases, row.driver, str(row.max_gcc)) for row in catalogue.CUDA)


def capability_rows():
    yield "Compute capability", "CUDA", "Last cuDNN"
    for name, row in catalogue.CAPABILITIES.items():
        yield name, f"{row.min} to {row.max}" if row.max else f"from {row.min}", row.last_cudnn or ""


def card_rows():
    systems = {"Ubuntu 24.04": "ubuntu-24.04", "Debian 13": "debian-13", "Fedora and Arch": "fedora-43"}
    yield "Cards", "Target", *(f"On {title}" for title in systems), "How sure"
    for arch, cards in MODELS.items():
        verdicts = [entry(None, os=system, archs=arch, inside="auto") for system in systems.values()]
        doubts = dict.fromkeys(text.partition(". ")[0].rstrip(".") for one in verdicts for text in one["warnings"])
        yield cards, arch, *(route(one["plan"]) for one in verdicts), "; ".join(doubts) or "Nothing is unconfirmed"


def route(plan):
    if plan is None:
        return "Refused"
    return f"`{plan['stack']}`" + (f" inside {plan['inside']}" if plan["inside"] else "")


def size_rows():
    yield "Build", "Free in `torchyard_work_dir`", "Memory for each job", "Free in `torchyard_prefix`"
    backends = {"rocm": "ROCm", "cuda": "CUDA", "cpu": "CPU"}
    compiled = {name: sizes.TORCH[backend] for backend, name in backends.items()}
    compiled.update({"ROCm before 3.5": sizes.TORCH_WITH_HCC, "torchvision alone": sizes.VISION_ALONE})
    for name, size in compiled.items():
        yield name, *(f"{gb:g} GB" for gb in (size.build_gb, size.memory_per_job_mb / 1024, size.release_gb))
    for backend, name in backends.items():
        yield f"Prebuilt, {name}", "", "", f"{sizes.PREBUILT[backend].release_gb:g} GB"


def substitute_rows():
    yield "Chips", "Run the code for", "`HSA_OVERRIDE_GFX_VERSION`"
    for target in dict.fromkeys(SUBSTITUTES.values()):
        yield [chip for chip in SUBSTITUTES if SUBSTITUTES[chip] == target], target, override_for(target)


def planned_variable_rows():
    yield "Instead of", "Set"
    planned = software._PLANNED_VARIABLES
    for settings in dict.fromkeys(planned.values()):
        yield [f"`{name}`" for name in planned if planned[name] == settings], re.sub(r"\w+_\w+", r"`\g<0>`", settings)


def role_rows():
    yield "Role", "Does"
    for path in sorted(ROOT.glob("roles/*/meta/argument_specs.yml")):
        role, spec = path.parts[-3], yaml.safe_load(path.read_text())["argument_specs"]["main"]
        yield f"[`{role}`](roles/{role}/README.md)", spec["short_description"]


TABLES = {
    **{
        role.name: partial(settings_rows, options(role.name))
        for role in ROOT.glob("roles/*")
        if role.name not in ROLES_WITHOUT_A_TABLE
    },
    **{f"settings_{topic}": partial(settings_rows, settings) for topic, settings in shared_settings().items()},
    **{name: partial(interface_rows, texts) for name, texts in documentation() if is_public(texts)},
    "modules": module_rows,
    "roles": role_rows,
    "cards": card_rows,
    "sizes": size_rows,
    "substitutes": substitute_rows,
    "planned_variables": planned_variable_rows,
    "kinds": kind_rows,
    "stacks": stack_rows,
    "torch": torch_rows,
    "rocm": rocm_rows,
    "cuda": cuda_rows,
    "capabilities": capability_rows,
}


def table(name):
    head, *rows = ([cell if isinstance(cell, str) else ", ".join(cell) for cell in row] for row in TABLES[name]())
    return "".join(f"| {' | '.join(row)} |\n" for row in [head, ["---"] * len(head), *rows])


def refreshed(page):
    marked = r"(<!-- generated table: (\w+) -->\n).*?(<!-- end -->)"
    return re.sub(marked, lambda found: f"{found[1]}\n{table(found[2])}\n{found[3]}", page.read_text(), flags=re.DOTALL)


if __name__ == "__main__":
    for path in PAGES:
        path.write_text(refreshed(path))
