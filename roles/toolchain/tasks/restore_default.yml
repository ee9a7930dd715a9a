---
- name: restore_default | Look for a default compiler that this role set
  ansible.builtin.stat:
    path: /etc/alternatives/{{ __toolchain_alternative }}
    get_checksum: false
  register: __toolchain_default

- name: restore_default | Withdraw it
  ansible.builtin.command:
    argv: [update-alternatives, --remove, "{{ __toolchain_alternative }}", "{{ __toolchain_default.stat.lnk_target }}"]
    removes: /etc/alternatives/{{ __toolchain_alternative }}
  become: "{{ torchyard_plan.site.become }}"
  when: __toolchain_default.stat.exists and __toolchain_default.stat.lnk_target != __toolchain_default_to_keep | default('')
