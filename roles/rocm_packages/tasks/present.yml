---
- name: present | Install AMD's packages
  ansible.builtin.include_tasks: vendor.yml
  when: __rocm_packages_may_install and __rocm_packages_source == 'vendor'

- name: present | Install the distribution's packages
  torchyard.gpu.os_packages:
    name: "{{ __rocm_packages_wanted }}"
  when: __rocm_packages_may_install and __rocm_packages_source == 'distribution'

- name: present | See that ROCm is complete, and tell the build about it
  ansible.builtin.import_tasks: outputs.yml
  when: __rocm_packages_source != 'bundled'

- name: present | Show the distribution's ROCm in AMD's layout
  ansible.builtin.include_tasks: own_tree.yml
  when: __rocm_packages_from_debian and torchyard_plan.needs_headers

- name: present | Install the kernel driver
  ansible.builtin.include_tasks: driver.yml
  when: torchyard_plan.site.system_packages and torchyard_plan.driver

- name: present | Give users access to the GPU
  ansible.builtin.include_tasks: access.yml
  when: torchyard_plan.site.system_packages

- name: present | Look whether a new driver waits for a reboot
  ansible.builtin.stat:
    path: "{{ __rocm_packages_reboot_marker }}"
  register: __rocm_packages_marker

- name: present | Reboot, or say that it is due
  when: __rocm_packages_marker.stat.exists
  block:
    - name: present | Reboot with consent
      ansible.builtin.include_role:
        name: torchyard.gpu.torchyard
        tasks_from: reboot

    - name: present | Pass on what is left to do
      ansible.builtin.set_fact:
        rocm_packages_reboot_due: "{{ __torchyard_reboot_todo | length > 0 }}"
        rocm_packages_todo: "{{ rocm_packages_todo + __torchyard_reboot_todo }}"

- name: present | See that ROCm's tools find the GPU
  ansible.builtin.include_tasks: checks.yml
  when:
    - torchyard_plan.verify == 'device' and torchyard_plan.device_count > 0 and __rocm_packages_source != 'bundled'
    - not rocm_packages_reboot_due and not ansible_check_mode
