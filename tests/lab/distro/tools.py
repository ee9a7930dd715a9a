"""The contents of stand-in packages."""

from __future__ import annotations

from ..packaging import Content, Link, Package, Script

PARKED = "/opt/standin/bin"


def empty(names: str, version: str = "1.0-1") -> list[Package]:
    return [Package(name, version) for name in names.split()]


def links(directory: str, commands: str) -> dict[str, Content]:
    return {f"{directory}/{command}": Link(f"{PARKED}/{command}") for command in commands.split()}


def compiler(real: str, version: str) -> Script:
    """Run a real compiler, but answer questions about the version as the package's name promises."""
    major = version.split(".", maxsplit=1)[0]
    title, macro = ("clang version", "__clang_major__") if "clang" in real else ("gcc (GCC)", "__GNUC__")
    return Script(
        f"""case " $* " in
    " --version ") echo "{title} {version}"; echo "A stand-in that runs {real}." ;;
    " -dumpversion ") echo {major} ;;
    *" -dumpfullversion "*) echo {version} ;;
    *" -dM "*) {real} "$@" | sed 's/^#define {macro} .*/#define {macro} {major}/' ;;
    *) exec {real} "$@" ;;
esac"""
    )
