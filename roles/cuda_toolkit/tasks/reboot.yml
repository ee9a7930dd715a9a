---
# A host that shares the controller's kernel is the controller, or a container on it, whatever the connection.
- name: reboot | Read which boot this is
  ansible.builtin.slurp:
    src: /proc/sys/kernel/random/boot_id
  register: __cuda_toolkit_boot

- name: reboot | Reboot, or ask for it
  vars:
    __cuda_toolkit_is_controller: >-
      {{ __cuda_toolkit_boot.content | b64decode | trim == lookup('ansible.builtin.file', '/proc/sys/kernel/random/boot_id', errors='ignore') }}
    # Once only: a reboot that did not load the driver will not load it next time.
    __cuda_toolkit_reboots: >-
      {{ 'reboot' in torchyard_plan.site.allow and __cuda_toolkit_driver_installed is changed and not __cuda_toolkit_is_controller }}
  block:
    - name: reboot | Reboot the host
      ansible.builtin.reboot:
        reboot_timeout: 1800
      when: __cuda_toolkit_reboots

    - name: reboot | Say what is left to do
      ansible.builtin.set_fact:
        cuda_toolkit_todo: >-
          {{ (['Switch Secure Boot off, or enrol the DKMS key at the console.'] if __torchyard_host.secure_boot else [])
             + ([] if __cuda_toolkit_reboots else ['Reboot to load the NVIDIA driver, then run again.']) }}
