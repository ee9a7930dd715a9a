# shellcheck shell=sh
# Lmod, and Environment Modules unpacked beside it, since the two packages conflict.
add_packages lmod python3-venv
cd /tmp
apt-get update -qq
apt-get download -qq environment-modules
dpkg-deb --extract environment-modules_*.deb /opt/environment-modules
rm environment-modules_*.deb
