# shellcheck shell=sh
# Open MPI with its launcher and headers, for hosts that have no way to the archive. Debian's torch is linked to it.
add_packages libopenmpi-dev openmpi-bin
