# shellcheck shell=sh
add_files
if grep -q bionic /etc/os-release; then
    # The real one has Python 3.6, which Ansible cannot use.
    park 'python3*' 'libpython3*' 'distro-info-data'
else
    park curl
fi
apt-get check -qq
