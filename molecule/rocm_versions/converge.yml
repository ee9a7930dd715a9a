---
- name: Install ROCm 7.0.2
  hosts: gpu_hosts
  gather_facts: false
  vars:
    torchyard_rocm_version: 7.0.2
  roles:
    - torchyard.gpu.rocm_repo
    - torchyard.gpu.rocm_packages
  post_tasks:
    - name: See that a dry run has written nothing since the container started
      ansible.builtin.command:
        argv: [find, /etc, /opt, -xdev, -newer, /etc/hostname, "!", -type, d, "!", -name, hosts, "!", -name, resolv.conf]
      become: true
      check_mode: false
      register: written
      changed_when: false
      failed_when: written.rc != 0 or written.stdout | length > 0
      when: ansible_check_mode
