# Copyright (c) the torchyard.gpu contributors
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)
"""Read the MPI, and the checks with a site's own among them."""

from __future__ import annotations

import ast
import re
from pathlib import Path

from ...module_utils.mpi import PACKAGED
from .site import controller_path, host_path
from .values import SettingError, choice, items, text

_NAMED_CHECKS = ("fabric", "libtorch", "load")
# A path can hold spaces and commas, so it runs to its ending.
_CHECK = re.compile(r"""~?/.*?\.py(?=$|[,;\s'"])|[^,;\s'"]+""")
_DEFINITIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)
# With one of these, a program can reach its tests without naming them.
_FINDS_TESTS = re.compile(r"\b(?:main|run_tests|globals|locals|vars|dir|__file__|__name__|unittest|inspect)\b")


def mpi(value: object) -> str:
    typed = text(value)
    if typed.startswith("/"):
        return re.sub(r"(?<=.)/bin$", "", host_path(typed))
    name = re.sub("[ _-]", "", typed.lower())
    if name not in PACKAGED:
        raise SettingError(f"is {typed!r}. Use {' or '.join(PACKAGED)}, or the absolute path of your own MPI.")
    return name


def checks(value: object) -> list[str]:
    """Return names and paths. Only a path starts with a slash."""
    lines = (re.sub(r"[\t\r\n]", " ", item) if isinstance(item, str) else item for item in items(value))
    return sorted({_check(word) for line in lines for word in _CHECK.findall(text(line))})


def _check(word: str) -> str:
    if "/" in word or word.endswith(".py"):
        return _own_check(controller_path(word))
    try:
        return choice(word, _NAMED_CHECKS)
    except SettingError as error:
        raise SettingError(f"{error} The absolute path of a Python file also works.") from None


def _own_check(path: str) -> str:
    if not path.endswith(".py"):
        raise SettingError(f"names {path}. A check of your own is a Python file whose name ends in .py.")
    try:
        program = ast.parse(Path(path).read_bytes())
    except OSError as error:
        cause = error.strerror
        raise SettingError(f"names {path}, which the controller cannot read: {cause}. Correct the path.") from None
    except (SyntaxError, ValueError) as error:
        raise SettingError(f"names {path}, which the controller's Python cannot parse: {error}. Correct it.") from None
    if any(isinstance(one, ast.Expr) and ast.unparse(one).startswith("pytest.main(") for one in ast.walk(program)):
        raise SettingError(
            f"names {path}, which drops the result of pytest.main and so could never fail. "
            "Write sys.exit(pytest.main(...))."
        )
    if _runs_nothing(program):
        raise SettingError(
            f"names {path}, which would run no test and so could never fail. "
            "It is started as a program, so call its tests at its end."
        )
    return path


def _runs_nothing(program: ast.Module) -> bool:
    """True for an empty file, and for one that was written for pytest."""
    code = [one for one in program.body if not (isinstance(one, ast.Expr) and isinstance(one.value, ast.Constant))]
    defined = {one.name for one in code if isinstance(one, _DEFINITIONS)}
    rest = [one for one in code if not isinstance(one, (*_DEFINITIONS, ast.Import, ast.ImportFrom))]
    used = {node.id for one in rest for node in ast.walk(one) if isinstance(node, ast.Name)}
    decorators = (mark for one in code if isinstance(one, _DEFINITIONS) for mark in one.decorator_list)
    used |= {node.id for mark in decorators for node in ast.walk(mark) if isinstance(node, ast.Name)}
    only_assigns = all(isinstance(one, (ast.Assign, ast.AnnAssign)) for one in rest)
    has_tests = any(name.lower().startswith("test") for name in defined)
    leaves_tests = has_tests and not any(_FINDS_TESTS.search(ast.unparse(one)) for one in rest)
    return not code or (bool(defined) and not used & defined and (only_assigns or leaves_tests))
