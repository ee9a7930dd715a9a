# shellcheck shell=sh
# What every host has: the user that Ansible logs in as, and trust in the machine's certificate authorities.
useradd --create-home --shell /bin/bash tester
echo 'tester ALL=(ALL) NOPASSWD: ALL' > /etc/sudoers.d/tester
# Containers share the machine's network, where their own names do not resolve.
echo 'Defaults !fqdn' >> /etc/sudoers.d/tester
chmod 440 /etc/sudoers.d/tester

add_files
if [ -d /etc/pki/ca-trust ]; then
    cp /etc/ssl/machine.crt /etc/pki/ca-trust/source/anchors/
    update-ca-trust
else
    cp /etc/ssl/machine.crt /usr/local/share/ca-certificates/
    cat /etc/ssl/machine.crt >> /etc/ssl/certs/ca-certificates.crt
fi
