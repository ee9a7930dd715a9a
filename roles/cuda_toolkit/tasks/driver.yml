---
- name: driver | Install the kernel's headers and the branch pin
  torchyard.gpu.os_packages:
    name: "{{ __cuda_toolkit_driver.first }}"
    purpose: driver

- name: driver | Choose the branch's module stream
  ansible.builtin.command:
    argv: [dnf, -y, module, enable, "nvidia-driver:{{ __cuda_toolkit_driver[__cuda_toolkit_flavour].stream }}"]
    creates: /etc/dnf/modules.d/nvidia-driver.module
  when: torchyard_plan.os.family == 'yum'

- name: driver | Install the driver
  torchyard.gpu.os_packages:
    name: "{{ __cuda_toolkit_driver[__cuda_toolkit_flavour].packages }}"
    purpose: driver
  register: __cuda_toolkit_driver_installed

# A failed DKMS build only prints a warning.
- name: driver | Check that the module was built for this kernel
  ansible.builtin.command:
    argv: [dkms, status, -k, "{{ __torchyard_host.kernel }}"]
  register: __cuda_toolkit_dkms
  changed_when: false
  when: not ansible_check_mode

- name: driver | Report a module that did not build
  ansible.builtin.fail:
    msg: >-
      NVIDIA's module did not build for kernel {{ __torchyard_host.kernel }}.
      Read make.log under /var/lib/dkms/nvidia; the kernel may be too new for branch {{ cuda_toolkit_driver_branch }}.
  when: not ansible_check_mode and __cuda_toolkit_dkms.stdout_lines | select('match', 'nvidia.*installed') | length == 0

- name: driver | Load the driver
  ansible.builtin.include_tasks: reboot.yml
  when: __cuda_toolkit_driver_installed is changed or not __torchyard_host.gpu.driver_version
