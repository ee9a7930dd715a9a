---
- name: reboot | Read the host's boot id
  ansible.builtin.slurp:
    src: "{{ __rocm_packages_boot_id }}"
  register: __rocm_packages_boot

- name: reboot | Reboot with consent, unless this is the controller
  vars:
    # The same boot id also gives away a controller that is reached over SSH, and a container on it.
    __rocm_packages_is_controller: >-
      {{ ansible_connection | default('') in ['local', 'ansible.builtin.local']
         or __rocm_packages_boot.content | b64decode | trim == lookup('ansible.builtin.file', __rocm_packages_boot_id, errors='ignore') }}
    __rocm_packages_may_reboot: >-
      {{ 'reboot' in torchyard_plan.site.allow and torchyard_plan.site.system_packages and not __rocm_packages_is_controller }}
  block:
    - name: reboot | Reboot into the new driver
      ansible.builtin.reboot:
        reboot_timeout: "{{ rocm_packages_reboot_timeout }}"
      when: __rocm_packages_may_reboot

    - name: reboot | Say that a reboot is due
      ansible.builtin.set_fact:
        rocm_packages_reboot_due: true
        rocm_packages_todo: "{{ rocm_packages_todo + [__rocm_packages_advice] }}"
      vars:
        __rocm_packages_advice: >-
          Reboot this host to load the new GPU driver, then run again.
          {{ 'The controller is never rebooted for you.' if __rocm_packages_is_controller
             else 'With reboot in torchyard_allow, that is done for you.' }}
      when: not __rocm_packages_may_reboot
