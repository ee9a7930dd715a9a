# shellcheck shell=sh
# Adds sudo to a distribution's official image.
if command -v apt-get > /dev/null; then
    add_packages ca-certificates sudo
elif command -v dnf > /dev/null; then
    dnf install -y sudo
else
    # CentOS 7's own repository files are dead, and are left so for the roles to repair.
    repositories=$(mktemp -d)
    cat > "$repositories/vault.repo" << END
[vault]
name=vault
baseurl=https://vault.centos.org/7.9.2009/os/x86_64/
gpgcheck=1
gpgkey=file:///etc/pki/rpm-gpg/RPM-GPG-KEY-CentOS-7
END
    yum install -y --setopt=reposdir="$repositories" sudo
    rm -r "$repositories"
fi
