#!/bin/sh
# Usage: find-python.sh OLDEST [NEWEST]      (versions such as 3.11)
# Prints the path of a Python in that range that can make a virtual environment. Fails if there is none.
set -eu

probe='
import ensurepip, os, ssl, sys, venv
oldest, newest = (tuple(map(int, text.split("."))) for text in sys.argv[1:])
if not oldest <= sys.version_info[:2] <= newest:
    sys.exit(1)
print(os.path.realpath(sys.executable))
'
oldest=$1
newest=${2:-3.99}

# Every candidate is run, since a pyenv shim may be dead and may hide a working Python later on PATH.
try_directory() {
    for candidate in "$1/python3" "$1"/python3.[0-9] "$1"/python3.[0-9][0-9]; do
        if [ -x "$candidate" ] && "$candidate" -c "$probe" "$oldest" "$newest" 2> /dev/null; then
            exit 0
        fi
    done
}

IFS=:
for directory in $PATH; do
    try_directory "$directory"
done
if command -v pyenv > /dev/null; then
    for directory in "$(pyenv root)"/versions/*/bin; do
        try_directory "$directory"
    done
fi
exit 1
