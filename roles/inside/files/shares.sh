# shellcheck shell=bash
# What a container of this system sees of the host. Read by `enter` and `manage`, which set $system first.

# shellcheck source=/dev/null
. "$system/settings.sh" # container, private_python, shares
tree=$system/root
driver=/.torchyard-driver
standard_path=/usr/local/sbin:/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin
mounts=()
declare -A mounted=()
# This warning would come before the output of every job.
export PODMAN_IGNORE_CGROUPSV1_WARNING=1

stop() {
    printf 'torchyard: %s\n' "$1" >&2
    exit 126
}

# Both engines read this as a line of CSV, so a path may hold any character.
bind() {
    [ -z "${mounted[$2]-}" ] || return 0
    mounted[$2]=yes
    mounts+=(--mount "type=bind,\"source=${1//\"/\"\"}\",\"destination=${2//\"/\"\"}\"${3:+,$3}")
}

belongs_to_system() {
    local shared
    for shared in "${shares[@]}"; do [[ $1/ != "$shared"/* ]] || return 1; done
    case $1/ in
        /bin/* | /boot/* | /etc/* | /lib/* | /lib32/* | /lib64/* | /libx32/* | /sbin/* | /usr/*) return 0 ;;
        /opt/ | /run/ | /var/ | /var/lib/ | /var/lib/torchyard-inside/*) return 0 ;;
    esac
    return 1
}

# Every directory that is no part of a system, such as /home and /scratch, and then the paths given.
share() {
    local path parent options=$1
    shift
    for path in /* /var/tmp "${shares[@]}" "$@"; do
        case $path/ in // | /dev/* | /proc/* | /sys/* | /lost+found/ | [!/]*) continue ;; esac
        if belongs_to_system "$path" || [ ! -d "$path" ] || [ ! -x "$path" ]; then continue; fi
        for parent in "${!mounted[@]}"; do
            # A link may lead out of what is shared.
            if [[ $path == "$parent"/* ]]; then path=$(readlink -f -- "$path"); fi
            if [[ $path == "$parent"/* ]]; then continue 2; fi
        done
        bind "$path" "$path" "$options"
    done
}

# NVIDIA's kernel module works only with the libraries of its own version, which the host has.
share_nvidia_driver() {
    local name kind path
    [ -e /proc/driver/nvidia/version ] || return 0
    [ -e /dev/nvidia-uvm ] || nvidia-modprobe -u -c=0 2>/dev/null || true
    while read -r name kind _ path; do
        case $name$kind in libcuda.so*x86-64* | libcudadebugger.so*x86-64* | libnvidia-*x86-64*) ;; *) continue ;; esac
        bind "$path" "$driver/$name" ro
    done < <(PATH=$standard_path ldconfig -p)
    if path=$(command -v nvidia-smi); then bind "$path" "$driver/nvidia-smi" ro; fi
}
