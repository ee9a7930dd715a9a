# shellcheck shell=sh
# A host that has torch already.
add_packages python3-torch
