# Copyright (c) the torchyard.gpu contributors
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)
"""Complete a refusal with settings that would do. Each is planned first, so none is advised that is refused too."""

from __future__ import annotations

from typing import Any, Callable, Iterator, Mapping, cast

from ..model.settings import Method, Settings
from .criteria import TOOLKITS
from .findings import Finding, RefusedError, firm_refusal, joined, refusals_in
from .fit import NoRouteError
from .host_plan import Draft
from .images import OLDER_IMAGES, serves
from .methods import COMPILES_VISION, ignored_by

Planner = Callable[[Settings], Draft]
_VERSIONS = [f"{part}_version" for part in ("torch", "vision", "rocm", "cuda", "cudnn", "python")]
_WISHES = ["stack", *_VERSIONS, "torch_ref", "vision_ref", "wheels", "python"]


def with_ways_out(settings: Settings, plan: Planner) -> Draft:
    try:
        found = plan(settings)
    except NoRouteError as error:
        raise NoRouteError(" ".join([str(error), *_ways_out(settings, plan)])) from None
    found = _with_conda_as_cure(settings, plan, found)
    if not (refusals := misfits(found)):
        return found
    advice = [firm_refusal(text, refusals[0].roles) for text in _ways_out(settings, plan)]
    return found._replace(findings=[*found.findings, *advice])


def _with_conda_as_cure(settings: Settings, plan: Planner, found: Draft) -> Draft:
    """It brings a compiler too, so it can cure what stands only in a builder's way."""
    own, as_builder = refusals_in(found.findings), refusals_in(found.builder_findings)
    if found.plan["backend"] != "cuda" or settings["toolkit"] == "conda" or not (own or as_builder):
        return found
    try:
        other = plan({**settings, "toolkit": "conda"})
    except RefusedError:
        return found
    left = {finding.text for finding in refusals_in([*other.findings, *other.builder_findings])}
    cured = [finding for finding in own or as_builder if finding.text not in left]
    if misfits(other) or not cured or not left <= {finding.text for finding in [*own, *as_builder]}:
        return found
    cure = firm_refusal(f"With torchyard_toolkit: conda, {subject(other)} fits, and needs no root.", cured[0].roles)
    if own:
        return found._replace(findings=[*found.findings, cure])
    return found._replace(builder_findings=[*found.builder_findings, cure])


def _ways_out(settings: Settings, plan: Planner) -> list[str]:
    own = settings["method"]
    if own in COMPILES_VISION:
        # The search has named the nearest versions that compile, if there are any.
        compiles = own != "wheel" or _first_way(settings, plan, own)
        return [] if compiles else _ways(settings, plan, ["prebuilt", "container"])
    others: list[Method] = ["prebuilt" if own == "container" else "container", "wheel"]
    ways = _ways(settings, plan, [own, *others])
    return ways or [f"No other method fits either. {_why_not_compile(settings, plan)}".strip()]


def _ways(settings: Settings, plan: Planner, methods: list[Method]) -> list[str]:
    return [way for method in methods if (way := _first_way(settings, plan, method))]


def _first_way(settings: Settings, plan: Planner, method: Method) -> str | None:
    for changes in _changes_for(settings, method):
        try:
            found = plan(cast(Settings, {**settings, **changes}))
        except RefusedError:
            continue
        image = changes.get("image")
        if not misfits(found) and (image not in OLDER_IMAGES or serves(image, found.plan["archs"])):
            doubt = ", with a warning" if any(not finding.roles for finding in found.findings) else ""
            return f"{_spoken(settings, changes)}, {subject(found)} fits{doubt}."
    return None


def misfits(found: Draft) -> list[Finding]:
    """A full disk or a missing driver is in every method's way, and has a remedy of its own."""
    return [finding for finding in refusals_in(found.findings) if finding.blames]


def _changes_for(settings: Settings, method: Method) -> Iterator[dict[str, Any]]:
    """The smallest change comes first."""
    base = {"method": method, **_unset(settings, ignored_by(method, settings))}
    if method == "container":
        yield from ({**base, **_unset(settings, _WISHES), "image": image} for image in (None, *OLDER_IMAGES))
        return
    yield base
    yield from ({**base, **_unset(settings, [name])} for name in _WISHES[1:] if _is_set(settings, name))
    yield {**base, **_unset(settings, _WISHES)}


def _is_set(settings: Mapping[str, Any], name: str) -> bool:
    return bool(settings[name]) and settings[name] != "auto" and name not in settings["from_stack"]


def _unset(settings: Mapping[str, Any], names: list[str]) -> dict[str, Any]:
    empty = {name: type(settings[name])() if isinstance(settings[name], (list, dict)) else None for name in names}
    return {**empty, "stack": "auto"} if "stack" in names else empty


def _spoken(settings: Mapping[str, Any], changes: Mapping[str, Any]) -> str:
    changed = {name: value for name, value in changes.items() if value != settings[name]}
    put = {name: value for name, value in changed.items() if value and value != "auto"}
    parts = {
        "with": [f"torchyard_{name}: {value}" for name, value in put.items()],
        "without": [f"torchyard_{name}" for name in changed if name not in put and _is_set(settings, name)],
    }
    return "W" + ", and ".join(f"{word} {' and '.join(names)}" for word, names in parts.items() if names)[1:]


def subject(found: Draft) -> str:
    plan, pair = found.plan, found.choice.pair
    if plan["image"]:
        return "the image"
    toolkit = f" for {TOOLKITS[pair.backend]} {pair.toolkit}" if pair.toolkit else ""
    return f"torch {pair.torch}{toolkit}"


def _why_not_compile(settings: Settings, plan: Planner) -> str:
    *_smaller, changes = _changes_for(settings, "wheel")
    try:
        return f"To compile: {joined(refusals_in(plan(cast(Settings, {**settings, **changes})).findings))}"
    except RefusedError as error:
        return f"To compile: {error}"
