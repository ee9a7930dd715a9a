# shellcheck shell=sh
rm /etc/os-release
rpm --install --nosignature /mnt/files/release.rpm
if [ -f /etc/centos-release ]; then
    # The real one has only Python 2.7, and no command named dnf.
    rm /usr/bin/yum
    mv /usr/bin/dnf-3 /usr/bin/yum
    rm /usr/bin/python3* /usr/bin/dnf
fi
