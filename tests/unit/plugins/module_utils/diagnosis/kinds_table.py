"""Print the table that ends docs/troubleshooting.md, or put it there with --write."""

import runpy
import sys
from pathlib import Path

ROOT = Path(__file__).parents[5]
HEADER = "| Kind | Cause | Fix | Transient |\n|---|---|---|---|\n"


def table():
    rows = []
    for name, kind in sorted(runpy.run_path(str(ROOT / "plugins/module_utils/diagnosis/kinds.py"))["KINDS"].items()):
        transient = "unless refused" if kind.lasting_if else "yes" if kind.transient else "no"
        rows.append(f"| `{name}` | {kind.cause} | {kind.fix} | {transient} |\n")
    return HEADER + "".join(rows)


if __name__ == "__main__":
    if "--write" in sys.argv:
        manual = ROOT / "docs/troubleshooting.md"
        manual.write_text(manual.read_text(encoding="utf-8").partition(HEADER)[0] + table(), encoding="utf-8")
    else:
        sys.stdout.write(table())
