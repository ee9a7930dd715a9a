#!/bin/sh
# Usage: sanity.sh TARBALL
# Runs ansible-test sanity on what users install.
set -eu
oldest_on_hosts=3.8
old_python=$("$(dirname "$0")/find-python.sh" "$oldest_on_hosts" "$oldest_on_hosts") || old_python=

# Outside the clone: in a directory that git ignores, ansible-test sees no files and passes.
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
collection=$scratch/ansible_collections/torchyard/gpu
mkdir -p "$collection"
tar -xzf "$1" -C "$collection"
cd "$collection"
unset ANSIBLE_COLLECTIONS_PATH PYTHONPATH

ansible-test sanity --local --python "$(python -c 'import sys; print("%d.%d" % sys.version_info[:2])')"
if [ -n "$old_python" ]; then
    ansible-test sanity --test compile --test import --target-python "$oldest_on_hosts@$old_python"
else
    echo "This machine has no Python $oldest_on_hosts: modules were not imported on the oldest Python they support."
fi
