"""What the checks share. Like them, it runs on Python 3.6 and later."""

import importlib
import json
import re
import traceback
from typing import Any, Callable, Dict, Sequence

Release = Dict[str, Any]
Project = Dict[str, Any]


class CheckError(Exception):
    pass


class AbsentError(Exception):
    """torch says that it lacks what the check needs."""


def demand(condition: object, otherwise: str) -> None:
    if not condition:
        raise CheckError(otherwise)


def load(name: str) -> Any:
    return importlib.import_module(name)


def report(**record: object) -> None:
    print("\ntorchyard-check " + json.dumps(record), flush=True)


def passes(name: str, check: Callable[..., str], *arguments: object, carry_on: bool = False) -> bool:
    report(started=name)
    try:
        seen: Any = check(*arguments)
        # A user's check may end in `return torch.allclose(...)`, or in a comparison that gives a tensor.
        demand((seen.item() if hasattr(seen, "item") else seen) is not False, "it returned False")
        report(name=name, ok=True, detail=str(seen or "passed"))
    except AbsentError as lack:
        report(name=name, ok=True, detail=str(lack), outcome="absent")
    except CheckError as error:
        report(name=name, ok=False, detail=str(error))
        return False
    except Exception as error:
        traceback.print_exc()
        # A line that ends in a colon only announces the cause.
        said = f"{type(error).__name__}: {error}".strip().replace(":\n", ": ")
        report(name=name, ok=False, detail=said.splitlines()[0])
        if not carry_on or re.search("(CUDA|HIP) (runtime )?error", said):
            raise SystemExit(1) from error  # a GPU context is of no use after its error
        return False
    return True


def as_word(name: str) -> str:
    return re.sub("[ _-]+", "_", name).lower()


def unless_waived(waived: Sequence[str], name: str, check: Callable[..., str], *arguments: object) -> None:
    """A waived check does not run at all, since it may hang the GPU."""
    if {as_word(name), as_word(name.partition(" on ")[0])} & set(map(as_word, waived)):
        report(name=name, ok=True, detail="not run, since deploy_waived_checks names it", outcome="waived")
    else:
        passes(name, check, *arguments, carry_on=True)
