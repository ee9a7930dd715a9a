# shellcheck shell=sh
rm /etc/os-release
rpm --install --force-debian --nosignature /mnt/files/release.rpm
if [ -f /etc/centos-release ]; then
    # The real one has only Python 2.7, and no command named dnf.
    mv "$(readlink -f /usr/bin/yum)" /opt/standin/bin/dnf
    rm -f /usr/bin/python3* /usr/bin/dnf*
    ln -sf /opt/standin/bin/dnf /usr/bin/yum
fi
