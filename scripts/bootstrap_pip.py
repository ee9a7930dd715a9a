"""Put pip into an environment of `ansible-test sanity`, from Python's own copy and pip's index.

ansible-test otherwise downloads a script for this from a server of its own, which a site with only a package mirror
cannot reach. It accepts the script from its cache instead, and calls it with options and the pinned pip.
"""

import subprocess
import sys


def module(*arguments):
    subprocess.check_call([sys.executable, "-m", *arguments], stdout=subprocess.DEVNULL)


module("ensurepip")
module("pip", "install", *(argument for argument in sys.argv[1:] if argument not in ("--no-setuptools", "--no-wheel")))
# Before Python 3.12 ensurepip brings setuptools along, which the import test must not find.
if sys.version_info < (3, 12):
    module("pip", "uninstall", "--yes", "setuptools")
