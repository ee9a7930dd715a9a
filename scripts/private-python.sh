#!/bin/sh
# Installs a Python from the conda-forge channel into .tools/, without root, and prints its path.
# MICROMAMBA_URL and CONDA_CHANNEL name mirrors.
set -eu

python_version=3.13
micromamba_url=${MICROMAMBA_URL:-https://github.com/mamba-org/micromamba-releases/releases/download/2.9.0-0/micromamba-linux-64}
micromamba_sha256=366cd9cd8be14df1ab8ed50352a82111082a36686b2d389fdb79a92c3fafb3e3
tools=$PWD/.tools
prefix=$tools/python-$python_version

fail() {
    echo "Error: $*" >&2
    exit 1
}

download_micromamba() {
    [ "$(uname -sm)" = "Linux x86_64" ] ||
        fail "the pinned micromamba is for Linux on x86-64. Put micromamba or Python $python_version on PATH."
    echo "Downloading micromamba (18 MB) into .tools/"
    remedy="Set MICROMAMBA_URL to a mirror of micromamba-linux-64 2.9.0-0, or put micromamba on PATH."
    if command -v curl > /dev/null; then
        curl --fail --silent --show-error --location --connect-timeout 30 --retry 2 --output "$1.partial" --url "$micromamba_url"
    elif command -v wget > /dev/null; then
        wget --quiet --timeout=30 --tries=3 --output-document="$1.partial" -- "$micromamba_url"
    else
        fail "install python3-venv if this machine has Python 3.11 or later. If not, install curl or wget, so that a Python can be downloaded."
    fi || fail "micromamba could not be downloaded. $remedy"
    if [ "$(sha256sum < "$1.partial")" != "$micromamba_sha256  -" ]; then
        rm "$1.partial"
        fail "the micromamba download does not have the pinned checksum. $remedy"
    fi
    chmod +x "$1.partial"
    mv "$1.partial" "$1"
}

install_python() {
    mkdir -p "$tools"
    micromamba=$(command -v micromamba) || micromamba=$tools/micromamba
    [ -x "$micromamba" ] || download_micromamba "$micromamba"
    echo "Installing Python $python_version from the conda-forge channel into .tools/"
    rm -rf "$prefix"
    "$micromamba" create --yes --quiet --root-prefix "$tools/mamba" --prefix "$prefix" \
        --override-channels --channel "${CONDA_CHANNEL:-conda-forge}" "python=$python_version" ||
        fail "micromamba could not install Python. Set CONDA_CHANNEL to a mirror of the conda-forge channel."
    rm -rf "$tools/mamba"
    echo "$prefix" > "$prefix/.complete"
}

# A conda environment holds its own path, so one that was moved is made again.
[ "$(cat "$prefix/.complete" 2> /dev/null)" = "$prefix" ] || install_python >&2
echo "$prefix/bin/python$python_version"
