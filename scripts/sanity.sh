#!/bin/sh
# Usage: sanity.sh TARBALL
# Runs ansible-test sanity on what users install. The virtual environment must be first on PATH.
set -eu
scripts=$(cd "$(dirname "$0")" && pwd)
oldest_on_hosts=3.8
old_python=$("$scripts/find-python.sh" "$oldest_on_hosts" "$oldest_on_hosts") || old_python=

# ansible-test keeps its tools and its cache under HOME. It gets one in the clone, with the user's pip settings.
home=$PWD/.tools/sanity
mkdir -p "$home/.ansible/test/cache" "$home/.config"
for settings in .config/pip .pip; do
    ln -sfn "$HOME/$settings" "$home/$settings"
done
ansible_test=$(python -c 'import ansible_test; print(ansible_test.__path__[0])')
pinned_pips=$(sed -n "s/.*\bpip='\([0-9.]*\)'.*/\1/p" "$ansible_test/_internal/python_requirements.py" | tr . _)
for pip in $pinned_pips; do
    cp "$scripts/bootstrap_pip.py" "$home/.ansible/test/cache/get_pip_$pip.py"
done
export HOME="$home"

# Outside the clone: in a directory that git ignores, ansible-test sees no files and passes.
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
collection=$scratch/ansible_collections/torchyard/gpu
mkdir -p "$collection"
tar -xzf "$1" -C "$collection"
cd "$collection"
unset ANSIBLE_COLLECTIONS_PATH PYTHONPATH

status=0
ansible-test sanity --local --python "$(python -c 'import sys; print("%d.%d" % sys.version_info[:2])')" || status=$?
if [ -n "$old_python" ]; then
    # ansible-test also looks it up by name, and must not meet a dead pyenv shim first.
    PATH=$(dirname "$(command -v python)"):$(dirname "$old_python"):$PATH
    ansible-test sanity --test compile --test import --target-python "$oldest_on_hosts@$old_python" || status=$?
else
    echo "This machine has no Python $oldest_on_hosts: modules were not imported on the oldest Python they support."
fi
exit "$status"
