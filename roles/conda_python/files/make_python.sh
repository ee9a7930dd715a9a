#!/bin/sh
# Create a conda environment that holds one Python. Needs no Python itself.
#
# usage: make_python.sh OWNER TOOL DIRECTORY CACHE VERSION
#   OWNER  the user to become, or "" to stay as we are
#   TOOL   micromamba, mamba or conda
# The channel comes in TORCHYARD_CHANNEL, since it may hold a password.
# TORCHYARD_PACKED names an archive from pack_python.sh, to take instead.
# TORCHYARD_GLIBC is the version to choose packages for, in place of this machine's.
# TORCHYARD_PACKAGES lists what to install in place of Python, and TORCHYARD_FINISH holds commands to run there afterwards.
set -eu
owner=$1 tool=$2 directory=$3 cache=$4 version=$5
marker=$directory/.torchyard-complete
unfinished=$directory.torchyard-unfinished
lock=$directory.lock
umask 022
cd /

if [ -n "$owner" ]; then
    for needed in "$(dirname "$directory")" "$cache"; do
        # The owner tries first, because root cannot write to NFS that squashes it.
        runuser -u "$owner" -- mkdir -p "$needed" 2>/dev/null ||
            install -d -o "$owner" -g "$(id -g "$owner")" "$needed"
    done
    # This file lies where only the connecting user can read it.
    exec runuser -u "$owner" -- sh -c "$(cat "$0")" make_python.sh "" "$tool" "$directory" "$cache" "$version"
fi

# One of the two marks is there for as long as the directory is, and tells our remains from somebody's files.
if { [ -e "$directory" ] || [ -L "$directory" ]; } && [ ! -e "$unfinished" ] && [ ! -e "$marker" ]; then
    echo "$directory exists and was not made by this collection. Move it away." >&2
    exit 1
fi
mkdir -p "$(dirname "$directory")" "$cache"
exec 9>>"$lock"
flock 9 # hosts may share the directory over NFS
[ ! -e "$marker" ] || exit 0
: >>"$unfinished"
rm -rf "$directory"

# With this home, no user's rc file is read and none is written.
export HOME="$cache" XDG_CONFIG_HOME="$cache" XDG_CACHE_HOME="$cache"
# Of conda's variables, only those stay that say how to reach the channel.
for name in $(env | sed -n 's/^\(\(CONDA\|MAMBA\)[A-Za-z0-9_]*\)=.*/\1/p'); do
    case $name in
    *_SSL_* | *_REMOTE_* | *_CHANNEL_ALIAS) ;;
    *) unset "$name" ;;
    esac
done
export CONDA_PKGS_DIRS="$cache/pkgs"
[ -z "${TORCHYARD_GLIBC:-}" ] || export CONDA_OVERRIDE_GLIBC="$TORCHYARD_GLIBC"
# conda would trust only its own bundle, and so miss an authority that the site added to the host.
for bundle in "${SSL_CERT_FILE:-}" /etc/pki/tls/certs/ca-bundle.crt /etc/ssl/certs/ca-certificates.crt; do
    if [ -f "$bundle" ]; then
        export CONDA_SSL_VERIFY="$bundle" MAMBA_SSL_VERIFY="$bundle"
        break
    fi
done
if [ -n "${TORCHYARD_PACKED:-}" ]; then
    mkdir -p "$cache/packed"
    if [ ! -s "$TORCHYARD_PACKED" ] || ! tar -xf "$TORCHYARD_PACKED" -C "$cache/packed"; then
        echo "The packed Python cannot be unpacked. If the disk is not full, delete .tools in the wheelhouse (with signatures, in ~/.cache/torchyard)." >&2
        exit 1
    fi
    cd "$cache/packed"
    { echo @EXPLICIT && sed 's|^|./|' order; } >explicit.txt
    set -- create --yes --prefix "$directory" --offline --file explicit.txt
else
    set -f
    # shellcheck disable=SC2086  # a list of words
    set -- create --yes --prefix "$directory" --override-channels --channel "$TORCHYARD_CHANNEL" ${TORCHYARD_PACKAGES:-python=$version pip}
    set +f
fi
if "$tool" create --help 2>&1 | grep -q -e --no-rc; then
    set -- "$@" --no-rc --root-prefix "$cache"
else
    set -- "$@" --no-default-packages --no-pin # conda itself always reads the system's rc files
fi

if ! output=$("$tool" "$@" 2>&1 9>&-); then
    printf '%s\n' "$output" | tail -n 15 |
        sed -e 's|://[^/ ]*@|://***@|g' -e 's|/t/[^/ ]*/|/t/***/|g' -e 's|?[^ =]*=[^ ]*|?***|g' >&2
    exit 1
fi
# These records are readable by all, and repeat the channel's address as it was given.
sed -i 's|://[^/ "]*@|://|g' "$directory"/conda-meta/history "$directory"/conda-meta/*.json
cd "$directory"
sh -c "${TORCHYARD_FINISH:-bin/python -c 'import ssl, venv'}"
echo '{"format": 1}' >"$marker"
rm "$unfinished"
echo "created $directory"
