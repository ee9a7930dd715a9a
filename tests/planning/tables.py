"""Write the tables in docs/settings.md and docs/stacks.md: PYTHONPATH=collections:tests python -m planning.tables"""

import json
import re
from pathlib import Path

import yaml
from ansible_collections.torchyard.gpu.plugins.plugin_utils.planner import catalogue

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "docs/settings.md", ROOT / "docs/stacks.md"]


def options():
    spec = yaml.safe_load((ROOT / "roles/torchyard/meta/argument_specs.yml").read_text())
    return spec["argument_specs"]["main"]["options"]


def span(limits):
    return f"{limits['min']} to {limits['max']}" if "max" in limits else f"from {limits['min']}"


def confirmed_and_not(confirmed, unconfirmed):
    return " ".join([", ".join(confirmed), f"({', '.join(unconfirmed)})" if unconfirmed else ""]).strip()


def settings_rows():
    yield "Setting", "Default", "Meaning"
    for name, option in options().items():
        default = json.dumps(option["default"]).strip('"') if "default" in option else ""
        shown = "see the role's defaults" if len(default) > 40 else default and f"`{default}`"
        yield f"`{name}`", shown, re.sub(r"C\((.*?)\)", r"`\1`", option["description"])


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


TABLES = {
    "settings": settings_rows,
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
