# shellcheck shell=sh
# The same bare Debian, whether from mmdebstrap or from the official image.
sources=/etc/apt/sources.list.d/debian.sources
if [ -f $sources ]; then
    awk '/^URIs:/ { uri = $2 } /^Suites:/ { for (i = 2; i <= NF; i++) print "deb", uri, $i, "main" }' \
        $sources > /etc/apt/sources.list
    rm $sources
fi
add_packages ca-certificates passwd python3 python3-apt sudo
