---
- name: Install the kernel driver
  hosts: gpu_hosts
  gather_facts: false
  tasks:
    - name: Plan the host
      ansible.builtin.include_role:
        name: torchyard.gpu.torchyard

    # A container has no driver to miss, and the yum stand-in does not run an Enterprise Linux kernel.
    - name: Say that the host needs the driver
      ansible.builtin.set_fact:
        torchyard_plan: "{{ torchyard_plan | combine({'driver': true}) }}"
        __torchyard_host: "{{ __torchyard_host | combine({'kernel': el_kernel} if inventory_hostname == 'yum' else {}) }}"

- name: Run both ROCm roles
  ansible.builtin.import_playbook: roles.yml
