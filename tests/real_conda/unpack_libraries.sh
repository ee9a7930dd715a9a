#!/bin/sh
# Runs in a Debian 13 container, without root. Debian's source of PyTorch has no submodules, so this unpacks the packages
# that stand in for them into $1. The C library's headers are left out: the compiler has its own.
set -eu
top=$1
shift
[ ! -e "$top/usr" ] || exit 0
mkdir -p "$top/lists/partial" "$top/cache/archives/partial"
apt() {
    apt-get -qq -o Dir::State::Lists="$top/lists" -o Dir::Cache="$top/cache" -o Debug::NoLocking=1 "$@"
}
apt update
apt install --download-only --no-install-recommends "$@"
for package in "$top"/cache/archives/*.deb; do
    case ${package##*/} in
    libc6* | libc-* | libcrypt* | linux-libc-* | libstdc++* | libgcc* | zlib*) ;;
    *) dpkg-deb --extract "$package" "$top/partial" ;;
    esac
done
mv "$top/partial/usr" "$top/usr"
