# shellcheck shell=sh
# A host that is reached as real ones are. It has no acl package.
add_packages openssh-server python3-venv
add_files
install -d -o tester -m 700 /home/tester/.ssh
install -o tester -m 600 /etc/ssh/lab.pub /home/tester/.ssh/authorized_keys
