# shellcheck shell=sh
# Shared by the recipes, which run as root in a container, with their files under /mnt.
set -eu
export DEBIAN_FRONTEND=noninteractive

add_packages() {
    apt-get update -qq
    apt-get install -y -qq --no-install-recommends -o Dpkg::Options::=--force-unsafe-io "$@" > /dev/null
    apt-get clean
    find /var/lib/apt/lists -type f -delete
}

# Prints the installed packages that match the patterns.
installed() {
    dpkg-query --show --showformat '${db:Status-Status} ${Package}\n' "$@" | sed -n 's/^installed //p'
}

# Moves the packages' commands off PATH, and drops the packages from dpkg's database.
# Their other files stay, so the commands still work and the packages can be installed again.
park() {
    packages=$(installed "$@")
    for package in $packages; do
        dpkg-query --listfiles "$package" | grep -E '^/usr/s?bin/.' | xargs -r mv -f -t /opt/standin/bin
    done
    for package in $packages; do
        sed -i "/^Package: $package\$/,/^\$/d" /var/lib/dpkg/status
        for record in list md5sums conffiles preinst postinst prerm postrm triggers shlibs symbols; do
            rm -f "/var/lib/dpkg/info/$package.$record" "/var/lib/dpkg/info/$package:amd64.$record"
        done
    done
}

# Unpacks the files that the lab wrote for this image.
add_files() {
    cp -R --remove-destination /mnt/files/. /
}
