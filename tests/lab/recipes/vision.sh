# shellcheck shell=sh
# With both real packages here, the miniature ones can compute.
add_packages python3-torchvision
