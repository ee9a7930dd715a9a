---
# Reboots a host for its new driver, if the user has consented and it is not the controller.
# Out: __torchyard_reboot_todo, which is empty after a reboot.
- name: reboot | Read which boot this is
  ansible.builtin.slurp:
    src: /proc/sys/kernel/random/boot_id
  register: __torchyard_boot

- name: reboot | Reboot, or ask for it
  vars:
    # The same boot id gives away the controller, and a container on it, whatever the connection.
    __torchyard_is_controller: >-
      {{ ansible_connection | default('') in ['local', 'ansible.builtin.local']
         or __torchyard_boot.content | b64decode | trim == lookup('ansible.builtin.file', __torchyard_boot.source, errors='ignore') }}
    __torchyard_may_reboot: >-
      {{ 'reboot' in torchyard_plan.site.allow and torchyard_plan.site.system_packages and not __torchyard_is_controller }}
  block:
    - name: reboot | Reboot into the new driver
      ansible.builtin.reboot:
        reboot_timeout: 1800 # a server with much memory takes long
      when: __torchyard_may_reboot

    - name: reboot | Say whether a reboot is due
      ansible.builtin.set_fact:
        __torchyard_reboot_todo: "{{ [] if __torchyard_may_reboot else [__torchyard_reboot_advice] }}"
      vars:
        __torchyard_reboot_advice: >-
          Reboot this host to load the new GPU driver, then run again.
          {{ 'The controller is never rebooted for you.' if __torchyard_is_controller
             else 'With reboot in torchyard_allow, that is done for you.' }}
