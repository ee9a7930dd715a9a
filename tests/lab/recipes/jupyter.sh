# shellcheck shell=sh
# What a container of the method `container` is made from.
add_packages jupyterlab
