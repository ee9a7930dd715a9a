# shellcheck shell=sh
# Debian's Podman, and Apptainer from the conda-forge channel in /opt/apptainer, off PATH.
add_packages podman crun uidmap catatonit mount procps
add_files
chmod +x /usr/local/bin/micromamba
micromamba create -q -y -r /tmp/mamba -p /opt/apptainer -c conda-forge --ssl-verify /etc/ssl/machine.crt apptainer
rm -r /tmp/mamba /usr/local/bin/micromamba
# A host that is itself a container has no systemd and no journal, and cannot raise its limits.
cat > /etc/containers/containers.conf << END
[containers]
default_ulimits = []
default_sysctls = []
keyring = false
[engine]
cgroup_manager = "cgroupfs"
events_logger = "none"
END
