# shellcheck shell=sh
# Debian 13 that takes ROCm from unstable, and of the rest only what ROCm cannot do without. Nothing is installed yet.
# A mirror's copy of unstable may be older than the week that its Release file allows.
sed -n '1s/^deb \([^ ]*\) .*/deb [check-valid-until=no] \1 sid main/p' /etc/apt/sources.list \
    > /etc/apt/sources.list.d/sid.list
cat > /etc/apt/preferences.d/sid << END
Package: src:roc* src:hip* src:miopen
Pin: release n=sid
Pin-Priority: 990

Package: *
Pin: release n=sid
Pin-Priority: 100
END
cat > /etc/apt/apt.conf.d/sid << END
APT::Solver "3.0";
APT::Solver::Strict-Pinning "false";
END
