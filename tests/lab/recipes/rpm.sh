# shellcheck shell=sh
# Real dnf and rpm in place of apt and dpkg, and build tools for stand-in packages to link to.
add_packages dnf dnf-plugins-core rpm gcc g++ git make ccache python3-venv python3-dev

rm -rf /usr/lib/ccache /usr/bin/cc /usr/bin/c++ /usr/bin/c89 /usr/bin/c99
ln -s gcc /opt/standin/bin/cc
ln -s g++ /opt/standin/bin/c++
park gcc gcc-14 'gcc-*linux-gnu' 'g++*' 'cpp*' binutils 'binutils-*linux-gnu' git make ccache apt
park dpkg
for command in as ld; do
    ln -s /opt/standin/bin/$command /usr/libexec/gcc/x86_64-linux-gnu/14/$command
done
rm -rf /etc/apt /etc/debian_version /var/lib/dpkg /var/lib/apt

sed -i '1c #!/opt/standin/bin/python3' /usr/bin/dnf-3
ln -s dnf-3 /usr/bin/yum
# Debian's package also turns on plugins that Enterprise Linux leaves out.
find /usr/lib/python3/dist-packages/dnf-plugins -name '*.py' ! -name config_manager.py ! -name versionlock.py -delete
# So does its rpm, whose unshare plugin cannot work in a container and silently keeps install scripts from running.
rm /usr/lib/rpm/macros.d/macros.transaction_unshare
mkdir -p /etc/rpm /etc/yum.repos.d
echo '%_dbpath /var/lib/rpm' > /etc/rpm/macros
printf '[main]\ngpgcheck=1\nskip_if_unavailable=False\n' > /etc/dnf/dnf.conf
ln -s dnf/dnf.conf /etc/yum.conf
