# shellcheck shell=sh
# What a builder would install, for scenarios that are about something else, or that have no network.
add_packages build-essential ccache git libjpeg-dev libpng-dev libwebp-dev mold python3-dev python3-venv
