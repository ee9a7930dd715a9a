#!/bin/sh
# Usage: venv.sh DIRECTORY OLDEST_PYTHON LOCK
# Makes a virtual environment if there is no working one, and installs the lock unless it already has.
set -eu
scripts=$(dirname "$0")
venv=$1
oldest=$2
lock=$3
installed=$venv/installed-$(basename "$lock")

# Its scripts hold its path, so an environment in a clone that was moved is made again.
if [ "$(cat "$venv/made-in" 2> /dev/null)" != "$PWD" ] || [ ! -x "$venv/bin/python" ]; then
    if [ -e "$venv" ] && [ ! -e "$venv/made-in" ]; then
        echo "Error: $venv exists, but make did not create it. Move it away, and run make again." >&2
        exit 1
    fi
    python=$("$scripts/find-python.sh" "$oldest") || {
        echo "This machine has no Python $oldest or later that can make a virtual environment."
        python=$("$scripts/private-python.sh")
    }
    echo "Creating $venv with $python"
    rm -rf "$venv"
    mkdir -p "$venv"
    : > "$venv/made-in"
    "$python" -m venv "$venv"
    echo "$PWD" > "$venv/made-in"
fi

if [ "$(cat "$installed" 2> /dev/null)" != "$(cat "$lock")" ]; then
    echo "Installing $lock into $venv"
    "$venv/bin/python" -m pip install --quiet --disable-pip-version-check --requirement "$lock"
    cp "$lock" "$installed"
fi

# Ansible refuses to start on non-blocking standard streams, which some terminals and CI runners hand down.
"$venv/bin/python" -c 'import os, sys; [os.set_blocking(s.fileno(), True) for s in (sys.stdin, sys.stdout, sys.stderr) if s]'
