---
# ansible-playbook build.yml -i gpu_hosts
- name: Build, verify and roll out PyTorch and torchvision
  ansible.builtin.import_playbook: playbooks/build.yml
