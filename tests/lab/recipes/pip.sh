# shellcheck shell=sh
# What a container of the method `container` is made from. The role installs JupyterLab with this.
add_packages python3-pip
