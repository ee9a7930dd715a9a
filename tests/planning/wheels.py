"""Small wheels with a true RECORD, and real pip to install them."""

import base64
import hashlib
import subprocess
import sys
import zipfile


def wheel(directory, name, files, version="1.0", requires=()):
    info, path = f"{name}-{version}.dist-info", directory / f"{name}-{version}-py3-none-any.whl"
    needs = "".join(f"Requires-Dist: {line}\n" for line in requires)
    files = {
        **files,
        f"{info}/METADATA": f"Metadata-Version: 2.1\nName: {name}\nVersion: {version}\n{needs}",
        f"{info}/WHEEL": "Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n",
    }
    sums = {file: base64.urlsafe_b64encode(hashlib.sha256(text.encode()).digest()) for file, text in files.items()}
    rows = "".join(f'"{file}",sha256={value.decode().rstrip("=")},1\n' for file, value in sums.items())
    directory.mkdir(parents=True, exist_ok=True)
    with zipfile.ZipFile(path, "w") as archive:
        for member, text in {**files, f"{info}/RECORD": f"{rows}{info}/RECORD,,\n"}.items():
            archive.writestr(member, text)
    return path


def pip(release, *arguments):
    command = [sys.executable, "-m", "pip", "--isolated", "--python", release / "bin/python", *arguments]
    subprocess.run(command, check=True, capture_output=True)


def stand_ins(directory, label, hip=None, cuda=None):
    """Return a torch 2.8.0 and its torchvision that tell their version and backend, and can do nothing else."""
    version = f"2.8.0+{label}"
    torch = {
        "torch/__init__.py": "from . import version\nfrom .version import __version__\n",
        "torch/version.py": f"__version__ = {version!r}\nhip = {hip!r}\ncuda = {cuda!r}\n",
    }
    vision = {
        "torchvision/__init__.py": f"from . import extension\n__version__ = '0.23.0+{label}'\n",
        "torchvision/extension.py": "def _has_ops():\n    return True\n",
    }
    return [wheel(directory, "torch", torch, version), wheel(directory, "torchvision", vision, f"0.23.0+{label}")]
