# Copyright (c) the torchyard.gpu contributors
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)
"""Make one host's plan, short of who builds it."""

from __future__ import annotations

from typing import Mapping, NamedTuple, Sequence

from ...module_utils.host.accounts import expand
from ...module_utils.host.model import Host
from ..identity import contents_key, plan_key
from ..model.plan import AssignedPlan, KeyedPlan, Plan, Revisions, Source, Toolkit, UnkeyedPlan, builds_on_ready_made
from ..model.settings import Backend, Settings
from ..model.stored import Manifest, Records
from . import catalogue, conda, host_checks
from .build_options import build_of
from .choice import Choice
from .criteria import Criteria, criteria_of, python_source, torch_from
from .defaults import defaults_for
from .doubts import doubts
from .drivers import decide_driver, kept_driver
from .engines import engine_findings
from .extensions import plan_extensions
from .findings import Finding, RefusedError, firm_refusal, overruled, refusals_in, warning
from .foreign import identify_for_method
from .gpu_doubts import env_for_old_cards, gpu_doubts, old_card_doubts
from .inside import NAMED, as_container, outer_system
from .limits import past_limits
from .methods import COMPILES_TORCH, COMPILES_VISION, check_method, image_for
from .mpi import mpi_builder_findings, mpi_findings, mpi_for, with_mpi
from .outlook import outlook
from .packages import check_findings, packages_of
from .projects import Picked, pick_core, project_of
from .ready_made import choose_ready_made, for_the_builder
from .recipe_facts import recipe_facts
from .revisions import Edition, site_revisions
from .search import nearest
from .site import site_of
from .stacks import KNOWN_TO_WORK, NEAREST_FIT, Chosen, choose
from .systems import described, made_from
from .targets import as_torch_knows, decide_backend, decide_targets, risky_to_override
from .toolkits import toolkit_for


class Draft(NamedTuple):
    plan: KeyedPlan
    choice: Choice
    host: Host
    findings: list[Finding]
    builder_findings: list[Finding]
    as_builder: tuple[Toolkit | None, Choice]  # these differ where the wheel brings its own toolkit
    doubts: int  # how much of the stack is unconfirmed

    def finish(self, name: str, builder: str | None, collector: str | None, stored: Sequence[Manifest] = ()) -> Plan:
        """`stored` holds the manifests of the wheels that the plan will take from the wheelhouse."""
        needs_headers = name == builder or "libtorch" in self.plan["checks"]
        toolkit, choice = self.as_builder if name == builder else (self.plan["toolkit"], self.choice)
        plan: AssignedPlan = {
            **self.plan,
            "toolkit": toolkit,
            "builder": builder,
            "builds": name == builder,
            "collector": collector,
            "collects": name == collector,
            "needs_headers": needs_headers,
            "needs_compiler": needs_headers or ("compile" in self.plan["checks"] and not self.plan["image"]),
        }
        return {**plan, "outlook": outlook(plan, choice, self.host, stored)}


def draft(
    settings: Settings,
    host: Host,
    records: Records,
    taken: Revisions,
    implied_backend: Backend | None = None,
    heeds_limits: bool = True,
) -> Draft:
    """Raise RefusedError if there can be no plan; lesser refusals are among the findings."""
    _check_basics(settings, host)
    backend, outer = decide_backend(settings, host, implied_backend), host
    around = outer_system(settings, outer) if settings["inside"] else None
    settings, host = as_container(settings, outer, backend)
    edition, method, upstream = Edition(taken), settings["method"], made_from(host)
    risky = risky_to_override(backend, settings, host)
    conda.check_settings(backend, settings)
    facts: dict[str, object] = {
        "backend": backend,
        "method": method,
        "builds_torch": method in COMPILES_TORCH,
        "torch_from": torch_from(settings),
        "derivative": bool(upstream),
        "wsl": bool(host["gpu"].get("wsl")),
        "risky_override": bool(risky),
    }
    defaults = defaults_for(edition, facts)
    system, settings, findings = identify_for_method(host, settings, upstream if defaults.follows_upstream else None)
    for own_code in [risky, []] if risky and defaults.prefers_own_code else [[]]:
        targets, target_findings = decide_targets(backend, settings, host, own_code)
        criteria = criteria_of(backend, targets.archs, system, settings, host, defaults)
        criteria = criteria._replace(heeds_limits=heeds_limits)
        chosen, official_tag = _choose(criteria, settings, host["machine"], records["stacks"])
        if own_code and _has_kernels_for_each_card(chosen):
            break
    choice, pair = chosen.answer.choice, chosen.answer.choice.pair
    if method in COMPILES_VISION and heeds_limits:
        targets, swapped = as_torch_knows(targets, pair.torch)
        target_findings += swapped
    if around:
        driver = kept_driver(choice, around, settings, outer)
    else:
        driver = decide_driver(choice, targets.archs, system, settings, host)

    facts.update(recipe_facts(choice, targets.archs, settings, host["machine"]))
    picked = pick_core(method, {"torch": pair.torch, "vision": choice.vision}, edition, facts)
    build = build_of(choice, targets.archs, settings, defaults_for(edition, facts), picked)
    sources, installed_torch = _sources(choice, picked, settings, host), _installed_torch(choice, settings, host)
    names = {
        "torch_version": installed_torch or f"{pair.torch}+{build['label']}",
        "torch": pair.torch,
        "label": build["label"],
    }
    added = plan_extensions(settings, host, as_torch_knows(targets, pair.torch)[0], build, edition, facts, names)
    projects = [project_of(name, one, sources[name], targets.build_archs, build, names) for name, one in picked.items()]
    projects += added.projects
    mpi = mpi_for(settings, described(system, host)["family"])
    archs = build["arch_separator"].join(targets.build_archs)
    toolkit = toolkit_for(choice, archs, settings, host, edition, facts)
    release_env = {} if method == "container" else edition.read("release", facts)["env"]
    if around:
        release_env = {**release_env, **env_for_old_cards(targets.archs, pair)}
    is_known = catalogue.knows_series("torch", pair.torch) and not criteria.is_beyond_data(pair.torch)
    triton = catalogue.torch_row(pair.torch).triton if is_known else None
    unkeyed: UnkeyedPlan = {
        "stack": chosen.stack,
        "why": chosen.why.replace(KNOWN_TO_WORK, NEAREST_FIT) if targets.hsa_override else chosen.why,
        "backend": backend,
        "method": method,
        "verify": settings["verify"],
        "archs": targets.archs,
        "build_archs": targets.build_archs,
        "hsa_override": targets.hsa_override,
        "visible_devices": targets.visible_devices,
        "device_count": targets.device_count,
        "release_env": {**release_env, **added.release_env},
        "torch": pair.torch,
        "vision": choice.vision,
        "installed_torch": installed_torch,
        "triton": triton,
        "rocm": pair.toolkit if backend == "rocm" else None,
        "cuda": pair.toolkit if backend == "cuda" else None,
        "cudnn": choice.cudnn,
        "python": choice.python,
        "python_source": python_source(settings),
        "interpreter": _interpreter(choice, settings, host),
        "compiler": {"family": choice.compiler[0], "major": choice.compiler[1]},
        "toolkit": toolkit,
        "mpi": mpi,
        "driver": driver.install,
        "driver_flavour": driver.flavour,
        "driver_branches": driver.branches,
        "nvswitch": driver.nvswitch,
        "projects": [with_mpi(project, mpi) for project in projects],
        "revisions": edition.used,
        "sources": sources,
        "build": build,
        "packages": packages_of(projects, backend, triton, settings, official_tag),
        "image": image_for(backend, settings),
        "checks": settings["all_checks"],
        "os": described(system, host),
        "inside": settings["inside"],
        "why_inside": NAMED if around else None,
        "outer_os": described(around, outer) if around else None,
        "machine": host["machine"],
        "auto_kind": chosen.auto_kind,
        "site": site_of(settings, host, site_revisions(records, settings["update"])),
    }
    shaping = choice.is_from_distribution, settings["build_requirements"]
    key = plan_key(unkeyed, *shaping)
    core_key = plan_key({**unkeyed, "projects": projects[: len(picked)]}, *shaping) if added.projects else key
    plan: KeyedPlan = {**unkeyed, "key": key, "core_key": core_key, "stock": contents_key(unkeyed, key)}

    verdict = overruled(chosen.answer.findings, settings["force"])
    if method in COMPILES_VISION:
        verdict = _with_remedy(criteria, choice, verdict)
        verdict += [] if heeds_limits else [_kept(finding) for finding in past_limits(criteria, choice)]
    findings += [*target_findings, *verdict, *driver.findings, *added.findings, *check_findings(plan, settings)]
    findings += [*host_checks.toolkit_findings(plan, choice, settings, host), *doubts(plan, settings, host)]
    findings += gpu_doubts(plan, settings, host)
    findings += [] if refusals_in(verdict) else old_card_doubts(plan, host)
    findings += [*mpi_findings(plan, host), *engine_findings(plan, settings, outer)]
    findings += host_checks.release_findings(plan, settings, host)
    findings += [warning(f"A fix is waiting, and torchyard_update takes it: {fix}") for fix in edition.waiting]

    whole, to_build = for_the_builder(criteria, choice) if builds_on_ready_made(plan) else (choice, [])
    if whole != choice and (toolkit := toolkit_for(whole, archs, settings, host, edition, facts)):
        toolkit["only_to_compile"] = True
        to_build += host_checks.toolkit_findings({**plan, "toolkit": toolkit}, whole, settings, host)
    to_build += host_checks.builder_findings({**plan, "toolkit": toolkit}, whole, settings, host)
    to_build += mpi_builder_findings(plan, host)
    force = settings["force"]
    findings, to_build = overruled(findings, force), overruled(to_build, force)
    return Draft(plan, choice, host, findings, to_build, (toolkit, whole), len(chosen.answer.findings))


def _choose(
    criteria: Criteria, settings: Settings, machine: str, recorded: Mapping[str, str]
) -> tuple[Chosen, str | None]:
    """Return the choice, and for an official wheel the tag of its index."""
    if settings["method"] in COMPILES_VISION:
        return choose(criteria, settings, machine, recorded), None
    return choose_ready_made(criteria, settings, machine, recorded)


def _has_kernels_for_each_card(chosen: Chosen) -> bool:
    """Only TheRock's releases have a package for every target."""
    return chosen.answer.fits and catalogue.rocm_row(chosen.answer.choice.pair.toolkit or "").therock


def _sources(choice: Choice, picked: Mapping[str, Picked], settings: Settings, host: Host) -> dict[str, Source]:
    def own(path: str | None) -> str | None:
        return path and expand(path, host["owner"])

    torch, vision = picked["torch"].source(), picked["vision"].source()
    return {
        "torch": {
            "repo": torch["repo"] or choice.torch_repo,
            "ref": torch["ref"] if torch["repo"] else choice.torch_ref,
            "path": own(settings["torch_source"]),
            "patches": settings["torch_patches"],
        },
        "vision": {
            "repo": settings["vision_repo"] or vision["repo"],
            "ref": settings["vision_ref"] or vision["ref"],
            "path": own(settings["vision_source"]),
            "patches": settings["vision_patches"],
        },
    }


def _check_basics(settings: Settings, host: Host) -> None:
    check_method(settings, host)
    if host["machine"] != "x86_64" and not settings["force"]:
        raise RefusedError(
            f"The host is {host['machine']}, and only x86_64 is supported. torchyard_force: true tries anyway."
        )
    if settings["os"] and settings["backend"] != "cpu" and not settings["archs"]:
        raise RefusedError(
            "A host described by torchyard_os has no GPU to detect. Set torchyard_archs, or torchyard_backend: cpu."
        )


def _with_remedy(criteria: Criteria, choice: Choice, findings: list[Finding]) -> list[Finding]:
    """Put the nearest choice that fits after the last refusal, for every role that any of them concerns."""
    refusals = refusals_in(findings)
    if not refusals:
        return findings
    roles = frozenset().union(*(refusal.roles for refusal in refusals))
    return [*findings, firm_refusal(nearest(criteria, choice.pair), roles)]


def _kept(limit: Finding) -> Finding:
    return (
        warning(f"The recorded build is kept, but a new one would be refused: {limit.text}") if limit.roles else limit
    )


def _interpreter(choice: Choice, settings: Settings, host: Host) -> str:
    source = python_source(settings)
    if source == "conda":
        return f"{host['prefix']['path']}/python/conda-{choice.python}/bin/python"
    found = host["chosen_python"] or (host["system_python"] if source == "system" else None)
    return found["path"] if found else "/usr/bin/python3" if source == "system" else str(settings["python"])


def _installed_torch(choice: Choice, settings: Settings, host: Host) -> str | None:
    if settings["method"] != "installed":
        return None
    python = host["chosen_python"]
    return python["torch"]["version"] if python and python["torch"] else choice.pair.torch
